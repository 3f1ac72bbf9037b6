"""Does the work of `groundrules check`: reports, fixes or accepts, and gives the exit status."""

import argparse
import json
import sys
from collections.abc import Collection
from importlib import import_module

from groundrules.cli.errors import UsageError
from groundrules.cli.gates import failed_gates
from groundrules.cli.parallel import check_in_parallel
from groundrules.cli.terminal import printable
from groundrules.engine.agents.discovery import checked_as
from groundrules.engine.base.findings import CLASSES
from groundrules.engine.base.source import BASELINE_PATH
from groundrules.engine.base.wording import counted, did_you_mean, quoted
from groundrules.engine.catalogue.loader import rule_names
from groundrules.engine.registry.agents import agent_names
from groundrules.engine.report.building import Report, build_report
from groundrules.engine.report.json_form import report_json
from groundrules.engine.run.analysis import SETUP_RULE, Analysis
from groundrules.engine.run.baseline import BaselineError, write_baseline
from groundrules.engine.run.setup_problems import broken_rules_note
from groundrules.engine.workspace.workspace import Options, Workspace


def options_of(arguments: argparse.Namespace) -> Options:
    _require_known("class", arguments.classes, CLASSES)
    _require_known("agent", arguments.agents, agent_names())
    return Options(
        tuple(arguments.select), tuple(arguments.ignore), tuple(arguments.classes), tuple(arguments.agents)
    )


def check(arguments: argparse.Namespace, workspace: Workspace, named: list[str]) -> int:
    analysis = Analysis(workspace)
    analysis.outdated()
    names = arguments.select + arguments.ignore
    _require_known("rule or category", names, rule_names(workspace), broken_rules_note(workspace))
    places = [checked_as(workspace, path) for path in named] or [""]

    def reported() -> Report:
        return _report(analysis, arguments.since, arguments.untracked).narrowed(places)

    if arguments.fix or arguments.diff:
        from groundrules.cli import fixes

        only = (
            None
            if arguments.since is None
            else {one.fingerprint: one.start.line for one in reported().findings}
        )
        wanted = fixes.wanted_in(places, arguments.unsafe_fixes, only)
        if arguments.diff:
            would_fix = fixes.print_diff(analysis, wanted)
            return _conclude(reported(), would_fix, [], arguments.fail_on)
        fixes.apply(analysis, wanted)
    elif not arguments.write_baseline:
        check_in_parallel(analysis)
    report = reported()
    if arguments.write_baseline:
        _accept(analysis, report)
        report = reported()

    if arguments.format == "json":
        print(json.dumps(report_json(report), indent=2 if sys.stdout.isatty() else None))
    elif arguments.format == "text":
        from groundrules.cli.formats import text

        text.show(report, workspace, arguments.details)
    else:
        import_module(f"groundrules.cli.formats.{arguments.format}").show(report, workspace)
    is_failing, reasons = failed_gates(report, arguments.fail_on, arguments.min_score, arguments.max_risk)
    return _conclude(report, is_failing, reasons, arguments.fail_on)


def _report(analysis: Analysis, since: str | None, untracked: bool) -> Report:
    if since is None:
        return build_report(analysis)
    from groundrules.engine.change.reporting import report_since
    from groundrules.engine.workspace.differences import CannotCompareError

    try:
        return report_since(analysis, since, untracked)
    except CannotCompareError as error:
        raise UsageError(printable(f"--since: {error}")) from None


def _conclude(report: Report, is_failing: bool, reasons: list[str], fail_on: str) -> int:
    """The exit status. A check that could not run is no pass."""
    sys.stdout.flush()  # both streams may go to one log
    for line in (*report.warnings, *reasons):
        print(f"groundrules: {printable(line)}", file=sys.stderr)
    kinds = {gap.kind for gap in report.gaps}
    return 2 if "crashed" in kinds else int(is_failing or ("broken" in kinds and fail_on != "never"))


def _require_known(what: str, given: list[str], known: Collection[str], note: str = "") -> None:
    for name in given:
        if name not in known:
            raise UsageError(printable(f"unknown {what} {quoted(name)}{did_you_mean(name, known)}{note}"))


def _accept(analysis: Analysis, report: Report) -> None:
    findings = [finding for finding in report.findings if finding.rule != SETUP_RULE]
    try:
        count = write_baseline(analysis.workspace, findings, report.stale_baseline)
    except BaselineError as error:
        raise UsageError(str(error)) from None
    print(f"{BASELINE_PATH} now accepts {counted(count, 'finding')}", file=sys.stderr)
