"""Where a link to a copy's heading leads once the copies have one source.

A title that stands twice is numbered by its turn in the file, so a heading is followed by its place, not its name.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from groundrules.engine.agents.view import FileView
from groundrules.engine.base.source import source_from_text
from groundrules.engine.base.text import Span, blank
from groundrules.engine.base.wording import quoted
from groundrules.engine.refactoring.anchoring import Change, link_to, place_of, redirections
from groundrules.engine.refactoring.copies import Copies, statements_of, title_passage
from groundrules.engine.refactoring.passages import Passage, needed_by, passages_of
from groundrules.engine.refactoring.trial import CannotError
from groundrules.engine.references.extract.anchors import anchor_in, anchors
from groundrules.engine.references.resolve.references import link_references
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Link


def keeping_own_links(copies: Copies) -> Copies:
    """A passage whose link leads to other text in each copy differs too. Raises `CannotError`."""
    landings = Landings(copies)
    for view, _ in copies.thinned:
        if links := landings.turned_links(view):
            shared = copies.shared - {
                statement.key
                for statement in view.once(statements_of)
                for passage in needed_by(view, [statement])
                if any(passage.span.contains(link.outer.start) for link in links)
            }
            rest = copies._replace(shared=shared)
            if shared == copies.shared or not rest.share_enough():
                raise CannotError(
                    f"in each copy, the link {quoted(links[0].destination)} leads to other text"
                )
            return keeping_own_links(rest)
    return copies


class Landings:
    def __init__(self, copies: Copies) -> None:
        self._copies, self._views = copies, [view for view, _ in copies.thinned]
        self._in_source = _names_among(copies.model, copies.taken())
        self._in_copy = {view.path: _names_among(view, copies.staying(view)) for view in self._views}

    def turned_links(self, view: FileView) -> list[Link]:
        """Those that a copy would give up, though the source has none of the text that they lead to."""
        # A lead-in may stay in the model and go to a new source as well.
        taken = {one.span for one in self._copies.taken() if view is self._copies.model}
        staying = [one for one in self._copies.staying(view) if one.span not in taken]
        astray = [
            reference.span
            for reference in view.once(link_references)
            if not reference.text and (place := place_of(view, reference))
            if not self._name_in_source(view, place)
        ]
        # An address in a definition stands apart from its links.
        return [
            link
            for link in view.document.markdown.links
            if any(link.span.contains(one.start) for one in astray)
            if not any(one.span.contains(link.outer.start) for one in staying)
        ]

    def redirections(self) -> Iterator[tuple[FileView, Change]]:
        """In the files that there are now."""
        for view in self._views:
            yield from redirections(view, view.path, partial(self._new_name_in_copy, view))
            yield from redirections(view, self._copies.source, partial(self._name_if_gone, view))

    def in_new_source(self) -> Iterator[Change]:
        """For the model's text that a new source takes."""
        model, source = self._copies.model, self._copies.source
        for link in model.once(link_references):
            anchor = anchor_in(model.document, link.mention)
            for view in self._views:
                if not (anchor and (place := place_of(view, link))):
                    continue
                span = Span(link.span.start - len("mdc:") * link.mention.is_rooted, anchor.span.end)
                if name := self._name_in_source(view, place):
                    yield span, f"#{name}"
                elif name := self._in_copy[view.path].get(place.start):
                    yield span, f"{link_to(view.path, source)}#{name}"

    def _new_name_in_copy(self, view: FileView, place: Span) -> str | None:
        name = self._in_copy[view.path].get(place.start)
        return None if name is None or view.document.once(anchors).get(name) == place else name

    def _name_if_gone(self, view: FileView, place: Span) -> str | None:
        return None if place.start in self._in_copy[view.path] else self._name_in_source(view, place)

    def _name_in_source(self, view: FileView, place: Span) -> str | None:
        """Of the heading there that stands over the same text."""
        model = self._copies.model
        if view.path == model.path:
            return self._in_source.get(place.start)
        theirs = {one.key: one for one in reversed(model.once(statements_of))}
        for statement in (one for one in view.once(statements_of) if one.key in theirs):
            if statement.span.end > place.start:
                label = _label(view.document, place)
                twins = zip(
                    _over(view, statement, label), _over(model, theirs[statement.key], label), strict=False
                )
                return next((self._in_source.get(twin.start) for at, twin in twins if at == place), None)
        return None


def _names_among(view: FileView, passages: Sequence[Passage]) -> dict[int, str]:
    """By their present offsets, the names that the anchors get when only these passages are left."""
    kept = {one.span for one in passages}
    text = blank(view.document.text, (one.span for one in view.once(passages_of) if one.span not in kept))
    return {at.start: name for name, at in anchors(Document(view.path, source_from_text(text))).items()}


def _over(view: FileView, statement: Passage, label: str) -> list[Span]:
    """The anchors of that label, in the statement and above it."""
    around = [*title_passage(view), *needed_by(view, [statement])]
    return sorted(
        at
        for at in view.document.once(anchors).values()
        if any(one.span.contains(at.start) for one in around) and _label(view.document, at) == label
    )


def _label(document: Document, anchor: Span) -> str:
    block = document.markdown.block_at(anchor.start)
    is_heading = block and block.kind == "heading" and block.span == anchor
    return (document.markdown.title(block) if block and is_heading else document.slice(anchor)).lower()
