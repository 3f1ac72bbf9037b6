"""Keeps the last answer for each workspace in the user's cache folder. Any of it may be deleted at any time."""

import json
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from groundrules.engine.base.findings import Cause
from groundrules.engine.workspace.history import Drift, History, Loss, Past

_MOST_WORKSPACES = 100
# A coarse clock may give two saves within this time the same stamp.
_SETTLED_NANOSECONDS = 2_000_000_000


class Kept(NamedTuple):
    basis: str = ""  # of the commit, the list of files and the question
    stamps: dict[str, str] = {}  # noqa: RUF012
    history: History = History()
    # What lets a changed work tree be answered without all of the work.
    witnesses: dict[str, str] = {}  # noqa: RUF012
    asked: str = ""
    researched: History = History()
    rests_on: list[str] = []  # noqa: RUF012
    homes: dict[str, str] = {}  # noqa: RUF012
    watches: dict[str, Any] = {}  # noqa: RUF012


def digest(data: object) -> str:
    return sha256(json.dumps(data).encode()).hexdigest()


def stamps_of(root: Path, files: Iterable[str]) -> dict[str, str]:
    """Empty for a file that cannot be told from its next version."""
    stamps, top, settled = {}, f"{root}/", time.time_ns() - _SETTLED_NANOSECONDS
    for path in files:
        with suppress(OSError, ValueError):
            status = os.lstat(top + path)
            is_coarse = status.st_mtime_ns > settled and status.st_mtime_ns % 1_000_000 == 0
            stamps[path] = "" if is_coarse else f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size}"
    return stamps


def load(root: Path, build: str) -> Kept:
    """Nothing, unless this `build` of the program wrote it and it is whole."""
    with suppress(OSError):
        seal, _, content = _file(root).read_bytes().partition(b"\n")
        if seal == _seal(build, content):
            kept = Kept(*json.loads(content))
            return kept._replace(history=_history(*kept.history), researched=_history(*kept.researched))
    return Kept()


def store(root: Path, build: str, kept: Kept) -> None:
    """A cache that cannot be written only costs time."""
    file, content = _file(root), json.dumps(kept, separators=(",", ":")).encode()
    draft = file.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_bytes(_seal(build, content) + b"\n" + content)
        draft.replace(file)
        for stale in sorted(file.parent.glob("[0-9a-f]" * 32 + "*"), key=os.path.getmtime)[
            :-_MOST_WORKSPACES
        ]:
            stale.unlink()


def _file(root: Path) -> Path:
    folder = os.environ.get("GROUNDRULES_CACHE_DIR") or user_cache_path("groundrules", appauthor=False)
    return Path(folder, "history") / digest(str(root))[:32]


def _seal(build: str, content: bytes) -> bytes:
    return sha256(build.encode() + content).hexdigest().encode()


def _history(extent: Any, note: Any, files: Any, moves: Any, drifts: Any, crash: Any) -> History:
    for by_word in (by_word for pasts in files.values() for by_word in pasts.values()):
        for word, (losses, *rest) in by_word.items():
            typed = (Loss(kind, name, age, Cause(*cause), *move) for kind, name, age, cause, *move in losses)
            by_word[word] = Past(tuple(typed), *rest)
    drifts = {path: {key: Drift(*one) for key, one in ones.items()} for path, ones in drifts.items()}
    return History(extent, note, files, moves, drifts, crash)
