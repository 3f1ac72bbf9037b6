"""The report as Markdown that also reads well as plain text."""

from collections.abc import Iterator
from typing import Any

from groundrules.engine.base.findings import SEVERITIES
from groundrules.engine.base.wording import counted
from groundrules.server.lsp.markup import code, text

_MOST_NAMED = 3


def report_page(report: dict[str, Any]) -> str:
    lines = ["# groundrules report", "", text(report["summary"]["verdict"])]
    lines += ["", text(report["summary"]["left_out"])] * bool(report["summary"]["left_out"])
    lines += [line for warning in report["warnings"] for line in ("", f"Not checked: {text(warning)}")]
    lines += [line for note in report["notes"] for line in ("", f"Note: {text(note)}")]
    lines += [*_steps(report["first_steps"]), *_figures(report), *_findings(report["findings"])]
    for context in report["contexts"]:
        lines += ["", f"## What {context['title']} loads: ≈{context['tokens']:,} tokens", ""]
        lines += [f"- {code(file['path'])}: ≈{file['tokens']:,} tokens" for file in context["loaded"]]
        lines += [
            f"- Not loaded: {_named(group['paths'])} ({text(group['reason'])})"
            for group in context["left_out"]
        ]
    return "\n".join(lines) + "\n"


def _steps(steps: list[dict[str, Any]]) -> Iterator[str]:
    if steps:
        yield from ("", "## Do first", "")
    for number, step in enumerate(steps, 1):
        title = ", ".join(filter(None, [step["title"], step["where"]]))
        yield f"{number}. {text(title)} ({step['severity'] or 'advice'})"
        if step["help"]:
            yield f"   - {text(step['help'])}"
        if step["in_editor"]:
            yield f"   - {step['in_editor']}"


def _figures(report: dict[str, Any]) -> Iterator[str]:
    summary, level = report["summary"], report["level"]
    yield from ("", "## Figures", "")
    meanings, no_total = summary["meanings"], summary["no_total"]
    if summary["scope"]:
        yield from (f"{summary['scope']}.", "")
    if report["score"] is not None:
        about = text("; ".join(filter(None, [meanings["overall"], summary["losses"]])))
        yield (
            f"- Overall: none, as {no_total}"
            if no_total
            else f"- Overall: {report['score_total']}/100, {about}"
        )
        findings = counted(len(report["findings"]), "finding")
        yield f"- Score: {report['score']}/10, {meanings['score']}; {findings}, friction {report['friction']}"
    step = f"; the next needs {level['next_step']}" * bool(level["next_step"])
    yield f"- Level: {text(level['display'])} {text(level['label'])}, {meanings['level']}{text(step)}"
    yield f"- Risk: {summary['risk']}"
    if summary["pending"]:
        yield f"- {summary['pending']}; see `groundrules judge --help`"


def _findings(findings: list[dict[str, Any]]) -> Iterator[str]:
    for severity in SEVERITIES:
        if chosen := [finding for finding in findings if finding["severity"] == severity]:
            yield from ("", f"## {severity.capitalize()} findings", "")
        for finding in chosen:
            place = code(f"{finding['file']}:{finding['line']}:{finding['column']}")
            yield f"- {place} {text(finding['message'])} ({code(finding['rule'])})"
            if finding["help"]:
                yield f"  - {text(finding['help'])}"


def _named(paths: list[str]) -> str:
    more = len(paths) - _MOST_NAMED
    return ", ".join(map(code, paths[:_MOST_NAMED])) + f" and {more:,} more" * (more > 0)
