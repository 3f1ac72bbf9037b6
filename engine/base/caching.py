"""What all that is kept in the user's cache folder shares. It imports little, for the sake of the agents' hook."""

import json
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from groundrules.engine.base.spelling import canonical

# A coarse clock may give two saves within this time the same stamp.
_SETTLED_NANOSECONDS = 2_000_000_000
_KEPT_NAME = "[0-9a-f]" * 32 + "*"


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


def cache_folder(name: str) -> Path:
    """With no home folder, one that can be neither read nor made."""
    if chosen := os.environ.get("GROUNDRULES_CACHE_DIR"):
        return Path(chosen, name)
    with suppress(RuntimeError):
        # Older versions of the library leave `~` as it is, which would name a folder of the workspace.
        if (usual := user_cache_path("groundrules", appauthor=False)).is_absolute():
            return usual / name
    return Path(os.devnull, name)


def kept_among(root: Path, files: Iterable[str]) -> set[str]:
    """Those that `keep` wrote, where the cache folder lies in the workspace."""
    top = canonical(cache_folder(""))
    if not top.is_relative_to(root):
        return set()
    named = (path for path in files if fnmatchcase(path.rpartition("/")[2], _KEPT_NAME))
    return {path for path in named if (root / path).parent.parent == top}


def recall(file: Path, build: str) -> Any:
    """What `remember` wrote there; None unless it is whole and the same `build` wrote it."""
    with suppress(OSError):
        seal, _, content = file.read_bytes().partition(b"\n")
        if seal == _seal(build, content):
            return json.loads(content)
    return None


def remember(file: Path, build: str, data: object, most: int) -> None:
    """A cache that cannot be written only costs time."""
    content = json.dumps(data, separators=(",", ":")).encode()
    with suppress(OSError):
        keep(file, _seal(build, content) + b"\n" + content, most)


def _seal(build: str, content: bytes) -> bytes:
    return sha256(build.encode() + content).hexdigest().encode()


def keep(file: Path, content: bytes, most: int) -> None:
    """Writes it whole, and removes the oldest of its folder beyond `most`. Each name starts with 32 hex digits."""
    draft = file.with_suffix(f".{os.getpid()}")
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft.write_bytes(content)
    draft.replace(file)
    with suppress(OSError):
        for stale in sorted(file.parent.glob(_KEPT_NAME), key=os.path.getmtime)[:-most]:
            stale.unlink()
