"""Which entries of a drawn tree are faults."""

from collections.abc import Iterator

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.references import context
from groundrules.engine.references.locate import cannot_be_known, deepest_existing, ending_in, names_module
from groundrules.engine.references.mentions import Tree
from groundrules.engine.references.missing import Missing, missing
from groundrules.engine.references.resolve import fitted_trees, tree_references
from groundrules.engine.references.shapes import is_conventional, is_stand_in, path_in
from groundrules.engine.references.trees import Entry, Fit
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace

_UNSURE_NOTE = r"\b(?:new|create|add|example|e\.g|output|runtime)\b|新增|新建"
_LEAST_FOUND = 3


def missing_entries(target: FileView) -> list[Missing]:
    if target.file.published:
        return []
    return [one for tree, fit in target.once(fitted_trees) for one in _missing_from(target, tree, fit)]


def _missing_from(target: FileView, tree: Tree, fit: Fit) -> Iterator[Missing]:
    workspace, block = target.workspace, tree.code.block
    if fit.found < _LEAST_FOUND or fit.found == len(tree.entries):
        return
    references = list(tree_references(target, tree, fit))
    # Only the topmost missing entry is a cause; what is drawn below it follows.
    absent = [
        (entry, reference, place)
        for entry, reference, place in zip(tree.entries, references, fit.places, strict=True)
        if place
        and reference.path is None
        and (entry.parent < 0 or references[entry.parent].path is not None)
        if _names_one_thing(workspace, entry, place)
    ]
    # A tree that fits badly shows a convention or another project.
    if (
        not absent
        or len(absent) > fit.found * (2 if target.file.kind == "root" else 1)
        or context.path_is_excused(target.document, block, block.span._replace(end=block.span.start))
    ):
        return
    for entry, reference, place in absent:
        below = (at for at in fit.places if at and paths.is_within(at, place))
        if any(cannot_be_known(workspace, at) for at in below):
            continue
        if not context.says(context.ABSENCE, entry.note) and not context.says(_UNSURE_NOTE, entry.note):
            yield missing(workspace, reference, place, reference.folder)


def _names_one_thing(workspace: Workspace, entry: Entry, place: str) -> bool:
    name = entry.name
    if path_in(name) != name or "*" in name or is_stand_in(name) or is_conventional(name):
        return False
    # A name that goes on after a space, or that is one of several, is not read in full.
    if entry.note[:1] == " " and entry.note[1:2].isalnum() and not name.endswith("/") and "." not in name:
        return False
    if cannot_be_known(workspace, place) or names_module(workspace, place):
        return False
    if not index.is_folder(workspace, deepest_existing(workspace, place)):
        return False
    # Drawings skip levels.
    holder = place[: -len(name.strip("/"))].rstrip("/")
    return not any(paths.is_within(one.path, holder) for one in ending_in(workspace, name))
