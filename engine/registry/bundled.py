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
    # A fifth of the time of `yaml.load`, whose resolver and constructor run in Python.
    parser = yaml.CBaseLoader((registry_folder() / name).read_bytes())
    holders: list[tuple[Any, list[Any]]] = []
    items, anchors = list[Any](), dict[str, Any]()
    event: Any
    for event in iter(parser.get_event, None):
        kind = type(event)
        if kind is yaml.ScalarEvent:
            items.append(event.value if event.style else plain_scalar(event.value))
            anchors[event.anchor] = items[-1]
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            holders.append((event, items))
            items = []
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            value = (
                items if kind is yaml.SequenceEndEvent else dict(zip(items[::2], items[1::2], strict=True))
            )
            start, items = holders.pop()
            items.append(value)
            anchors[start.anchor] = value
        elif kind is yaml.AliasEvent:
            items.append(anchors[event.anchor])
    return items[0]
