"""Reads the data that ships with the package."""

import os
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import platformdirs

from groundrules.engine.base.caching import cache_folder, digest, recall, remember, stamps_of

_MOST_KEPT = 16  # two for each build in use


def registry_folder() -> Path:
    return Path(*import_module("groundrules.registry").__path__)


def rules_folder() -> Path:
    return Path(*import_module("groundrules.rules").__path__)


@cache
def this_build() -> str:
    """Differs whenever our code, our data or an installed library does, also between two commits of one version."""
    ours = (str(registry_folder().with_name(name)) for name in ("cli", "engine", "registry", "rules"))
    # An upgrade renames an entry of its folder. The user's own folder may lie over the system's.
    sites = (
        Path(platformdirs.__file__).parents[1],
        *(Path(one) for one in sys.path if one.endswith("-packages")),
    )
    libraries = [stamps_of(folder, ["."]) for folder in sites]
    return digest([sys.version, libraries, *(stamp for folder in ours for stamp in _stamps_below(folder))])


def _stamps_below(folder: str) -> Iterator[tuple[str, int, int]]:
    """Through symlinks, of which an editable install is made."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file():
                yield entry.path, entry.stat().st_mtime_ns, entry.stat().st_size
            elif entry.is_dir() and entry.name != "__pycache__":
                yield from _stamps_below(entry.path)


def registry_data(name: str) -> Any:
    """A YAML file under registry/. Callers share the result and must not change it."""
    return _registry()[name]


@cache
def registry_files(folder: str) -> list[Any]:
    """The data of each YAML file in a folder under registry/, in the order of their names."""
    return [data for name, data in _registry().items() if name.rpartition("/")[0] == folder]


@cache
def _registry() -> dict[str, Any]:
    return parsed_once(texts_below(registry_folder(), ".yml"))


def texts_below(folder: Path, extension: str) -> dict[str, str]:
    """By their paths from the folder, in order."""
    found = {}
    for holder, _, names in os.walk(folder):
        prefix = Path(holder).relative_to(folder)
        for name in (name for name in names if name.endswith(extension)):
            found[(prefix / name).as_posix()] = Path(holder, name).read_text("utf-8")
    return dict(sorted(found.items()))


def parsed_once(texts: dict[str, str]) -> dict[str, Any]:
    """The data of bundled YAML. To parse it is a fifth of a usual check, so it is cached by its content."""
    build = digest([texts, stamps_of(Path(__file__).parents[1], ["syntax/yaml_reader.py"])])
    file = cache_folder("bundled") / build[:32]
    data: dict[str, Any] | None = recall(file, build)
    if data is None:
        from groundrules.engine.syntax.yaml_reader import trusted_yaml

        data = {name: trusted_yaml(text) for name, text in texts.items()}
        remember(file, build, data, _MOST_KEPT)
    return data
