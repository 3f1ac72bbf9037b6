"""Evidence about what is less than a whole path: a bare name, one branch of a pattern, the folder before a blank."""

from groundrules.engine.base import paths
from groundrules.engine.references.evidence.case import Case, Place, Sign, signal
from groundrules.engine.references.evidence.weighing import weigh
from groundrules.engine.references.extract.shapes import is_everyday, is_source
from groundrules.engine.references.resolve.locate import joined, locate
from groundrules.engine.references.resolve.references import entry_references, path_references
from groundrules.engine.references.resolve.rewordings import reworded
from groundrules.engine.registry.cues import words


@signal
def branches_resolve(case: Case) -> Sign:
    if case.mention.origin != "branch" or case.around.says("in-general", "before"):
        return None
    text, start = case.document.text, case.mention.span.start
    opening, closing = text.rfind("{", 0, start), text.find("}", start)
    if text[opening - 1] == "`":
        return None  # a choice of top folders, of which a project has one
    others = (one for one in case.target.once(path_references) if opening < one.span.start < closing)
    folder = next((one.folder for one in others if one.path), None)
    expected = None if folder is None else joined(folder, case.text)
    return Place(expected, folder or "") if expected else None


@signal
def holder_gone(case: Case) -> Sign:
    """Elsewhere than in source code, such a folder is made with the first thing that goes into it."""
    above = paths.parent(case.text.rstrip("/"))
    if case.mention.origin != "holder" or words("code-folders").isdisjoint(above.split("/")):
        return None
    found = locate(case.workspace, above, case.folders) if "/" in above else None
    return found and Place(paths.child(found.path, paths.name(case.text.rstrip("/"))), found.folder)


@signal
def near_source(case: Case) -> Sign:
    if not (is_source(case.text) and reworded(case.workspace, case.text) and _is_own_words(case)):
        return None
    return case.at_base(case.text)


@signal
def drawn_too(case: Case) -> Sign:
    if not is_source(case.text) or is_everyday(case.text):
        return None
    entries = (one for one in case.target.once(entry_references) if one.text == case.text and not one.path)
    entry = next((Case(case.target, one) for one in entries), None)
    strengths = (
        {row.strength for row, _ in weigh(entry, thorough=False)} if entry and _is_own_words(case) else set()
    )
    is_dead = entry and strengths and "doubt" not in strengths and entry.stance.asserts
    return Place(entry.expected, entry.folder) if entry and is_dead else None


@signal
def other_words(case: Case) -> Sign:
    return reworded(case.workspace, case.text)


def _is_own_words(case: Case) -> bool:
    """Whether it is a name in a description of this project, and no rule for naming."""
    is_marked = case.mention.origin in ("code", "diagram")
    return is_marked and case.is_standing and not case.around.says("in-general", "before intro heading")
