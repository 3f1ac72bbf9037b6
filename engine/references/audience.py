"""Whether a file was written for this project or for any."""

import re

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.references.locate import could_be_judged, deepest_existing
from groundrules.engine.references.missing import STANDING_KINDS, Missing
from groundrules.engine.references.resolve import homes, path_references, references
from groundrules.engine.references.shapes import extension
from groundrules.engine.references.suggestions import nearest_match
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_EVERYWHERE = frozenset(
    "app apps cmd components config doc docs internal lib packages pkg public scripts src test tests".split()  # noqa: SIM905
)
_SHORT_RULE_LINES = 40
_NAMING_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "pubspec.yaml")
# Two words at least, as one alone is likely to be an ordinary word.
_DECLARED_NAME = r"""(?m)^ {0,4}"?name"? ?[:=] ?["']?(?:@[\w-]++/)?([a-z0-9]++[_-][\w-]++)"""


def speaks_of_this_project(target: FileView, found: Missing) -> bool:
    """Most paths of a file written for any project are absent."""
    kind = target.file.kind
    if kind in STANDING_KINDS and kind != "rule":
        return True
    # git still tracks it, so it was this project's until just now.
    if index.is_tracked(target.workspace, found.expected):
        return True
    present, named = target.once(paths_present)
    if found.recased:
        return "/" in found.reference.text or present > 0
    # Nearly every project has `.github/`, so that proves little.
    existing = deepest_existing(target.workspace, found.expected)
    if existing.startswith(".") and "/" not in existing and present < 2:
        return False
    if names_the_project(target):
        return True
    if kind == "rule":
        # Rules are copied between projects too.
        if (present > 0 and present * 4 >= named) or has_moved(target.workspace, found):
            return True
        # A copied rule is a long guide; a short one that points into a folder of ours was written here.
        is_own = bool(existing) and target.document.lines.count <= _SHORT_RULE_LINES
        return named < 3 and (is_own or _has_local_sign(target, existing))
    return (present > 0 and present * 2 >= named) or (named == 1 and _has_local_sign(target, existing))


def names_the_project(target: FileView) -> bool:
    if target.file.kind not in ("rule", "subagent"):
        return False
    return any(name in target.document.text for name in _project_names(target.workspace))


def _has_local_sign(target: FileView, existing: str) -> bool:
    """Whether it names something that is here and that not every project has."""
    named = [one.path for one in target.once(references) if one.path and one.kind != "command"]
    return any("/" in one or (one not in _EVERYWHERE and "." not in one) for one in (existing, *named) if one)


def paths_present(target: FileView) -> tuple[int, int]:
    """Of the distinct files that it names with their folder: how many exist, and how many there are."""
    found = {
        one.text: one.path is not None
        for one in target.once(path_references)
        if "/" in one.text and extension(one.text) and "*" not in one.text
        if one.path or could_be_judged(target.workspace, one.text, target.once(homes))
    }
    return sum(found.values()), len(found)


def has_moved(workspace: Workspace, found: Missing) -> bool:
    return paths.name(nearest_match(workspace, found.expected) or "") == paths.name(found.expected)


@query
def _project_names(workspace: Workspace) -> tuple[str, ...]:
    texts = (workspace.source(path).text for path in _NAMING_MANIFESTS if index.is_file(workspace, path))
    return tuple(match[1] for text in texts if (match := re.search(_DECLARED_NAME, text)))
