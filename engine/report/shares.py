"""A part of a component's points, with the reasons for what is missing."""

from typing import Any, NamedTuple

from groundrules.engine.registry.bundled import registry_data


class Share(NamedTuple):
    value: float  # from 0 to 1
    lacks: tuple[str, ...] = ()  # why it is less than 1


def share_of(value: float, lack: str) -> Share:
    return Share(1) if value >= 1 else Share(max(value, 0), (lack,))


def constants(name: str) -> Any:
    return registry_data("scoring.yml")["breakdown"][name]
