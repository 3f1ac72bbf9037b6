"""The report as Markdown that also reads well as plain text."""

from collections.abc import Iterator
from typing import Any

from groundrules.engine.base.findings import SEVERITIES
from groundrules.server.lsp.markup import code, text


def report_page(summary: str, report: dict[str, Any]) -> str:
    lines = ["# groundrules report", "", text(summary)]
    lines += [line for warning in report["warnings"] for line in ("", f"Not checked: {text(warning)}")]
    lines += [line for note in report["notes"] for line in ("", f"Note: {text(note)}")]
    if step := report["level"]["next_step"]:
        lines += ["", f"The next level needs {text(step)}."]
    lines += _findings(report["findings"])
    for context in report["contexts"]:
        lines += ["", f"## What {context['title']} loads: ≈{context['tokens']:,} tokens", ""]
        lines += [f"- {code(file['path'])}: ≈{file['tokens']:,} tokens" for file in context["loaded"]]
        lines += [
            f"- {code(file['path'])} is not loaded: {text(file['reason'])}" for file in context["not_loaded"]
        ]
    return "\n".join(lines) + "\n"


def _findings(findings: list[dict[str, Any]]) -> Iterator[str]:
    for severity in SEVERITIES:
        if chosen := [finding for finding in findings if finding["severity"] == severity]:
            yield from ("", f"## {severity.capitalize()} findings", "")
        for finding in chosen:
            place = code(f"{finding['file']}:{finding['line']}:{finding['column']}")
            yield f"- {place} {text(finding['message'])} ({code(finding['rule'])})"
            if finding["help"]:
                yield f"  - {text(finding['help'])}"
