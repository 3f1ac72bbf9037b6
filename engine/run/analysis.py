"""The engine's front door: keeps each file's result current, and sums them up."""

from dataclasses import dataclass

from groundrules.engine.agents.discovery import instruction_files
from groundrules.engine.agents.files import AgentFile
from groundrules.engine.agents.sources import source_files
from groundrules.engine.base.findings import Finding, Severity
from groundrules.engine.catalogue.detection import level
from groundrules.engine.catalogue.level import Level
from groundrules.engine.catalogue.targeting import checked_file, checked_files
from groundrules.engine.history.job import catch_up_on_history
from groundrules.engine.run.coverage import workspace_gaps
from groundrules.engine.run.questions import Questions, questions_of
from groundrules.engine.run.results import FileResult, Tally
from groundrules.engine.run.runner import run_file
from groundrules.engine.run.score import friction, score
from groundrules.engine.run.selection import EVERYTHING, Selection, selection
from groundrules.engine.run.setup_problems import setup_problems
from groundrules.engine.workspace.settings import settings
from groundrules.engine.workspace.workspace import Workspace, query

SETUP_RULE = "invalid-setup"


@dataclass(frozen=True)
class Status:
    score: float | None  # None with no instruction file
    level: Level
    friction: str
    findings: int
    violations: int  # distinct (file, rule) pairs
    rules_checked: int
    pending_judgments: int  # requests
    pending_rules: int  # semantic rules with a request pending
    unchecked: int = 0  # causes of checks that did not run
    unaccepted: tuple[Severity, ...] = ()  # of each finding that the baseline does not accept
    selection: Selection = EVERYTHING


class Analysis:
    """Change the workspace, then `update` each `outdated` path: all at once, or a few at a time."""

    def __init__(self, workspace: Workspace, waits_for_history: bool = True) -> None:
        """Who does not wait must have history read elsewhere, and update again."""
        self.workspace, self._waits_for_history = workspace, waits_for_history
        self.results: dict[str, FileResult] = {}
        self._questions: dict[str, Questions] = {}
        self._listed: frozenset[str] = frozenset()
        self._came_or_went: set[str] = set()
        self._totals: Tally | None = None

    def outdated(self) -> set[str]:
        """The paths whose result is missing, out of date, or no longer needed."""
        memo = self.workspace.memo
        listed = memo.ask((_paths_to_check, ()), keep=True)
        if listed is not self._listed:
            self._listed, self._came_or_went = listed, set(listed ^ self.results.keys())
        return self._came_or_went | {
            str(arguments[0]) for query, arguments in memo.outdated() if query in (_result, _questions)
        }

    def update(self, path: str, findings_first: bool = False) -> FileResult | None:
        """The current result for a real path; None when it is not a file to check.

        With `findings_first`, its count of pending requests may stay as it was, and the path outdated.
        """
        memo, keys = self.workspace.memo, ((_result, (path,)), (_questions, (path,)))
        if self._waits_for_history:
            catch_up_on_history(self.workspace)
        result: FileResult | None = memo.ask(keys[0], keep=True)
        previous = self.results.pop(path, None)
        if result is None:
            for key in keys:
                memo.release(key)
            self._questions.pop(path, None)
        else:
            known = self._questions.get(path)
            # A gap has a place in the text, which an edit moves.
            if known is None or known.gaps or not findings_first:
                known = self._questions[path] = memo.ask(keys[1], keep=True)
            result = self.results[path] = known.added_to(result)
        self._came_or_went.discard(path)
        if (previous and previous.tally) != (result and result.tally):
            self._totals = None
        return result

    def adopt(self, result: FileResult) -> None:
        """Take a result that a copy of this workspace worked out. It is outside the memo: change nothing afterwards."""
        self.results[result.file.path] = result
        self._came_or_went.discard(result.file.path)
        self._totals = None

    def update_all(self) -> None:
        if self._waits_for_history:
            catch_up_on_history(self.workspace)
        for path in sorted(self.outdated()):
            self.update(path)

    def status(self) -> Status:
        """Over the results so far: update what is outdated first."""
        if self._totals is None:
            self._totals = _sum([result.tally for result in self.results.values()])
        totals = self._totals
        severities = [violation.severity for violation in totals.violations]
        has_text = instruction_files(self.workspace) or source_files(self.workspace)
        return Status(
            score=score(len(totals.checked), severities) if has_text else None,
            level=level(self.workspace),
            friction=friction(severities),
            findings=totals.findings,
            violations=len(severities),
            rules_checked=len(totals.checked),
            pending_judgments=totals.pending_requests,
            pending_rules=len(totals.pending_rules),
            unchecked=len(totals.gap_causes | {gap.cause for gap in workspace_gaps(self.workspace)}),
            unaccepted=totals.unaccepted,
            selection=selection(self.workspace),
        )


def file_score(result: FileResult) -> float:
    return score(len(result.tally.checked), (violation.severity for violation in result.tally.violations))


def _sum(tallies: list[Tally]) -> Tally:
    return Tally(
        checked=frozenset().union(*{tally.checked for tally in tallies}),
        violations=tuple(violation for tally in tallies for violation in tally.violations),
        findings=sum(tally.findings for tally in tallies),
        pending_rules=frozenset().union(*{tally.pending_rules for tally in tallies}),
        pending_requests=sum(tally.pending_requests for tally in tallies),
        gap_causes=frozenset().union(*{tally.gap_causes for tally in tallies}),
        unaccepted=tuple(sorted(severity for tally in tallies for severity in tally.unaccepted)),
    )


def _paths_to_check(workspace: Workspace) -> frozenset[str]:
    return frozenset({*checked_files(workspace), *_setup_results(workspace)})


def _result(workspace: Workspace, path: str) -> FileResult | None:
    file = checked_file(workspace, path)
    return run_file(workspace, file) if file else _setup_results(workspace).get(path)


def _questions(workspace: Workspace, path: str) -> Questions:
    file = checked_file(workspace, path)
    return questions_of(workspace, file) if file else Questions()


@query
def _setup_results(workspace: Workspace) -> dict[str, FileResult]:
    """Findings that no selection hides and that cost no score: they say why the rest may be wrong."""
    results = {}
    for path, problems in (
        setup_problems(workspace).items() if SETUP_RULE not in settings(workspace).ignore else ()
    ):
        position = workspace.document(path).lines.position
        findings = tuple(
            Finding(
                rule=SETUP_RULE,
                type="mechanical",
                category="configuration",
                rule_class="regulatory",
                severity="medium",
                file=path,
                start=position(problem.span.start),
                end=position(problem.span.end),
                message=problem.message,
                help="groundrules runs without this part until it is mended",
                fingerprint=f"{path}:{problem.message}",
            )
            for problem in problems
        )
        tally = Tally(findings=len(findings), unaccepted=tuple(one.severity for one in findings))
        results[path] = FileResult(AgentFile(path, "setup"), findings, tally)
    return results
