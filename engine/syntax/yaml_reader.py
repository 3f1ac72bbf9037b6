"""YAML with source ranges, built from the parser's events.

The C loader's own composer recurses and crashes the process on deep nesting; events let us stop first.
Scalars resolve as in YAML 1.2, which the agents use: `on` and `no` are strings.
"""

import re
from dataclasses import replace
from typing import Any

import yaml

from groundrules.engine.base import limits
from groundrules.engine.base.text import Span
from groundrules.engine.syntax.tree import Node, Parsed, Problem, ProblemError, to_line_end

_WORDS = {
    **dict.fromkeys(["", "~", "null", "Null", "NULL"]),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+\.[0-9]*)(?:[eE][-+]?[0-9]+)?")


def read_yaml(text: str, offset: int) -> Parsed:
    builder = _Builder(offset)
    try:
        for event in yaml.parse(text, Loader=yaml.CSafeLoader):
            builder.take(event)
    except ProblemError as refusal:
        span = to_line_end(text, refusal.problem.span.start).shifted(offset)
        return Parsed(None, refusal.problem._replace(span=span))
    except yaml.MarkedYAMLError as error:
        # An unclosed quote or bracket is noticed only at the end, far from its cause.
        at_end = error.problem_mark is None or error.problem_mark.index >= len(text.rstrip())
        mark = error.context_mark if at_end or "simple key" in (error.context or "") else error.problem_mark
        span = to_line_end(text, mark.index if mark else len(text)).shifted(offset)
        # The parser has a bound of its own, which it can reach while it looks ahead on one line.
        if "nesting depth" in (error.problem or ""):
            return Parsed(None, Problem(span, limits.TOO_DEEP, past_limit=True))
        return Parsed(None, Problem(span, error.problem or "invalid YAML"))
    except yaml.reader.ReaderError as error:
        at = len(text.encode()[: error.position].decode(errors="ignore"))
        return Parsed(None, Problem(to_line_end(text, at).shifted(offset), str(error.reason)))
    return Parsed(builder.root, duplicates=tuple(builder.duplicates))


def trusted_yaml(text: str) -> Any:
    """Plain data, with no limits and no ranges. It takes half the time of `yaml.load`."""
    return _plain(yaml.compose(text, Loader=yaml.CBaseLoader))


def _plain(node: Any) -> Any:
    if type(node) is yaml.ScalarNode:
        return node.value if node.style else read_scalar(node.value)
    if type(node) is yaml.SequenceNode:
        return [_plain(item) for item in node.value]
    return {key.value: _plain(value) for key, value in node.value}


def read_scalar(text: str) -> str | int | float | bool | None:
    if text in _WORDS:
        return _WORDS[text]
    if text[0] in "-+.0123456789":
        return int(text) if _INTEGER.fullmatch(text) else float(text) if _FLOAT.fullmatch(text) else text
    return text


class _Open:
    """A collection that has not ended yet."""

    def __init__(self, node: Node, anchor: str | None, nodes_before: int) -> None:
        self.node, self.anchor, self.nodes_before = node, anchor, nodes_before
        self.key: Node | None = None
        self.depth, self.end = 0, node.span.end


class _Builder:
    def __init__(self, offset: int) -> None:
        self.root: Node | None = None
        self.duplicates: list[Node] = []
        self._offset = offset
        self._open: list[_Open] = []
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # node, size, depth
        self._nodes = 0

    def take(self, event: Any) -> None:
        at = event.start_mark.index
        span = Span(at + self._offset, event.end_mark.index + self._offset)
        if type(event) is yaml.ScalarEvent:
            value = event.value if event.style else read_scalar(event.value)
            node = Node(value, span, None, event.style or "")
            self._count(1, 0, at)
            self._add(node, event.anchor, 1, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            style = ("{" if is_mapping else "[") if event.flow_style else ""
            node = Node({} if is_mapping else [], span, None, style)
            self._open.append(_Open(node, event.anchor, self._nodes))
            self._count(1, 0, at)
        elif isinstance(event, yaml.CollectionEndEvent):
            ended = self._open.pop()
            ended.node.span = Span(ended.node.span.start, span.end if ended.node.style else ended.end)
            self._add(ended.node, ended.anchor, self._nodes - ended.nodes_before, ended.depth + 1)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise ProblemError(Span(at, at), "`*` starts an alias that no anchor defines")
            node, size, depth = self._anchors[event.anchor]
            self._count(size, depth, at)
            self._add(replace(node, span=span), None, size, depth)

    def _count(self, nodes: int, depth: int, at: int) -> None:
        self._nodes += nodes
        if len(self._open) + depth > limits.NESTING:
            raise ProblemError(Span(at, at), limits.TOO_DEEP, True)
        if self._nodes > limits.YAML_NODES:
            raise ProblemError(Span(at, at), f"over {limits.YAML_NODES:,} values, counting aliases", True)

    def _add(self, node: Node, anchor: str | None, size: int, depth: int) -> None:
        if anchor:
            self._anchors[anchor] = (node, size, depth)
        if not self._open:
            self.root = self.root or node
            return
        holder = self._open[-1]
        holder.end = node.span.end
        if depth:
            holder.depth = max(holder.depth, depth)
        if isinstance(holder.node.value, list):
            holder.node.value.append(node)
        elif holder.key is None:
            holder.key = node
        else:
            key, node.key_span = str(holder.key.plain()), holder.key.span
            if key in holder.node.entries:
                self.duplicates.append(holder.node.entries[key])
            holder.node.entries[key], holder.key = node, None
