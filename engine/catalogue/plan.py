"""The rules that run on one file, with the settings and the level applied."""

from dataclasses import replace
from typing import NamedTuple

from groundrules.engine.agents.discovery import anchor, configured_agents
from groundrules.engine.agents.files import AgentFile
from groundrules.engine.agents.sources import outputs_of, text_sources
from groundrules.engine.base import globs
from groundrules.engine.base.findings import RuleClass, Severity
from groundrules.engine.catalogue.detection import level_number
from groundrules.engine.catalogue.loader import catalogue
from groundrules.engine.catalogue.rule_file import argument_fault
from groundrules.engine.catalogue.targeting import checked_file, is_enabled, rule_settings
from groundrules.engine.rules.rule import Check, Rule
from groundrules.engine.workspace.settings import Override, RuleSetting, settings
from groundrules.engine.workspace.workspace import Workspace, query


class Planned(NamedTuple):
    rule: Rule
    checks: tuple[Check, ...]  # those that run on this file, with the user's options
    severity: Severity
    rule_class: RuleClass
    is_all_semantic: bool


def speaks_of_workspace(rule: Rule, check: Check) -> bool:
    """With no targets, a check of the tree runs once, and a negated one asks whether any file matches."""
    if rule.targets or check.type == "semantic":
        return False
    if check.function:
        return check.function.about_workspace or (check.negate and check.name == "content_absent")
    return check.negate


def plan_for(workspace: Workspace, file: AgentFile) -> tuple[Planned, ...]:
    """In running order. Commercial rules are among them, though they give no findings."""
    config = settings(workspace)
    overrides = tuple(
        at for at, override in enumerate(config.overrides) if _covers(workspace, override, file)
    )
    escalations = tuple(
        at
        for at, escalation in enumerate(config.escalations)
        if (not escalation.path or globs.covers(escalation.path, file.path))
        and (not escalation.agent or escalation.agent in file.agents)
    )
    by_glob = tuple(rule.id for rule in _rules_with_globs(workspace) if rule.is_for(file))
    # Files that are alike share one plan: only the extension of the path is kept.
    likeness = AgentFile("." + file.path.rpartition(".")[2], file.kind, file.owner, agents=file.agents)
    return _plan(workspace, likeness, by_glob, _is_anchor(workspace, file.path), overrides, escalations)


def _covers(workspace: Workspace, override: Override, file: AgentFile) -> bool:
    """A fault must not come back in a generator's source once it is ignored in an output, nor the reverse."""
    if override.covers(file.path):
        return True
    if file.read_as:
        return any(map(override.covers, outputs_of(workspace, file.path)))
    sources = [checked_file(workspace, path) for path in text_sources(workspace, file.path)]
    return bool(sources) and all(one and one.read_as and override.covers(one.path) for one in sources)


@query
def _is_anchor(workspace: Workspace, path: str) -> bool:
    return anchor(workspace) == path


@query
def _rules_with_globs(workspace: Workspace) -> list[Rule]:
    return [rule for rule in catalogue(workspace).values() if rule.target_globs]


@query
def _plan(
    workspace: Workspace,
    file: AgentFile,
    by_glob: tuple[str, ...],
    is_anchor: bool,
    overrides: tuple[int, ...],
    escalations: tuple[int, ...],
) -> tuple[Planned, ...]:
    config, level = settings(workspace), level_number(workspace)
    plan = []
    for rule in catalogue(workspace).values():
        is_target = rule.id in by_glob if rule.target_globs else rule.is_for(file)
        is_wanted = is_anchor and not (rule.agents and configured_agents(workspace).isdisjoint(rule.agents))
        checks = [
            check for check in rule.checks if (is_wanted if speaks_of_workspace(rule, check) else is_target)
        ]
        if not checks or not (setting := _setting(workspace, rule, overrides)).enabled:
            continue
        rule_class = rule.rule_class
        for escalation in (config.escalations[at] for at in escalations):
            if (
                escalation.rule == rule.id
                and level >= int(escalation.from_level[1:])
                and rule_class != "commercial"
            ):
                rule_class = escalation.to
        if _applies(workspace, rule, rule_class, level):
            configured = tuple(_with_options(check, setting) for check in checks)
            is_all_semantic = all(check.type == "semantic" for check in checks)
            severity = setting.severity or rule.severity
            plan.append(Planned(rule, configured, severity, rule_class, is_all_semantic))
    return tuple(sorted(plan, key=_runs_last))


def _setting(workspace: Workspace, rule: Rule, overrides: tuple[int, ...]) -> RuleSetting:
    config = rule_settings(workspace)
    setting = config.rules.get(rule.id, RuleSetting())._replace(enabled=is_enabled(rule, config))
    for override in (config.overrides[at] for at in overrides):
        if local := override.rules.get(rule.id):
            may_start = is_enabled(replace(rule, on_by_default=True), config._replace(rules={}))
            enabled = setting.enabled if local.enabled is None else local.enabled and may_start
            setting = RuleSetting(
                enabled, local.severity or setting.severity, {**setting.options, **local.options}
            )
        if rule.id in override.ignore or rule.category in override.ignore:
            setting = setting._replace(enabled=False)
    return setting


def _applies(workspace: Workspace, rule: Rule, rule_class: RuleClass, level: int) -> bool:
    options = workspace.options
    if options.classes and rule_class not in options.classes:
        return False
    # Exposure and false statements matter even when no instruction file loads.
    reached = max(level, 1) if rule_class in ("legal", "regulatory") else level
    return options.every_level or rule.level <= reached


def _with_options(check: Check, setting: RuleSetting) -> Check:
    if not setting.options or check.type != "mechanical":
        return check
    fitting = {
        key: value for key, value in setting.options.items() if not argument_fault(check.name, key, value)
    }
    return replace(check, args={**check.args, **fitting})


def _runs_last(planned: Planned) -> bool:
    return any(check.function and check.function.runs_last for check in planned.checks)
