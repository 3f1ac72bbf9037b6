"""The sentences that several formats share."""

from groundrules.engine.base.findings import Finding
from groundrules.engine.base.source import BASELINE_PATH
from groundrules.engine.base.wording import counted
from groundrules.engine.report.building import Report


def new_findings(report: Report) -> list[Finding]:
    return [finding for finding in report.findings if not finding.baselined]


def place(finding: Finding) -> str:
    return f"{finding.file}:{finding.start.line}:{finding.start.column}"


def headline(report: Report) -> str:
    status = report.status
    score = "no instruction file" if status.score is None else f"{status.score}/10"
    level = f"{status.level.display} {status.level.rung.label}"
    parts = [score, level, counted(status.findings, "finding"), f"friction {status.friction}"]
    return " · ".join(parts + ["incomplete"] * bool(report.gaps))


def notes(report: Report) -> list[str]:
    """What the reader can do next."""
    fixes = [finding.fix for finding in new_findings(report) if finding.fix]
    safe = sum(fix.safe for fix in fixes)
    baselined = len(report.findings) - len(new_findings(report))
    lines = [f"not checked: {warning}" for warning in report.warnings]
    lines += [f"note: {note}" for note in report.notes]
    if safe:
        lines.append(f"{counted(safe, 'finding')} can be fixed with --fix")
    if len(fixes) > safe:
        lines.append(
            f"{counted(len(fixes) - safe, 'finding')} can be fixed with --fix --unsafe-fixes; --diff shows how"
        )
    if report.status.pending_rules:
        lines.append(
            f"{counted(report.status.pending_rules, 'semantic rule')} pending; see `groundrules judge --help`"
        )
    if baselined:
        lines.append(f"{counted(baselined, 'finding')} accepted by {BASELINE_PATH}, not shown")
    lines += [
        f"baseline entry no longer needed: {entry['rule']} in {entry['file']}; --write-baseline drops it"
        for entry in report.stale_baseline
    ]
    return lines
