"""The definitions of links and footnotes. A link's is no block, and some authors write notes in them."""

import re
from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.source import source_from_text
from groundrules.engine.base.text import Span
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import folded_label

_LABEL = r"\[(\^?[^\[\]\n]++)\]"
_USE = r"\[([^\[\]]++)\]"
_START = rf" {{0,3}}{_LABEL}:"


class Definition(NamedTuple):
    label: str  # as labels compare
    span: Span


def definitions_in(document: Document) -> list[Definition]:
    """Ask through `document.once`."""
    markdown, found = document.markdown, []
    lines = re.compile(rf"(?m)^{_START}.*(?:\n(?!{_START})[ \t]*+\S.*)*")
    offset = document.body_start
    while match := lines.search(document.text, offset):
        offset = document.lines.span_at(match.start()).end
        holder = markdown.block_at(match.start(1))
        if holder is None or holder.kind == "item":
            later = bisect_right(markdown.blocks, offset, key=lambda block: block.span.start)
            ends = [
                document.lines.span_at(one.span.start).start - 1 for one in markdown.blocks[later : later + 1]
            ]
            found.append(Definition(folded_label(match[1]), Span(match.start(), min([match.end(), *ends]))))
    return found


def definitions_for(document: Document, text: str) -> list[Definition]:
    """Those that `text` uses and does not have."""
    used = set(map(folded_label, re.findall(_USE, text))) - labels_defined(text)
    return [one for one in document.once(definitions_in) if one.label in used]


def definitions_in_use(document: Document) -> list[Definition]:
    """Not the notes, as `[//]: # (a note)`."""
    return definitions_for(document, re.sub(rf"(?m)^{_START}", "", document.markdown.prose))


def rivals_in(document: Document) -> dict[str, list[Definition]]:
    """Of each label in use whose definitions differ. The first wins, so parting them would turn a link."""
    by_label = grouped((one.label, one) for one in definitions_in_use(document))
    return {
        label: ones for label, ones in by_label.items() if len({document.slice(one.span) for one in ones}) > 1
    }


def labels_defined(text: str) -> set[str]:
    return set(map(folded_label, re.findall(rf"(?m)^{_START}", text)))


def defined_links(document: Document) -> Counter[tuple[str, str]]:
    """The label of each link that a definition gives, with its address if a move leaves that as it is."""
    written = ((document.slice(link.outer), link.destination) for link in document.markdown.links)
    return Counter(
        (text[text.rfind("[", 0, -2) :], address if "://" in address else "")
        for text, address in written
        if text.endswith("]")
    )


def labels_left_undefined(old: Document, new: Document) -> list[str]:
    """What was a link in the old text, and would be one in the new if it had its definition."""
    labels = {label.removesuffix("[]") for label, _ in defined_links(old)}
    text = "\n\n".join([new.text, *(f"{label}: x" for label in labels)])
    lost = defined_links(Document(new.path, source_from_text(text))) - defined_links(new)
    return sorted(label.removesuffix("[]") for label, _ in lost)
