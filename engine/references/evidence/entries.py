"""Evidence about an entry of a drawn tree."""

from typing import NamedTuple

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.keeping import grouped
from groundrules.engine.references.evidence.case import Case, Sign, signal
from groundrules.engine.references.evidence.links import not_a_path
from groundrules.engine.references.evidence.places import names_a_module, placeholder
from groundrules.engine.references.extract.shapes import is_conventional, is_everyday
from groundrules.engine.references.resolve.locate import cannot_be_known, ending_in
from groundrules.engine.references.resolve.references import Reference, entry_references
from groundrules.engine.references.resolve.rewordings import reworded
from groundrules.engine.registry.cues import words
from groundrules.engine.syntax.markdown import Block
from groundrules.engine.workspace import index

_LEAST_FOUND = 3


class Tally(NamedTuple):
    """How well a tree describes the repository."""

    found: int
    telling: int  # of those found, the names that few other projects have
    absent: int  # entries that name one thing, which should be there


@signal
def tree_fits(case: Case) -> Sign:
    return tally(case).found >= _LEAST_FOUND


@signal
def tool_output(case: Case) -> Sign:
    is_filled_later = case.text.endswith("/") and case.text.strip("/") in words("run-time-folders")
    return is_conventional(case.text) or is_filled_later


@signal
def drawn_loosely(case: Case) -> Sign:
    """Only the topmost missing entry is a cause; what is drawn below it follows."""
    if not (case.expected and index.is_folder(case.workspace, case.folder)):
        return True
    holder = case.expected[: -len(case.text.strip("/"))].rstrip("/")
    is_deeper = any(paths.is_within(one.path, holder) for one in ending_in(case.workspace, case.text))
    return is_deeper or not index.is_folder(case.workspace, case.existing)


def drawn_with(case: Case) -> list[Reference]:
    """Every entry of its tree, in order."""
    return case.target.once(_entries_by_tree)[case.mention.block]


def tally(case: Case) -> Tally:
    return case.target.once(_tally, case.mention.block)


def _entries_by_tree(target: FileView) -> dict[Block, list[Reference]]:
    return grouped((one.mention.block, one) for one in target.once(entry_references))


def _tally(target: FileView, block: Block) -> Tally:
    """A source file that is there in other words shows as well as any that the tree is of this repository."""
    found, absent = [], 0
    doubts = (not_a_path, drawn_loosely, placeholder, tool_output, names_a_module)
    for one in target.once(_entries_by_tree)[block]:
        is_top = one.drawn is not None and one.expected == one.drawn[1].folder
        if one.path is not None or reworded(target.workspace, one.text):
            found += [one.text] * (not is_top)
        elif not any(doubt(Case(target, one)) for doubt in doubts):
            absent += not cannot_be_known(target.workspace, one.expected or "")
    return Tally(len(found), sum(not is_everyday(text) for text in found), absent)
