"""Text that its author put inside a fence, but that Markdown reads as outside."""

import re

from groundrules.engine.base.text import Span
from groundrules.engine.syntax.document import Document

_FENCE = re.compile(r"^[ \t]*+(`{3,}+|~{3,}+)[ \t]*+([^`\n]*+)$", re.MULTILINE)


def spilled_samples(document: Document) -> list[Span]:
    """Each block that an inner fence ends early, up to where it ends if fences nest."""
    found: list[Span] = []
    for code in document.markdown.code_blocks:
        start, spilled_to = code.content.start, found[-1].end if found else 0
        if not code.marker:
            continue
        if code.block.span.start < spilled_to:
            # Markdown opens a block at the sample's last fence, and ends it at the one that opens the next sample.
            if code.block.span.end <= spilled_to or _FENCE.search(
                document.text, spilled_to, code.content.end
            ):
                continue
            start = code.block.span.end
        last = _last_fence(document.text, start, code.marker)
        if last is None:
            break  # it is never closed, so nothing tells how the later fences pair
        found += [Span(code.block.span.end, last.end())] * (last.start() > code.block.span.end)
    return found


def _last_fence(text: str, start: int, marker: str) -> re.Match[str] | None:
    """Of the sample that is open at `start`."""
    depth = 1
    for fence in _FENCE.finditer(text, start):
        if fence[1].startswith(marker):
            depth += 1 if fence[2] else -1
        if depth == 0:
            return fence
    return None
