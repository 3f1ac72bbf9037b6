"""What the report's figures mean, in the words that the terminal and every editor use."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from groundrules.engine.base.findings import SEVERITIES, Severity
from groundrules.engine.base.wording import counted, listed
from groundrules.engine.judging.rubrics import load_rubric
from groundrules.engine.report.building import RUBRIC, Report
from groundrules.engine.run.analysis import Status

_MOST_LOSSES = 3
MEANINGS = {
    "overall": "how good the set-up is, by its faults and by what it lacks",
    "score": "how well the files follow the rules",
    "level": "how capable the set-up is",
}


class Verdict(NamedTuple):
    """What there is to fix. The report, the lens and each status line lead with it."""

    brief: str
    rest: str = ""

    def __str__(self) -> str:
        return self.brief + self.rest


def worst_severity(report: Report) -> Severity | None:
    """Of the findings that the verdict counts, and so the reason for its colour."""
    severities = (one.severity for one in report.findings if not one.baselined)
    return min(severities, key=SEVERITIES.index, default=None)


def verdict(report: Report) -> str:
    severities = [one.severity for one in report.findings if not one.baselined]
    are_new = len(severities) < len(report.findings) or bool(report.since)
    return str(_verdict(report.status, severities, are_new, bool(report.gaps) or report.is_narrowed))


def status_verdict(status: Status) -> Verdict:
    """The same words as the report's, at no cost to a keystroke."""
    are_new = len(status.unaccepted) < status.findings
    return _verdict(status, status.unaccepted, are_new, bool(status.unchecked))


def _verdict(status: Status, severities: Sequence[Severity], are_new: bool, is_partial: bool) -> Verdict:
    counts, noun = Counter(severities), "new finding" if are_new else "finding"
    if len(counts) == 1:
        return Verdict(counted(len(severities), noun), f" of {severities[0]} severity")
    if counts:
        parts = (f"{counts[severity]:,} {severity}" for severity in SEVERITIES if counts[severity])
        return Verdict(counted(len(severities), noun), f": {', '.join(parts)}")
    if is_partial or status.selection.is_narrow:
        return Verdict(f"No {noun}s in what was checked")
    return Verdict("No instruction file" if status.score is None else f"No {noun}s")


def left_out(status: Status) -> str:
    parts = status.selection.left_out
    return f"Left out: {'; '.join(parts)}" if parts else ""


def no_total(report: Report) -> str:
    """Why text shows no overall and no breakdown. They would count each check that did not run as passed."""
    if report.status.selection.is_narrow:
        return "this run leaves out whole groups of rules"
    return "a check crashed" if any(gap.kind == "crashed" for gap in report.gaps) else ""


def scope(report: Report) -> str:
    """What the figures are of, where that is not simply what the report lists."""
    parts = [
        f"the whole workspace, which has {counted(report.status.findings, 'finding')}"
    ] * report.is_narrowed
    parts += ["what was checked"] * bool(report.gaps or report.status.selection.left_out)
    return f"The figures are for {' in '.join(reversed(parts))}" if parts else ""


def pending(report: Report) -> str:
    rules = report.status.pending_rules
    meaning = "only a model can judge such rules, and they do not count until one has"
    return f"{counted(rules, 'semantic rule')} pending: {meaning}" if rules else ""


def risk(report: Report) -> str:
    """Not `global_score`, which rises as the risk falls."""
    level = report.risk["risk_level"]
    # The level is a band of a sum, which one leaked credential does not fill.
    is_belied = level == "low" and report.risk["severity_breakdown"]["critical"]
    caveat = ", but a finding is critical" if is_belied else ""
    return f"{level} (risk score {report.risk['risk_score']:g}){caveat}"


def losses(report: Report) -> str:
    """Why `score_total` is not 100."""
    if no_total(report):
        return ""
    if report.breakdown["primary_category"]:
        return f"capped, as {report.breakdown['reasoning']}"
    most = points_lost(report).most_common(_MOST_LOSSES)
    largest = [f"{name.replace('_', ' ')} ({points:g})" for name, points in most if points]
    return f"most points lost in {listed(largest)}" if largest else ""


def points_lost(report: Report) -> Counter[str]:
    """By component of the breakdown."""
    return Counter(
        {
            name: component.max - report.breakdown["score_breakdown"][dimension][name]
            for dimension, components in load_rubric(RUBRIC).dimensions.items()
            for name, component in components.items()
        }
    )
