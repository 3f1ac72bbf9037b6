"""Code fences that turn the instructions after them into code."""

import re
from collections.abc import Iterator

from groundrules.engine.base.findings import Fix, Issue
from groundrules.engine.base.text import Span, blank
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import CodeBlock, Markdown

_FENCE = re.compile(r"^[ \t]*(?P<marker>`{3,}+|~{3,}+)(?P<info>[^`\n]*)$", re.MULTILINE)
_TAG_LINE = re.compile(r"^[ \t]*</?[A-Za-z].*", re.MULTILINE)
# One `#` starts a comment in many languages; two after a blank line seldom do.
_HEADING = re.compile(r"\n\n#{2,6} \S")
_HOLDS_MARKDOWN = ("markdown", "md", "mdx", "mdc")


@check()
def unclosed_fence(target: Target) -> Iterator[Issue]:
    """Only the first fault: after it, each fence is taken for its opposite."""
    document = target.document
    blocks = _fenced_blocks(document)
    if not blocks:
        return
    last = blocks[-1]
    runs_to_end = not last.closed and not document.text[last.content.end :].strip()
    swallows_end = runs_to_end and not last.block.quoted and bool(document.slice(last.content).strip())
    for code in blocks:
        if inner := next(
            (one for one in _fences(document, code, code.content.end) if one["info"].strip()), None
        ):
            rest = list(_fences(document, code, len(document.text)))
            if len(rest) % 2 == 0 and code.language not in _HOLDS_MARKDOWN:
                yield _left_open(document, code, inner.start())
            elif swallows_end:
                yield _closed_early(document, code, rest) if len(rest) % 2 else _left_open(document, last)
            return
    if swallows_end:
        yield _left_open(document, last)


def _fenced_blocks(document: Document) -> list[CodeBlock]:
    """As a model pairs them. For a Markdown parser, a fence right below `<example>` is part of the HTML."""
    markdown = document.markdown
    if any(block.kind == "html" and _FENCE.search(document.text, *block.span) for block in markdown.blocks):
        tags = [Span(*match.span()) for match in _TAG_LINE.finditer(document.text)]
        markdown = Markdown(blank(document.text, tags + markdown.comments), document.body_start)
    return [code for code in markdown.code_blocks if code.marker]


def _fences(document: Document, code: CodeBlock, end: int) -> Iterator[re.Match[str]]:
    """The fence lines after a block's opening that are of its kind and about its depth."""
    depth = document.lines.position(_opening(document, code).start).column + 2
    for match in _FENCE.finditer(document.text, code.content.start, end):
        if match["marker"].startswith(code.marker) and match.start("marker") - match.start() <= depth:
            yield match


def _opening(document: Document, code: CodeBlock) -> Span:
    start = document.text.find(code.marker, code.block.span.start)
    return Span(start, document.lines.span_at(start).end)


def _left_open(document: Document, code: CodeBlock, next_opening: int | None = None) -> Issue:
    end = len(document.text) if next_opening is None else next_opening
    heading = _HEADING.search(document.text, code.content.start, end)
    swallowed = (
        "the rest of the file"
        if next_opening is None
        else f"the text up to line {document.lines.number(end)}"
    )
    closing = f"a line of {len(code.marker)} {'tildes' if '~' in code.marker else 'backticks'}"
    if code.language:
        fault, advice = "this code block is not closed", f"end the code with {closing}"
    else:
        fault, advice = "this fence has no partner", f"add {closing} at the other end of the code"
    return Issue(
        _opening(document, code),
        f"{fault}, so {swallowed} is read as code",
        advice,
        _closing_fix(document, code, end),
        ceiling=None if heading else "low",
    )


def _closing_fix(document: Document, code: CodeBlock, end: int) -> Fix | None:
    """Offered when the code's end is plain: it has no blank line before the next heading or block."""
    text, opening = document.text, _opening(document, code)
    heading = _HEADING.search(text, code.content.start, end)
    body = text[code.content.start : heading.start() if heading else end].rstrip()
    indent = text[text.rfind("\n", 0, opening.start) + 1 : opening.start]
    # A bare fence may be a stray closing one, and a heading may belong to a sample of Markdown.
    if not body or "\n\n" in body or indent.strip() or code.language in ("", *_HOLDS_MARKDOWN):
        return None
    at = document.lines.span(document.lines.number(code.content.start + len(body))).end
    closing = document.edit(Span(at, at), f"\n{indent}{code.marker}")
    return Fix("Close the code block", False, (closing,), reshapes=Span(at, max(code.block.span.end, end)))


def _closed_early(document: Document, code: CodeBlock, rest: list[re.Match[str]]) -> Issue:
    opening, depth, longer = _opening(document, code), 1, code.marker[0]
    fix = None
    for fence in rest:
        depth += 1 if fence["info"].strip() else -1
        longer = max(longer, fence["marker"] + code.marker[0], key=len)
        if depth == 0:
            markers = (Span(opening.start, opening.start + len(code.marker)), Span(*fence.span("marker")))
            edits = tuple(document.edit(at, longer) for at in markers)
            fix = Fix(
                "Lengthen the outer fence", False, edits, reshapes=Span(opening.start, len(document.text))
            )
            break
    return Issue(
        opening,
        f"an inner fence ends this code block early, on line {document.lines.number(code.content.end)}, "
        "so the end of the file is read as code",
        "make the outer fence longer than the fences inside it",
        fix,
        ceiling="low",
    )
