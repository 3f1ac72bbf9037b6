"""Reads the data that ships with the package."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import yaml

from groundrules.engine.syntax.yaml_tree import plain_scalar


def registry_folder() -> Path:
    return Path(*import_module("groundrules.registry").__path__)


def rules_folder() -> Path:
    return Path(*import_module("groundrules.rules").__path__)


@cache
def registry_data(name: str) -> Any:
    """A YAML file under registry/. Callers share the result and must not change it."""
    return _plain(yaml.compose((registry_folder() / name).read_bytes(), Loader=yaml.CBaseLoader))


@cache
def registry_files(folder: str) -> list[Any]:
    """The data of each YAML file in a folder under registry/, in the order of their names."""
    names = sorted(file.name for file in (registry_folder() / folder).glob("*.yml"))
    return [registry_data(f"{folder}/{name}") for name in names]


def _plain(node: Any) -> Any:
    """About half the time of `yaml.load`, whose resolver and constructor run in Python."""
    if type(node) is yaml.ScalarNode:
        return node.value if node.style else plain_scalar(node.value)
    if type(node) is yaml.SequenceNode:
        return [_plain(item) for item in node.value]
    return {key.value: _plain(value) for key, value in node.value}
