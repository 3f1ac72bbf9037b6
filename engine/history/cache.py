"""Keeps the last answer for each workspace in the user's cache folder. Any of it may be deleted at any time."""

from pathlib import Path
from typing import Any, NamedTuple

from groundrules.engine.base.caching import cache_folder, digest, recall, remember
from groundrules.engine.base.findings import Cause
from groundrules.engine.workspace.history import Drift, History, Idle, Loss, Past

_MOST_WORKSPACES = 100


class Kept(NamedTuple):
    basis: str = ""  # of the commit, the list of files and the question
    stamps: dict[str, str] = {}  # noqa: RUF012
    history: History = History()
    # What lets a changed work tree be answered without all of the work.
    witnesses: dict[str, str] = {}  # noqa: RUF012
    asked: str = ""  # empty if git broke off: another run may get further
    researched: History = History()
    rests_on: list[str] = []  # noqa: RUF012
    homes: dict[str, str] = {}  # noqa: RUF012
    watches: dict[str, Any] = {}  # noqa: RUF012
    loose_objects: str = ""  # their stamps, if history was read in part


def load(root: Path, build: str) -> Kept:
    """Nothing, unless this `build` of the program wrote it and it is whole."""
    kept = Kept(*recall(_file(root), build) or ())
    return kept._replace(history=_history(*kept.history), researched=_history(*kept.researched))


def store(root: Path, build: str, kept: Kept) -> None:
    remember(_file(root), build, kept, _MOST_WORKSPACES)


def _file(root: Path) -> Path:
    return cache_folder("history") / digest(str(root))[:32]


def _history(extent: Any, note: Any, files: Any, moves: Any, drifts: Any, crash: Any, idle: Any) -> History:
    for by_word in (by_word for pasts in files.values() for by_word in pasts.values()):
        for word, (losses, *rest) in by_word.items():
            typed = (Loss(kind, name, age, Cause(*cause), *move) for kind, name, age, cause, *move in losses)
            by_word[word] = Past(tuple(typed), *rest)
    drifts = {path: {key: Drift(*one) for key, one in ones.items()} for path, ones in drifts.items()}
    idle = {path: Idle(*one) for path, one in idle.items()}
    return History(extent, note, files, moves, drifts, crash, idle)
