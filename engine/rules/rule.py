"""A rule, as its file declares it."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, get_args

from groundrules.engine.agents.files import AgentFile
from groundrules.engine.base import globs
from groundrules.engine.base.findings import Issue, RuleClass, RuleType, Severity
from groundrules.engine.registry.agents import Kind
from groundrules.engine.rules.patterns import PatternRule, Scope

_KINDS = frozenset(get_args(Kind))
# These judge where a file is or what its frontmatter says, and a generator decides that.
_CATEGORIES_OF_OUTPUTS = ("loading", "configuration")

Generated = Literal["source", "output", "verbatim", "value", "comment", "rivalry", "drift"]


@dataclass(frozen=True)
class CheckFunction:
    run: Callable[..., Iterable[Issue]]
    about_workspace: bool
    needs_text: bool
    runs_last: bool
    passes_when: str
    about_targets: bool = False

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        """The `args` that it takes."""
        return dict(list(inspect.signature(self.run).parameters.items())[1:])


@dataclass(frozen=True)
class Check:
    type: RuleType
    position: int  # among the checks of its rule
    name: str = ""  # a mechanical check's function, or a semantic check's extractor
    args: Mapping[str, Any] = field(default_factory=dict)
    negate: bool = False
    patterns: tuple[PatternRule, ...] = ()
    scope: Scope = "all"
    find_function: Callable[[], CheckFunction] | None = field(default=None, compare=False)

    @cached_property
    def function(self) -> CheckFunction | None:
        """Of a mechanical check. Its module is imported only now."""
        return self.find_function() if self.find_function else None


@dataclass(frozen=True)
class Rule:
    id: str
    title: str
    type: RuleType
    category: str
    rule_class: RuleClass
    severity: Severity
    level: int
    targets: tuple[str, ...]  # file kinds or globs; none: the workspace as a whole
    checks: tuple[Check, ...]
    agents: tuple[str, ...]
    on_by_default: bool
    page: str  # the body of the file
    frontmatter: Mapping[str, Any]  # all of it, as written: `message`, `weight`, `question` and the rest
    origin: str  # the path of a workspace's or a pack's rule; empty for a bundled one

    @property
    def component(self) -> str:
        """Of the breakdown. A rule that names none counts toward the one named as its category, if any."""
        return str(self.frontmatter.get("component", self.category))

    @property
    def generated(self) -> Generated:
        """How it treats a generator's sources and outputs; docs/writing-rules.md explains each value."""
        usual: Generated = "output" if self.category in _CATEGORIES_OF_OUTPUTS else "source"
        declared: Generated = self.frontmatter.get("generated", usual)
        return declared

    @cached_property
    def target_globs(self) -> tuple[str, ...]:
        return tuple(target.removeprefix("./") for target in self.targets if target not in _KINDS)

    def is_for(self, file: AgentFile) -> bool:
        """Whether the file is among the targets. With no targets, every instruction file is."""
        if self.agents and file.owner not in self.agents and set(self.agents).isdisjoint(file.agents):
            return False
        if not self.targets:
            return file.is_instruction
        return file.kind in self.targets or any(globs.matches(glob, file.path) for glob in self.target_globs)


def names_of(rules: Mapping[str, Rule]) -> set[str]:
    """What `select`, `ignore` and a suppression can name: rule ids and categories."""
    return {name for rule in rules.values() for name in (rule.id, rule.category)}
