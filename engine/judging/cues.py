"""Finds the blocks in which the `passages` of registry/cues.yml stand."""

import re
from collections.abc import Iterator
from functools import lru_cache

from groundrules.engine.base.regex import find_all
from groundrules.engine.registry.cues import cue_data
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block

_SHORT_PIECE = 1500
_LONGEST_REMEMBERED = 8000


def blocks_with(document: Document, cue: str) -> list[Block]:
    """The blocks, other than code, in which a cue stands."""
    found, done = [], 0
    for offset in document.once(_offsets).get(cue, ()):
        if offset >= done and (block := document.markdown.block_at(offset)):
            done = block.span.end
            if block.kind not in ("code", "html"):
                found.append(block)
    return found


def _offsets(document: Document) -> dict[str, list[int]]:
    """Piece by piece, so that a keystroke searches only the piece that it changed."""
    offsets: dict[str, list[int]] = {}
    start = 0
    for piece in _pieces(document.text):
        for cue, offset in _remembered(piece) if len(piece) <= _LONGEST_REMEMBERED else _search(piece):
            offsets.setdefault(cue, []).append(start + offset)
        start += len(piece) + 1
    return offsets


def _pieces(text: str) -> Iterator[str]:
    """One newline lies between each and the next."""
    for section in re.split("\n(?=#)", text):
        yield from re.split("\n(?=\n)", section) if len(section) > _SHORT_PIECE else (section,)


def _search(piece: str) -> tuple[tuple[str, int], ...]:
    cues = ((cue, "".join(regex)) for cue, regex in cue_data("passages").items())
    return tuple((cue, span.end - 1) for cue, regex in cues for span in find_all(regex, piece, trusted=True))


_remembered = lru_cache(maxsize=1024)(_search)
