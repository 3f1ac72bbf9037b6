"""One spelling for each place on disk, so that absolute paths can be compared."""

import os
from contextlib import suppress
from pathlib import Path

from groundrules.engine.base.paths import folded


def canonical(file: str | Path) -> Path:
    """With symlinks resolved, and each name as its folder lists it. A loop of symlinks is left as it is.

    macOS takes a name in any case, with accents composed or not. Its `realpath` keeps the caller's spelling,
    while its watcher and its `getcwd` give the disk's.
    """
    real = Path(os.path.realpath(file))
    if os.name == "nt":  # there, `realpath` asks the disk
        return real
    found = Path(real.anchor)
    for name in real.parts[1:]:
        found /= _name_in(found, name)
    return found


def is_one_file(one: Path, other: Path) -> bool:
    """A symlink is not the file that it leads to."""
    try:
        return os.path.samestat(one.lstat(), other.lstat())
    except (OSError, ValueError):
        return False


def _name_in(folder: Path, name: str) -> str:
    other_case = name.swapcase()
    if name.isascii() and (other_case == name or not os.path.lexists(folder / other_case)):
        return name  # it has no other spelling here, which spares listing the folder
    with suppress(OSError, ValueError):
        if name not in (names := os.listdir(folder)):
            alike = (one for one in names if folded(one) == folded(name))
            return next((one for one in alike if is_one_file(folder / one, folder / name)), name)
    return name
