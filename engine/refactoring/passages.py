"""Cuts a file into the pieces that are compared between copies, and that go or stay whole."""

import re
from bisect import bisect_right
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from groundrules.engine.agents.view import FileView
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.text import Span
from groundrules.engine.refactoring.anchoring import place_of
from groundrules.engine.refactoring.cutting import is_torn
from groundrules.engine.refactoring.definitions import definitions_for
from groundrules.engine.refactoring.marks import marked_stretches
from groundrules.engine.refactoring.sections import parents_of
from groundrules.engine.references.resolve.references import import_references, link_references
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block

_MARKER = re.compile(r"[ \t]*[-*+][ \t]")
_STEP = re.compile(r"[ \t]*\d++[.)]")
_CAPTION = re.compile(r"\*\*[^*\n]++(?<![.!。！])\*\*[:：]?")
_MOST_LEADS = 8


class Passage(NamedTuple):
    """A heading, a paragraph, a bullet with all below it, steps, a table, code, or a pair of tags or marks."""

    block: Block  # its first, but for comments
    blocks: Sequence[Block]
    span: Span  # whole lines, with the empty ones after it
    words: str
    leads: tuple[Block, ...]  # the paragraphs above it that may say what it is
    setting: Hashable  # the headings above it, its leads, and where its links go

    @property
    def key(self) -> Hashable:
        """The same only for the same words with the same meaning."""
        return self.words, self.setting


def passages_of(target: FileView) -> list[Passage]:
    """Ask through `target.once`."""
    document, groups = target.document, list[list[Block]]()
    for block in document.markdown.blocks:
        if groups and _goes_on(document, _head(document, groups[-1]), block):
            groups[-1].append(block)
        else:
            groups.append([block])
    edges = [*(document.lines.span_at(first.span.start).start for first, *_ in groups), len(document.text)]
    leading_to = grouped(
        (one.mention.block, one.path if one.text else _titles_at(document, place_of(target, one)))
        for one in (*target.once(link_references), *target.once(import_references))
        if one.kind == "link"
    )
    addresses = grouped((link.block, link.destination) for link in document.markdown.links)
    found, said = [], dict[Block, Hashable]()
    heads = [_head(document, blocks) for blocks in groups]
    for blocks, first, leads, (start, end) in zip(
        groups, heads, _leads(document, heads), pairwise(edges), strict=True
    ):
        above = _titles(document, parents_of(document, first))
        links = tuple(
            path for block in blocks for known in (addresses, leading_to) for path in known.get(block, ())
        )
        words = "\n".join(_words(document, block) for block in blocks)
        said[first] = words, links
        setting = above, tuple(said[one] for one in leads), links, _footnotes(document, words)
        found.append(Passage(first, blocks, Span(start, end), words, leads, setting))
    return found


def _titles(document: Document, headings: list[Block]) -> tuple[str, ...]:
    return tuple(_whole_title(document, one).lower() for one in headings)


def _whole_title(document: Document, heading: Block) -> str:
    """A line of dashes makes a heading of all the paragraph above it."""
    further_lines = document.slice(heading.span).split("\n")[1:-1]
    return " ".join([document.markdown.title(heading), *map(str.strip, further_lines)])


def _titles_at(document: Document, anchor: Span | None) -> tuple[str, ...]:
    """One `#fragment` may name another heading in each copy."""
    block = anchor and document.markdown.block_at(anchor.start)
    return _titles(document, parents_of(document, block)) if block else ()


def _leads(document: Document, heads: list[Block]) -> Iterator[tuple[Block, ...]]:
    """A line in bold leads all up to the next. A paragraph leads lists, tables and code; with a colon, anything."""
    caption: tuple[Block, ...] = ()
    chain: tuple[Block, ...] = ()
    for head in heads:
        is_paragraph = head.kind == "paragraph" and not head.quoted
        is_caption = is_paragraph and _CAPTION.fullmatch(document.text, *head.span)
        follows_a_colon = chain and chain[-1] is head.lead and _ends_in_a_colon(document, chain[-1])
        if head.kind == "heading" or is_caption:
            caption = chain = ()
        elif not (head.kind in ("item", "row", "code") or head.quoted or follows_a_colon):
            chain = ()
        yield (*caption, *chain)
        if is_caption:
            caption = (head,)
        elif is_paragraph:
            chain = (*chain, head)[-_MOST_LEADS:]


def _ends_in_a_colon(document: Document, block: Block) -> bool:
    return document.slice(block.span).rstrip("*_").endswith((":", "："))


def _footnotes(document: Document, words: str) -> tuple[str, ...]:
    used = definitions_for(document, words) if "[^" in words else ()
    return tuple(document.slice(one.span) for one in used if one.label.startswith("^"))


def _head(document: Document, blocks: list[Block]) -> Block:
    """A comment belongs to what follows it."""
    return next((one for one in blocks if not _is_comment(document, one)), blocks[0])


def _is_comment(document: Document, block: Block) -> bool:
    is_comment = block.kind == "html" and document.text.startswith("<!--", block.span.start)
    return is_comment and all(block.span.start != mark.start for mark, _ in document.once(marked_stretches))


def _words(document: Document, block: Block) -> str:
    """Without what wrapping and the kind of bullet change."""
    written, depth, holder = document.slice(block.span), 0, block.parent
    while holder:
        depth, holder = depth + 1, holder.parent
    marker = _MARKER.match(written)
    return "\t" * depth + (
        written if block.kind == "code" else " ".join(written[marker.end() if marker else 0 :].split())
    )


def _goes_on(document: Document, first: Block, block: Block) -> bool:
    if _is_comment(document, first):
        return block.kind != "heading"
    between = Span(first.span.start, block.span.start)
    is_step = block.kind == first.kind == "item"
    is_step = is_step and all(_STEP.match(document.text, one.span.start) for one in (first, block))
    is_its_example = first.kind == "item" and block.kind in ("code", "row")
    is_marked = any(
        between.start <= opening.start < between.end <= closing.start
        for opening, closing in document.once(marked_stretches)
    )
    is_in_tags = document.text.startswith("<", first.span.start) and is_torn(document, between)
    shares_a_line = document.lines.number(between.start) == document.lines.number(between.end)
    is_inside = block.parent or (block.quoted and first.quoted) or is_in_tags or is_marked
    return bool(is_inside or is_step or is_its_example or shares_a_line)


def needed_by(target: FileView, wanted: Collection[Passage]) -> list[Passage]:
    """These, with the headings and the paragraphs above them."""
    passages, places = target.once(passages_of), set[int]()
    for passage in wanted:
        for block in (passage.block, *passage.leads, *parents_of(target.document, passage.block)):
            # A heading may stand inside a passage.
            places.add(bisect_right(passages, block.span.start, key=lambda one: one.span.start) - 1)
    return [passages[at] for at in sorted(places)]
