"""One line a finding."""

from groundrules.cli.formats.summary import headline, new_findings, notes, place
from groundrules.cli.terminal import printable
from groundrules.engine.report.building import Report
from groundrules.engine.workspace.workspace import Workspace


def show(report: Report, workspace: Workspace) -> None:
    lines = [f"{place(one)} {one.severity}[{one.rule}] {one.message}" for one in new_findings(report)]
    print("\n".join(map(printable, [*lines, headline(report), *notes(report)])))
