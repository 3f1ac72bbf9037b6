"""Everything that groundrules says about a workspace, at one moment."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from groundrules.engine.agents.discovery import families
from groundrules.engine.agents.generated import generated_from
from groundrules.engine.base import paths
from groundrules.engine.base.findings import Finding, Gap
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.wording import quoted
from groundrules.engine.catalogue.loader import catalogue
from groundrules.engine.edits.soundness import sound_among
from groundrules.engine.judging.rubrics import load_rubric
from groundrules.engine.report.breakdown import breakdown_of
from groundrules.engine.report.risk import Factors, assess, obligation
from groundrules.engine.report.since import Since
from groundrules.engine.report.unreadable import unreadable_in_words, untold_gaps
from groundrules.engine.rules.rule import Rule
from groundrules.engine.run.analysis import SETUP_RULE, Analysis, Status, file_score
from groundrules.engine.run.baseline import stored_baseline
from groundrules.engine.run.coverage import has_left_the_checks, workspace_gaps
from groundrules.engine.run.outputs import kind_of
from groundrules.engine.run.practices import Practice, practices
from groundrules.engine.run.results import FileResult
from groundrules.engine.run.score import one_decimal
from groundrules.engine.workspace.index import sees_every_file
from groundrules.engine.workspace.listing import SETUP_FOLDER
from groundrules.engine.workspace.settings import settings
from groundrules.engine.workspace.workspace import Workspace

RUBRIC = "instructions"


@dataclass(frozen=True)
class Report:
    status: Status
    files: tuple[FileResult, ...]  # by path
    findings: tuple[Finding, ...]  # by falling priority, then path and position
    practices: tuple[Practice, ...]
    risk: dict[str, Any]
    breakdown: dict[str, Any]
    stale_baseline: tuple[dict[str, str], ...]  # entries that accept nothing any more
    gaps: tuple[Gap, ...]  # one for each cause
    rules: dict[str, Rule]
    factors: Factors
    history: str = "none"  # how much of it was read: full, partial or none
    notes: tuple[str, ...] = ()  # what history could not show
    since: Since | None = None  # then the findings are only those that a change brought
    is_narrowed: bool = False  # to some of the workspace's files
    generated: frozenset[str] = frozenset()  # the outputs of generators, among the files with findings

    @property
    def warnings(self) -> tuple[str, ...]:
        """What was not checked. While there is any, the report is no pass."""
        return tuple(gap.message for gap in self.gaps)

    def priority(self, finding: Finding) -> float:
        rule = self.rules[finding.rule]
        return obligation(rule, finding.severity, finding.rule_class, self.factors).priority

    @property
    def mean_file_score(self) -> float | None:
        return one_decimal(sum(map(file_score, self.files)) / len(self.files)) if self.files else None

    @property
    def worst_files(self) -> list[FileResult]:
        return sorted((result for result in self.files if result.findings), key=file_score)[:3]

    def narrowed(self, places: Sequence[str]) -> "Report":
        """Only the findings and files in these files and folders. Scores stay those of the workspace."""

        def is_named(path: str) -> bool:
            return any(paths.is_within(path, place) for place in places)

        files = tuple(one for one in self.files if any(map(is_named, (one.file.path, *one.file.aliases))))
        checked = {at for one in self.files for at in (one.file.path, *one.file.aliases)} | {SETUP_FOLDER}
        unchecked = [
            Gap("unseen", place, f"{quoted(place)} is no agent file and holds none, so it was not checked")
            for place in dict.fromkeys(places)
            if place and not paths.is_within(place, SETUP_FOLDER)
            if place not in checked and not any(paths.is_within(path, place) for path in checked)
        ]
        elsewhere = {gap.cause for one in self.files for gap in one.gaps if gap.kind != "crashed"}
        gaps = [gap for one in files for gap in one.gaps]
        gaps += [gap for gap in self.gaps if gap.cause not in elsewhere]
        gaps += setup_gaps(one for one in self.findings if not is_named(one.file))
        # A generated file must not pass because its fault is told in its source.
        told_in = {place for one in files for place in one.told_in}
        findings = tuple(
            one
            for one in self.findings
            if is_named(one.file) or (one.file, kind_of(self.rules[one.rule])) in told_in
        )
        return replace(
            self,
            is_narrowed="" not in places,
            files=files,
            gaps=told_once([*gaps, *unchecked]),
            findings=findings,
            since=self.since and self.since.within(is_named),
            stale_baseline=tuple(entry for entry in self.stale_baseline if is_named(entry["file"])),
        )


def build_report(analysis: Analysis) -> Report:
    analysis.update_all()
    workspace = analysis.workspace
    rules, factors = catalogue(workspace), settings(workspace).factors
    results = [result for _, result in sorted(analysis.results.items())]
    files = [result for result in results if result.file.kind != "setup"]
    findings = [finding for result in results for finding in _with_sound_fixes(workspace, result.findings)]
    good_practice = practices(workspace)

    violations = {violation for result in files for violation in result.tally.violations}
    triggered = [obligation(rules[rule], level, kind, factors) for rule, level, kind in sorted(violations)]
    earned = [one for one in good_practice if one.earned]
    triggered += [obligation(one.rule, one.severity, "commercial", factors) for one in earned]
    gaps = [*workspace_gaps(workspace), *(gap for result in results for gap in result.gaps)]
    gaps += [one.crash for one in good_practice if one.crash]
    status = analysis.status()
    gaps += untold_gaps(workspace, files) if status.selection.is_narrow else ()
    breakdown = breakdown_of(load_rubric(RUBRIC), workspace, files, good_practice, rules)
    if breakdown["primary_category"] == "TRIV-UNREADABLE":
        breakdown["reasoning"] = unreadable_in_words(workspace, files)
    report = Report(
        status=status,
        files=tuple(files),
        findings=(),
        practices=tuple(one for one in good_practice if not one.crash),
        risk=assess(triggered, len(families(workspace))),
        breakdown=breakdown,
        stale_baseline=tuple(_stale_entries(analysis, findings)),
        gaps=told_once(gaps),
        rules=rules,
        factors=factors,
        history=workspace.history().extent,
        notes=tuple(filter(None, [workspace.history().note])),
        generated=frozenset(
            one.file.path for one in files if one.findings and generated_from(workspace, one.file.path)
        ),
    )
    return replace(report, findings=tuple(sorted(findings, key=lambda finding: -report.priority(finding))))


def _with_sound_fixes(workspace: Workspace, findings: Sequence[Finding]) -> list[Finding]:
    sound = sound_among(workspace, (one.fix for one in findings if one.fix))
    return [one if one.fix is None or one.fix in sound else replace(one, fix=None) for one in findings]


def setup_gaps(left_out: Iterable[Finding]) -> list[Gap]:
    """A fault in `.groundrules/` that a report does not show still means that something did not run."""
    return [
        Gap("broken", one.file, f"{quoted(one.file)} is not used in full: {one.message}")
        for one in left_out
        if one.rule == SETUP_RULE
    ]


def told_once(gaps: Sequence[Gap]) -> tuple[Gap, ...]:
    return tuple(same[0] for same in grouped((gap.cause, gap) for gap in gaps).values())


def _stale_entries(analysis: Analysis, findings: list[Finding]) -> Iterator[dict[str, str]]:
    """An entry is no longer needed when its file is gone, or its rule saw all there and did not find it."""
    workspace, present = analysis.workspace, {finding.fingerprint for finding in findings}
    for entry in stored_baseline(workspace)[0] if sees_every_file(workspace) else ():
        result = analysis.results.get(file := entry["file"])
        was_checked = entry["rule"] in result.concluded if result else has_left_the_checks(workspace, file)
        if was_checked and entry["fingerprint"] not in present:
            yield entry
