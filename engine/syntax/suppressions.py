"""`<!-- groundrules: ignore ID -->` and `<!-- groundrules: ignore-file ID -->`."""

import re
from typing import NamedTuple

from groundrules.engine.base.text import Span
from groundrules.engine.syntax.document import Document

_DIRECTIVE = re.compile(r"<!--\s*groundrules:\s*(ignore-file|ignore)(?![\w-])")
_MARGIN = re.compile(r"[ \t>]*+")
_NAME = re.compile(r"[\s,]*(\w+(?:-\w+)*)")


class Suppression(NamedTuple):
    name: str  # a rule id or a category
    span: Span  # of the name
    comment: Span
    lines: range | None  # None: the whole file

    def covers(self, rule: str, category: str, line: int) -> bool:
        return self.name in (rule, category) and (self.lines is None or line in self.lines)


def suppressions(document: Document) -> list[Suppression]:
    """Each name in each directive. Names are parted by commas or spaces; ` -- ` starts a reason."""
    if not document.is_markdown or "groundrules:" not in document.text:
        return []
    found, following = [], 0
    for comment in document.markdown.comments:
        if directive := _DIRECTIVE.match(document.text, *comment):
            lines = None
            if directive[1] == "ignore":
                lines = range(document.lines.number(comment.start), document.lines.number(comment.end) + 1)
                if _stands_alone(document, comment, lines):
                    # Stacked directives share one search for the line below them.
                    following = following if following >= lines.stop else _next_content(document, lines.stop)
                    lines = _reaching(document, lines, following)
            offset = directive.end()
            while name := _NAME.match(document.text, offset, comment.end):
                found.append(Suppression(name[1], Span(*name.span(1)), comment, lines))
                offset = name.end()
    return found


def _stands_alone(document: Document, comment: Span, own: range) -> bool:
    start, end = document.lines.span(own[0]).start, document.lines.span(own[-1]).end
    return bool(
        _MARGIN.fullmatch(document.text, comment.end, max(end, comment.end))
        and _MARGIN.fullmatch(document.text, start, comment.start)
    )


def _next_content(document: Document, line: int) -> int:
    """Formatters put a blank line after a comment, and directives may be stacked."""
    texts = document.lines.texts
    while line < len(texts) and _is_gap(texts[line - 1]):
        line += 1
    return line


def _reaching(document: Document, own: range, following: int) -> range:
    lines = document.lines
    if following > len(lines.texts):
        return own
    # No comment can stand inside a code block, so the one before it covers all of it.
    block = document.markdown.block_at(lines.span(following).end)
    end = lines.number(block.span.end) if block and block.kind == "code" else following
    return range(own.start, end + 1)


def _is_gap(line: str) -> bool:
    line = line.strip(" \t>")
    return not line or (_DIRECTIVE.match(line) is not None and line.endswith("--"))
