"""The text of a link often spells its path, and must change with it."""

import re

from groundrules.engine.base import paths
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.text import Span
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Link

_SPELLED = re.compile(r"!?\[[`*_@]*(?:\.{0,2}/)*([^`*\[\]#:\n]+?)/?(?:[#:][\w-]+)?[`*_]*\]")


def label_edits(document: Document, destination: Span, old: str, new: str) -> list[tuple[Span, str]]:
    """For each link to `destination` whose label is the path `old`, or its end: the same part of `new`."""
    edits = []
    for link in document.once(_links_by_line).get(document.lines.number(destination.start), ()):
        label = _SPELLED.match(document.text, *link.outer)
        # In `[name]` and `[name][]` the label is also the key of its definition.
        is_key = label and re.match(r"\[\]|[^(\[]|$", document.text[label.end() : label.end() + 2])
        if not label or is_key or not link.span.contains(destination.start):
            continue
        is_path = ("/" in label[0] or "." in label[1]) and paths.ends_with(old.lower(), label[1].lower())
        if is_path and not re.search(r"[`*\[\]|]", new):
            above = old[: -len(label[1])].rstrip("/")
            written = paths.relative_to(new, above) if paths.is_within(new, above) else new
            if above and "/" not in label[1]:
                written = paths.name(new)
            if written != label[1]:
                edits.append((Span(*label.span(1)), written))
    return edits


def _links_by_line(document: Document) -> dict[int, list[Link]]:
    return grouped((document.lines.number(link.span.start), link) for link in document.markdown.links)
