"""`groundrules review`."""

import argparse
import json
import os
from pathlib import Path
from typing import Any

from groundrules.cli.asking import add_judge_options, ask_judge, judge_command
from groundrules.cli.errors import UsageError
from groundrules.cli.terminal import printable
from groundrules.engine.base.source import Source, read_source
from groundrules.engine.base.spelling import canonical, leads_through
from groundrules.engine.judging.program import Answer
from groundrules.engine.judging.reviews import checked_review, fallback_review, review_prompt
from groundrules.engine.judging.rubrics import RubricError, load_rubric
from groundrules.engine.workspace.git import find_root

_EPILOG = """example:
  groundrules review AGENTS.md --judge "claude -p"

exit status 1: a file has no valid review"""
_UNREADABLE = {
    "outside": "the file is a symlink that leaves the workspace",
    "too-large": "the file is over 4 MiB",
    "not-utf8": "the file is not UTF-8",
    "denied": "permission to read the file is denied",
    "missing": "the file is a symlink that leads nowhere",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument(
        "--rubric",
        default="instructions",
        metavar="NAME|FILE",
        help="what to score by (default: instructions)",
    )
    add_judge_options(parser)
    parser.epilog = _EPILOG


def run(arguments: argparse.Namespace) -> int:
    judge_command(arguments)
    try:
        rubric = load_rubric(arguments.rubric)
    except RubricError as error:
        raise UsageError(printable(str(error))) from None
    files: list[str] = arguments.files
    sources = [_read(file) for file in files]
    readable = [at for at, source in enumerate(sources) if not source.problem]
    reviews: dict[int, dict[str, Any]] = {
        at: fallback_review(rubric, files[at], _UNREADABLE.get(source.problem, "it is not a regular file"))
        for at, source in enumerate(sources)
        if source.problem
    }
    printed = 0

    def print_finished() -> None:
        """In the order given, each as soon as those before it are done."""
        nonlocal printed
        while printed in reviews:
            print(json.dumps(reviews[printed]), flush=True)
            printed += 1

    def take(answer: Answer) -> None:
        at = readable[answer.position]
        reviews[at] = (
            fallback_review(rubric, files[at], answer.failure)
            if answer.failure
            else checked_review(rubric, files[at], answer.reply)
        )
        print_finished()

    print_finished()
    ask_judge(arguments, [review_prompt(rubric, files[at], sources[at].text) for at in readable], take)
    return int(any(review["fallback"] for review in reviews.values()))


def _read(name: str) -> Source:
    """Any file that the user names, except through a workspace's symlink to somewhere else."""
    if not os.path.lexists(name):
        raise UsageError(f"{printable(name)}: no such file")
    file, real = Path(os.path.abspath(name)), canonical(name)
    here = find_root(Path.cwd())
    root = here if leads_through(here, file) else find_root(file.parent)
    return read_source(real) if real.is_relative_to(root) else Source(problem="outside")
