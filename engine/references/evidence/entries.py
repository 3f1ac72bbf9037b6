"""Evidence about an entry of a drawn tree."""

from collections import Counter

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.references.evidence.case import Case, Sign, signal
from groundrules.engine.references.evidence.links import not_a_path
from groundrules.engine.references.evidence.places import names_a_module, placeholder
from groundrules.engine.references.extract.shapes import is_conventional
from groundrules.engine.references.resolve.locate import cannot_be_known, ending_in
from groundrules.engine.references.resolve.references import entry_references
from groundrules.engine.syntax.markdown import Block
from groundrules.engine.workspace import index

_LEAST_FOUND = 3


@signal
def tree_fits(case: Case) -> Sign:
    return case.reference.drawn is not None and case.reference.drawn[1].found >= _LEAST_FOUND


@signal
def tool_output(case: Case) -> Sign:
    return is_conventional(case.text)


@signal
def drawn_loosely(case: Case) -> Sign:
    """Only the topmost missing entry is a cause; what is drawn below it follows."""
    if not (case.expected and index.is_folder(case.workspace, case.folder)):
        return True
    holder = case.expected[: -len(case.text.strip("/"))].rstrip("/")
    is_deeper = any(paths.is_within(one.path, holder) for one in ending_in(case.workspace, case.text))
    return is_deeper or not index.is_folder(case.workspace, case.existing)


@signal
def illustrative_tree(case: Case) -> Sign:
    absent = case.target.once(_absent_by_tree)[case.mention.block]
    found = case.reference.drawn[1].found if case.reference.drawn else 0
    return absent > found * (2 if case.file.kind == "root" else 1)


def _absent_by_tree(target: FileView) -> Counter[Block]:
    """How many entries name one thing that should be there."""
    cases = (Case(target, one) for one in target.once(entry_references) if one.path is None)
    doubts = (not_a_path, drawn_loosely, placeholder, tool_output, names_a_module)
    return Counter(
        case.mention.block
        for case in cases
        if not any(doubt(case) for doubt in doubts) and not cannot_be_known(case.workspace, case.expected)
    )
