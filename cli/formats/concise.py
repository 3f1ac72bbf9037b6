"""One line a finding."""

import sys

from groundrules.cli.formats.summary import headline, left_aside, new_findings, notes, place
from groundrules.cli.terminal import printable
from groundrules.engine.base.findings import Finding
from groundrules.engine.report.building import Report
from groundrules.engine.workspace.workspace import Workspace


def show(report: Report, workspace: Workspace) -> None:
    lines = [_line(one, report) for one in new_findings(report)]
    print("\n".join(map(printable, [*lines, headline(report), *notes(report)])), flush=True)
    # Scripts read the lines above, so these go beside them.
    for line in left_aside(report):
        print(f"groundrules: {printable(line)}", file=sys.stderr)


def _line(finding: Finding, report: Report) -> str:
    site = report.since and finding.cause and report.since.sites.get(finding.cause)
    cause = f"; cause: {site.file}:{site.line}" if site else ""
    return f"{place(finding)} {finding.severity}[{finding.rule}] {finding.message}{cause}"
