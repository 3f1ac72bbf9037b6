"""`groundrules check`. The analysis loads late, as a report that still stands needs none."""

import argparse
import sys
from pathlib import Path

from groundrules.cli.errors import UsageError
from groundrules.cli.gates import risk_limit, score_floor
from groundrules.cli.repeating import LastRun, copying_output
from groundrules.engine.base.findings import CLASSES, SEVERITIES
from groundrules.engine.registry.agents import agent_names
from groundrules.engine.workspace.git import find_root
from groundrules.engine.workspace.listing import scan

_EXAMPLES = """examples:
  groundrules check                         the workspace around this folder
  groundrules check --details               and where the points were lost
  groundrules check CLAUDE.md               one file's findings
  groundrules check --since origin/main     only what this branch has broken
  groundrules check --select references     one category
  groundrules check --diff --unsafe-fixes   what all fixes would change
  groundrules check --write-baseline        accept today's findings
  groundrules check --format github --min-score 8

exit status: 0 passed, 1 a gate failed, 2 could not run or finish"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("paths", nargs="*", metavar="PATH", help="print and gate only these files or folders")
    parser.add_argument("--format", choices=["text", "concise", "json", "sarif", "github"], default="text")
    parser.add_argument(
        "--details",
        action="store_true",
        help="in text: every finding's source line, the breakdown, the risk and the next level",
    )

    change = parser.add_argument_group("one change")
    change.add_argument(
        "--since", metavar="REF", help="print and gate only what the work tree has brought since it left REF"
    )
    change.add_argument(
        "--no-untracked",
        dest="untracked",
        action="store_false",
        help="with --since: files that git does not track are no part of the change",
    )

    rules = parser.add_argument_group("which rules (comma lists)")
    for flag, name, metavar, summary in [
        ("--select", "select", "RULES", "run only these rule ids or categories"),
        ("--ignore", "ignore", "RULES", "do not run these"),
        ("--class", "classes", "CLASSES", f"run only rules of these classes: {', '.join(CLASSES)}"),
        ("--agent", "agents", "AGENTS", f"check for these agents only: {', '.join(agent_names())}"),
    ]:
        rules.add_argument(
            flag, dest=name, metavar=metavar, help=summary, type=_comma_list, action="extend", default=[]
        )

    gates = parser.add_argument_group("gates")
    gates.add_argument(
        "--fail-on",
        choices=[*SEVERITIES, "never"],
        default="medium",
        help="fail on a finding of this severity or worse (default: medium)",
    )
    gates.add_argument("--min-score", type=score_floor, metavar="0-10", help="fail under this score")
    gates.add_argument(
        "--max-risk",
        type=risk_limit,
        metavar="RISK",
        help="fail over this risk score, or this level: low, medium, high",
    )

    changes = parser.add_argument_group("changes")
    changes.add_argument("--fix", action="store_true", help="apply the safe fixes")
    changes.add_argument(
        "--unsafe-fixes", action="store_true", help="with --fix or --diff: also those that need a look"
    )
    changes.add_argument(
        "--diff", action="store_true", help="print what --fix would change, and write nothing"
    )
    changes.add_argument(
        "--write-baseline", action="store_true", help="accept today's findings, so that only new ones fail"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.diff and arguments.write_baseline:
        raise UsageError("--diff writes nothing, so it cannot go with --write-baseline")
    if arguments.since is not None and arguments.write_baseline:
        raise UsageError("--since needs no baseline, so it cannot go with --write-baseline")
    if arguments.since is None and not arguments.untracked:
        raise UsageError("--no-untracked goes with --since")
    return _repeat_or_check(arguments) if _only_prints(arguments) else _check(arguments)


def _only_prints(arguments: argparse.Namespace) -> bool:
    """Whether it prints the whole report of this folder's workspace, and does nothing else."""
    # The `github` format writes a job summary, and an old Windows console takes its colours by calls.
    is_styled_by_calls = arguments.format == "text" and sys.platform == "win32" and sys.stdout.isatty()
    does_more = arguments.fix or arguments.diff or arguments.write_baseline or arguments.format == "github"
    is_whole = arguments.paths in ([], ["."]) and arguments.since is None
    return is_whole and not (does_more or is_styled_by_calls)


def _check(arguments: argparse.Namespace) -> int:
    from groundrules.cli.checking import check, options_of
    from groundrules.cli.locate import open_workspace

    return check(arguments, *open_workspace(arguments.paths, options_of(arguments), _load_the_analysis))


def _repeat_or_check(arguments: argparse.Namespace) -> int:
    root = find_root(Path.cwd())
    last = LastRun(root, {name: value for name, value in vars(arguments).items() if not callable(value)})
    listing = scan(root, meanwhile=lambda: None if last.files_are_unchanged() else _load_the_analysis())
    if (status := last.repeat(listing)) is not None:
        return status
    from groundrules.cli.checking import check, options_of
    from groundrules.cli.locate import paths_within
    from groundrules.engine.history.job import question_of
    from groundrules.engine.workspace.workspace import Workspace

    workspace = Workspace(root, options_of(arguments), listing)
    readings = workspace.readings = {}
    with copying_output() as printed:
        status = check(arguments, workspace, paths_within(workspace, arguments.paths))
    if status != 2:  # what crashed or ran out of time may finish the next time
        last.keep(question_of(workspace), workspace.history(), readings, printed, status)
    return status


def _load_the_analysis() -> None:
    import groundrules.cli.checking  # noqa: F401
    from groundrules.engine.catalogue.building import load_usual_checks

    load_usual_checks()


def _comma_list(text: str) -> list[str]:
    return [word for word in map(str.strip, text.split(",")) if word]
