"""The box that ends the text report."""

from collections import Counter
from collections.abc import Iterator

from rich import box
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from groundrules.cli.terminal import printable
from groundrules.engine.base.wording import counted
from groundrules.engine.judging.rubrics import load_rubric
from groundrules.engine.registry.agents import agents
from groundrules.engine.report.building import RUBRIC, Report
from groundrules.engine.run.analysis import file_score

_BAR_CELLS = 20
_WIDEST = 100
_Row = tuple[str, Text | str]


def summary_box(report: Report) -> Panel:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold", max_width=_WIDEST - 20)
    has_score = report.status.score is not None
    for name, value in (*_headline(report), *(_detail(report) if has_score or report.findings else ())):
        table.add_row(name, Text(printable(value)) if isinstance(value, str) else value)
    return Panel(table, box.ROUNDED, title="groundrules", title_align="left", expand=False)


def _bar(value: float, most: float, words: str) -> Text:
    share = value / most
    filled = int(share * _BAR_CELLS)
    colour = "green" if share >= 0.75 else "yellow" if share >= 0.5 else "red"
    return Text.assemble(("█" * filled, colour), ("░" * (_BAR_CELLS - filled), "dim"), f"  {words}")


def _headline(report: Report) -> Iterator[_Row]:
    status, level = report.status, report.status.level
    yield (
        "Score",
        "none: no instruction file" if status.score is None else _bar(status.score, 10, f"{status.score}/10"),
    )
    if report.gaps:
        yield "", Text("incomplete: not all was checked, see below", "bold yellow")
    yield "Level", f"{level.display} {level.rung.label}"
    if level.next and level.next.needs:
        yield "Next", f"{level.next.id} {level.next.label} needs {level.next.needs}"
    if report.files:
        kinds = Counter(result.file.kind for result in report.files)
        readers = sorted({agents()[name].title for result in report.files for name in result.file.agents})
        yield "Set-up", ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
        if readers:
            yield "", f"read by {', '.join(readers)}"
    violations, checked = counted(status.violations, "violation"), counted(status.rules_checked, "rule")
    yield "Findings", f"{status.findings:,} ({violations}, {checked} checked)"
    yield "Friction", status.friction


def _detail(report: Report) -> Iterator[_Row]:
    if report.worst_files and len(report.files) > 1:
        yield "Files", f"mean score {report.mean_file_score}; the worst:"
        yield from (("", f"{file_score(result):>4}  {result.file.path}") for result in report.worst_files)
    risk = report.risk
    yield "", ""
    yield (
        "Risk",
        _bar(risk["global_score"], 100, f"{int(risk['global_score'])}/100, risk {risk['risk_level']}"),
    )
    weights = [f"{name} {weight:g}" for name, weight in risk["type_weight_breakdown"].items() if weight]
    yield "", ", ".join([*weights, f"complexity {risk['complexity_impact']}"])
    total, category = report.breakdown["score_total"], report.breakdown["primary_category"]
    capped = f", capped as {category}: {report.breakdown['reasoning']}" if category else ""
    yield "Breakdown", _bar(total, 100, f"{total}/100{capped}")
    for dimension, components in load_rubric(RUBRIC).dimensions.items():
        earned = report.breakdown["score_breakdown"][dimension]
        most = sum(component.max for component in components.values())
        lost = [
            f"{name} -{one.max - earned[name]}" for name, one in components.items() if earned[name] < one.max
        ]
        yield (
            f"  {dimension}",
            _bar(earned["subtotal"], most, f"{earned['subtotal']}/{most}  {', '.join(lost)}"),
        )
    for name, is_earned in (("Credit", True), ("Opportunities", False)):
        if rules := [one.rule.id for one in report.practices if one.earned == is_earned]:
            yield name, ", ".join(rules) + ("" if is_earned else " (nice to have)")
