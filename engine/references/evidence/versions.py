"""Evidence about a stated version."""

import re

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.keeping import grouped
from groundrules.engine.project.dependencies import format_of, is_manifest
from groundrules.engine.project.ranges import Number
from groundrules.engine.project.requirements import Requirement, requirements_named
from groundrules.engine.references.evidence.audience import paths_present
from groundrules.engine.references.evidence.case import Case, Sign, signal
from groundrules.engine.references.extract.mentions import Mention
from groundrules.engine.references.extract.versions import CODE, FLOOR, OWN, PLAIN, TAG, well_known
from groundrules.engine.references.resolve.versions import (
    claimed,
    contradicting,
    is_aside,
    is_undisputed,
    package_of,
    ranges_of,
    version_references,
)
from groundrules.engine.registry.cues import says, words
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_LONGEST_ENTRY = 200
_MARKS = 10  # characters of a bullet, emphasis and a colon
_FARTHEST_AHEAD = 2
_FEWEST_OWN_PATHS = 3


def _opponent(case: Case) -> Requirement | None:
    return case.target.once(contradicting, case.mention)


def _line_before(case: Case) -> str:
    """Its line up to its subject, with the code spans."""
    end = case.mention.span.start
    line = case.document.text[max(end - _LONGEST_ENTRY, 0) : end].rpartition("\n")[2]
    return line.rpartition(case.mention.subject or "\n")[0]


def _line_after(case: Case) -> str:
    start = case.mention.span.end
    return case.document.text[start : start + _LONGEST_ENTRY].partition("\n")[0]


def _before(case: Case) -> str:
    """Its sentence up to its subject."""
    before, subject = case.around.before, case.mention.subject
    return before.rpartition(subject)[0] if subject and subject in before else before


@signal
def manifest_differs(case: Case) -> Sign:
    requirement = _opponent(case)
    return requirement.manifest if requirement else None


@signal
def part_of_a_name(case: Case) -> Sign:
    """`Lucide React` is not React, and `Stripe Go` is not Go."""
    word = re.search(r"(?<![\w'’-])(?=[a-z]*+[A-Z])[A-Za-z0-9]++ $", _line_before(case))
    if not word or not case.mention.subject or CODE in case.mention.note:
        return None
    return not says("before-a-name", word[0]) and word[0] + case.mention.subject


@signal
def runs_elsewhere(case: Case) -> Sign:
    cue = TAG not in case.mention.note and case.around.says("other-environment", "before next-words")
    return cue and cue.strip()


@signal
def compared(case: Case) -> Sign:
    subject, text = case.mention.subject.lower(), case.around
    if subject and re.search(rf"(?<!\w){re.escape(subject)} ?v?\d", f"{text.before}; {text.after}".lower()):
        return True
    # One release may ship the next under a path of its own.
    if subject and f"`{subject}/v{case.text}" in _line_after(case):
        return True
    listed, number = case.target.once(_versions_by_list)[_list_of(case.mention)], claimed(case.mention)
    has_rival = any(one[: len(number)] != number[: len(one)] for one in listed)
    return has_rival or bool(says("further-version", text.after))


def _list_of(version: Mention) -> object:
    """Entries that start with the same name make a list of its versions."""
    block = version.block
    is_first = version.span.start - block.span.start < len(version.subject) + _MARKS
    holder = (block.kind, block.lead, block.parent) if is_first and block.kind in ("item", "row") else block
    return holder, package_of(version)


def _versions_by_list(target: FileView) -> dict[object, list[Number]]:
    return grouped((_list_of(one.mention), claimed(one.mention)) for one in target.once(version_references))


@signal
def not_of_the_stack(case: Case) -> Sign:
    """Any other sentence may tie a fact to that very version."""
    text, before, note = case.around, _before(case), case.mention.note
    if case.mention.block.kind == "code":
        return False
    if OWN in note:
        return not all(says("overview", one) for one in text.heading) or case.file.kind not in (
            "root",
            "nested",
        )
    if TAG in note:
        line = case.document.slice(case.document.lines.span_at(case.mention.span.start))
        return not (says("container", line[: 2 * _LONGEST_ENTRY]) or text.says("container", "intro heading"))
    if says("said-of-the-version", text.after):
        return True
    if case.mention.block.kind == "row" and PLAIN in note and _is_alone_in_cell(case):
        return not text.says("version-column", "intro")
    before = _line_before(case).rstrip("`") if CODE in note and case.mention.block.kind == "item" else before
    is_entry = says("minimum", text.before) or says("stack-entry", before) or says("list-of-names", before)
    if case.mention.block.kind == "heading":
        return not says("stack", before + text.after)
    return not (is_entry or says("stack", before) or says("stack", text.after[:40]) or _under_stack(case))


def _is_alone_in_cell(case: Case) -> bool:
    return case.around.before.rstrip().endswith("|")


def _under_stack(case: Case) -> bool:
    return case.mention.block.kind != "paragraph" and bool(case.around.says("stack-noun", "intro heading"))


@signal
def dates_a_feature(case: Case) -> Sign:
    """A minimum, or a version in brackets, is as often that of the thing that it stands beside."""
    before, line, note = _before(case), _line_before(case), case.mention.note
    if OWN in note or TAG in note:
        return False
    name, is_aside = package_of(case.mention), line.count("(") > line.count(")")
    is_language = name in words("versioned-by-minor") or name in words("compiled-for")
    is_ours = bool(says("stack-noun", before) or says("about-the-project", before))
    # In `Stripe v2 webhooks` it counts the generations of an interface.
    is_generation = name not in well_known() and "." not in case.text and CODE not in note
    if (is_generation or (is_language and not is_ours)) and says("noun-follows", case.around.after):
        return True
    if is_aside:
        follows_code = re.search(r"[^/]`\W{0,3}\([\w ]*$", line)
        return not is_ours and bool(follows_code or is_language or FLOOR in note)
    if FLOOR not in note:
        return False
    is_plainly_ours = says("states-a-minimum", before) and not re.match(r"\W*`.*`", line)
    is_listed = _under_stack(case) and (says("stack-entry", before) or says("list-of-names", before))
    is_stated = is_ours or is_plainly_ours or is_listed or says("minimum", case.around.before)
    return not is_stated or bool(says("kind-of-feature", case.around.after))


@signal
def ahead_of_the_manifest(case: Case) -> Sign:
    """Text falls behind. A higher number is more often that of something else."""
    requirement, name = _opponent(case), package_of(case.mention)
    if requirement is None or (lowest := ranges_of(requirement)[0]).is_above(claimed(case.mention)):
        return False
    if requirement.role in ("own", "image") or name not in well_known():
        return TAG not in case.mention.note
    if name in words("compiled-for"):
        is_a_tool = case.around.says("toolchain", "before after intro heading")
        return bool(is_a_tool or not says("stack", _before(case)))
    return requirement.role == "dependency" and claimed(case.mention)[0] > lowest.lowest[0] + _FARTHEST_AHEAD


@signal
def may_be_the_jdk(case: Case) -> Sign:
    requirement = _opponent(case)
    if requirement is None or package_of(case.mention) != "java" or not says("works-with", _before(case)):
        return None
    is_later = not ranges_of(requirement)[0].is_above(claimed(case.mention))
    return is_later and not _picks_the_jdk(case.workspace) and requirement.manifest


@query
def _picks_the_jdk(workspace: Workspace) -> bool:
    named = [one for one in requirements_named(workspace, "java") if not is_aside(one.manifest)]
    return _runs_one_jdk(workspace, [one for one in named if one.role == "ci"]) or any(
        not is_manifest(path) or says("picks-the-jdk", workspace.source(path).text)
        for path in sorted({one.manifest for one in named if one.is_runtime})
    )


def _runs_one_jdk(workspace: Workspace, in_ci: list[Requirement]) -> bool:
    """A matrix picks none, and a variable may stand for any."""
    folders = sorted({paths.parent(one.manifest) for one in in_ci})
    beside = (paths.child(folder, name) for folder in folders for name in index.children(workspace, folder))
    return len({one.version for one in in_ci}) == 1 and not any(
        format_of(path) and says("varies-the-jdk", workspace.source(path).text) for path in beside
    )


@signal
def general_guide(case: Case) -> Sign:
    requirement = _opponent(case) if case.form == "version" else None
    if case.is_standing or (requirement and requirement.role == "own" and CODE in case.mention.note):
        return False
    present, named = case.target.once(paths_present)
    return case.file.published or present < _FEWEST_OWN_PATHS or present * 4 < named * 3


@signal
def stack_entry(case: Case) -> Sign:
    requirement = _opponent(case)
    if requirement is None or len(_before(case) + case.around.after) > _LONGEST_ENTRY:
        return None
    # Its link or its range would go on naming the old one.
    if re.match(rf"\W*+(?:http\S*?)?(?<![\d.]){re.escape(case.text)}(?!\d)", _line_after(case)):
        return None
    lowest = ranges_of(requirement)[0].lowest[: case.text.count(".") + 1]
    return is_undisputed(case.target, case.mention, requirement) and ".".join(map(str, lowest))
