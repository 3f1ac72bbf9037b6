"""What a run does not see of its workspace, so that it claims nothing about that part."""

from groundrules.engine.base import paths
from groundrules.engine.base.findings import Gap
from groundrules.engine.base.secrets import mask
from groundrules.engine.base.wording import did_you_mean, quoted
from groundrules.engine.catalogue.loader import rule_names
from groundrules.engine.workspace import index
from groundrules.engine.workspace.listing import SETUP_FOLDER
from groundrules.engine.workspace.workspace import Workspace, query


def has_left_the_checks(workspace: Workspace, path: str) -> bool:
    """Whether a file that this run does not check would be checked by no run, in no checkout."""
    options = workspace.options
    if options.select or options.ignore or options.classes or index.in_submodule(workspace, path):
        return False
    is_gone = index.in_git(workspace) or index.is_folder(workspace, paths.parent(path))
    return index.exists(workspace, path) or (is_gone and not index.is_ignored(workspace, path, False))


def left_out(path: str) -> Gap:
    return Gap("unseen", "sparse", f"this sparse checkout lacks {quoted(path)}, so it is not read")


@query
def workspace_gaps(workspace: Workspace) -> tuple[Gap, ...]:
    """Those that belong to no one file."""
    options = workspace.options
    known = rule_names(workspace) if options.select or options.ignore else set()
    unknown = [
        Gap("unseen", name, f"`{key}` names no rule or category {quoted(name)}{did_you_mean(name, known)}")
        for key, names in (("select", options.select), ("ignore", options.ignore))
        for name in names
        if name not in known
    ]
    crash = workspace.history().crash
    crashes = [Gap("crashed", "history", mask(f"the reading of history crashed: {crash}"))] * bool(crash)
    return (*unknown, *crashes, *map(left_out, setup_left_out(workspace)))


def setup_left_out(workspace: Workspace) -> list[str]:
    """What a sparse checkout lacks of groundrules' own files, and of what their symlinks lead to."""
    if not index.is_partial(workspace):
        return []
    targets = [*filter(None, map(workspace.real_path, index.links_under(workspace, SETUP_FOLDER)))]
    own = set(targets).union(*(index.files_under(workspace, at) for at in (SETUP_FOLDER, *targets)))
    return sorted(path for path in own if index.is_left_out(workspace, path))
