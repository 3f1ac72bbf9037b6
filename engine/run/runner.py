"""Runs the rules of one file."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from groundrules.engine.agents.files import AgentFile
from groundrules.engine.agents.sources import outputs_of
from groundrules.engine.base import limits
from groundrules.engine.base.findings import Finding, Gap, Issue, at_least
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.secrets import mask
from groundrules.engine.base.text import Span
from groundrules.engine.catalogue.plan import Planned, plan_for
from groundrules.engine.catalogue.targeting import checked_file, target_for
from groundrules.engine.judging.requests import JudgmentRequest
from groundrules.engine.references.judge import dead_names, true_names
from groundrules.engine.references.resolve.locate import joined
from groundrules.engine.references.resolve.losses import history_extent
from groundrules.engine.references.resolve.references import references
from groundrules.engine.rules.checking import Target
from groundrules.engine.rules.rule import Rule
from groundrules.engine.run.baseline import accepted
from groundrules.engine.run.coverage import left_out
from groundrules.engine.run.evaluation import only_asks, run_rule
from groundrules.engine.run.fingerprints import fingerprinted
from groundrules.engine.run.outputs import (
    Fault,
    ValueFault,
    fault_of,
    fits,
    in_the_source,
    kind_of,
    sent_to_the_source,
    told_here,
    value_fault,
    with_accepted_outputs,
    without_blanks,
)
from groundrules.engine.run.results import FileResult, Tally, Violation
from groundrules.engine.syntax.suppressions import suppressions
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_ON_NAMES = ("dead-name", "dead-dependency")
_ON_PLACES = ("dead-path", "dead-link", "dead-import", "dead-command")
_NO_NAMES = (frozenset[str](), frozenset[str]())


def run_file(workspace: Workspace, file: AgentFile) -> FileResult:
    """But for the rules that only ask, which `questions_of` runs."""
    target = target_for(workspace, file)
    findings: list[Finding] = []
    pending: list[JudgmentRequest] = []
    checked, gaps, told_in = set(), list[Gap](), set[tuple[str, str]]()
    for planned in plan_for(workspace, file):
        if planned.rule_class == "commercial" or only_asks(workspace, planned) or not fits(target, planned):
            continue
        try:
            issues, requests, had_work = _run(target, planned)
            if issues:
                issues, tellers = _told_once(target, issues)
                told_in.update((one, kind_of(planned.rule)) for one in tellers)
            findings += _findings(target, planned, issues) if issues else ()
        except Exception as error:
            gaps.append(crash(f"rule {planned.rule.id}", target, error))
            continue
        pending += requests
        gaps += _unexcused_gaps(target) if target.gaps else ()
        if had_work:
            checked.add(planned.rule.id)
            differs_elsewhere = planned.rule.category == "references" and target.once(
                _names_what_only_we_ignore
            )
            differs_elsewhere = differs_elsewhere or _lacks_history(target, planned.rule)
            if target.is_conclusive and not (requests or target.gaps or differs_elsewhere):
                target.rules_concluded.append(planned.rule)
    try:
        dead, named = (dead_names(target), true_names(target)) if file.is_instruction else _NO_NAMES
    except Exception as error:
        dead, named = _NO_NAMES
        gaps = gaps or [crash("the count of references", target, error)]
    if target.document.source.problem == "missing" and index.is_left_out(workspace, file.path):
        gaps.append(left_out(file.path))
    findings.sort(key=lambda one: (one.start, one.end, one.rule, one.message))
    findings = fingerprinted(target, sent_to_the_source(workspace, findings))
    findings = with_accepted_outputs(target, findings)
    tally = Tally(
        _shared(frozenset(checked)),
        _violations(findings),
        len(findings),
        frozenset(request.rule for request in pending),
        len(pending),
        frozenset(gap.cause for gap in gaps),
        tuple(sorted(one.severity for one in findings if not one.baselined)),
    )
    concluded = _shared(frozenset(rule.id for rule in target.rules_concluded))
    tokens = target.document.tokens
    return FileResult(
        file,
        tuple(findings),
        tally,
        tuple(pending),
        tuple(gaps),
        concluded,
        tokens,
        dead,
        named,
        tuple(sorted(told_in)),
    )


def _run(target: Target, planned: Planned) -> tuple[list[Issue], list[JudgmentRequest], bool]:
    issues, requests, had_work = run_rule(target, planned)
    if target.file.read_as and not issues and planned.rule.generated == "value":
        outputs = outputs_of(target.workspace, target.path)
        faults = (one for path in outputs for one in _value_faults(target.workspace, path, planned.rule.id))
        issues = list(in_the_source(target.document, faults))
    return issues, requests, had_work


@query
def _value_faults(workspace: Workspace, output: str, rule: str) -> tuple[ValueFault, ...]:
    if (file := checked_file(workspace, output)) is None:
        return ()
    target, plan = target_for(workspace, file), plan_for(workspace, file)
    issues = (one for planned in plan if planned.rule.id == rule for one in run_rule(target, planned)[0])
    return tuple(value_fault(target.document, one) for one in issues)


def _told_once(target: Target, issues: list[Issue]) -> tuple[list[Issue], set[str]]:
    kept, tellers = told_here(target, issues, _faults_in)
    if len(kept) < len(issues):
        # A comment or a baseline entry here still stands for the fault that another file tells.
        target.is_conclusive = False
    return kept, tellers


@query
def _faults_in(workspace: Workspace, path: str) -> frozenset[Fault]:
    """Of a source or an output, the suppressed ones too. A crash is told by the file's own run."""
    if (file := checked_file(workspace, path)) is None:
        return frozenset()
    target, faults = target_for(workspace, file), set[Fault]()
    for planned in plan_for(workspace, file):
        if planned.rule_class != "commercial" and fits(target, planned):
            with suppress(Exception):
                issues = without_blanks(target, planned.rule, _run(target, planned)[0])
                faults.update(fault_of(target.document, planned.rule, issue) for issue in issues)
                _findings(target, planned, issues)
                target.rules_concluded += [planned.rule] * (target.is_conclusive and not target.gaps)
    return frozenset(faults)


def _has_excuses(target: Target) -> bool:
    """Without a suppression or a baseline entry, nothing could be dropped."""
    return bool(target.document.once(suppressions) or accepted(target.workspace, target.path))


def _names_what_only_we_ignore(target: Target) -> bool:
    """What is excused here may be a finding in a clone with other personal ignore files."""
    workspace = target.workspace
    if not _has_excuses(target):
        return False
    absent = (joined(one.folder, one.text) for one in target.once(references) if one.path is None)
    return any(index.is_ignored_here_only(workspace, path) for path in absent if path)


def _lacks_history(target: Target, rule: Rule) -> bool:
    """What is quiet here may be a finding in a full clone."""
    if rule.id not in _ON_NAMES + _ON_PLACES or not _has_excuses(target):
        return False
    if history_extent(target.workspace) == "full":
        return False
    return rule.id in _ON_NAMES or any(one.path is None for one in target.once(references))


def crash(subject: str, target: Target, error: Exception) -> Gap:
    message = mask(f"{subject} crashed on {target.path}: {type(error).__name__}: {error}")
    return Gap("crashed", subject, message, target.document.first_line)


def _unexcused_gaps(target: Target) -> list[Gap]:
    """Of the running rule: for each cause, the first place that no comment excuses."""
    kept = ((gap.cause, gap) for gap in target.gaps if not _is_suppressed(target, gap.span))
    return [first for first, *_ in grouped(kept).values()]


def _is_suppressed(target: Target, span: Span) -> bool:
    rule, line = target.rule, target.document.lines.number(span.start)
    covering = [one for one in target.document.once(suppressions) if one.covers(rule.id, rule.category, line)]
    target.suppressions_used.update(covering)
    return bool(covering)


def _findings(target: Target, planned: Planned, issues: list[Issue]) -> list[Finding]:
    findings = []
    target.is_conclusive &= len(issues) < limits.FINDINGS_PER_RULE
    # One cause is told once, even when two checks or two agents come upon it.
    for issue in {(issue.span, issue.message): issue for issue in issues}.values():
        if not _is_suppressed(target, issue.span):
            findings.append(_finding(target, planned, issue))
        if len(findings) == limits.FINDINGS_PER_RULE:
            note = f"{findings[-1].message} (only the first {len(findings)} findings of this rule are shown)"
            findings[-1] = replace(findings[-1], message=note)
            break
    return findings


def _finding(target: Target, planned: Planned, issue: Issue) -> Finding:
    rule, position = planned.rule, target.document.lines.position
    # A ceiling softens the rule's own severity, not one that the user has chosen.
    is_capped = issue.ceiling and planned.severity == rule.severity and at_least(rule.severity, issue.ceiling)
    return Finding(
        rule=rule.id,
        type=rule.type,
        category=rule.category,
        rule_class=planned.rule_class,
        severity=issue.ceiling if issue.ceiling and is_capped else planned.severity,
        file=target.path,
        start=position(issue.span.start),
        end=position(issue.span.end),
        message=mask(_message(rule, issue)),
        help=mask(issue.help or rule.frontmatter.get("help", "")),
        fix=issue.fix,
        related=issue.related,
        evidence=issue.evidence,
        cause=issue.cause,
        size=issue.size,
        unread=issue.unread and (position(issue.unread.start), position(issue.unread.end)),
    )


def _message(rule: Rule, issue: Issue) -> str:
    return str(rule.frontmatter.get("message", "{message}")).replace("{message}", issue.message)


def _violations(findings: list[Finding]) -> tuple[Violation, ...]:
    worst: dict[str, Finding] = {}
    for finding in findings:
        if finding.rule not in worst or at_least(finding.severity, worst[finding.rule].severity):
            worst[finding.rule] = finding
    return tuple(Violation(rule, one.severity, one.rule_class) for rule, one in sorted(worst.items()))


@lru_cache(maxsize=256)
def _shared(rules: frozenset[str]) -> frozenset[str]:
    """One copy for all the files that have the same rules."""
    return rules
