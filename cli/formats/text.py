"""The findings, under the things to do, then the summary box."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.segment import Segment, Segments
from rich.style import Style

from groundrules.cli.console import SEVERITY_STYLES, open_console
from groundrules.cli.formats.box import summary_box
from groundrules.cli.formats.summary import cause_of, headline, left_aside, notes, place, touched
from groundrules.cli.terminal import printable
from groundrules.engine.base.findings import Finding
from groundrules.engine.base.secrets import mask
from groundrules.engine.report.building import Report
from groundrules.engine.report.steps import repairs
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace.workspace import Workspace

_BOLD, _DIM, _HEADING = Style(bold=True), Style(dim=True), Style(bold=True, underline=True)
_MOST_PASSAGES = 10
_MOST_IN_FULL = 3  # of one rule; the rest get a line each
_EXCERPT_WIDTH, _EXCERPT_LEAD = 110, 40


def show(report: Report, workspace: Workspace, details: bool = False) -> None:
    console = open_console()
    segments: list[Segment] = []
    for number, step in enumerate(repairs(report), 1):
        segments += [Segment(printable(f"{number}. {step.title}, {step.where}"), _HEADING), Segment("\n\n")]
        # A change brings few findings, and each has its own cause.
        in_full = len(step.findings) if details or report.since else _MOST_IN_FULL
        for finding in step.findings[:in_full]:
            segments += _finding(finding, workspace.document(finding.file), cause_of(finding, report))
        if rest := step.findings[in_full:]:
            segments += [*(segment for finding in rest for segment in _first_line(finding)), Segment("\n")]
    console.print(Segments([*segments, *_worth_a_look(touched(report))]), soft_wrap=True, end="")
    if report.since:
        lines = [headline(report), *left_aside(report)]
    else:
        lines = []
        console.print(summary_box(report, workspace.root, details))
    for note in (*lines, *notes(report)):
        console.print(printable(note), soft_wrap=True)


def _worth_a_look(passages: list[str]) -> Iterator[Segment]:
    if passages:
        yield Segment("Worth a look, as the change altered what they name", _HEADING)
        more = [f"and {len(passages) - _MOST_PASSAGES:,} more, in --format json"] * (
            len(passages) > _MOST_PASSAGES
        )
        yield Segment("\n\n" + "\n".join(map(printable, passages[:_MOST_PASSAGES] + more)) + "\n\n")


def _first_line(finding: Finding) -> Iterator[Segment]:
    yield Segment(printable(place(finding)) + " ", _BOLD)
    yield Segment(f"{finding.severity}[{finding.rule}]", Style.parse(SEVERITY_STYLES[finding.severity]))
    yield Segment(f" {printable(finding.message)}\n")


def _finding(finding: Finding, document: Document, cause: str) -> Iterator[Segment]:
    colour = Style.parse(SEVERITY_STYLES[finding.severity])
    yield from _first_line(finding)
    before, offending, after = _excerpt(finding, document)
    number = f"{finding.start.line:>5}"
    if (before + offending + after).strip():
        yield Segment(f"{number} │ ", _DIM)
        yield Segment(f"{before}{offending}{after}\n")
        yield Segment(f"{' ' * len(number)} │ ", _DIM)
        yield Segment(" " * cell_len(before) + "^" * max(1, cell_len(offending)), colour)
        yield Segment("\n")
    fix = finding.fix and mask(finding.fix.title) + ("" if finding.fix.safe else " (unsafe)")
    for name, text in (("cause", cause), ("help", finding.help), ("fix", fix)):
        if text:
            yield Segment(f"{name:>6}: ", _DIM)
            yield Segment(printable(text) + "\n")
    yield Segment("\n")


def _excerpt(finding: Finding, document: Document) -> list[str]:
    """The finding's first line in three parts, cut to a readable width."""
    line = document.once(_masked_lines)[finding.start.line - 1]
    start = finding.start.column - 1
    end = finding.end.column - 1 if finding.end.line == finding.start.line else len(line)
    left = 0 if end <= _EXCERPT_WIDTH else max(0, start - _EXCERPT_LEAD)
    right = left + _EXCERPT_WIDTH
    parts = [
        "…" * (left > 0) + line[left:start],
        line[start : min(end, right)],
        line[end:right] + "…" * (len(line) > right),
    ]
    return [printable(part.replace("\t", "    ")) for part in parts]


def _masked_lines(document: Document) -> list[str]:
    # The whole text is masked, as a secret may span lines.
    return mask(document.text).split("\n")
