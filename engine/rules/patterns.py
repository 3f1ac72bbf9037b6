"""Reads OpenGrep rule files in `generic` or `regex` mode."""

from typing import Literal, NamedTuple

from groundrules.engine.base.regex import regex_fault
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import quoted
from groundrules.engine.syntax.tree import Node, Parsed, ProblemError

Scope = Literal["all", "prose", "code", "frontmatter"]

_OPERATORS = ("pattern-regex", "pattern-not-regex", "pattern-either", "patterns")
_DESCRIPTIVE_KEYS = ("id", "message", "languages", "severity", "paths", "metadata")
_LANGUAGES = ("generic", "regex", "none")


class Formula(NamedTuple):
    operator: str
    regex: str = ""
    parts: "tuple[Formula, ...]" = ()
    trusted: bool = False  # bundled, so known not to run away


class PatternRule(NamedTuple):
    id: str
    message: str
    formula: Formula
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


def read_patterns(parsed: Parsed, compile_now: bool) -> tuple[PatternRule, ...]:
    """Raises `ProblemError`. A user's regexes are compiled now, so that a fault is told at its line."""
    if parsed.error:
        raise ProblemError(parsed.error.span, f"not valid YAML: {parsed.error.message}")
    rules = parsed.root and parsed.root.get("rules")
    if not rules or not rules.items:
        raise ProblemError(rules.label_span if rules else Span(0, 0), "`rules` must list at least one rule")
    return tuple(_rule(node, compile_now) for node in rules.items)


def _rule(node: Node, compile_now: bool) -> PatternRule:
    languages = node.get("languages")
    for language in languages.items if languages else ():
        if language.text not in _LANGUAGES:
            message = f"language {quoted(language.plain())} is not supported; use `generic` or `regex`"
            raise ProblemError(language.span, message)
    operators = {key: value for key, value in node.entries.items() if key not in _DESCRIPTIVE_KEYS}
    formula = _formula(operators, node, compile_now, may_negate=False)
    rule_id, message = (" ".join(_texts(node.get(key))) for key in ("id", "message"))
    include, exclude = (_texts(node.get("paths", key)) for key in ("include", "exclude"))
    return PatternRule(rule_id, " ".join(message.split()), formula, include, exclude)


def _texts(node: Node | None) -> tuple[str, ...]:
    return tuple(item.text for item in node.items or [node] if item.text) if node else ()


def _formula(operators: dict[str, Node], holder: Node, compile_now: bool, may_negate: bool) -> Formula:
    for key, value in operators.items():
        if key not in _OPERATORS:
            supported = ", ".join(f"`{name}`" for name in _OPERATORS)
            raise ProblemError(value.label_span, f"operator {quoted(key)} is not supported; use {supported}")
    if len(operators) != 1:
        advice = "list several under `patterns` or `pattern-either`"
        raise ProblemError(holder.head, f"exactly one pattern operator must stand here; {advice}")
    [(operator, node)] = operators.items()
    if operator == "pattern-not-regex" and not may_negate:
        raise ProblemError(node.label_span, "`pattern-not-regex` must stand directly under `patterns`")
    if operator.endswith("-regex"):
        return Formula(operator, _regex(node, compile_now), trusted=not compile_now)
    parts = tuple(_formula(item.entries, item, compile_now, operator == "patterns") for item in node.items)
    if all(part.operator == "pattern-not-regex" for part in parts):
        raise ProblemError(node.label_span, f"`{operator}` must list at least one pattern that matches")
    return Formula(operator, parts=parts)


def _regex(node: Node, compile_now: bool) -> str:
    if node.value is None or isinstance(node.value, dict | list):
        raise ProblemError(node.label_span, "a regex must be text; put it in single quotes")
    regex = str(node.value)
    if compile_now and (fault := regex_fault(regex)):
        raise ProblemError(node.span, f"the regex does not compile: {fault}")
    return regex
