"""The YAML block at the top of a Markdown file."""

import re
from typing import NamedTuple

from groundrules.engine.base import limits
from groundrules.engine.base.text import Span
from groundrules.engine.syntax.tree import Node, Parsed, Problem
from groundrules.engine.syntax.yaml_tree import parse_yaml, plain_scalar

_ENTRY = re.compile(r"^([A-Za-z_][\w.-]*)[ \t]*:[ \t]*(.*(?:\n+[ \t].*|\n-[ \t].*)*)", re.MULTILINE)
_LIST_ITEM = re.compile(r"^[ \t]*-[ \t]+(\S(?:.*\S)?)", re.MULTILINE)


class Frontmatter(NamedTuple):
    span: Span  # from the first dash to the end of the closing line, with its newline
    content: Span  # between the two lines of dashes
    strict: Parsed  # as a YAML parser reads it
    root: Node  # as its author meant it: where YAML fails, each key is read on its own


def find_frontmatter(text: str, start: int = 0) -> Frontmatter | None:
    """The block whose opening dashes stand at `start`, if it is closed."""
    if not text.startswith("---", start):
        return None
    from frontmatter.default_handlers import YAMLHandler

    opening = YAMLHandler.FM_BOUNDARY.match(text, start)
    content_start = text.find("\n", start) + 1
    closing = YAMLHandler.FM_BOUNDARY.search(text, content_start) if opening and content_start else None
    if closing is None:
        return None
    content = Span(content_start, closing.start())
    span = Span(start, text.find("\n", closing.start()) + 1 or len(text))
    if content.end - content.start > limits.FRONTMATTER_CHARACTERS:
        message = f"over {limits.FRONTMATTER_CHARACTERS:,} characters long"
        strict = Parsed(None, Problem(Span(start, content_start - 1), message, past_limit=True))
    else:
        strict = parse_yaml(text[content.start : content.end], content.start)
    if strict.error and not strict.error.past_limit:
        return Frontmatter(span, content, strict, _read_key_by_key(text, content))
    is_mapping = strict.root and isinstance(strict.root.value, dict)
    return Frontmatter(
        span, content, strict, strict.root if strict.root and is_mapping else Node({}, content)
    )


def _read_key_by_key(text: str, content: Span) -> Node:
    entries: dict[str, Node] = {}
    for match in _ENTRY.finditer(text, *content):
        alone = parse_yaml(match[0], match.start()).root
        node = (alone and alone.get(match[1])) or _as_written(match[2].rstrip(), match.start(2))
        node.key_span = Span(*match.span(1))
        entries[match[1]] = node
    return Node(entries, content)


def _as_written(value: str, start: int) -> Node:
    span = Span(start, start + len(value))
    if value.startswith("\n") and (items := list(_LIST_ITEM.finditer(value))):
        return Node([_as_written(item[1], start + item.start(1)) for item in items], span)
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" and value[0] not in value[1:-1]:
        return Node(value[1:-1], span, style=value[0])
    return Node(plain_scalar(" ".join(value.split())), span)
