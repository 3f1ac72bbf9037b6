"""Keeps links, imports and paths true when a stretch of text goes to another file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from urllib.parse import unquote

from groundrules.engine.agents.imports import imports_in
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.findings import Edit
from groundrules.engine.base.source import source_from_text
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import quoted
from groundrules.engine.ide.spelling import as_import
from groundrules.engine.refactoring.anchoring import Change, link_to, place_of, redirections
from groundrules.engine.refactoring.definitions import definitions_for
from groundrules.engine.refactoring.sections import parents_of
from groundrules.engine.refactoring.trial import CannotError
from groundrules.engine.references.extract.anchors import anchor_in, anchors
from groundrules.engine.references.extract.shapes import names_file
from groundrules.engine.references.resolve.locate import joined
from groundrules.engine.references.resolve.references import (
    import_references,
    link_references,
    path_references,
)
from groundrules.engine.registry.agents import agents, places_by_head
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.suppressions import suppressions
from groundrules.engine.workspace import index

_TAG = r"""<[A-Za-z][\w:-]*+\s(?>="[^"\n]*+"|='[^'\n]*+'|[^<>])*+>"""
_ATTRIBUTE = r"""(?i)\s(?:href|src|srcset)=["']?+([^\s"'#?:<>]*+)(#?)(?!:)"""


def import_of(path: str, from_file: str, agent: str) -> str | None:
    """The whole import; None where the agent's syntax cannot name the file."""
    style = agents()[agent].imports
    written = style and _import_path(path, from_file, agent)
    shapes = {"at-link": f"@[{paths.name(path)}]({written})", "file-tag": f"#[[file:{written}]]"}
    return shapes.get(style.syntax, f"@{written}") if style and written else None


def _import_path(path: str, from_file: str, agent: str) -> str | None:
    style = agents()[agent].imports
    return as_import(
        paths.relative_to(path, "" if style and style.from_root else paths.parent(from_file)), agent
    )


def changed(text: str, span: Span, changes: Iterable[Change]) -> str:
    """A stretch of the text, with those changes that lie in it."""
    pieces, done = list[str](), span.start
    for (start, end), new in sorted(changes):
        if start >= done and end <= span.end:
            pieces += (text[done:start], new)
            done = end
    return "".join([*pieces, text[done : span.end]])


class Relocation:
    """`span` of the target goes to the end of `destination`, in which imports are expanded or not."""

    def __init__(self, target: FileView, span: Span, destination: str, takes_imports: bool) -> None:
        self._target, self._document, self._span = target, target.document, span
        self._destination, self._takes_imports = destination, takes_imports
        self._staying = self._document.text[: span.start] + self._document.text[span.end :]

    def _preamble(self, changes: Sequence[Change] = ()) -> str:
        """What gives the text its meaning from outside: the headings above it, and rules that its file ignores."""
        document = self._document
        first = next(one for one in document.markdown.blocks if one.span.start >= self._span.start)
        above = [changed(document.text, one.span, changes) for one in parents_of(document, first)]
        return "".join(f"{one}\n\n" for one in (*self._directives(is_moved=False), *above))

    def _directives(self, is_moved: bool) -> list[str]:
        comments = dict.fromkeys(
            one.comment for one in self._document.once(suppressions) if one.lines is None
        )
        return [self._document.slice(one) for one in comments if self._span.contains(one.start) == is_moved]

    def text(self) -> str:
        """With the definitions that its links need."""
        document, changes = self._document, list(self.changes())
        moved = self._preamble(changes) + changed(document.text, self._span, changes).strip("\n")
        needed = [changed(document.text, one.span, changes) for one in definitions_for(document, moved)]
        return "\n\n".join(filter(None, [moved, "\n".join(needed)])) + "\n"

    def left_behind(self) -> list[str]:
        """The lines in it that the remaining text needs too."""
        needed = (self._document.slice(one.span) for one in definitions_for(self._document, self._staying))
        return [*self._directives(is_moved=True), *needed]

    def changes(self) -> Iterator[Change]:
        yield from self._in_imports()
        yield from self._in_links()
        yield from self._in_paths()
        yield from self._in_html()

    def edits_of_links_to_it(self) -> Iterator[Edit]:
        """In the text that stays, and in the other agent files."""
        for view, (span, text) in (
            *redirections(self._target, self._destination, self._name_there),
            *redirections(self._target, self._target.path, self._new_name_here),
        ):
            if view.path != self._target.path or not self._span.contains(span.start):
                yield view.document.edit(span, text)

    def _name_there(self, heading: Span | None) -> str | None:
        """Of a heading that moves. A title that stands twice is numbered by its turn in the file."""
        if heading is None or not self._span.contains(heading.start):
            return None
        above = f"{self._target.workspace.source(self._destination).text}\n\n{self._preamble()}"
        there = Document(self._destination, source_from_text(above + self._document.slice(self._span)))
        start = heading.start - self._span.start + len(above)
        return next((name for name, at in anchors(there).items() if at.start == start), None)

    def _new_name_here(self, heading: Span | None) -> str | None:
        """Of a heading that stays, if one of the same title leaves from above it."""
        if heading is None or heading.start < self._span.end:
            return None
        start = heading.start - (self._span.end - self._span.start)
        name = next((name for name, at in self._staying_anchors.items() if at.start == start), None)
        return None if name is None or self._document.once(anchors).get(name) == heading else name

    @cached_property
    def _staying_anchors(self) -> dict[str, Span]:
        return anchors(Document(self._target.path, source_from_text(self._staying)))

    def _in_imports(self) -> Iterator[Change]:
        for one in self._target.once(import_references):
            path = one.path or (one.expected if names_file(one.text) else None)
            if not self._span.contains(one.span.start):
                continue
            if not (self._takes_imports or one.path) and (path or one.text.startswith(("~/", "/"))):
                raise CannotError(
                    f"it imports {quoted(one.text)}, which is not in the repository, so no link could stand for it"
                )
            if not path or ("/" not in one.text and index.is_folder(self._target.workspace, path)):
                continue  # `@name` may be a person or a package
            if self._takes_imports:
                if (written := _import_path(path, self._destination, one.agent)) is None:
                    raise CannotError(f"{quoted(path)} cannot be imported from {quoted(self._destination)}")
                yield one.span, written
                continue
            _, whole, outer, _ = next(
                found for found in imports_in(self._document, one.agent) if found.span.start == one.span.start
            )
            fragment = self._document.text[one.span.end : whole.end].strip()
            is_label = any(
                link.outer.start < outer.start < link.outer.end for link in self._document.markdown.links
            )
            label = re.sub(r"[\[\]\\*]", r"\\\g<0>", path)
            yield outer, label if is_label else f"[{label}]({link_to(path, self._destination)}{fragment})"

    def _in_links(self) -> Iterator[Change]:
        for one in (one for one in self._target.once(link_references) if not one.mention.is_rooted):
            anchor, path = (
                anchor_in(self._document, one.mention),
                one.expected if one.path is None else one.path,
            )
            if anchor and (name := self._name_there(place_of(self._target, one))):
                yield Span(one.span.start, anchor.span.end), f"#{name}"
            elif anchor and (name := self._new_name_here(place_of(self._target, one))):
                there = link_to(self._target.path, self._destination)
                yield Span(one.span.start, anchor.span.end), f"{there}#{name}"
            elif path is not None:
                yield one.span, link_to(path, self._destination) + ("/" if one.text.endswith("/") else "")

    def _in_paths(self) -> Iterator[Change]:
        """One that counts from the file's own folder. Any other counts from where the agent starts, as before."""
        beside, base = paths.parent(self._target.path), self._target.file.base
        is_guide = paths.name(self._destination) in places_by_head()
        for one in self._target.once(path_references):
            is_plain = one.mention.origin in ("code", "prose") and one.is_exact and one.folder == beside
            if is_plain and one.path and joined(beside, one.text) == one.path:
                folder = paths.parent(self._destination) if is_guide and one.text.startswith("../") else base
                if folder != beside:
                    yield one.span, paths.rewritten(one.text, one.path, folder)

    def _in_html(self) -> Iterator[Change]:
        own = {name for name, at in self._document.once(anchors).items() if self._span.contains(at.start)}
        prose, attribute = self._document.markdown.prose, re.compile(_ATTRIBUTE)
        for match in (
            one for tag in re.finditer(_TAG, prose) for one in attribute.finditer(prose, *tag.span())
        ):
            path = (
                paths.join(paths.parent(self._target.path), unquote(match[1]))
                if match[1]
                else self._target.path
            )
            leaves = match[1] or (match[2] and not any(prose.startswith(name, match.end()) for name in own))
            if leaves and path and index.exists(self._target.workspace, path):
                yield Span(*match.span(1)), link_to(path, self._destination)
