"""GitHub Actions: an annotation for each finding, and a job summary."""

import os
import re
from pathlib import Path

from groundrules.cli.formats.summary import headline, new_findings, notes, place
from groundrules.cli.terminal import printable
from groundrules.engine.base.findings import Finding
from groundrules.engine.report.building import Report
from groundrules.engine.report.risk import label
from groundrules.engine.workspace.git import work_tree
from groundrules.engine.workspace.workspace import Workspace

_COMMANDS = {"critical": "error", "high": "error", "medium": "warning", "low": "notice"}
_SUMMARY_ROWS = 200
_MARKUP = re.compile(r"[\\`*_\[\]<>|&!~#@$]|:(?=//)|(?<=www)\.")


def show(report: Report, workspace: Workspace) -> None:
    # GitHub counts paths from the top of the repository.
    folder = workspace.root.relative_to(work_tree(workspace.root) or workspace.root)
    for finding in new_findings(report):
        print(_annotation(finding, folder))
    for gap in report.gaps:
        print(f"::{'warning' if gap.kind == 'unseen' else 'error'} title=groundrules::{_data(gap.message)}")
    for line in (headline(report), *notes(report)):
        # `##[` starts a command of the older syntax anywhere on a line.
        print("groundrules: " + printable(line).replace("##[", "## ["))
    if summary_file := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(summary_file, "a", encoding="utf-8", errors="replace") as stream:
            stream.write(_summary(report))


def _annotation(finding: Finding, folder: Path) -> str:
    properties = {
        "file": (folder / finding.file).as_posix(),
        "line": finding.start.line,
        "endLine": finding.end.line,
    }
    if finding.start.line == finding.end.line:
        properties |= {"col": finding.start.column, "endColumn": finding.end.column}
    properties["title"] = f"groundrules {finding.rule}"
    written = ",".join(
        f"{key}={_data(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    help_line = f"%0Ahelp: {_data(finding.help)}" if finding.help else ""
    return f"::{_COMMANDS[finding.severity]} {written}::{_data(finding.message)}{help_line}"


def _data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _summary(report: Report) -> str:
    findings = new_findings(report)
    risk = f"Risk {report.risk['risk_level']} ({int(report.risk['global_score'])}/100)"
    lines = [
        f"## groundrules: {_plain(headline(report))}",
        "",
        f"{risk} · breakdown {report.breakdown['score_total']}/100",
        "",
    ]
    if findings:
        lines += ["| priority | place | rule | finding |", "|---|---|---|---|"]
        rows = (
            (label(one.rule_class), place(one), one.rule, one.message) for one in findings[:_SUMMARY_ROWS]
        )
        lines += [f"| {' | '.join(map(_plain, row))} |" for row in rows]
    more = [f"{len(findings) - _SUMMARY_ROWS:,} more findings are in the log"] * (
        len(findings) > _SUMMARY_ROWS
    )
    return "\n".join([*lines, "", *(f"- {_plain(note)}" for note in more + notes(report)), ""])


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))
