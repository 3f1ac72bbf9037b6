"""Where each path, import, link and command of a file leads."""

from typing import NamedTuple

from groundrules.engine.agents.view import FileView
from groundrules.engine.base.text import Span
from groundrules.engine.ide.scripts import script_references
from groundrules.engine.references.extract.anchors import anchors
from groundrules.engine.references.resolve.references import Reference, references
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace


class Destination(NamedTuple):
    span: Span  # of the reference
    path: str
    line: int | None  # of a script or a heading
    is_folder: bool


def destinations(target: FileView) -> list[Destination]:
    """Only those that name one thing, inside the workspace."""
    workspace = target.workspace
    return [
        Destination(
            _with_fragment(target, one), one.path, _line(workspace, one), index.is_folder(workspace, one.path)
        )
        for one in (*script_references(target), *target.once(references))
        if one.path and one.is_exact and workspace.real_path(one.path) is not None
    ]


def _with_fragment(target: FileView, reference: Reference) -> Span:
    start, end = reference.span
    fragment = f"#{reference.mention.fragment}"
    is_written = target.document.text.startswith(fragment, end)
    return Span(start, end + len(fragment)) if reference.mention.fragment and is_written else reference.span


def _line(workspace: Workspace, reference: Reference) -> int | None:
    if reference.script:
        return reference.script.line
    if not (reference.mention.fragment and reference.path):
        return None
    document = workspace.document(reference.path)
    known = document.once(anchors)
    heading = known.get(reference.mention.fragment) or known.get(reference.mention.fragment.lower())
    return document.lines.number(heading.start) if heading else None
