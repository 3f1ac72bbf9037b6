"""One spelling for each place on disk, so that absolute paths can be compared."""

import os
from contextlib import suppress
from pathlib import Path

from groundrules.engine.base.paths import folded

_NOWHERE = Path(os.devnull, "nowhere")


def canonical(file: str | Path) -> Path:
    """With symlinks resolved, and each name as its folder lists it.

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


def is_one_file(one: Path, other: Path) -> bool:
    """A symlink is not the file that it leads to."""
    try:
        return os.path.samestat(one.lstat(), other.lstat())
    except (OSError, ValueError):
        return False


def _without_links(file: str | Path) -> Path:
    """A loop of symlinks is left as it is."""
    real = Path(os.path.realpath(file))
    # At a loop, `realpath` gives up and drops each `..`, so `loop/../link` would pass for a plain path.
    is_final = os.name == "nt" or real == file or Path(os.path.realpath(real)) == real
    return real if is_final else _NOWHERE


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
            return next((one for one in alike if is_one_file(folder / one, folder / name)), name)
    return name
