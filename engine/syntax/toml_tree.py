"""TOML with source ranges. tree-sitter gives the places; the standard parser gives values and errors."""

import re
import tomllib
from collections.abc import Callable

import tree_sitter
import tree_sitter_toml

from groundrules.engine.base import limits
from groundrules.engine.base.text import Lines, Position, Span, byte_to_offset
from groundrules.engine.syntax.json_tree import nesting_problem
from groundrules.engine.syntax.tree import Node, Parsed, Problem, to_line_end

_LANGUAGE = tree_sitter.Language(tree_sitter_toml.language())
_ERROR_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_LONG_DOTTED_KEY = re.compile(rf"^[ \t\[]*+(?:[^.=\n#]++\.){{{limits.NESTING}}}", re.MULTILINE)


def parse_toml(text: str) -> Parsed:
    if too_deep := nesting_problem(text):
        return Parsed(None, too_deep)
    if key := _LONG_DOTTED_KEY.search(text):
        return Parsed(None, Problem(Span(*key.span()), limits.TOO_DEEP, True))
    builder, root = _Builder(text, byte_to_offset(text)), Node({}, Span(0, len(text)))
    builder.fill(root, tree_sitter.Parser(_LANGUAGE).parse(text.encode()).root_node)
    return Parsed(root, _syntax_error(text))


def _syntax_error(text: str) -> Problem | None:
    try:
        tomllib.loads(text)
    except ValueError as error:
        place, message = _ERROR_PLACE.search(str(error)), _ERROR_PLACE.sub("", str(error))
        offset = (
            Lines(text).offset(Position(int(place[1]), int(place[2]))) if place and place[1] else len(text)
        )
        return Problem(to_line_end(text, offset), message[0].lower() + message[1:])
    return None


class _Builder:
    def __init__(self, text: str, offset_of: Callable[[int], int]) -> None:
        self._text, self._offset_of = text, offset_of

    def fill(self, table: Node, syntax: tree_sitter.Node) -> None:
        for part in syntax.named_children:
            if part.type not in ("pair", "table", "table_array_element") or not part.named_children:
                continue
            *outer, (key, key_span) = self._keys(part.named_children[0])
            holder = table
            for name, span in outer:
                holder = holder.entries.setdefault(name, Node({}, self._span(part), span))
                holder = holder.items[-1] if holder.items else holder
            if part.type == "pair":
                if part.named_child_count > 1:
                    value = holder.entries[key] = self._value(part.named_children[1])
                    value.key_span = key_span
            elif part.type == "table":
                self.fill(holder.entries.setdefault(key, Node({}, self._span(part), key_span)), part)
            else:
                element = Node({}, self._span(part), key_span)
                holder.entries.setdefault(key, Node([], element.span, key_span)).items.append(element)
                self.fill(element, part)

    def _keys(self, syntax: tree_sitter.Node) -> list[tuple[str, Span]]:
        if syntax.type == "dotted_key":
            return [key for part in syntax.named_children for key in self._keys(part)]
        span = self._span(syntax)
        return [(self._text[span.start : span.end].strip("\"'"), span)]

    def _value(self, syntax: tree_sitter.Node) -> Node:
        span = self._span(syntax)
        if syntax.type == "array":
            items = [self._value(item) for item in syntax.named_children if item.type != "comment"]
            return Node(items, span, style="[")
        if syntax.type == "inline_table":
            table = Node({}, span, style="{")
            self.fill(table, syntax)
            return table
        written = self._text[span.start : span.end]
        try:
            value = tomllib.loads(f"value = {written}")["value"]
        except ValueError:
            return Node(None, span)
        style = written[0] if isinstance(value, str) else ""
        return Node(value if isinstance(value, str | int | float) else written, span, style=style)

    def _span(self, syntax: tree_sitter.Node) -> Span:
        return Span(self._offset_of(syntax.start_byte), self._offset_of(syntax.end_byte))
