"""The files of the work tree in which a name can live."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from cachetools import Cache

from groundrules.engine.base import paths
from groundrules.engine.registry.cues import says, words

_LARGEST = 16 * 1024 * 1024
_IN_WORDS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
_SPACED = bytes(byte if byte in _IN_WORDS else 32 for byte in range(256))
_MOST_KEPT = 64 * 1024 * 1024
_kept: ContextVar[Cache[str, bytes] | None] = ContextVar("kept", default=None)


def suffix(path: str) -> str:
    """The extension, or the whole name where there is none."""
    return paths.name(path).rpartition(".")[2].lower()


def is_prose(path: str) -> bool:
    ending = suffix(path)
    if ending == "txt":
        return not says("text-that-builds", path)
    return ending in words("prose-files") or (ending == "html" and bool(says("docs-folder", path)))


def holds_code(path: str) -> bool:
    """Source, config and data: all but prose, media, and the lists that tools write."""
    is_listing = paths.name(path) in words("lock-files")
    return not (is_listing or suffix(path) in words("no-code-files") or is_prose(path))


@contextmanager
def reading_once() -> Iterator[None]:
    """Several searches go through the same files. The first to be read are kept meanwhile, as many as fit."""
    token = _kept.set(Cache(_MOST_KEPT, getsizeof=len))
    try:
        yield
    finally:
        _kept.reset(token)


def read_bytes(root: Path, path: str) -> bytes:
    """Empty for all but a plain file of a bearable size."""
    file, kept = f"{root}/{path}", _kept.get()
    if kept is not None and file in kept:
        return kept[file]
    content = _read(file)
    if kept is not None and kept.currsize + len(content) <= kept.maxsize:
        kept[file] = content
    return content


def read_inside(root: Path, path: str) -> bytes:
    """For what may get into a message: a folder on the way may have become a symlink."""
    return read_bytes(root, path) if Path(os.path.realpath(root / path)).is_relative_to(root) else b""


def _read(file: str) -> bytes:
    try:
        status = os.lstat(file)
        if not stat.S_ISREG(status.st_mode) or status.st_size > _LARGEST:
            return b""
        with open(file, "rb", buffering=0) as stream:
            return stream.read()
    except (OSError, ValueError):
        return b""


def words_among(content: bytes, wanted: set[bytes]) -> set[bytes]:
    """A hyphen is part of a word. Splitting is several times faster than a search for thousands of words."""
    return set() if b"\0" in content[:1024] else wanted.intersection(content.translate(_SPACED).split())
