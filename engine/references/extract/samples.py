"""Text that its author put inside a fence, but that Markdown reads as outside."""

import re

from groundrules.engine.base.text import Span
from groundrules.engine.syntax.document import Document

_FENCE = re.compile(r"^[ \t]*+(`{3,}+|~{3,}+)[ \t]*+([^`\n]*+)$", re.MULTILINE)


def spilled_samples(document: Document) -> list[Span]:
    """Each block that an inner fence ends early, up to where it ends if fences nest."""
    found: list[Span] = []
    for code in document.markdown.code_blocks:
        if not code.marker or (found and code.block.span.start < found[-1].end):
            continue
        depth = 1
        for fence in _FENCE.finditer(document.text, code.content.start):
            if fence[1].startswith(code.marker):
                depth += 1 if fence[2] else -1
            if depth == 0:
                found += [Span(code.block.span.end, fence.end())] * (fence.start() > code.block.span.end)
                break
        else:
            break  # it is never closed, so nothing tells how the later fences pair
    return found
