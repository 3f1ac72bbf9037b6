"""The job summary of GitHub Actions, which has room for what the annotations leave out."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from groundrules.cli.formats.summary import cause_of, headline, notes, place, touched
from groundrules.cli.terminal import printable
from groundrules.engine.base.findings import Finding
from groundrules.engine.base.wording import counted
from groundrules.engine.report import sentences
from groundrules.engine.report.building import Report
from groundrules.engine.report.steps import first_steps

_MOST_BYTES = 1024 * 1024  # of one step; GitHub drops a larger summary whole
_CUT = "\n**Cut at GitHub's limit of 1 MiB: {} left out.** The log has every finding, and `--format json` has all.\n"
_MARKUP = re.compile(r"[\\`*_\[\]<>|&!~#@$]|:(?=//)|(?<=www)\.")


def append_summary(path: str, report: Report, findings: Sequence[Finding], prefix: str) -> None:
    lines = [f"{line}\n".encode(errors="replace") for line in _lines(report, findings, prefix)]
    with open(path, "ab") as stream:
        stream.write(_fitted(lines, _MOST_BYTES - stream.tell()))


def _fitted(lines: list[bytes], room: int) -> bytes:
    if sum(map(len, lines)) <= room:
        return b"".join(lines)
    room -= len(_CUT.format(counted(len(lines), "line")))
    kept = sum(size <= room for size in accumulate(map(len, lines)))
    notice = _CUT.format(counted(len(lines) - kept, "line")).encode()
    return b"".join([*lines[:kept], notice]) if room >= 0 else b""


def _lines(report: Report, findings: Sequence[Finding], prefix: str) -> Iterator[str]:
    yield from (
        f"## groundrules: {_plain(headline(report) if report.since else sentences.verdict(report))}",
        "",
    )
    if report.gaps and not report.since:
        yield from ("**incomplete**: not all was checked, see below", "")
    if left_out := sentences.left_out(report.status):
        yield from (_plain(left_out), "")
    if not report.since:
        yield from _overview(report)
    if prefix:
        yield from (f"Paths are in {_plain(prefix)}", "")
    if findings:
        yield from _table(report, findings)
    yield from _items(notes(report))
    if passages := touched(report):
        yield from ("### Worth a look, as the change altered what they name", "", *_items(passages))


def _overview(report: Report) -> Iterator[str]:
    if steps := first_steps(report):
        yield from ("### Do first", "")
        for number, step in enumerate(steps, 1):
            title = ", ".join(filter(None, [step.title, step.where]))
            advice = f": {step.help}" * bool(step.help) + f" ({step.way.command})" * bool(step.way.command)
            # The table keeps backticks, to show a file's text exactly. Here they are only noise.
            yield f"{number}. **{step.severity or 'advice'}** {_plain((title + advice).replace('`', ''))}"
        yield ""
    if scope := sentences.scope(report):
        yield from (f"{scope}:", "")
    yield from _items(list(_figures(report)))


def _figures(report: Report) -> Iterator[str]:
    status, meanings, no_total = report.status, sentences.MEANINGS, sentences.no_total(report)
    if status.score is not None:
        about = "; ".join(filter(None, [meanings["overall"], sentences.losses(report)]))
        yield (
            f"Overall none: {no_total}"
            if no_total
            else f"Overall {report.breakdown['score_total']}/100: {about}"
        )
        yield f"Score {status.score}/10, friction {status.friction}: {meanings['score']}"
    yield f"Level {status.level.display} {status.level.rung.label}: {meanings['level']}"
    if status.score is not None:
        yield f"Risk {sentences.risk(report)}"


def _table(report: Report, findings: Sequence[Finding]) -> Iterator[str]:
    rows = [(one.severity, place(one), one.rule, one.message, cause_of(one, report)) for one in findings]
    heads = ["severity", "place", "rule", "finding"] + ["cause"] * any(row[-1] for row in rows)
    for row in (heads, ["---"] * len(heads), *rows):
        yield f"| {' | '.join(map(_plain, row[: len(heads)]))} |"
    yield ""


def _items(texts: list[str]) -> list[str]:
    return [f"- {_plain(text)}" for text in texts] + [""] * bool(texts)


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))
