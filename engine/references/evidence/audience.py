"""Whether a file was written for this project or for any."""

import re

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.references.evidence.case import Case, Sign, signal
from groundrules.engine.references.evidence.commands import lacks_most_commands
from groundrules.engine.references.extract.mentions import FAINT
from groundrules.engine.references.extract.shapes import extension
from groundrules.engine.references.resolve.locate import could_be_judged
from groundrules.engine.references.resolve.references import homes, path_references, references
from groundrules.engine.references.resolve.successors import nearest_match
from groundrules.engine.registry.cues import words
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_SHORT_RULE_LINES = 40
# Two words at least, as one alone is likely to be an ordinary word.
_DECLARED_NAME = r"""(?m)^ {0,4}"?name"? ?[:=] ?["']?(?:@[\w-]++/)?([a-z0-9]++[_-][\w-]++)"""


@signal
def for_any_project(case: Case) -> Sign:
    """Most paths and commands of a file written for any project are absent."""
    if case.form == "command":
        return not case.is_standing and case.target.once(lacks_most_commands)
    return (not case.is_standing or case.file.kind == "rule") and not _speaks_of_this_project(
        case.target, case
    )


def _speaks_of_this_project(target: FileView, case: Case) -> bool:
    # git still tracks it, so it was this project's until just now.
    if index.is_tracked(target.workspace, case.expected):
        return True
    present, named = target.once(paths_present)
    if case.respelling:
        return "/" in case.text or present > 0
    # Nearly every project has `.github/`, so that proves little.
    existing = case.existing
    if existing.startswith(".") and "/" not in existing and present < 2:
        return False
    if names_the_project(target):
        return True
    if existing in ("doc", "docs") and present < 2 and not case.is_standing:
        return False
    if target.file.kind == "rule":
        # Rules are copied between projects too.
        if (present > 0 and present * 4 >= named) or has_moved(target.workspace, case.expected):
            return True
        # A copied rule is a long guide; a short one that points into a folder of ours was written here.
        is_own = bool(existing) and target.document.lines.count <= _SHORT_RULE_LINES
        return named < 3 and (is_own or has_local_sign(target, existing))
    return (present > 0 and present * 2 >= named) or (named == 1 and has_local_sign(target, existing))


def names_the_project(target: FileView) -> bool:
    if target.file.kind not in ("rule", "subagent"):
        return False
    return any(name in target.document.text for name in _project_names(target.workspace))


def has_local_sign(target: FileView, existing: str) -> bool:
    """Whether it names something that is here and that not every project has."""
    plain = (one for one in target.once(references) if one.mention.origin not in FAINT)
    named = [one.path for one in plain if one.path and one.kind != "command"]
    return any(
        "/" in one or (one not in words("in-every-project") and "." not in one)
        for one in (existing, *named)
        if one
    )


def paths_present(target: FileView) -> tuple[int, int]:
    """Of the distinct files that it names with their folder: how many exist, and how many there are."""
    found = {
        one.text: bool(one.path or one.namesake)
        for one in target.once(path_references)
        if "/" in one.text and extension(one.text) and "*" not in one.text and one.mention.origin not in FAINT
        if one.path or could_be_judged(target.workspace, one.text, target.once(homes))
    }
    return sum(found.values()), len(found)


def has_moved(workspace: Workspace, path: str) -> bool:
    return paths.name(nearest_match(workspace, path) or "") == paths.name(path)


@query
def _project_names(workspace: Workspace) -> tuple[str, ...]:
    texts = (
        workspace.source(path).text
        for path in sorted(words("naming-manifests"))
        if index.is_file(workspace, path)
    )
    return tuple(match[1] for text in texts if (match := re.search(_DECLARED_NAME, text)))
