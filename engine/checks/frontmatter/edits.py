"""Edits to frontmatter."""

from typing import NamedTuple

from groundrules.engine.base.findings import Fix
from groundrules.engine.base.secrets import mask
from groundrules.engine.base.text import Span
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.tree import Node
from groundrules.engine.syntax.yaml_tree import plain_scalar


class Change(NamedTuple):
    span: Span
    text: str


def fix_of(
    document: Document, title: str, *changes: Change, safe: bool = False, reshapes: Span | None = None
) -> Fix | None:
    """None if it would have to repeat a secret, or drop an anchor on which another value depends."""
    if any(mask(change.text) != change.text for change in changes):
        return None
    if any(document.slice(span).startswith("&") and "&" not in text for span, text in changes):
        return None
    return Fix(title, safe, tuple(document.edit(*change) for change in changes), reshapes=reshapes)


def quote(text: str) -> str:
    """As a YAML string."""
    if "'" in text and '"' not in text and "\\" not in text:
        return f'"{text}"'
    return "'" + text.replace("'", "''") + "'"


def entry_lines(document: Document, node: Node) -> Span:
    """The whole lines of a key and its value, with the last newline."""
    text, key = document.text, node.label_span
    end = text.find("\n", max(node.span.end - 1, key.end)) + 1
    return Span(text.rfind("\n", 0, key.start) + 1, end or len(text))


def set_key(document: Document, key: str, written: str) -> Change:
    """Gives a key a value, adding the key or the whole block where there is none."""
    block, line = document.frontmatter, f"{key}: {written}\n"
    if block is None:
        return Change(Span(0, 0), f"---\n{line}---\n")
    if node := block.root.entries.get(key):
        if node.span.end > node.span.start:
            return Change(node.span, written)
        colon = document.text.find(":", node.label_span.end)
        rest = document.text[colon + 1 : document.text.find("\n", colon)]
        return Change(Span(colon + 1, colon + 1 + (0 if rest.strip() else len(rest))), f" {written}")
    return Change(Span(block.content.end, block.content.end), line)


def takes_new_keys(document: Document) -> bool:
    """Whether a line such as `key: value` can be added to the block as it is written."""
    block = document.frontmatter
    if block is None:
        return document.is_markdown
    if "\n..." in document.slice(block.span):  # YAML ends there
        return False
    if not block.root.entries:
        return block.strict.root is None and block.strict.error is None
    return all(document.text[node.label_span.start - 1] == "\n" for node in block.root.entries.values())


def as_text(name: str) -> str:
    """In quotes only where YAML would read something else."""
    return name if isinstance(plain_scalar(name), str) else quote(name)
