"""`groundrules why`."""

import argparse
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from groundrules.cli.errors import UsageError
from groundrules.cli.locate import open_workspace
from groundrules.cli.terminal import printable
from groundrules.engine.agents.discovery import checked_as
from groundrules.engine.base.spelling import leads_through
from groundrules.engine.base.wording import counted, quoted
from groundrules.engine.ide.why import why_json
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.git import find_root, is_root
from groundrules.engine.workspace.workspace import Workspace

_NOTHING = "This line names no path, link, import, command, glob, number, skill or lost name that groundrules judges."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "place", metavar="FILE:LINE", help="from this folder, or else from the root; a column may follow"
    )
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")


def run(arguments: argparse.Namespace) -> int:
    place = re.fullmatch(r"(?s)(.+?):([0-9]{1,9})(?::[0-9]+)?:?", arguments.place)
    if place is None:
        raise UsageError(f"{printable(arguments.place)} is not of the form FILE:LINE, such as AGENTS.md:12")
    name, line = printable(place[1]), int(place[2])
    workspace, given = _open(place[1])
    result = Analysis(workspace).update(checked_as(workspace, given))
    if result is None or result.file.kind == "setup":
        raise UsageError(f"{name} is no agent file, or the config excludes it, so it is not checked")
    document = workspace.document(result.file.path)
    if not document.is_readable:
        raise UsageError(f"{name} cannot be read; `groundrules check` says why")
    if not 1 <= line <= document.lines.count:
        raise UsageError(f"{name} has {counted(document.lines.count, 'line')}, so no line {line}")
    told = why_json(workspace, result, line)
    if arguments.format == "json":
        print(json.dumps(told, indent=2))
    else:
        print("\n\n".join("\n".join(map(printable, lines)) for lines in _paragraphs(told)))
    return 2 if any(gap.kind == "crashed" for gap in result.gaps) else 0


def _open(path: str) -> tuple[Workspace, str]:
    here = Path.cwd()
    # `check` prints paths from the root, wherever it runs.
    if not os.path.lexists(path) and os.path.lexists(from_root := find_root(here) / path):
        path = str(from_root)
    # With no repository around it, the file counts from this folder, as it does for a plain `check`.
    file = Path(path).absolute()
    is_loose = leads_through(here, file) and not is_root(find_root(file))
    workspace, (*_, given) = open_workspace([".", path] if is_loose else [path])
    return workspace, given


def _paragraphs(told: dict[str, Any]) -> Iterator[list[str]]:
    for one in told["mentions"]:
        heading = f"{told['file']}:{told['line']}:{one['column']}: {one['kind']} {quoted(one['text'])}"
        yield [heading, *(f"  {label:<9} {text}" for label, text in _steps(one))]
    if not told["mentions"]:
        yield [_NOTHING]
    notes = [f"Also on this line: [{one['rule']}] {one['message']}" for one in told["other_findings"]]
    notes += [f"Not checked: {warning}" for warning in told["warnings"]]
    if notes:
        yield notes


def _steps(mention: dict[str, Any]) -> Iterator[tuple[str, str]]:
    stance, decision = mention["stance"], mention["decision"]
    cue = f" ({quoted(stance['cue'])})" if stance["cue"] else ""
    yield "stance", f"{stance['name']}: {stance['text']}{cue}"
    if mention["kind"] != "mention":
        yield "resolves", f"to {quoted(mention['resolved'])}" if mention["resolved"] else "to nothing"
    for position, one in enumerate(mention["evidence"]):
        yield "" if position else "evidence", f"{one['strength']:<7} {one['name']}: {one['text']}"
    if not decision["reported"]:
        yield "decision", f"not reported: {decision['reason']}"
        return
    accepted = ", and accepted by the baseline" * decision["baselined"]
    yield "decision", f"reported as {decision['severity']}[{decision['rule']}]{accepted}"
    fix = decision["fix"]
    offer = f"{fix['title']} ({'safe' if fix['safe'] else 'unsafe'})" if fix else "none"
    yield "fix", f"{offer}: {decision['reason']}"
