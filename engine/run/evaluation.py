"""Runs the checks of one rule on one file."""

from collections.abc import Iterable
from dataclasses import replace

from groundrules.engine.agents.frontmatter import format_of
from groundrules.engine.agents.frontmatter_reading import read_keys
from groundrules.engine.base import limits
from groundrules.engine.base.findings import Issue
from groundrules.engine.base.wording import quoted
from groundrules.engine.catalogue.loader import catalogue
from groundrules.engine.catalogue.plan import Planned, speaks_of_workspace
from groundrules.engine.catalogue.targeting import checked_file, target_for, targets_of
from groundrules.engine.judging.requests import JudgmentRequest, judge_target
from groundrules.engine.judging.verdicts import has_verdicts
from groundrules.engine.rules.checking import Target
from groundrules.engine.rules.matcher import match_patterns
from groundrules.engine.rules.rule import Check
from groundrules.engine.syntax.suppressions import suppressions
from groundrules.engine.workspace.workspace import Workspace, query


def run_rule(target: Target, planned: Planned) -> tuple[list[Issue], list[JudgmentRequest], bool]:
    """The rule's issues, its pending requests, and whether it had anything to check."""
    target.rule, target.notes, target.gaps = planned.rule, {}, []
    target.is_conclusive = not target.once(_is_read_in_part)
    issues: list[Issue] = []
    pending: list[JudgmentRequest] = []
    ran = answered = False
    for check in planned.checks:
        if not target.document.is_readable and (not check.function or check.function.needs_text):
            continue
        if check.type == "semantic":
            judged = judge_target(target, check)
            issues += judged.issues
            pending += judged.pending
            answered |= judged.answered
        else:
            issues += _negated(target, check) if check.negate else _first_issues(target, check)
            ran = True
    # A rule that waits for a model counts once one has answered, or once another of its checks has failed.
    return issues, pending, bool(issues) or answered or (ran and not pending)


def only_asks(workspace: Workspace, planned: Planned) -> bool:
    """Whether the rule is all questions for a model, and no verdict on it is stored."""
    return planned.is_all_semantic and not has_verdicts(workspace, planned.rule.id)


def _is_read_in_part(target: Target) -> bool:
    document, form = target.document, format_of(target.file)
    return bool(read_keys(document, form).error if form else document.data.error)


def _first_issues(target: Target, check: Check) -> list[Issue]:
    """Stops at as many different ones as are shown, unless some may be suppressed."""
    issues, causes = [], set()
    for issue in _run_check(target, check):
        issues.append(issue)
        causes.add((issue.span, issue.message))
        is_enough = len(causes) == limits.FINDINGS_PER_RULE and not target.document.once(suppressions)
        if is_enough or len(issues) == 5 * limits.FINDINGS_PER_RULE:
            break
    return issues


def _run_check(target: Target, check: Check) -> Iterable[Issue]:
    return check.function.run(target, **check.args) if check.function else _matches(target, check)


def _matches(target: Target, check: Check) -> Iterable[Issue]:
    document, matches = target.document, match_patterns(check.patterns, target.document, check.scope)
    return (
        Issue(span, (pattern.message or target.rule.title).replace("$0", quoted(document.slice(span))))
        # Every pattern runs, so one that runs away is named even after the last finding shown.
        for pattern, span in (matches if check.negate else list(matches))
    )


def _negated(target: Target, check: Check) -> list[Issue]:
    if _is_failed(target, check):
        return []
    if check.function:
        lists = {key: ", ".join(map(str, one)) for key, one in check.args.items() if isinstance(one, list)}
        texts = {key: quoted(text) for key, text in {**check.args, **lists}.items()}
        message = check.function.passes_when.format_map(texts)
    else:
        message = check.patterns[0].message
    return [Issue(target.document.first_line, message or target.rule.title)]


def _is_failed(target: Target, check: Check) -> bool:
    rule, workspace, function = target.rule, target.workspace, check.function
    of_any_file = speaks_of_workspace(rule, check) and not (function and function.about_workspace)
    if not (of_any_file or (function and function.about_targets)):
        return any(True for _ in _run_check(target, check))
    paths = targets_of(workspace, rule.id)
    # The issue of a check of all targets may sit on any of them, and its negation sits on the first.
    if not of_any_file and target.path not in paths[:1]:
        return True
    return any(_fails_in(workspace, rule.id, check.position, path) for path in paths)


@query
def _fails_in(workspace: Workspace, rule_id: str, position: int, path: str) -> bool:
    rule, file = catalogue(workspace).get(rule_id), checked_file(workspace, path)
    if rule is None or file is None:
        return False
    target = target_for(workspace, file)
    target.rule = rule
    check = rule.checks[position]
    # What a bundled pattern finds in a scope it finds in the raw text too, and that needs no parse.
    attempts = [check] if rule.origin or check.scope == "all" else [replace(check, scope="all"), check]
    return all(any(True for _ in _run_check(target, attempt)) for attempt in attempts)
