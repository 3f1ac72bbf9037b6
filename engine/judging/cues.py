"""Finds the blocks in which the `passages` of registry/cues/ stand."""

from collections.abc import Iterator

from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.pieces import by_piece
from groundrules.engine.base.regex import find_all
from groundrules.engine.registry.cues import cue_data
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block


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
    return grouped((cue, start + offset) for start, (cue, offset) in _cues_in(document.text))


@by_piece
def _cues_in(text: str) -> Iterator[tuple[str, int]]:
    for cue, regex in cue_data("passages").items():
        yield from ((cue, span.end - 1) for span in find_all("".join(regex), text, trusted=True))
