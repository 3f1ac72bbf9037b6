"""Looks at what a listing does not hold. Ask through `Workspace.look`, which repeats each after a scan."""

import os
from pathlib import Path
from typing import Literal

from groundrules.engine.base.paths import on_disk
from groundrules.engine.base.source import Source, limit_for, read_source
from groundrules.engine.base.spelling import identity as identity  # a noted look is found here by its name
from groundrules.engine.base.spelling import real_from
from groundrules.engine.workspace.git import work_tree


def saved_text(root: Path, path: str) -> Source:
    return read_source(root / path, limit_for(path))


def is_link(root: Path, path: str) -> bool:
    return os.path.islink(f"{root}/{path}")


def entries(folder: str | Path) -> list[os.DirEntry[str]]:
    """A folder's entries; none when it has vanished or cannot be read."""
    try:
        with os.scandir(folder) as found:
            return list(found)
    except (OSError, ValueError):
        return []


def kinds_in(root: Path, folder: str) -> dict[str, Literal["file", "folder"]]:
    return {
        entry.name: "folder" if os.path.isdir(entry) else "file"
        for entry in entries(os.path.join(root, folder))
        if not entry.is_symlink() or os.path.exists(entry)
    }


def holds_no_file(root: Path, folder: str) -> bool:
    """But for what Python and macOS leave behind."""
    below = os.walk(root / folder)
    kept = (
        name for at, _, names in below for name in names if "__pycache__" not in at and name != ".DS_Store"
    )
    return not (root / folder).is_symlink() and next(kept, None) is None


def link_text(root: Path, path: str) -> str | None:
    try:
        return Path(os.readlink(on_disk(root, path))).as_posix()
    except (OSError, ValueError):
        return None


def exists(root: Path, path: str) -> bool:
    return os.path.exists(on_disk(root, path))


def resolved(root: Path, path: str) -> Path:
    return real_from(root, on_disk(root, path))


def repository_top(root: Path, _: str) -> Path:
    return work_tree(root) or root


def markdown_below(root: Path, folder: str) -> list[str]:
    """Absolute paths, sorted."""
    found = (root / folder).rglob("*.md") if os.path.isdir(root / folder) else ()
    return sorted(file.as_posix() for file in found)


def lacks_execute_bit(root: Path, path: str) -> bool:
    """Windows has none, and runs any script."""
    try:
        return os.name == "posix" and not (root / path).stat().st_mode & 0o111
    except OSError:
        return False
