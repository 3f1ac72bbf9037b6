"""The parts of a file that a model is asked about."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from groundrules.engine.base.secrets import mask
from groundrules.engine.base.text import Span
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block
from groundrules.engine.workspace.history import Drift

_DIRECTIVE = re.compile(r"<!--\s{0,8}groundrules:[^<>]{0,300}-->")


class Passage(NamedTuple):
    """Places, not text, so that thousands of pending requests stay small."""

    spans: tuple[Span, ...]
    start: int  # of the first thing judged; the spans before it are its heading and the like
    facts: str = ""  # what the model needs to know of the repository
    drift: Drift | None = (
        None  # then `facts` only stands for them, and they are gathered when a model is asked
    )


def passage_of(blocks: list[Block], facts: str = "") -> Passage:
    """The blocks, each with the heading, the outer bullet or the lead-in that gives it its meaning."""
    around = (
        other
        for block in blocks
        for other in (block, block.heading, block.parent, block.lead if block.kind == "item" else None)
        if other and other.kind not in ("code", "html")
    )
    return Passage(tuple(sorted({block.span for block in around})), blocks[0].span.start, facts)


def passage_text(text: str, spans: Iterable[Span]) -> str:
    """Without blank lines or suppression comments, so that adding either keeps a verdict."""
    joined = "\n".join([text[start:end] for start, end in spans])
    if "groundrules:" in joined:
        joined = _DIRECTIVE.sub("", joined)
    return "\n".join(filter(None, map(str.rstrip, joined.split("\n"))))


def masked_text(document: Document) -> str:
    """Masked whole, since a secret may be known only by the key on another line."""
    return mask(document.text)


def find_quote(document: Document, spans: tuple[Span, ...], quote: str) -> Span | None:
    """Where a model's quote stands, however it wrapped the lines, and though it saw secrets masked."""
    words = quote.split()
    if not words or not spans:
        return None
    pattern = re.compile(r"\s+".join(map(re.escape, words)))
    text = document.once(masked_text) if "***" in quote else document.text
    found = next(filter(None, (pattern.search(text, *span) for span in spans)), None)
    found = found or pattern.search(text, spans[0].start, spans[-1].end)
    return Span(*found.span()) if found else None


def opening_line(document: Document, passage: Passage) -> Span:
    """Where a finding without a quote sits."""
    return Span(passage.start, document.lines.span_at(passage.start).end)
