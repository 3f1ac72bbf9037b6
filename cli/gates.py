"""What makes `check` fail."""

import argparse
from typing import TYPE_CHECKING

from groundrules.engine.base.findings import SEVERITIES, Severity, at_least

if TYPE_CHECKING:
    from groundrules.engine.report.building import Report


def score_floor(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or float(text) > 10:
        raise argparse.ArgumentTypeError("give a score from 0 to 10")
    return float(text)


def risk_limit(text: str) -> float | Severity:
    """A risk score, or the name of a band."""
    for band in SEVERITIES:
        if text == band:
            return band
    if not text.replace(".", "", 1).isdecimal():
        raise argparse.ArgumentTypeError("give a risk score, or one of low, medium, high, critical")
    return float(text)


def failed_gates(
    report: "Report", fail_on: Severity | str, min_score: float | None, max_risk: float | Severity | None
) -> tuple[bool, list[str]]:
    """Whether a gate failed, and the reasons that the findings themselves do not show."""
    reasons = []
    score, risk = report.status.score, report.risk
    if min_score and score is None:
        reasons.append(f"there is no instruction file, so no score to meet --min-score {min_score:g}")
    elif min_score and score is not None and score < min_score:
        reasons.append(f"the score {score} is under --min-score {min_score:g}")
    if isinstance(max_risk, str) and not at_least(max_risk, risk["risk_level"]):
        reasons.append(f"the risk level {risk['risk_level']} is over --max-risk {max_risk}")
    elif isinstance(max_risk, float) and risk["risk_score"] > max_risk:
        reasons.append(f"the risk score {risk['risk_score']:g} is over --max-risk {max_risk:g}")
    failing = SEVERITIES[: SEVERITIES.index(fail_on) + 1] if fail_on in SEVERITIES else ()
    has_new = any(finding.severity in failing and not finding.baselined for finding in report.findings)
    return has_new or bool(reasons), reasons
