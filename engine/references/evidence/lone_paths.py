"""Evidence about a path of which no folder is left: how well the rest of its file describes the repository."""

from collections import Counter

from groundrules.engine.agents.view import FileView
from groundrules.engine.project.requirements import requirements_from
from groundrules.engine.references.evidence.case import Case, Sign, signal
from groundrules.engine.references.extract.mentions import FAINT, Mention
from groundrules.engine.references.extract.shapes import extension, is_conventional, is_source, is_stand_in
from groundrules.engine.references.resolve.references import references
from groundrules.engine.registry.cues import says, words

_LEAST_PRESENT = 3
_REACH = 400


@signal
def text_otherwise_true(case: Case) -> Sign:
    mention, text = case.mention, case.text.removeprefix("./")
    if case.form == "model":  # the committed file that a setup step copies to make a private one
        is_first = case.document.text.endswith("cp ", 0, mention.span.start) and not mention.entered
        return (
            is_first and text[0] != "/" and _is_otherwise_right(case.target, case.text) and case.at_base(text)
        )
    if not case.is_standing or mention.origin not in ("code", "script") or not _is_particular(text, mention):
        return None
    return _is_otherwise_right(case.target, text) and _is_pointed_at(case, text) and case.at_base(text)


def _is_pointed_at(case: Case, text: str) -> bool:
    # Source code is nearly always this repository's, but `context.go` is a method unless the project is in Go.
    if "/" not in text and not (
        extension(text) in case.target.once(_languages)
        if is_source(text)
        else case.around.says("placed", "before")
    ):
        return False
    block = case.mention.block
    near = (one.span for one in filter(None, (block, block.parent, block.lead, block.heading)))
    dependencies = (one.name for one in requirements_from(case.workspace, case.file.base))
    return not (
        case.around.says("in-general", "before intro heading")
        or says("in-general", case.around.after[:40])
        or any(says("other-place", case.document.text[max(start, end - _REACH) : end]) for start, end in near)
        or text.partition("/")[0].lower() in dependencies
    )


def _is_particular(text: str, mention: Mention) -> bool:
    """Whether it can only be a file or a folder of a repository, and one in particular."""
    first, _, rest = text.partition("/")
    is_run = mention.origin == "script" and bool(rest) and extension(text) == "sh"
    if "*" in text or not first[:1].isalnum() or (is_conventional(text) and not is_run):
        return False
    if first in words("package-folders") and rest and "." not in rest:
        return True
    if first in words("usual-folders"):
        return text.endswith("/") or is_source(text) or extension(text) == "md"
    if rest:
        # With a top folder second, it starts at the name of another repository.
        is_foreign = "." in first or rest.partition("/")[0] in words("usual-folders")
        return not is_foreign and (is_source(text) or extension(text) == "md")
    # `Node.js` and its like are products.
    if is_source(text):
        return extension(text) != "js" and text.partition(".")[0] not in words("kinds-of-file")
    return text in words("project-files")


def _is_otherwise_right(target: FileView, text: str) -> bool:
    """All that is missing with one folder has one cause."""
    present, absent = target.once(_tally)
    others = absent.total() - absent[text.partition("/")[0]]
    return present >= _LEAST_PRESENT and present >= others * 3


def _tally(target: FileView) -> tuple[int, Counter[str]]:
    """How many of the distinct paths exist, and how many are absent under each first name."""
    found = {
        one.text: one.path is not None or one.namesake is not None
        for one in target.once(references)
        if one.kind != "command" and "*" not in one.text and not is_conventional(one.text)
        if one.mention.origin not in FAINT
        if (one.path and one.mention.origin != "prose") or _counts_against(one.text)
    }
    absent = Counter(
        text.removeprefix("./").partition("/")[0] for text, exists in found.items() if not exists
    )
    return sum(found.values()), absent


def _languages(target: FileView) -> set[str]:
    plain = (one for one in target.once(references) if one.mention.origin not in FAINT)
    return {"sh", *(extension(one.path) for one in plain if one.path)}


def _counts_against(text: str) -> bool:
    return (is_source(text) or extension(text) == "md" or text.endswith("/")) and not is_stand_in(text)
