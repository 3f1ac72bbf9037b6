"""The level that a set of capabilities reaches on a ladder."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from groundrules.engine.registry.bundled import registry_data


class Rung(NamedTuple):
    number: int
    label: str
    capabilities: tuple[str, ...]

    @property
    def id(self) -> str:
        return f"L{self.number}"

    @property
    def needs(self) -> str:
        """What would reach it, in words; empty when files cannot show any of its capabilities."""
        words = registry_data("capabilities.yml")["needs"]
        return "; or ".join(words[name] for name in self.capabilities if name in words)


@dataclass(frozen=True)
class Level:
    ladder: tuple[Rung, ...]  # from L0 up
    rung: Rung
    capabilities: tuple[str, ...]  # all that were detected

    @property
    def display(self) -> str:
        above = (name for rung in self.ladder if rung.number > self.rung.number for name in rung.capabilities)
        return self.rung.id + "+" * any(name in self.capabilities for name in above)

    @property
    def next(self) -> Rung | None:
        return next((rung for rung in self.ladder if rung.number > self.rung.number), None)


def read_ladder(data: Mapping[str, Any]) -> tuple[Rung, ...]:
    rungs = {0: Rung(0, "Absent", ())}
    for entry in data["levels"]:
        number = int(entry["id"][1:])
        rungs[number] = Rung(number, entry["label"], tuple(entry.get("capabilities") or ()))
    return tuple(sorted(rungs.values()))


def level_on(ladder: tuple[Rung, ...], capabilities: Iterable[str]) -> Level:
    detected, reached = tuple(capabilities), ladder[0]
    # With no instruction file there is no set-up to grade, whatever the ladder.
    for rung in ladder[1:] if "instruction_file" in detected else ():
        if rung.capabilities and set(rung.capabilities).isdisjoint(detected):
            break
        reached = rung
    return Level(ladder, reached, detected)
