"""Prints the last report again when all that it rested on is unchanged, without loading the analysis."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from groundrules.engine.base.caching import cache_folder, digest, recall, remember
from groundrules.engine.history.question import Question
from groundrules.engine.history.reading import read_history
from groundrules.engine.registry.bundled import this_build
from groundrules.engine.workspace.history import History
from groundrules.engine.workspace.listing import Listing
from groundrules.engine.workspace.readings import Reading, Readings, disk_is_as_seen

_MOST_KEPT = 100
_SHELLS_OWN = ("_", "OLDPWD")
Printed = list[tuple[str, str]]  # each piece of output, after the name of its stream


class _Run(NamedTuple):
    listing: str  # a digest
    readings: list[Reading]
    question: list[Any]  # without its root and listing
    history: str  # a digest
    printed: Printed
    status: int


class LastRun:
    """Of one command line in one workspace."""

    def __init__(self, root: Path, arguments: dict[str, object]) -> None:
        self._root, self._file = root, cache_folder("reports") / digest([str(root), arguments])[:32]
        self._circumstances = digest([this_build(), *_circumstances()])
        self._run: _Run | None = None

    def files_are_unchanged(self) -> bool:
        """The part of the comparison that needs no listing. Ask it first."""
        kept = recall(self._file, self._circumstances)
        with suppress(OSError, RuntimeError, ValueError):  # as from a loop of symlinks
            if kept and disk_is_as_seen(self._root, (run := _Run(*kept)).readings):
                self._run = run
        return self._run is not None

    def repeat(self, listing: Listing) -> int | None:
        """The exit status; None, with nothing printed, if the workspace must be checked."""
        root, run = self._root, self._run
        if not run or run.listing != listing.digest():
            return None
        if run.history != digest(read_history(Question.of_json(root, listing, run.question))):
            return None
        for stream, text in run.printed:
            if stream == "stderr":
                sys.stdout.flush()  # both may go to one log
            getattr(sys, stream).write(text)
        return run.status

    def keep(
        self, question: Question, history: History, readings: Readings, printed: Printed, status: int
    ) -> None:
        run = _Run(
            question.listing.digest(), list(readings), question.as_json(), digest(history), printed, status
        )
        remember(self._file, self._circumstances, run, _MOST_KEPT)


def _circumstances() -> Iterator[object]:
    """All else that a report's text may depend on: it says "3 weeks ago", and fits the terminal."""
    yield from (os.getcwd(), date.today().isoformat(), sys.stdout.isatty())
    yield sorted(pair for pair in os.environ.items() if pair[0] not in _SHELLS_OWN)
    for descriptor in range(3):
        with suppress(OSError, ValueError):
            yield descriptor, os.get_terminal_size(descriptor)


class _Copying:
    def __init__(self, name: str, printed: Printed) -> None:
        self._name, self._printed = name, printed
        self._stream: TextIO = getattr(sys, name)

    def write(self, text: str) -> int:
        self._printed.append((self._name, text))
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def copying_output() -> Iterator[Printed]:
    printed: Printed = []
    with redirect_stdout(_Copying("stdout", printed)), redirect_stderr(_Copying("stderr", printed)):
        yield printed
