"""Evidence about the references of a skill, which an agent looks for in the skill's own folder."""

from groundrules.engine.base import paths
from groundrules.engine.references.evidence.case import Case, Place, Sign, signal
from groundrules.engine.references.extract.listings import listing_of
from groundrules.engine.references.resolve.shipped import above_the_skill, is_skill_reference


@signal
def skill_reference(case: Case) -> Sign:
    if case.mention.origin not in ("code", "prose") or not is_skill_reference(case.file, case.text):
        return None
    is_listed = listing_of(case.document, case.mention) and case.around.says("reading-list", "heading")
    is_to_be_read = is_listed or case.around.says("reading", "before") or outside_the_skill(case)
    if not is_to_be_read or case.around.says("shared-place", "before after intro"):
        return None
    folder = paths.parent(case.target.path)
    return Place(paths.child(folder, case.text.removeprefix("./")), folder)


@signal
def outside_the_skill(case: Case) -> Sign:
    path = above_the_skill(case.workspace, case.file, case.text)
    return path and paths.relative_to(path, paths.parent(case.target.path))
