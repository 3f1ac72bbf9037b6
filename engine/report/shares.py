"""Fills the breakdown in from the rules: each component earns the share of its checks that passed."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from groundrules.engine.base.findings import Severity
from groundrules.engine.base.wording import listed
from groundrules.engine.judging.rubrics import Rubric, fill
from groundrules.engine.run.score import points_lost


class Outcome(NamedTuple):
    """One rule, over all the files that it checked."""

    component: str
    severity: Severity
    passed: int
    failed: int


def breakdown_from(rubric: Rubric, outcomes: Iterable[Outcome], category: str) -> dict[str, Any]:
    by_component = defaultdict(list)
    for outcome in outcomes:
        if outcome.passed or outcome.failed:
            by_component[outcome.component].append(outcome)
    points = {
        dimension: {name: _earned(one.max, by_component[name]) for name, one in components.items()}
        for dimension, components in rubric.dimensions.items()
    }
    details = {
        dimension: "; ".join(filter(None, [_failures(names, by_component), _unchecked(names, by_component)]))
        for dimension, names in rubric.dimensions.items()
    }
    return fill(rubric, points, category, details, rubric.categories[category] if category else "")


def _earned(most: int, outcomes: list[Outcome]) -> int:
    possible = sum(points_lost(one.severity) * (one.passed + one.failed) for one in outcomes)
    passed = sum(points_lost(one.severity) * one.passed for one in outcomes)
    return int(most * passed // possible) if possible else most


def _failures(components: Iterable[str], by_component: dict[str, list[Outcome]]) -> str:
    counts = {
        name: (sum(one.failed for one in by_component[name]), sum(one.passed for one in by_component[name]))
        for name in components
    }
    return "; ".join(
        f"{name}: {failed} of {failed + passed} checks failed"
        for name, (failed, passed) in counts.items()
        if failed
    )


def _unchecked(components: Iterable[str], by_component: dict[str, list[Outcome]]) -> str:
    names = [name for name in components if not by_component[name]]
    return f"no rule applicable to {listed(names)}: full points" if names else ""
