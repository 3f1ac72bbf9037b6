"""The files of the work tree in which a name can live."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from cachetools import Cache

from groundrules.engine.base import paths
from groundrules.engine.base.spelling import real_from
from groundrules.engine.registry.cues import says, words

_LARGEST = 16 * 1024 * 1024
_IN_WORDS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
_SPACED = bytes(byte if byte in _IN_WORDS else 32 for byte in range(256))
_MOST_KEPT = 64 * 1024 * 1024


class _Reading(NamedTuple):
    contents: Cache[str, bytes]
    vocabulary: set[bytes]
    hits: dict[str, set[bytes]]  # of the vocabulary, by file


_reading: ContextVar[_Reading | None] = ContextVar("reading", default=None)


def suffix(path: str) -> str:
    """The extension, or the whole name where there is none."""
    return path[max(path.rfind("/"), path.rfind(".")) + 1 :].lower()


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
def reading_once(vocabulary: set[bytes]) -> Iterator[None]:
    """Several searches go through the same files, for these words. The first files are kept, as many as fit."""
    token = _reading.set(_Reading(Cache(_MOST_KEPT, getsizeof=len), vocabulary, {}))
    try:
        yield
    finally:
        _reading.reset(token)


def read_bytes(root: Path, path: str) -> bytes:
    """Empty for all but a plain file of a bearable size."""
    file, reading = f"{root}/{path}", _reading.get()
    if reading is None:
        return _read(file)
    kept = reading.contents
    content = kept[file] if file in kept else _read(file)
    if file not in kept and kept.currsize + len(content) <= kept.maxsize:
        kept[file] = content
    return content


def words_in(root: Path, path: str, wanted: set[bytes]) -> set[bytes]:
    """While `reading_once`, the `wanted` must be of its vocabulary."""
    reading = _reading.get()
    if reading is None:
        return words_among(read_bytes(root, path), wanted)
    if path not in reading.hits:
        reading.hits[path] = words_among(read_bytes(root, path), reading.vocabulary)
    return reading.hits[path] & wanted


def read_inside(root: Path, path: str) -> bytes:
    """For what may get into a message: a folder on the way may have become a symlink."""
    return read_bytes(root, path) if real_from(root, root / path).is_relative_to(root) else b""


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
