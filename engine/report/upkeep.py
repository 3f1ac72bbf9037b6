"""Whether anyone keeps the main instruction file up with the code."""

from collections.abc import Sequence

from groundrules.engine.base.wording import quoted
from groundrules.engine.report.shares import Share, constants, share_of
from groundrules.engine.run.results import FileResult
from groundrules.engine.workspace.workspace import Workspace


def kept_current(workspace: Workspace, own: Sequence[FileResult]) -> Share | None:
    """Of the first file. None when there is too little history to tell."""
    limits = constants("upkeep")
    idle = workspace.history().idle.get(own[0].file.path) if own else None
    if not idle or idle.commits_read < limits["commits"]:
        return None
    # Where the code has hardly moved, the text had nothing to follow.
    if idle.commits < limits["commits"]:
        return Share(1)
    left = (limits["stale_days"] - idle.days) / (limits["stale_days"] - limits["fresh_days"])
    since = f"{idle.commits:,} commits and {idle.days:,} days"
    return share_of(left, f"{quoted(own[0].file.path)} has not changed in {since}")
