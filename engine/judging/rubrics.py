"""Rubrics, and the one place where points are clamped, capped and summed."""

import math
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from groundrules.engine.base.source import read_source
from groundrules.engine.base.text import Lines
from groundrules.engine.base.wording import did_you_mean, quoted, unknown
from groundrules.engine.registry import schema
from groundrules.engine.registry.bundled import registry_data, registry_folder
from groundrules.engine.syntax.tree import Node, Problem
from groundrules.engine.syntax.yaml_tree import parse_yaml


class RubricError(Exception):
    """A rubric cannot be found or read."""


class Component(NamedTuple):
    max: int
    about: str = ""


class Cap(NamedTuple):
    categories: tuple[str, ...]  # `*` stands for any ending
    limits: Mapping[str, int]  # a component that is not named is capped at 0


class Rubric(NamedTuple):
    name: str
    about: str
    dimensions: Mapping[str, Mapping[str, Component]]
    categories: Mapping[str, str]  # each with when it applies
    caps: tuple[Cap, ...]

    def ceiling(self, dimension: str, component: str, category: str) -> int:
        name = category.upper()
        caps = (cap for cap in self.caps if any(fnmatchcase(name, one.upper()) for one in cap.categories))
        limits = (cap.limits.get(component, 0) for cap in caps)
        return min([self.dimensions[dimension][component].max, *limits])


def load_rubric(name_or_path: str) -> Rubric:
    """A bundled rubric by name, else a file."""
    bundled = sorted(file.stem for file in (registry_folder() / "rubrics").glob("*.yml"))
    if name_or_path in bundled:
        return _rubric(registry_data(f"rubrics/{name_or_path}.yml"))
    source = read_source(Path(name_or_path))
    if source.problem:
        is_garbled = source.problem == "not-utf8"
        cause = "is not UTF-8" if is_garbled else "is neither a readable file nor a bundled rubric"
        raise RubricError(f"{quoted(name_or_path)} {cause}{did_you_mean(name_or_path, bundled)}")
    root, problems = schema.validate(parse_yaml(source.text), "rubric")
    problems = problems or (_misnamed(root) if root else [])
    if problems:
        line = Lines(source.text).number(problems[0].span.start)
        raise RubricError(f"{name_or_path}:{line}: {problems[0].message}")
    if root is None:
        raise RubricError(f"{name_or_path}: the rubric is empty")
    return _rubric(root.plain())


def _misnamed(root: Node) -> list[Problem]:
    dimensions = root.entries["dimensions"].entries.values()
    components = {name: node for part in dimensions for name, node in part.entries.items()}
    reserved = (name for name in ("subtotal", "details") if name in components)
    problems = [Problem(components[name].label_span, f"`{name}` is reserved") for name in reserved]
    for trail, node in root.walk():
        if len(trail) == 4 and trail[::2] == ("caps", "limits") and trail[3] not in components:
            problems.append(Problem(node.label_span, unknown("component", str(trail[3]), components)))
    return problems


def _rubric(data: Mapping[str, Any]) -> Rubric:
    return Rubric(
        name=data["name"],
        about=data.get("about", ""),
        dimensions={
            dimension: {name: Component(**component) for name, component in components.items()}
            for dimension, components in data["dimensions"].items()
        },
        categories=data.get("categories", {}),
        caps=tuple(Cap(tuple(cap["categories"]), cap["limits"]) for cap in data.get("caps", ())),
    )


def fill(
    rubric: Rubric,
    points: Mapping[str, Mapping[str, float]],
    category: str = "",
    details: Mapping[str, str] | None = None,
    reasoning: str = "",
) -> dict[str, Any]:
    """The nested format. A missing component earns 0, a fraction is rounded down, and every sum is recomputed."""
    breakdown: dict[str, dict[str, Any]] = {}
    for dimension, components in rubric.dimensions.items():
        given = points.get(dimension, {})
        ceilings = {name: rubric.ceiling(dimension, name, category) for name in components}
        earned = {name: _clamped(given.get(name, 0), ceiling) for name, ceiling in ceilings.items()}
        summary = {"subtotal": sum(earned.values()), "details": (details or {}).get(dimension, "")}
        breakdown[dimension] = earned | summary
    subtotals = {f"score_{dimension}": filled["subtotal"] for dimension, filled in breakdown.items()}
    return {
        "primary_category": category,
        "score_breakdown": breakdown,
        **subtotals,
        "score_total": sum(subtotals.values()),
        "reasoning": reasoning,
    }


def _clamped(value: float, ceiling: int) -> int:
    return math.floor(min(value, ceiling)) if value > 0 else 0
