"""On PYTHONPATH, it has Python find a name in any case, with accents composed or not, as macOS does.

As there, `realpath` keeps the caller's spelling, and a folder lists the disk's. Other programs need a symlink
from one spelling to the other, which Python then does not see.
"""

import builtins
import io
import os
from contextlib import suppress
from unicodedata import normalize

_access, _listdir, _readlink = os.access, os.listdir, os.readlink


def _folded(name):
    return normalize("NFC", name).lower()


def _is_stand_in(path):
    with suppress(OSError):
        return _folded(_readlink(path)) == _folded(os.path.basename(path))
    return False


def _names_in(folder):
    return [name for name in _listdir(folder) if not _is_stand_in(os.path.join(folder, name))]


def _on_disk(path):
    folder, name = os.path.split(path)
    if not name or (_access(path, os.F_OK) and not _is_stand_in(path)):
        return path
    with suppress(OSError):
        names = _names_in((folder := _on_disk(folder)) or ".")
        return os.path.join(folder, next((one for one in names if _folded(one) == _folded(name)), name))
    return path


def _in_any_spelling(function):
    def call(path=".", *others, **options):
        is_path = isinstance(path, str | os.PathLike) and options.get("dir_fd") is None
        return function(_on_disk(os.fspath(path)) if is_path else path, *others, **options)

    return call


for _name in ("stat", "lstat", "scandir", "readlink"):
    setattr(os, _name, _in_any_spelling(getattr(os, _name)))
os.listdir = _in_any_spelling(_names_in)
builtins.open = io.open = _in_any_spelling(io.open)
