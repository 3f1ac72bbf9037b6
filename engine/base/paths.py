"""Workspace paths: relative to the root, with `/` on every system. The root itself is the empty string."""

import os
import posixpath
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from pathlib import PurePath
from typing import TypeVar
from unicodedata import normalize

_Root = TypeVar("_Root", bound=PurePath)
_NO_FILE = "<elsewhere>"  # Windows allows no such name


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def name(path: str) -> str:
    return path.rpartition("/")[2]


def stem(path: str) -> str:
    """The name up to its first dot."""
    return name(path).partition(".")[0]


@lru_cache(maxsize=4096)
def join(folder: str, relative: str) -> str | None:
    """`relative` as seen from `folder`, or None when it is absolute or leaves the workspace."""
    if relative.startswith("/"):
        return None
    path = posixpath.normpath(f"{folder}/{relative}" if folder else relative)
    if path == ".." or path.startswith("../"):
        return None
    return "" if path == "." else path


def child(folder: str, entry: str) -> str:
    return f"{folder}/{entry}" if folder else entry


def ancestors(path: str) -> Iterator[str]:
    """The folders above a path, nearest first, ending with the root."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def is_within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(folder + "/")


def ends_with(path: str, tail: str) -> bool:
    """Whether its last whole segments, or all of them, are `tail`."""
    return f"/{path}".endswith(f"/{tail}")


@lru_cache(maxsize=1024)
def relative_to(path: str, folder: str) -> str:
    """How a file in `folder` would write `path`."""
    return posixpath.relpath("/" + path, "/" + folder)


def rewritten(written: str, path: str, folder: str) -> str:
    """`path` as seen from `folder`, in the manner of `written`."""
    relative = relative_to(path, folder)
    prefix = next((mark for mark in ("./", "/") if written.startswith(mark)), "")
    return ("" if relative.startswith("../") else prefix) + relative + "/" * written.endswith("/")


def reached_through(links: Mapping[str, str | None], files: Collection[str]) -> set[str]:
    """The paths that the files have behind symlinks. `links` has each with the folder that it leads to."""
    return {
        link + path[len(folder) :]
        for link, folder in links.items()
        if folder
        for path in files
        if path.startswith(f"{folder}/")
    }


def folded(path: str) -> str:
    """Alike for all spellings that Windows or macOS takes for one: in any case, with accents composed or not."""
    return normalize("NFC", path).lower()


def on_disk(root: _Root, written: str) -> _Root:
    """For a path that a file names. Windows would log in to the host of `//host/share` just to look at it."""
    file = root / written
    is_remote = file.drive.startswith("\\\\") and file.drive.lower() != root.drive.lower()
    return root / _NO_FILE if is_remote else file


def from_bytes(raw: bytes) -> str:
    """What git prints. On Windows `os.fsdecode` raises for bytes that are not UTF-8."""
    return raw.decode(errors="surrogateescape") if os.name == "nt" else os.fsdecode(raw)
