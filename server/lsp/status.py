"""What there is to fix, the score and the level: as a notification, and in one line."""

from typing import Any

from groundrules.engine.base.findings import SEVERITIES
from groundrules.engine.base.wording import counted
from groundrules.engine.report.sentences import MEANINGS, left_out, status_verdict
from groundrules.engine.run.analysis import Status

STATUS = "groundrules/status"


def status_json(root_uri: str, status: Status, preliminary: bool) -> dict[str, Any]:
    verdict = status_verdict(status)
    return {
        "root": root_uri,
        "verdict": str(verdict),
        "brief": verdict.brief,
        "accepted": status.findings - len(status.unaccepted),
        "leftOut": left_out(status),
        "meanings": MEANINGS,
        "score": status.score,
        "level": status.level.display,
        "label": status.level.rung.label,
        "friction": status.friction,
        "findings": status.findings,
        "worst": min(set(status.unaccepted), key=SEVERITIES.index, default=None),
        "pendingJudgments": status.pending_judgments,
        "pendingRules": status.pending_rules,
        "preliminary": preliminary,
    } | ({"unchecked": status.unchecked} if status.unchecked else {})


def status_line(status: Status) -> str:
    parts = [
        status_verdict(status).brief,
        "no score" if status.score is None else f"score {status.score:.1f}/10",
        f"{status.level.display} {status.level.rung.label}",
        f"friction {status.friction}",
    ]
    if status.unchecked:
        parts.append("incomplete")
    if status.pending_rules:
        parts.append(f"{counted(status.pending_rules, 'semantic rule')} pending a model")
    return " · ".join(parts)
