"""The few things to do first, which every form of the report leads with."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from groundrules.engine.agents.files import AgentFile
from groundrules.engine.base.findings import SEVERITIES, Finding, Severity
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.wording import counted, quoted
from groundrules.engine.registry.agents import STANDING_KINDS
from groundrules.engine.report.building import Report
from groundrules.engine.report.sentences import points_lost
from groundrules.engine.rules.rule import Rule

_MOST_STEPS = 5
_FILLED_TO = 3  # with advice, when there is less to mend


class Way(NamedTuple):
    """How groundrules can do the work."""

    command: str = ""
    in_editor: str = ""


_QUICK_FIX = "a quick fix is on the line"
_SAFE_FIX = Way("groundrules check --fix", _QUICK_FIX)
_UNSAFE_FIX = Way("groundrules check --diff --unsafe-fixes", _QUICK_FIX)
_INIT = Way("groundrules init --diff")


class Step(NamedTuple):
    """All that one rule found, or, with no findings, a piece of advice."""

    title: str
    help: str
    rule: str = ""
    findings: tuple[Finding, ...] = ()
    way: Way = Way()

    @property
    def severity(self) -> Severity | None:
        return min((one.severity for one in self.findings), key=SEVERITIES.index, default=None)

    @property
    def where(self) -> str:
        files = {one.file for one in self.findings}
        if not files:
            return ""
        times = f"{len(self.findings):,} times " * (len(self.findings) > len(files))
        return f"{times}in {quoted(min(files)) if len(files) == 1 else counted(len(files), 'file')}"


def first_steps(report: Report) -> list[Step]:
    steps = repairs(report)[:_MOST_STEPS]
    if report.is_narrowed or report.since:
        # Advice and commands are about the whole workspace, which was not asked for.
        return [step._replace(way=step.way._replace(command="")) for step in steps]
    return steps + list(_advice(report))[: max(0, _FILLED_TO - len(steps))]


def repairs(report: Report) -> list[Step]:
    """Every finding that the baseline does not accept, by rule."""

    def rank(same: Sequence[Finding]) -> tuple[int, float, int]:
        # Severity goes before priority, as it is what the reader sees and what `--fail-on` goes by.
        worst = min(SEVERITIES.index(one.severity) for one in same)
        return worst, -max(map(report.priority, same)), -len(same)

    by_rule = grouped((one.rule, one) for one in report.findings if not one.baselined)
    return [_repair(report, same) for same in sorted(by_rule.values(), key=rank)]


def _repair(report: Report, findings: Sequence[Finding]) -> Step:
    rule = report.rules[findings[0].rule]
    return Step(rule.title, _help(rule, findings), rule.id, tuple(findings), _way(report, findings))


def _help(rule: Rule, findings: Sequence[Finding]) -> str:
    first = findings[0]
    if all(one.help == first.help for one in findings):
        return first.help
    example = "; ".join(filter(None, [first.message, first.help]))
    return rule.frontmatter.get("help") or f"for example, {example}"


def _way(report: Report, findings: Sequence[Finding]) -> Way:
    refactoring = report.rules[findings[0].rule].frontmatter.get("refactoring")
    if refactoring and (file := _first_to_refactor(report, findings)):
        if refactoring == "extract":
            return Way(
                f"groundrules extract {_argument(file.path, 'FILE')}",
                "refactor a heading to extract its section",
            )
        folder = f" {_argument(file.base, 'DIR')}" * bool(file.base)
        return Way(f"groundrules consolidate --diff{folder}", "refactor line 1 to consolidate the copies")
    if fixes := [one.fix for one in findings if one.fix]:
        return _SAFE_FIX if any(fix.safe for fix in fixes) else _UNSAFE_FIX
    return Way()


def _first_to_refactor(report: Report, findings: Sequence[Finding]) -> AgentFile | None:
    """The refactorings refuse a personal file, and a generator's outputs and sources."""
    files = (one.file for one in report.files if one.file.path not in report.generated)
    shared = {one.path: one for one in files if one.kind in STANDING_KINDS and one.kind != "local"}
    return next((file for one in findings if (file := shared.get(one.file)) and not file.read_as), None)


def _argument(path: str, placeholder: str) -> str:
    """The command will be pasted into a shell, and no quoting is safe in every one."""
    return path if re.fullmatch(r"[\w.][\w./-]*", path) else placeholder


def _advice(report: Report) -> Iterator[Step]:
    if report.status.score is None:
        yield Step("Write an AGENTS.md with the project's commands and constraints", "", way=_INIT)
        return
    lost = points_lost(report)
    unearned = [one.rule for one in report.practices if not one.earned]
    for rule in sorted(unearned, key=lambda rule: -lost.get(rule.component, 0)):
        # A practice's title praises what is there, so its help says better what to do.
        advice = rule.frontmatter.get("help") or rule.title
        yield Step(advice[:1].upper() + advice[1:], "", rule.id)
