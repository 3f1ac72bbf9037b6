"""The sections whose files have changed since they were written. History has worked out which."""

from collections.abc import Iterator

from groundrules.engine.history.job import question_of
from groundrules.engine.history.sections import sections_in
from groundrules.engine.judging.passages import Passage
from groundrules.engine.rules.checking import Target
from groundrules.engine.workspace.history import Drift
from groundrules.engine.workspace.workspace import Workspace, query

CHANGED_SECTIONS = "changed_sections"


@query
def _drifts(workspace: Workspace, path: str) -> dict[str, Drift]:
    return workspace.history().drifts.get(path, {})


def changed_sections(target: Target) -> Iterator[Passage]:
    """Also the unchanged, which ask nothing: a shallow clone sees no change, and their verdicts must count there."""
    document, drifts = target.document, _drifts(target.workspace, target.path)
    for heading, body, key in sections_in(document.text, document.body_start) if drifts else ():
        if drift := drifts.get(key):
            yield Passage((heading, body), body.start, drift.state, drift)


def changes_since(workspace: Workspace, section: str, drift: Drift) -> str:
    from groundrules.engine.history.account import account_of

    return account_of(question_of(workspace), workspace.disk_version, section, drift)
