"""`groundrules judge`."""

import argparse
import sys

from groundrules.cli.asking import add_judge_options, ask_judge, judge_command
from groundrules.cli.errors import UsageError
from groundrules.cli.locate import open_workspace
from groundrules.cli.terminal import printable
from groundrules.engine.base.wording import counted
from groundrules.engine.judging.program import Answer
from groundrules.engine.judging.requests import stored_verdicts
from groundrules.engine.judging.store import ensure_writable, prune_verdicts
from groundrules.engine.run.batches import batches, judgment_prompt, responses_in
from groundrules.engine.run.judgments import (
    current_requests,
    pending_requests,
    request_json,
    rules_out_of_sight,
    submit,
)
from groundrules.engine.workspace.index import sees_every_file
from groundrules.engine.workspace.listing import scan
from groundrules.engine.workspace.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="judge only these files and folders")
    add_judge_options(parser)
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--dry-run", action="store_true", help="print the prompts, and run no judge")
    instead.add_argument(
        "--prune", action="store_true", help="drop the verdicts on text that is gone, and run no judge"
    )
    parser.epilog = (
        'example:\n  groundrules judge --judge "claude -p"\n\nexit status 1: requests are still pending'
    )


def run(arguments: argparse.Namespace) -> int:
    workspace, within = open_workspace(arguments.paths)
    if arguments.prune:
        if not sees_every_file(workspace):
            raise UsageError("--prune would drop the verdicts on the files that this checkout lacks")
        dropped = prune_verdicts(
            workspace.root,
            set(current_requests(workspace)),
            rules_out_of_sight(workspace),
            workspace.saved_listing,
        )
        print(f"{counted(dropped, 'verdict')} dropped")
        return 0
    asked = pending_requests(workspace, within)
    prompts = [
        judgment_prompt(batch) for batch in batches(request_json(workspace, one) for one in asked.values())
    ]
    if arguments.dry_run:
        for prompt in prompts:
            print(*map(printable, prompt.split("\n")), sep="\n")
        print(f"{counted(len(asked), 'request')} in {counted(len(prompts), 'call')}", file=sys.stderr)
        return 0
    judge_command(arguments)
    if not asked:
        print("no semantic rule is pending")
        return 0
    # Refuse before a model is paid, not after.
    ensure_writable(workspace.root, workspace.saved_listing)

    def take(answer: Answer) -> None:
        notes = [answer.failure]
        if not answer.failure:
            workspace.files_changed((), scan(workspace.root))
            receipt = submit(workspace, responses_in(answer.reply), asked)
            notes = [
                f"refused {one.id or 'a response'}: {one.why}" for one in receipt.refused
            ] + receipt.warnings
        for note in notes:
            print(f"groundrules: {printable(note)}", file=sys.stderr)

    ask_judge(arguments, prompts, take)
    return _summarise(workspace, within, set(asked), len(prompts))


def _summarise(workspace: Workspace, within: list[str], asked: set[str], calls: int) -> int:
    passed = failed = pending = 0
    for key, request in current_requests(workspace, within).items():
        verdicts = stored_verdicts(workspace, request)
        if not verdicts:
            pending += 1
        elif key in asked and all(one.verdict == request.question.pass_value for one in verdicts):
            passed += 1
        elif key in asked:
            failed += 1
    print(
        f"{counted(len(asked), 'request')} in {counted(calls, 'call')}: {passed} passed, {failed} failed, {pending} pending"
    )
    if failed:
        print("run `groundrules check` to see the findings")
    return int(pending > 0)
