"""Opens the project for a refactoring, and shows or saves it."""

import sys

from groundrules.cli.errors import UsageError
from groundrules.cli.fixes import print_patch
from groundrules.cli.locate import open_workspace
from groundrules.cli.terminal import printable
from groundrules.engine.edits.fixing import Outcome, changes_of, save
from groundrules.engine.refactoring.trial import Refactoring
from groundrules.engine.registry.agents import places_by_head
from groundrules.engine.registry.generators import generator_folders
from groundrules.engine.workspace.git import is_root
from groundrules.engine.workspace.workspace import Workspace


def open_project(given: list[str]) -> tuple[Workspace, list[str]]:
    """Outside git, a file's own folder is taken for the root. No agent would find what is written below `.claude/`."""
    workspace, inside = open_workspace(given)
    reserved = {name for name in (*places_by_head(), *generator_folders()) if name.startswith(".")}
    if not (is_root(workspace.root) or reserved.isdisjoint(workspace.root.parts)):
        raise UsageError(
            "the project's root is not known; run `git init` there, or make a folder `.groundrules`"
        )
    return workspace, inside


def carry_out(workspace: Workspace, refactoring: Refactoring, only_show: bool) -> int:
    changes, outcome = changes_of(workspace, refactoring.fix), Outcome()
    if only_show:
        print_patch(changes)
    else:
        save(workspace, changes, outcome)
    for path, reason in outcome.left_alone.items():
        raise UsageError(printable(f"{path} was left alone: {reason}"))
    written = [
        f"{'wrote' if changes.before[path] is None else 'changed'} {path}" for path in sorted(outcome.files)
    ]
    for line in (
        f"{refactoring.fix.title}: {refactoring.saving}",
        *(f"  {one}" for one in (*written, *refactoring.kept, *refactoring.cautions)),
    ):
        print(printable(line), file=sys.stderr if only_show else sys.stdout)
    return 0
