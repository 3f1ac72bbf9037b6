"""The range to delete so that something goes without leaving a hole."""

from groundrules.engine.base.text import Span
from groundrules.engine.syntax.document import Document


def whole_lines(document: Document, span: Span) -> Span:
    """The lines that a span touches, and one of the blank lines that would otherwise meet."""
    lines, size = document.lines, len(document.text)
    first, last = lines.number(span.start), lines.number(span.end)
    has_gap_above = first == 1 or not lines.texts[first - 2].strip()
    if has_gap_above and last < lines.count and not lines.texts[last].strip():
        last += 1
    elif has_gap_above and first > 1 and last >= lines.count:
        first -= 1
    return Span(lines.span(first).start, min(lines.span(last).end + 1, size))


def stands_alone(document: Document, span: Span) -> bool:
    """Whether its lines hold nothing else."""
    lines = document.lines
    start, end = lines.span_at(span.start).start, lines.span_at(span.end).end
    return not (document.text[start : span.start].strip() or document.text[span.end : end].strip())
