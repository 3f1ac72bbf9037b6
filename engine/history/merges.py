"""The timeline has a branch as one change. This finds the branch's own commit that took a thing away."""

from groundrules.engine.history.timeline import PLAIN_LOG, Timeline, commit_from
from groundrules.engine.workspace.git import run_git
from groundrules.engine.workspace.history import Loss

_MOST_TRACED = 40  # each costs a process


class Merges:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._traced: dict[Loss, Loss] = {}

    def traced(self, loss: Loss) -> Loss:
        merge = self._timeline.commits[loss.age]
        if len(merge.parents) > 1 and loss not in self._traced and len(self._traced) < _MOST_TRACED:
            what = "--diff-filter=D" if loss.kind in ("file", "folder") else f"-S{loss.name.lstrip('-')}"
            within = ("--no-merges", "-1", "--no-patch", what, f"{merge.parents[0]}..{merge.id}")
            path = f":(literal){loss.cause.file}"
            [header] = run_git(self._timeline.root, (*PLAIN_LOG, *within, "--", path))
            commit = commit_from(header.partition("\0")[0]) if header else merge
            self._traced[loss] = loss._replace(cause=commit.cause(loss.cause.file, loss.cause.line))
        return self._traced.get(loss, loss)
