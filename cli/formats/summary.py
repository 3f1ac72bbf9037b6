"""The sentences that several formats share."""

from groundrules.engine.base.findings import Finding
from groundrules.engine.base.source import BASELINE_PATH
from groundrules.engine.base.wording import counted
from groundrules.engine.report.building import Report
from groundrules.engine.report.sentences import left_out, pending, scope

_MOST_NAMED = 3


def new_findings(report: Report) -> list[Finding]:
    return [finding for finding in report.findings if not finding.baselined]


def place(finding: Finding) -> str:
    return f"{finding.file}:{finding.start.line}:{finding.start.column}"


def cause_of(finding: Finding, report: Report) -> str:
    """Empty where the message says it all."""
    cause = finding.cause
    if cause and report.since and (site := report.since.sites.get(cause)):
        return f"{site.file}:{site.line}, in {cause.told}"
    return cause.told if cause and cause.commit else ""


def headline(report: Report) -> str:
    status = report.status
    if since := report.since:
        parts = [f"{counted(len(new_findings(report)), 'new finding')} since {since.base[:7]}"]
        parts += [f"{since.older:,} older not shown"] * bool(since.older)
        return " · ".join(parts + ["incomplete"] * bool(report.gaps))
    score = "no instruction file" if status.score is None else f"{status.score}/10"
    level = f"{status.level.display} {status.level.rung.label}"
    parts = [score, level, counted(status.findings, "finding"), f"friction {status.friction}"]
    return " · ".join(parts + ["incomplete"] * bool(report.gaps))


def left_aside(report: Report) -> list[str]:
    """What a headline would be taken to cover, and does not."""
    lines = [left_out(report.status), scope(report) if report.is_narrowed and not report.since else ""]
    return [line[:1].lower() + line[1:] for line in lines if line]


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
    if report.status.pending_rules and not report.since:
        lines.append(f"{pending(report)}; see `groundrules judge --help`")
    if baselined:
        lines.append(f"{counted(baselined, 'finding')} accepted by {BASELINE_PATH}, not shown")
    lines += [
        f"baseline entry no longer needed: {entry['rule']} in {entry['file']}; --write-baseline drops it"
        for entry in report.stale_baseline
    ]
    return lines


def touched(report: Report) -> list[str]:
    """A line for each passage that the change may have outdated."""
    return [
        f"{one.file}:{one.line}{f'-{one.end_line}' * (one.end_line > one.line)} speaks of {_listed(one.because)}"
        for one in (report.since.touched if report.since else ())
    ]


def _listed(files: tuple[str, ...]) -> str:
    more = len(files) - _MOST_NAMED
    return ", ".join(files[:_MOST_NAMED]) + f" and {more:,} more" * (more > 0)
