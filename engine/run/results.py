"""What the rules made of one file."""

from dataclasses import dataclass
from typing import NamedTuple

from groundrules.engine.agents.files import AgentFile
from groundrules.engine.base.findings import Finding, Gap, RuleClass, Severity
from groundrules.engine.judging.requests import JudgmentRequest


class Violation(NamedTuple):
    rule: str
    severity: Severity  # the worst of its findings in the file
    rule_class: RuleClass


class Tally(NamedTuple):
    """What the workspace's score needs to know of a file. Most keystrokes leave it as it is."""

    checked: frozenset[str] = frozenset()
    violations: tuple[Violation, ...] = ()
    findings: int = 0
    pending_rules: frozenset[str] = frozenset()
    pending_requests: int = 0
    gap_causes: frozenset[str] = frozenset()
    unaccepted: tuple[Severity, ...] = ()  # of each finding that the baseline does not accept, sorted


@dataclass(frozen=True)
class FileResult:
    file: AgentFile
    findings: tuple[Finding, ...]
    tally: Tally
    pending: tuple[JudgmentRequest, ...] = ()
    gaps: tuple[Gap, ...] = ()
    concluded: frozenset[str] = frozenset()  # rules of which it is sure that they have no other finding here
    tokens: int = 0
    dead: frozenset[str] = frozenset()  # the paths and commands in it that are faults
    named: frozenset[str] = frozenset()  # the paths and commands in it that exist
    told_in: tuple[
        tuple[str, str], ...
    ] = ()  # of an output: each file that tells a fault of it, and the kind
