"""Where the source defines a name that the text uses. It is searched for on request, and a thread can do that."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import counted, quoted
from groundrules.engine.history.definitions import definition_in
from groundrules.engine.history.languages import language_of
from groundrules.engine.history.sources import read_bytes
from groundrules.engine.history.suspects import is_compound
from groundrules.engine.ide.notes import Note
from groundrules.engine.references.extract.code_names import code_span_at
from groundrules.engine.registry.cues import says
from groundrules.engine.workspace.listing import Listing

_WORD = re.compile(r"--[a-z][\w-]*|[A-Za-z_]\w*", re.ASCII)
_OWNER = re.compile(r"(\w+)(?:\.|::|#|->)$")
_REACH = 100
_MOST_DEFINITIONS = 10


class Site(NamedTuple):
    path: str
    line: int
    kind: str
    code: str


class Name(NamedTuple):
    span: Span
    word: str
    search: Callable[[], list[Site]]  # likeliest first


def name_at(target: FileView, offset: int) -> Name | None:
    document = target.document
    text, block = document.text, document.markdown.block_at(offset)
    words = _WORD.finditer(text, max(offset - _REACH, 0), offset + _REACH)
    word = next((one for one in words if one.start() <= offset <= one.end()), None)
    if word is None or block is None or "/" in text[word.start() - 1 : word.end() + 1]:
        return None
    code = code_span_at(document, word.start())
    is_alone = code is not None and " " not in code.text.partition("(")[0]
    if not (is_alone or is_compound(word[0])):
        return None
    owner = _OWNER.search(text[max(word.start() - _REACH, 0) : word.start()])
    workspace, near = target.workspace, paths.parent(target.path)
    search = partial(
        _sites, workspace.root, workspace.saved_listing, word[0], owner[1] if owner else "", near
    )
    return Name(Span(*word.span()), word[0], search)


def _sites(root: Path, listing: Listing, word: str, owner: str, near: str) -> list[Site]:
    def distance(path: str) -> tuple[bool, bool, bool, str]:
        is_foreign, is_test = (bool(says(cue, path)) for cue in ("not-our-own", "not-the-product"))
        return is_foreign, is_test, not paths.is_within(path, near), path

    found, needle = list[Site](), word.lstrip("-").encode()
    for path in filter(language_of, listing.files - listing.links):
        content = read_bytes(root, path)
        text = content.decode(errors="replace") if needle in content else ""
        is_owned = owner.lower() in f"{path}\n{text}".lower()
        if text and is_owned and (one := definition_in(path, text, word)) and listing.real_path(root, path):
            code = text.split("\n", one.line)[one.line - 1].strip("\ufeff \t\r")[: 3 * _REACH]
            found.append(Site(path, one.line, one.kind, code))
    return sorted(found, key=lambda one: distance(one.path))[:_MOST_DEFINITIONS]


def note_of(name: Name, sites: list[Site]) -> Note:
    first = sites[0]
    others = f", and in {counted(len(sites) - 1, 'more file')}" * (len(sites) > 1)
    words = (
        f"The {first.kind} {quoted(name.word)} is defined at {quoted(f'{first.path}:{first.line}')}{others}"
    )
    return Note(name.span, words, first.code, language_of(first.path))
