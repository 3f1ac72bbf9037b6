"""`.groundrules/config.yml`, with the caller's options laid over it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from groundrules.engine.base import globs
from groundrules.engine.base.findings import SEVERITIES, RuleClass, Severity
from groundrules.engine.base.wording import unknown
from groundrules.engine.registry import schema
from groundrules.engine.registry.agents import agent_names
from groundrules.engine.syntax.tree import Node, Problem
from groundrules.engine.workspace.workspace import Workspace, query

CONFIG_PATH = ".groundrules/config.yml"


class RuleSetting(NamedTuple):
    enabled: bool | None = None
    severity: Severity | None = None
    options: Mapping[str, Any] = {}


class Override(NamedTuple):
    paths: tuple[str, ...]
    ignore: tuple[str, ...]
    rules: Mapping[str, RuleSetting]

    def covers(self, path: str) -> bool:
        return any(globs.covers(pattern, path) for pattern in self.paths)


class Escalation(NamedTuple):
    rule: str
    to: RuleClass
    from_level: str = "L0"
    agent: str = ""
    path: str = ""


class Settings(NamedTuple):
    select: tuple[str, ...]
    ignore: tuple[str, ...]
    exclude: tuple[str, ...]
    agents: tuple[str, ...]
    packs: tuple[str, ...]
    rules: Mapping[str, RuleSetting]
    overrides: tuple[Override, ...]
    factors: Mapping[str, Mapping[RuleClass, float]]
    escalations: tuple[Escalation, ...]

    def excludes(self, path: str) -> bool:
        return any(globs.covers(pattern, path) for pattern in self.exclude)


@query
def config_tree(workspace: Workspace) -> tuple[Node | None, list[Problem]]:
    """The valid part of the config, and what is wrong with the rest."""
    document = workspace.document(CONFIG_PATH)
    if not document.text.strip():
        return None, []
    root, problems = schema.validate(document.data, "config")
    for trail, node in root.walk() if root else ():
        if trail and isinstance(node.value, list) and trail[-1] in ("agents", "exclude", "paths"):
            faults = [(item, _fault(str(trail[-1]), item.text or "")) for item in node.value]
            problems += [Problem(item.span, fault) for item, fault in faults if fault]
            node.value = [item for item, fault in faults if not fault]
    return root, problems


def _fault(key: str, text: str) -> str | None:
    if key == "agents":
        return None if text in agent_names() else unknown("agent", text, agent_names())
    return globs.fault(text)


@query
def settings(workspace: Workspace) -> Settings:
    root, options = config_tree(workspace)[0], workspace.options
    config = {key: value for key, value in ((root and root.plain()) or {}).items() if value is not None}
    # A rule that the caller names runs, even if the config ignores it.
    ignored = [name for name in config.get("ignore", ()) if name not in options.select]
    return Settings(
        select=options.select or tuple(config.get("select", ())),
        ignore=(*ignored, *options.ignore),
        exclude=tuple(config.get("exclude", ())),
        agents=options.agents or tuple(config.get("agents", ())),
        packs=tuple(config.get("packs", ())),
        rules=_rule_settings(config),
        overrides=tuple(
            Override(tuple(entry["paths"]), tuple(entry.get("ignore") or ()), _rule_settings(entry))
            for entry in config.get("overrides", ())
        ),
        factors=config.get("factors", {}),
        escalations=tuple(Escalation(**entry) for entry in config.get("escalate", ())),
    )


def _rule_settings(holder: Mapping[str, Any]) -> dict[str, RuleSetting]:
    return {rule: _rule_setting(value) for rule, value in (holder.get("rules") or {}).items()}


def _rule_setting(value: Any) -> RuleSetting:
    if isinstance(value, dict):
        beside = {key: option for key, option in value.items() if key not in RuleSetting._fields}
        return RuleSetting(value.get("enabled"), value.get("severity"), beside | value.get("options", {}))
    return RuleSetting(severity=value) if value in SEVERITIES else RuleSetting(enabled=value in ("on", True))
