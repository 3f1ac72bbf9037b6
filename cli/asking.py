"""What `judge` and `review` share: the judge's options, and running it with a progress bar."""

import argparse
import math
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager

from groundrules.cli.errors import UsageError
from groundrules.engine.judging.program import Answer, JudgeError, ask_all, split_command


def add_judge_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--judge",
        metavar="COMMAND",
        help="a program that reads a prompt on stdin and prints JSON (default: $GROUNDRULES_JUDGE)",
    )
    parser.add_argument(
        "--timeout", type=_seconds, default=600, metavar="SECONDS", help="for each call (default: 600)"
    )
    parser.add_argument("--jobs", type=_count, default=4, metavar="N", help="calls at once (default: 4)")


def judge_command(arguments: argparse.Namespace) -> list[str]:
    try:
        return split_command(
            os.environ.get("GROUNDRULES_JUDGE", "") if arguments.judge is None else arguments.judge
        )
    except JudgeError as error:
        raise UsageError(str(error)) from None


def ask_judge(arguments: argparse.Namespace, prompts: Sequence[str], take: Callable[[Answer], None]) -> None:
    """Hands each answer to `take` as it comes, so that an interrupted run keeps what it has."""
    # The judges have sessions of their own, which no signal to ours reaches: unwind, and end them.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is not signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    answers = ask_all(judge_command(arguments), prompts, arguments.timeout, arguments.jobs)
    with closing(answers), _progress(len(prompts)) as step:
        for answer in answers:
            step(take, answer)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[Callable[[Answer], None], Answer], None]]:
    if not sys.stderr.isatty():
        yield lambda take, answer: take(answer)
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("asking the judge", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False
    ) as bar:
        task = bar.add_task("", total=total)

        def step(take: Callable[[Answer], None], answer: Answer) -> None:
            # The bar makes way for what `take` prints.
            bar.stop()
            take(answer)
            bar.advance(task)
            bar.start()

        yield step


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("must be a number above 0")


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError("must be a whole number above 0")
    return int(text)
