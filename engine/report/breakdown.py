"""Fills the breakdown in: a component starts full or is earned by merit, and then falls with its findings."""

from collections.abc import Mapping, Sequence
from typing import Any

from groundrules.engine.judging.rubrics import Rubric, fill
from groundrules.engine.report.category import primary_category
from groundrules.engine.report.faults import faults_by_component, share_left
from groundrules.engine.report.merits import merits_by_component
from groundrules.engine.report.reach import reach_of
from groundrules.engine.report.shares import Share
from groundrules.engine.rules.rule import Rule
from groundrules.engine.run.practices import Practice
from groundrules.engine.run.results import FileResult
from groundrules.engine.workspace.workspace import Workspace


def breakdown_of(
    rubric: Rubric,
    workspace: Workspace,
    results: Sequence[FileResult],
    practices: Sequence[Practice],
    rules: Mapping[str, Rule],
) -> dict[str, Any]:
    reach, category = reach_of(workspace, results), primary_category(workspace, results)
    faults = faults_by_component(results, rules, reach)
    merits = merits_by_component(workspace, results, practices, reach)
    points: dict[str, dict[str, float]] = {}
    details = {}
    for dimension, components in rubric.dimensions.items():
        points[dimension], told = {}, []
        for name, component in components.items():
            merit, left = merits.get(name, Share(1)), share_left(faults.get(name, ()))
            earned, causes = round(component.max * merit.value * left.value), [*merit.lacks, *left.lacks]
            if (ceiling := rubric.ceiling(dimension, name, category)) < earned:
                earned, causes = ceiling, [*causes, f"the cap of {category}"]
            points[dimension][name] = earned
            if earned < component.max:
                told.append(f"{name} -{component.max - earned}: {', '.join(causes)}")
        details[dimension] = "; ".join(told)
    return fill(rubric, points, category, details, rubric.categories[category] if category else "")
