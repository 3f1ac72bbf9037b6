"""The box that ends the text report: the verdict, what to do first, and the figures."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from groundrules.cli.console import SEVERITY_STYLES
from groundrules.cli.terminal import printable
from groundrules.engine.base.wording import counted
from groundrules.engine.judging.rubrics import load_rubric
from groundrules.engine.registry.agents import agents
from groundrules.engine.report import sentences
from groundrules.engine.report.building import RUBRIC, Report
from groundrules.engine.report.steps import Step, first_steps
from groundrules.engine.run.analysis import file_score

_BAR_CELLS = 20
_WIDEST = 100
_Row = tuple[Text | str, Text | str]


def summary_box(report: Report, root: Path, details: bool) -> Panel:
    parts: list[RenderableType] = [_verdict(report)]
    if steps := first_steps(report):
        rows = (row for number, step in enumerate(steps, 1) for row in _step(number, step))
        parts += ["", Text("Do first", "bold"), _table(rows)]
        if any(step.way.command for step in steps) and not root.samefile(Path.cwd()):
            # Pasted here, a command would take other files, or change another repository.
            parts.append(Text(printable(f"Run the commands in {root}"), "bold", overflow="fold"))
    parts.append("")
    if scope := sentences.scope(report):
        parts.append(Text(scope, "bold"))
    parts.append(_table(_figures(report)))
    if details:
        parts += ["", _table(_details(report))]
    hint = None if details else Text("--details shows more", "dim")
    return Panel(
        Group(*parts),
        box.ROUNDED,
        title="groundrules",
        title_align="left",
        subtitle=hint,
        subtitle_align="right",
        expand=False,
    )


def _table(rows: Iterator[_Row]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold", max_width=_WIDEST - 20)
    for row in rows:
        table.add_row(*(Text(printable(cell)) if isinstance(cell, str) else cell for cell in row))
    return table


def _bar(value: float, most: float) -> Text:
    """It has no colour: only a severity does, and its name stands beside it."""
    filled = int(value / most * _BAR_CELLS)
    return Text.assemble("█" * filled, ("░" * (_BAR_CELLS - filled), "dim"), f"  {value}/{most}")


def _verdict(report: Report) -> Text:
    worst = sentences.worst_severity(report)
    text = Text(sentences.verdict(report), f"bold {SEVERITY_STYLES[worst] if worst else ''}")
    if report.gaps:
        text.append("\nincomplete: not all was checked, see below", "bold yellow")
    if left_out := sentences.left_out(report.status):
        text.append(f"\n{printable(left_out)}", "not bold default")
    return text


def _step(number: int, step: Step) -> Iterator[_Row]:
    kind = (step.severity, SEVERITY_STYLES[step.severity]) if step.severity else "advice"
    yield Text.assemble(f"{number}. ", kind), ", ".join(filter(None, [step.title, step.where]))
    if step.help:
        yield "", Text(printable(step.help), "dim")
    if step.way.command:
        yield "", f"$ {step.way.command}"


def _figures(report: Report) -> Iterator[_Row]:
    status, meanings = report.status, sentences.MEANINGS
    if status.score is None:
        yield "Score", "none: no instruction file"
    else:
        if reason := sentences.no_total(report):
            yield "Overall", f"none: {reason}"
        else:
            yield "Overall", _bar(report.breakdown["score_total"], 100)
            yield from (
                ("", Text(printable(one), "dim"))
                for one in (meanings["overall"], sentences.losses(report))
                if one
            )
        findings = counted(status.findings, "finding")
        yield "Score", f"{status.score}/10 with {findings}, friction {status.friction}"
        yield "", Text(f"{meanings['score']} ({counted(status.rules_checked, 'rule')} checked)", "dim")
    yield "Level", f"{status.level.display} {status.level.rung.label}"
    yield "", Text(meanings["level"], "dim")


def _details(report: Report) -> Iterator[_Row]:
    status, level = report.status, report.status.level
    if level.next and level.next.needs:
        yield "Next level", f"{level.next.id} {level.next.label} needs {level.next.needs}"
    if report.files:
        kinds = Counter(result.file.kind for result in report.files)
        readers = sorted({agents()[name].title for result in report.files for name in result.file.agents})
        yield "Set-up", ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
        if readers:
            yield "", f"read by {', '.join(readers)}"
    violations, checked = counted(status.violations, "violation"), counted(status.rules_checked, "rule")
    yield "Findings", f"{status.findings:,} ({violations}, {checked} checked)"
    if report.worst_files and len(report.files) > 1:
        yield "Files", f"mean score {report.mean_file_score}; the worst:"
        yield from (("", f"{file_score(result):>4}  {result.file.path}") for result in report.worst_files)
    if status.score is not None or report.findings:
        risk = report.risk
        weights = [f"{name} {weight:g}" for name, weight in risk["type_weight_breakdown"].items() if weight]
        yield "Risk", sentences.risk(report)
        yield "", Text(", ".join([*weights, f"complexity {risk['complexity_impact']}"]), "dim")
    if status.score is not None and not sentences.no_total(report):
        yield from _breakdown(report)
    for name, is_earned in (("Credit", True), ("Opportunities", False)):
        if rules := [one.rule.id for one in report.practices if one.earned == is_earned]:
            yield name, ", ".join(rules)


def _breakdown(report: Report) -> Iterator[_Row]:
    yield "Breakdown", _bar(report.breakdown["score_total"], 100)
    for dimension, components in load_rubric(RUBRIC).dimensions.items():
        earned = report.breakdown["score_breakdown"][dimension]
        yield f"  {dimension}", _bar(earned["subtotal"], sum(one.max for one in components.values()))
        yield from (("", Text(printable(loss), "dim")) for loss in earned["details"].split("; ") if loss)
