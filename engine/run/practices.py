"""Commercial rules: earned when their checks pass, an opportunity when not, and never a finding."""

from typing import NamedTuple

from groundrules.engine.base.findings import Gap, Severity
from groundrules.engine.catalogue.plan import plan_for
from groundrules.engine.catalogue.targeting import checked_files, target_for
from groundrules.engine.rules.rule import Rule
from groundrules.engine.run.evaluation import run_rule
from groundrules.engine.run.runner import crash
from groundrules.engine.workspace.workspace import Workspace


class Practice(NamedTuple):
    rule: Rule
    severity: Severity
    earned: bool
    crash: Gap | None = None


def practices(workspace: Workspace) -> list[Practice]:
    """Each that had something to check. Only the full report needs them, so no keystroke pays for them."""
    found: dict[str, Practice] = {}
    for file in checked_files(workspace).values():
        for planned in plan_for(workspace, file):
            rule = planned.rule
            if planned.rule_class != "commercial" or (rule.id in found and not found[rule.id].earned):
                continue
            target = target_for(workspace, file)
            try:
                issues, _, had_work = run_rule(target, planned)
            except Exception as error:
                found[rule.id] = Practice(
                    rule, planned.severity, False, crash(f"rule {rule.id}", target, error)
                )
                continue
            if had_work:
                found[rule.id] = Practice(rule, planned.severity, not issues)
    return [practice for _, practice in sorted(found.items())]
