"""What a file's own text says of how it is made. Ask through `document.once`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.base.pieces import by_line
from groundrules.engine.base.text import Span, blank
from groundrules.engine.registry.cues import says
from groundrules.engine.registry.generators import generators
from groundrules.engine.syntax.document import Document

_HEAD_CHARACTERS = 1200
_HEAD_PASSAGES = 3
# Whatever the cues `is-generated` and `hands-off` match holds one of these. They are slow to compile.
_HINTS = (
    "gener", "sync", "edit", "modif", "chang", "overwritten", "compil", "assembl", "mirror", "render",
    "生成", "请勿", "不要", "編集", "생성", "수정",
)  # fmt: skip
_PASSAGE = r"(?s)<!--.*?-->|[^\s][^\n]*+(?>\n(?!<!--|[-*+] |```)(?<!-->\n)[^\n]++)*+"
_PATH = r"[\w.*@-]*+(?>/[\w.*@-]*+)++|[\w.*-]+\.\w++"


class Marks(NamedTuple):
    generator: str  # empty for a team's own script
    named: tuple[str, ...]  # its sources, as written
    is_sure: bool = True  # else it is generated only if it has the text of one of them


def marks(document: Document) -> Marks | None:
    return (_of_a_generator(document) or _of_a_header(document)) if document.is_markdown else None


def _of_a_generator(document: Document) -> Marks | None:
    text = document.text
    for one in generators().values():
        has_banner = bool(one.banner and re.match(one.banner, text))
        if has_banner or (one.marker and f"{one.folder}/" in text.replace("\\", "/")):
            found = list(re.finditer(one.marker, text, re.MULTILINE))
            # An output starts with a marker. Elsewhere, one may be an example.
            if found and text[document.body_start : found[0].start()].strip():
                code = [block.block.span for block in document.markdown.code_blocks]
                found = [hit for hit in found if not any(span.contains(hit.start()) for span in code)]
            named = tuple(dict.fromkeys(hit[hit.lastindex or 0].replace("\\", "/") for hit in found))
            if has_banner or any(one.folder in path.split("/") for path in named):
                return Marks(one.name, named)
    return None


def _of_a_header(document: Document) -> Marks | None:
    head = document.text[: document.body_start + _HEAD_CHARACTERS]
    return _told_by(head, document.body_start, paths.name(document.path).lower())


@lru_cache(maxsize=16)  # most keystrokes fall below the head
def _told_by(text: str, body_start: int, name: str) -> Marks | None:
    lowered = text.lower()
    if not any(word in lowered for word in _HINTS):
        return None
    passages = list(_passages(text, body_start))
    for at, (span, is_comment) in enumerate(passages):
        own = _plain(text[slice(*span)])
        # The order to keep off may follow in a passage of its own.
        end = next((one.end for one, _ in passages[at + 1 :][:1] if _goes_on(text[slice(*one)])), span.end)
        whole = _plain(text[span.start : end])
        if any(says("of-a-part", _plain(text[slice(*one)])) for one, note in passages[:at] if note):
            return None
        if says("of-a-part", whole) or not (is_comment or says("of-this-file", _unnamed(own, name))):
            continue
        if says("is-kept-by-hand", whole):
            return None
        is_made, is_locked = (says(cue, _unnamed(whole, name)) for cue in ("is-generated", "hands-off"))
        found = re.finditer(_PATH, whole)
        named = tuple(hit[0].rstrip(".") for hit in found if says("names-a-source", whole[: hit.start()]))
        if (is_made and is_locked) or ((is_made or is_locked) and named):
            return Marks("", named, bool(is_made and is_locked))
    return None


def _goes_on(passage: str) -> bool:
    return bool(
        re.match(
            r"(?i)\W*(?:do not (?:edit|modify)(?: this| it| directly| by| manu|\W*[.!-])|edit |source)",
            passage,
        )
    )


def _unnamed(text: str, name: str) -> str:
    return re.sub(rf"(?<![\w/]){re.escape(name)}", "file-name", text.lower())


def _passages(text: str, start: int) -> Iterator[tuple[Span, bool]]:
    """The frontmatter's comments and the first passages of the body, with whether each is a comment."""
    for hit in re.finditer(r"(?m)^#.*(?:\n#.*)*", text[: min(start, _HEAD_CHARACTERS)]):
        yield Span(*hit.span()), True
    found = re.compile(_PASSAGE).finditer(text, start, start + _HEAD_CHARACTERS)
    for _, hit in zip(range(_HEAD_PASSAGES), found, strict=False):
        if hit[0].startswith(("##", "```", "~~~")):
            return
        yield Span(*hit.span()), hit[0].startswith("<!--")


def _plain(passage: str) -> str:
    """In one line. A line that starts a sentence starts a clause, though the one before has no full stop."""
    text = re.sub(r"(?m)^[>#]+|<!--|-->|\*\*(?!/)", " ", passage).strip()
    return " ".join(
        re.sub(r"(?<![,:])\n(?=[^\w\n]*(?:[A-Z][a-z]+[ :]|DO N|AUTO|GENERATED))", " ; ", text).split()
    )


def carried_lines(document: Document) -> dict[str, int]:
    """The words of each line that a generator carries over, and where they first stand."""
    found: dict[str, int] = {}
    for number, words in enumerate(_worded_lines(document, document.body_start), 1):
        if words:
            found.setdefault(words, number)
    return found


def running_words(document: Document) -> str:
    """Between spaces. With the frontmatter, which a generator may copy into the body."""
    return f" {' '.join(filter(None, _worded_lines(document, 0)))} "


def _worded_lines(document: Document, start: int) -> Iterator[str]:
    text = blank(document.text, [Span(0, start), *document.markdown.comments])
    return map(_words_of, text.split("\n"))


@by_line
def _words_of(line: str) -> str:
    """Without what a formatter may change."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"^\s*\d+[.)] ", "", line)))
