"""GitHub Actions: an annotation for each finding and for each changed line that caused some."""

import os
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from groundrules.cli.formats.job_summary import append_summary
from groundrules.cli.formats.repository import path_prefix
from groundrules.cli.formats.summary import cause_of, headline, left_aside, new_findings, notes
from groundrules.cli.terminal import printable
from groundrules.engine.base.findings import SEVERITIES, Finding, Severity
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.wording import counted
from groundrules.engine.report.building import Report
from groundrules.engine.report.since import Site
from groundrules.engine.workspace.workspace import Workspace

_COMMANDS = {"critical": "error", "high": "error", "medium": "warning", "low": "notice"}
_MOST_LISTED = 10


class _Annotation(NamedTuple):
    severity: Severity
    is_in_diff: bool
    properties: Mapping[str, object]
    lines: list[str]


def show(report: Report, workspace: Workspace) -> None:
    prefix = path_prefix(workspace)
    findings = sorted(new_findings(report), key=lambda one: SEVERITIES.index(one.severity))
    # GitHub shows only the first ten annotations of each kind.
    for gap in report.gaps:
        print(f"::{'warning' if gap.kind == 'unseen' else 'error'} title=groundrules::{_data(gap.message)}")
    annotations = [
        *_of_sites(findings, report, prefix),
        *(_of_finding(one, report, prefix) for one in findings),
    ]
    for annotation in sorted(annotations, key=_rank):
        print(_command(annotation))
    for line in (headline(report), *left_aside(report), *notes(report)):
        # `##[` starts a command of the older syntax anywhere on a line.
        print("groundrules: " + printable(line).replace("##[", "## ["))
    if summary_file := os.environ.get("GITHUB_STEP_SUMMARY"):
        append_summary(summary_file, report, findings, prefix)


def _rank(annotation: _Annotation) -> tuple[int, bool, int]:
    """Within a kind, the diff comes first: a reviewer looks there, and a site names the findings that it caused."""
    kind = list(_COMMANDS.values()).index(_COMMANDS[annotation.severity])
    return kind, not annotation.is_in_diff, SEVERITIES.index(annotation.severity)


def _site(finding: Finding, report: Report) -> Site | None:
    return report.since.sites.get(finding.cause) if report.since and finding.cause else None


def _is_at(site: Site, finding: Finding) -> bool:
    return site.file == finding.file and finding.start.line <= site.line <= finding.end.line


def _of_sites(findings: list[Finding], report: Report, prefix: str) -> Iterator[_Annotation]:
    """The findings come most severe first."""
    by_site = grouped(
        (site, one) for one in findings if (site := _site(one, report)) and not _is_at(site, one)
    )
    for site, caused in by_site.items():
        places = {(one.file, one.start.line) for one in caused}
        if all(one.category == "references" for one in caused):
            lines = [f"this change makes {counted(len(places), 'instruction line')} false:"]
        else:
            lines = [f"this change brings {counted(len(caused), 'finding')}:"]
        lines += (f"{prefix}{one.file}:{one.start.line}: {one.message}" for one in caused[:_MOST_LISTED])
        if caused[_MOST_LISTED:]:
            lines.append(f"and {len(caused) - _MOST_LISTED:,} more, in the job summary")
        properties = {"file": prefix + site.file, "line": site.line, "title": "groundrules"}
        yield _Annotation(caused[0].severity, True, properties, lines)


def _of_finding(finding: Finding, report: Report, prefix: str) -> _Annotation:
    properties = {"file": prefix + finding.file, "line": finding.start.line, "endLine": finding.end.line}
    if finding.start.line == finding.end.line:
        properties |= {"col": finding.start.column, "endColumn": finding.end.column}
    properties["title"] = f"groundrules {finding.rule}"
    site, cause = _site(finding, report), cause_of(finding, report)
    labelled = (("cause", prefix + cause if site else cause), ("help", finding.help))
    lines = [finding.message, *(f"{label}: {text}" for label, text in labelled if text)]
    return _Annotation(finding.severity, bool(site and _is_at(site, finding)), properties, lines)


def _command(annotation: _Annotation) -> str:
    written = ",".join(
        f"{key}={_data(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in annotation.properties.items()
    )
    return f"::{_COMMANDS[annotation.severity]} {written}::{'%0A'.join(map(_data, annotation.lines))}"


def _data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
