"""The words around a mention, by place."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from groundrules.engine.base.text import Span
from groundrules.engine.registry.cues import pattern, says
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block

_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bex)(?<!\betc)[.!?](?=\s)|[。！？]", re.IGNORECASE)
_REACH = 300


class Around(NamedTuple):
    before: str  # its sentence up to it, across line wraps; in a code block, the comments above
    after: str = ""
    intro: tuple[str, ...] = ()  # the sentences that lead to its block
    headings: tuple[str, ...] = ()  # the two nearest, less the document's title
    following: str = ""  # the next words, whatever their sentence
    note: str = ""  # of an entry in a tree
    subject: str = ""  # of a version

    @property
    def heading(self) -> tuple[str, ...]:
        return self.headings[:1]

    @property
    def clause(self) -> str:
        return re.sub(pattern("earlier-clause"), "", self.before.lower())

    @property
    def lead(self) -> str:
        return self.before.removesuffix(f"{self.subject} ")

    @property
    def next_words(self) -> str:
        return self.after[:30]

    def at(self, places: str) -> Iterator[str]:
        for place in places.split():
            texts = getattr(self, place.replace("-", "_"))
            yield from (texts,) if isinstance(texts, str) else texts

    def says(self, cue: str, places: str) -> str | None:
        return next(filter(None, (says(cue, text) for text in self.at(places))), None)


def around(document: Document, block: Block, span: Span) -> Around:
    following = document.markdown.prose[span.end : min(block.span.end, span.end + 80)]
    intro, titles = _introductions(document, block), _headings(document, block)
    return Around(*sentence_at(document, block, span), intro, titles, following)


def sentence_at(document: Document, block: Block, span: Span) -> tuple[str, str]:
    if block.kind == "code":
        return _comments_at(document, block, span)
    prose = document.markdown.prose
    before = prose[max(block.span.start, span.start - _REACH) : span.start]
    after = prose[span.end : min(block.span.end, span.end + _REACH)]
    return _sentence(before, after)


@lru_cache(maxsize=1024)
def _sentence(before: str, after: str) -> tuple[str, str]:
    before, after = _SENTENCE_END.split(before)[-1], _SENTENCE_END.split(after, maxsplit=1)[0]
    return (" ".join(before.split()) + " ", " ".join(after.split()))


def _comments_at(document: Document, block: Block, span: Span) -> tuple[str, str]:
    above = document.text[max(block.span.start, span.start - _REACH) : span.start].split("\n")[-3:-1]
    comments = [line for line in above if line.lstrip().startswith("#")]
    rest = document.text[span.end : span.end + _REACH].partition("\n")[0]
    return (" ".join(comments), rest.partition("#")[2])


def prose_of(document: Document, block: Block) -> str:
    return document.markdown.prose[max(block.span.start, block.span.end - _REACH) : block.span.end]


def _introductions(document: Document, block: Block) -> tuple[str, ...]:
    """Its parent bullets, its table's head, and the line above it."""
    found = []
    while block.parent:
        block = block.parent
        found.append(block)
    lead = block.lead
    is_introduced = block.kind != "paragraph" or (lead and prose_of(document, lead).endswith((":", "：")))
    if lead and is_introduced and lead.kind in ("paragraph", "item"):
        found.append(lead)
    return tuple(_sentence(prose_of(document, one).rstrip(". "), "")[0] for one in found)


def _headings(document: Document, block: Block) -> tuple[str, ...]:
    found, heading = [], block.heading
    while heading and (heading.level > 1 or heading is not document.markdown.headings[0]):
        found.append(prose_of(document, heading))
        heading = heading.heading
    return tuple(found[:2])
