"""JSON with source ranges. tree-sitter reads half-typed text; the standard parser says what is valid."""

import json
import re
from collections.abc import Callable

import tree_sitter
import tree_sitter_json

from groundrules.engine.base import limits
from groundrules.engine.base.text import Span, blank, byte_to_offset
from groundrules.engine.syntax.tree import Node, Parsed, Problem, to_line_end

_LANGUAGE = tree_sitter.Language(tree_sitter_json.language())
_STRING = r'"(?>[^"\\\n]|\\.)*+"?'
_COMMENT = re.compile(_STRING + r"|(//[^\n]*|/\*[\s\S]*?(?:\*/|\Z))")
_TRAILING_COMMA = re.compile(_STRING + r"|(,)(?=\s*+[}\]])")
_BRACKET = re.compile(_STRING + r"|([\[\]{}])")


def parse_json(text: str) -> Parsed:
    comments = _outside_strings(_COMMENT, text)
    commas = _outside_strings(_TRAILING_COMMA, blank(text, comments))
    strict = blank(text, comments + commas)
    if too_deep := nesting_problem(strict):
        return Parsed(None, too_deep)
    extensions = [Problem(span, "comment") for span in comments] + [
        Problem(at, "trailing comma") for at in commas
    ]
    builder = _Builder(strict, byte_to_offset(strict))
    top = tree_sitter.Parser(_LANGUAGE).parse(strict.encode()).root_node.named_children
    root = builder.build(top[0]) if top else None
    return Parsed(root, _syntax_error(strict), tuple(sorted(extensions)), tuple(builder.duplicates))


def nesting_problem(text: str) -> Problem | None:
    """Brackets nested past the limit, found before a recursive parser meets them."""
    depth = 0
    for match in _BRACKET.finditer(text):
        if match[1]:
            depth += 1 if match[1] in "[{" else -1
            if depth > limits.NESTING:
                return Problem(Span(*match.span()), limits.TOO_DEEP, past_limit=True)
    return None


def _outside_strings(pattern: re.Pattern[str], text: str) -> list[Span]:
    return [Span(*match.span(1)) for match in pattern.finditer(text) if match[1]]


def _syntax_error(text: str) -> Problem | None:
    try:
        json.loads(text, parse_int=float)
    except json.JSONDecodeError as error:
        message = error.msg.removesuffix(" at").removesuffix(" starting")
        return Problem(to_line_end(text, error.pos), message[0].lower() + message[1:])
    return None


class _Builder:
    def __init__(self, text: str, offset_of: Callable[[int], int]) -> None:
        self.duplicates: list[Node] = []
        self._text, self._offset_of = text, offset_of

    def build(self, syntax: tree_sitter.Node) -> Node | None:
        span = Span(self._offset_of(syntax.start_byte), self._offset_of(syntax.end_byte))
        if syntax.type == "object":
            return Node(self._entries(syntax), span, style="{")
        if syntax.type == "array":
            return Node(
                [node for item in syntax.named_children if (node := self.build(item))], span, style="["
            )
        if syntax.type not in ("string", "number", "true", "false", "null"):
            return None
        try:
            value = json.loads(self._text[span.start : span.end])
        except ValueError:
            return None
        return Node(value, span, style='"' if syntax.type == "string" else "")

    def _entries(self, syntax: tree_sitter.Node) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for pair in syntax.named_children:
            sides = (pair.child_by_field_name("key"), pair.child_by_field_name("value"))
            key, value = (side and self.build(side) for side in sides)
            if key and value and key.text is not None:
                value.key_span = key.span
                if key.text in entries:
                    self.duplicates.append(entries[key.text])
                entries[key.text] = value
        return entries
