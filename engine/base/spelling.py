"""One spelling for each place on disk, so that absolute paths can be compared."""

import errno
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from groundrules.engine.base.paths import folded

Identity = tuple[int, int] | None
Identify = Callable[[Path, str], Identity]

NOWHERE = Path(os.devnull, "nowhere")  # in no workspace, and neither readable nor writable


def canonical(file: str | Path) -> Path:
    """With symlinks resolved, and each name as its folder lists it. `NOWHERE` if its end cannot be told.

    macOS takes a name in any case, with accents composed or not. Its `realpath` keeps the caller's spelling,
    while its watcher and its `getcwd` give the disk's.
    """
    return _as_on_disk(_without_links(file))


def real_from(root: Path, file: str | Path) -> Path:
    """`canonical`, but the names below that root keep their spelling, which may be git's."""
    real, depth = _without_links(file), len(root.parts)
    start = Path(*real.parts[:depth])
    if start == root or _as_on_disk(start) == root:
        return root.joinpath(*real.parts[depth:])
    return _as_on_disk(real)


def leads_through(folder: Path, file: Path) -> bool:
    """Whether an absolute path passes that folder, wherever it goes from there."""
    return canonical(folder) in map(canonical, file.parents)


def identity(folder: Path, path: str) -> Identity:
    """The same for each name of a file, and None for a missing one. A symlink is not the file that it leads to."""
    try:
        status = (folder / path).lstat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def is_one_file(folder: Path, one: str, other: str, identify: Identify = identity) -> bool:
    found = identify(folder, one)
    return found is not None and found == identify(folder, other)


def _without_links(file: str | Path) -> Path:
    """Where `realpath` cannot go on, it drops each `..` and resolves no more: a link could pass for a plain path."""
    if os.name == "nt":  # there, it asks the system
        return Path(os.path.realpath(file))
    try:
        return _resolved(file)
    except RecursionError:
        return NOWHERE


def _resolved(file: str | Path) -> Path:
    try:
        return Path(os.path.realpath(file, strict=True))
    except OSError as error:
        # Through symlinks, the system reaches places whose whole path is too long to ask about.
        # A path that is too long as given is merely missing.
        if error.errno == errno.ENAMETOOLONG and not os.path.abspath(file).startswith(error.filename):
            return NOWHERE
    real = os.path.realpath(file)
    return Path(real) if real == os.fspath(file) or os.path.realpath(real) == real else NOWHERE


def _as_on_disk(real: Path) -> Path:
    if os.name == "nt":  # there, `realpath` asks the disk
        return real
    found = Path(real.anchor)
    for depth, name in enumerate(real.parts[1:], 1):
        if not os.path.lexists(found / name):
            return found.joinpath(*real.parts[depth:])
        found /= _name_in(found, name)
    return found


def _name_in(folder: Path, name: str) -> str:
    other_case = name.swapcase()
    if name.isascii() and (other_case == name or not os.path.lexists(folder / other_case)):
        return name  # it has no other spelling here, which spares listing the folder
    with suppress(OSError, ValueError):
        if name not in (names := os.listdir(folder)):
            alike = (one for one in names if folded(one) == folded(name))
            return next((one for one in alike if is_one_file(folder, one, name)), name)
    return name
