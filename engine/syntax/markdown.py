"""The structure of a Markdown body, with source ranges."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from groundrules.engine.base.text import Span, blank, span_of
from groundrules.engine.syntax.markdown_events import events_by_section

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# As in CommonMark, only ASCII white space ends a destination. Parentheses pair up two deep; a title may follow.
_DESTINATION = re.compile(
    r"""(?axs) \]\(\s*+ (?: <((?>\\.|[^<>\n])*+)> | (?![<>])
        ((?> [^\s()\\]++ | \\\S? | \( (?>\\\S|[^\s()]|\((?>\\\S|[^\s()])*+\))*+ \) )*+) (?=[\s)]) )
    [\s>]*+ (?: (["']) (?>\\.|(?!\3).)*+ \3 | \( (?>\\.|[^()])*+ \) )? [\s>]*+ \)"""
)
_DEFINITION = re.compile(
    r"(?am)^(?>[ \t>]++|(?:[-*+]|\d++[.)])[ \t])*+\[([^\]\n]+)\]:\s*<?((?<=<)[^\n<>]+(?=>)|[^\s>]+)"
)
_MARKERS = r"(?>[ \t>*+-]|\d++[.)])*+"
_FENCE_MARKER = re.compile(r"`{3,}|~{3,}")

BlockKind = Literal["heading", "paragraph", "item", "row", "code", "html"]


@dataclass(slots=True, eq=False)
class Block:
    """A heading, a paragraph, a list item's own text, a table row, a code block or an HTML block."""

    kind: BlockKind
    span: Span
    heading: "Block | None" = field(repr=False)  # the nearest above; for a heading, the enclosing one
    parent: "Block | None" = field(repr=False)  # the enclosing list item; for a row, the table's head
    lead: "Block | None" = field(repr=False)  # the block before it; in a list or a table, before that
    level: int = 0  # of a heading
    quoted: bool = False


@dataclass(slots=True, eq=False)
class CodeSpan:
    text: str
    span: Span  # of the text
    outer: Span  # with the backticks
    block: Block


@dataclass(slots=True, eq=False)
class Link:
    destination: str
    span: Span  # of the destination as written; for a reference link, in its definition
    outer: Span
    block: Block


@dataclass(slots=True, eq=False)
class CodeBlock:
    info: str
    marker: str  # the opening backticks or tildes; empty when indented
    content: Span
    closed: bool
    block: Block

    @property
    def language(self) -> str:
        return self.info.split(maxsplit=1)[0].lower() if self.info.strip() else ""


class Markdown:
    def __init__(self, text: str, body_start: int = 0) -> None:
        self.text, self.body_start = text, body_start
        self.blocks: list[Block] = []
        self.code_spans: list[CodeSpan] = []
        self.code_blocks: list[CodeBlock] = []
        self.links: list[Link] = []
        self.comments: list[Span] = []
        _Reader(self).read()

    @cached_property
    def headings(self) -> list[Block]:
        return [block for block in self.blocks if block.kind == "heading"]

    @cached_property
    def prose(self) -> str:
        """The text with frontmatter, code and comments blanked, so that offsets still hold."""
        code = [span.outer for span in self.code_spans] + [code.block.span for code in self.code_blocks]
        return blank(self.text, [Span(0, self.body_start), *code, *self.comments])

    def block_at(self, offset: int) -> Block | None:
        position = bisect_right(self.blocks, offset, key=lambda block: block.span.start) - 1
        return self.blocks[position] if position >= 0 and offset <= self.blocks[position].span.end else None

    def title(self, heading: Block) -> str:
        """A heading's text as written, without its marks."""
        line = self.text[heading.span.start : heading.span.end].split("\n")[0].strip().lstrip("#")
        # Closing marks stand after a space: the one in `C#` is the title's.
        return (line.rstrip("#") if line.rstrip("#")[-1:].isspace() else line).strip()


def folded_label(label: str) -> str:
    """As the labels of links compare."""
    return " ".join(label.casefold().split())


class _Reader:
    """Turns the parser's flat events into blocks that know their surroundings. It runs on each keystroke."""

    def __init__(self, markdown: Markdown) -> None:
        self._out, self._text = markdown, markdown.text
        self._last: Block | None = None
        self._heading: Block | None = None
        self._items: list[Block] = []
        self._leads: list[Block | None] = []  # of the open lists and tables
        self._table_head: Block | None = None
        self._quotes = 0
        self._by_label: list[tuple[str, Link]] = []

    def read(self) -> None:
        for offset, events in events_by_section(self._text[self._out.body_start :]):
            base = self._out.body_start + offset
            for name, details, start, end in events:
                if handler := _HANDLERS.get(name):
                    handler(self, details, base + start, base + end)
        for label, link in self._by_label:
            link.span = self._definitions.get(folded_label(label), link.span)

    def _trimmed(self, start: int, end: int) -> Span:
        while end > start and self._text[end - 1] in " \t\n":
            end -= 1
        return span_of((start, end))

    def _block(self, kind: BlockKind, start: int, end: int, lead: Block | None) -> Block:
        last = self._last
        # An item's range covers its children; its own text ends where the first of them starts.
        if last and last.span.end > start:
            last.span = self._trimmed(last.span.start, max(start, last.span.start))
        parent = self._items[-1] if self._items else None
        self._last = Block(kind, self._trimmed(start, end), self._heading, parent, lead, 0, self._quotes > 0)
        self._out.blocks.append(self._last)
        return self._last

    def _holder(self, start: int, end: int) -> Block:
        """The block of an inline element. Text after a nested block of a tight item has no event."""
        last = self._last
        if last and last.span.end >= end:
            return last
        line_start = max(self._text.rfind("\n", 0, start) + 1, last.span.end if last else 0)
        line_end = self._text.find("\n", end)
        return self._block("paragraph", line_start, len(self._text) if line_end < 0 else line_end, last)

    def list_or_table(self, _: object, start: int, end: int) -> None:
        self._leads.append(self._last)

    def end_of_list_or_table(self, *_: object) -> None:
        self._leads.pop()

    def end_of_item(self, *_: object) -> None:
        self._items.pop()

    def end_of_quote(self, *_: object) -> None:
        self._quotes -= 1

    def item(self, _: object, start: int, end: int) -> None:
        self._items.append(self._block("item", start, end, self._leads[-1]))

    def table_head(self, _: object, start: int, end: int) -> None:
        self._table_head = self._block("row", start, end, self._leads[-1])

    def table_row(self, _: object, start: int, end: int) -> None:
        self._block("row", start, end, self._leads[-1]).parent = self._table_head

    def quote(self, _: object, start: int, end: int) -> None:
        self._quotes += 1

    def html_block(self, _: object, start: int, end: int) -> None:
        self.inline_html(None, *self._block("html", start, end, self._last).span)

    def inline_html(self, _: object, start: int, end: int) -> None:
        self._out.comments += [Span(*match.span()) for match in _COMMENT.finditer(self._text, start, end)]

    def paragraph(self, _: object, start: int, end: int) -> None:
        last = self._last
        is_in_item = (
            last and last.kind == "item" and self._items and last.span.end >= end - 1 > last.span.start
        )
        if last and is_in_item and len(self._text[last.span.start : start].split()) <= 1:
            last.span = self._trimmed(last.span.start, end)
        else:
            self._block("paragraph", start, end, last)

    def heading(self, details: dict[str, str], start: int, end: int) -> None:
        level = int(details["level"][1])
        while self._heading and self._heading.level >= level:
            self._heading = self._heading.heading
        self._heading = self._block("heading", start, end, self._last)
        self._heading.level = level

    def code_span(self, _: object, start: int, end: int) -> None:
        text = self._text[start:end].strip("`").strip()
        first = self._text.find(text, start + 1 if text[:1] != "`" else self._text.find(" ", start))
        span, outer = span_of((first, first + len(text))), span_of((start, end))
        self._out.code_spans.append(CodeSpan(text, span, outer, self._holder(start, end)))

    def link(self, details: dict[str, str], start: int, end: int) -> None:
        span = outer = span_of((start, end))
        if details["link_type"] == "Inline":
            # Its own destination ends where it ends; an earlier one belongs to an image in its text.
            for match in _DESTINATION.finditer(self._text, start, end):
                if match.end() == end:
                    span = span_of(match.span(1 if match[1] is not None else 2))
        elif not details["id"]:
            span = Span(start + 1, end - 1)
        destination = "mailto:" * (details["link_type"] == "Email") + details["dest_url"]
        self._out.links.append(Link(destination, span, outer, self._holder(start, end)))
        if details["id"]:
            self._by_label.append((details["id"], self._out.links[-1]))

    @cached_property
    def _definitions(self) -> dict[str, Span]:
        """Once all blocks are known: a line of code or of a paragraph only looks like one."""
        found, doubtful, last_end = dict[str, Span](), dict[str, Span](), -1
        for match in _DEFINITION.finditer(self._text, self._out.body_start):
            holder = self._out.block_at(match.start(1))
            if holder is None or (holder.kind == "item" and not self._continues(holder, match, last_end)):
                found.setdefault(folded_label(match[1]), Span(*match.span(2)))
                last_end = match.end()
            elif holder.kind == "item":  # the line above may be another definition's title
                doubtful.setdefault(folded_label(match[1]), Span(*match.span(2)))
        return doubtful | found

    def _continues(self, item: Block, line: re.Match[str], last_definition_end: int) -> bool:
        """Whether the line above is the item's text, which no definition can interrupt."""
        if line.start() <= item.span.start:
            return False
        start = self._text.rfind("\n", 0, line.start() - 1) + 1
        above = self._text[start : line.start() - 1]
        opens_a_quote = self._text.count(">", line.start(), line.start(1)) > above.count(">")
        return start > last_definition_end and not (opens_a_quote or re.fullmatch(_MARKERS, above))

    def code_block(self, details: dict[str, str] | str, start: int, end: int) -> None:
        block = self._block("code", start, end, self._last)
        opening = _FENCE_MARKER.search(self._text, start, end)
        if isinstance(details, str) or opening is None:
            self._out.code_blocks.append(CodeBlock("", "", block.span, True, block))
            return
        last_line = self._text.rfind("\n", *block.span) + 1
        closing = self._text[last_line : block.span.end].lstrip(" \t>") if last_line else ""
        closed = closing.startswith(opening[0]) and not closing.strip(opening[0][0])
        content = Span(self._text.find("\n", start, end) + 1 or end, last_line if closed else end)
        self._out.code_blocks.append(CodeBlock(details["Fenced"], opening[0], content, closed, block))


_HANDLERS: dict[str, Callable[[_Reader, Any, int, int], None]] = {
    "Paragraph": _Reader.paragraph,
    "Heading": _Reader.heading,
    "List": _Reader.list_or_table,
    "Item": _Reader.item,
    "Table": _Reader.list_or_table,
    "TableHead": _Reader.table_head,
    "TableRow": _Reader.table_row,
    "BlockQuote": _Reader.quote,
    "CodeBlock": _Reader.code_block,
    "HtmlBlock": _Reader.html_block,
    "InlineHtml": _Reader.inline_html,
    "Code": _Reader.code_span,
    "Link": _Reader.link,
    "Image": _Reader.link,
    "EndList": _Reader.end_of_list_or_table,
    "EndTable": _Reader.end_of_list_or_table,
    "EndItem": _Reader.end_of_item,
    "EndBlockQuote": _Reader.end_of_quote,
}
