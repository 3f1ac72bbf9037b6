"""Turns a semantic check into judgment requests, and stored verdicts into issues.

This runs on every keystroke, so it only finds and hashes. `wire` makes the text that a model reads.
"""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from groundrules.engine.base.findings import Issue
from groundrules.engine.judging.extractors import LOADED_TOGETHER, extract
from groundrules.engine.judging.load_sets import LoadSet, load_sets_of, statements, statements_digest
from groundrules.engine.judging.passages import Passage, find_quote, opening_line, passage_text
from groundrules.engine.judging.questions import Question, digest, question_digest, question_of
from groundrules.engine.judging.verdicts import (
    LONGEST_QUOTE,
    Verdict,
    has_verdicts,
    plain_reason,
    verdicts_for,
)
from groundrules.engine.rules.checking import Target
from groundrules.engine.rules.rule import Check
from groundrules.engine.syntax.suppressions import suppressions
from groundrules.engine.workspace.workspace import Workspace, query

_facts_digest = lru_cache(maxsize=64)(digest)


class JudgmentRequest(NamedTuple):
    """It holds no id: that of a load set changes with an edit to any of its files."""

    question: Question
    file: str
    passage: Passage
    load_set: LoadSet | None = None

    @property
    def rule(self) -> str:
        return self.question.rule


class Judged(NamedTuple):
    issues: list[Issue]
    pending: list[JudgmentRequest]
    answered: bool  # at least one request has a stored verdict


def judge_target(target: Target, check: Check) -> Judged:
    workspace, document = target.workspace, target.document
    issues, pending, answered = [], [], False
    for request in _concerning(target, check):
        if request.load_set:
            verdicts = _verdicts_held(workspace, request.question, request.load_set, target.path)
        else:
            verdicts = stored_verdicts(workspace, request) or None
        if verdicts is None:
            pending += [request] if _is_own(request) else []
            continue
        answered = True
        for verdict in verdicts:
            if verdict.verdict != request.question.pass_value:
                span = find_quote(document, request.passage.spans, verdict.quote[:LONGEST_QUOTE])
                issues.append(
                    Issue(span or opening_line(document, request.passage), _message(target, verdict))
                )
    # Two load sets may share a contradiction, each in its own words.
    return Judged(list({issue.span: issue for issue in issues}.values()), pending, answered)


def requests_of(target: Target, check: Check) -> list[JudgmentRequest]:
    """Those that the file puts, answered or not."""
    return list(filter(_is_own, _concerning(target, check)))


def request_id(workspace: Workspace, request: JudgmentRequest) -> str:
    """From the question and the content alone: a copy or a renamed file shares its verdicts."""
    if request.load_set:
        return _load_set_id(workspace, request.question, request.load_set)
    text = passage_text(workspace.document(request.file).text, request.passage.spans)
    return _id(request.question, digest(text), _facts_digest(request.passage.facts))


def stored_verdicts(workspace: Workspace, request: JudgmentRequest) -> tuple[Verdict, ...]:
    if not has_verdicts(workspace, request.rule):
        return ()  # such a rule must give no finding, and each keystroke is spared the hashing
    return _valid(workspace, request.question, request_id(workspace, request))


def quote_holder(workspace: Workspace, load_set: LoadSet, quote: str) -> str | None:
    """The file of the set in which the quote stands."""
    for path in load_set.files:
        document = workspace.document(path)
        if find_quote(document, document.once(statements).spans, quote[:LONGEST_QUOTE]):
            return path
    return None


def _concerning(target: Target, check: Check) -> Iterator[JudgmentRequest]:
    rule, document = target.rule, target.document
    if check.name == LOADED_TOGETHER:
        # A file that ignores the rule still puts the question for the others of its set.
        for load_set in load_sets_of(target.workspace, target.path):
            yield JudgmentRequest(question_of(rule), target.path, document.once(statements), load_set)
    elif not any(
        one.lines is None and one.covers(rule.id, rule.category, 1) for one in document.once(suppressions)
    ):
        question = question_of(rule)
        for passage in extract(target, check):
            request = JudgmentRequest(question, target.path, passage)
            if not passage.drift or passage.drift.has_changed or stored_verdicts(target.workspace, request):
                yield request


def _is_own(request: JudgmentRequest) -> bool:
    return request.load_set is None or request.load_set.own[0] == request.file


def _id(question: Question, *digests: bytes) -> str:
    return sha256(b"".join((question_digest(question), *digests))).hexdigest()[:16]


def _load_set_id(workspace: Workspace, question: Question, load_set: LoadSet) -> str:
    own, inherited = (sorted(statements_digest(workspace, path) for path in part) for part in load_set)
    return _id(question, *own, b"\0", *inherited)


def _valid(workspace: Workspace, question: Question, stored_id: str) -> tuple[Verdict, ...]:
    return tuple(one for one in verdicts_for(workspace, stored_id) if one.verdict in question.choices)


@query
def _verdicts_held(
    workspace: Workspace, question: Question, load_set: LoadSet, path: str
) -> tuple[Verdict, ...] | None:
    """None while pending. That stays so as one file is typed in, so the set's others are left alone."""
    placed = _placed_verdicts(workspace, question, load_set)
    return tuple(verdict for holder, verdict in placed if holder == path) if placed else None


@query
def _placed_verdicts(
    workspace: Workspace, question: Question, load_set: LoadSet
) -> list[tuple[str, Verdict]]:
    if not has_verdicts(workspace, question.rule):
        return []  # spares each keystroke the hashing of every set that the file is in
    return [
        ((verdict.quote and quote_holder(workspace, load_set, verdict.quote)) or load_set.own[0], verdict)
        for verdict in _valid(workspace, question, _load_set_id(workspace, question, load_set))
    ]


def _message(target: Target, verdict: Verdict) -> str:
    reason = plain_reason(verdict.reason).removesuffix(".") or target.rule.title
    # A capital that only starts the sentence goes; that of `API` or `GitHub` stays.
    first_word = reason.partition(" ")[0]
    return reason[:1].lower() + reason[1:] if first_word.istitle() and first_word.isalpha() else reason
