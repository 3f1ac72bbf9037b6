"""The report in its public JSON form, which the CLI and both servers share."""

from typing import Any

from groundrules.engine.base.findings import Finding, Fix
from groundrules.engine.base.secrets import mask
from groundrules.engine.judging.rubrics import load_rubric
from groundrules.engine.report import sentences
from groundrules.engine.report.building import RUBRIC, Report
from groundrules.engine.report.risk import label
from groundrules.engine.report.since import Passage
from groundrules.engine.report.steps import Step, first_steps
from groundrules.engine.run.analysis import file_score

FORMAT_VERSION = 1


def report_json(report: Report) -> dict[str, Any]:
    status, level = report.status, report.status.level
    return {
        "format_version": FORMAT_VERSION,
        "summary": {
            "verdict": sentences.verdict(report),
            "severity": sentences.worst_severity(report),
            "losses": sentences.losses(report),
            "risk": sentences.risk(report),
            "pending": sentences.pending(report),
            "left_out": sentences.left_out(status),
            "no_total": sentences.no_total(report),
            "scope": sentences.scope(report),
            "meanings": dict(sentences.MEANINGS),
        },
        "first_steps": [_step_json(step) for step in first_steps(report)],
        "score": status.score,
        "rules_checked": status.rules_checked,
        "friction": status.friction,
        "level": {
            "id": level.rung.id,
            "label": level.rung.label,
            "display": level.display,
            "capabilities": list(level.capabilities),
            "next": list(level.next.capabilities) if level.next else [],
            "next_step": level.next.needs if level.next else "",
            "ladder": [{"id": rung.id, "label": rung.label, "needs": rung.needs} for rung in level.ladder],
        },
        "files": [
            {
                "path": result.file.path,
                "kind": result.file.kind,
                "agents": list(result.file.agents),
                "score": file_score(result),
                "tokens": result.tokens,
            }
            for result in report.files
        ],
        "findings": [
            finding_json(finding) | {"priority": report.priority(finding)} for finding in report.findings
        ],
        "pending_judgments": status.pending_judgments,
        "pending_rules": status.pending_rules,
        "mean_file_score": report.mean_file_score,
        "practices": [
            {
                "rule": one.rule.id,
                "title": one.rule.title,
                "earned": one.earned,
                "help": one.rule.frontmatter.get("help", ""),
            }
            for one in report.practices
        ],
        "risk": report.risk,
        **report.breakdown,
        "score_maximums": {
            dimension: {name: component.max for name, component in components.items()}
            for dimension, components in load_rubric(RUBRIC).dimensions.items()
        },
        "stale_baseline": list(report.stale_baseline),
        "history": report.history,
        "notes": list(report.notes),
        "since": report.since and {"base": report.since.base, "older_findings": report.since.older},
        "touched": [passage_json(one) for one in report.since.touched] if report.since else [],
        "complete": not report.gaps,
        "warnings": list(report.warnings),
    }


def _step_json(step: Step) -> dict[str, Any]:
    first = step.findings[0] if step.findings else None
    return {
        "title": step.title,
        "where": step.where,
        "help": step.help,
        "command": step.way.command,
        "in_editor": step.way.in_editor,
        "rule": step.rule,
        "severity": step.severity,
        "count": len(step.findings),
        "first": first
        and {
            "file": first.file,
            "line": first.start.line,
            "column": first.start.column,
            "message": first.message,
        },
    }


def passage_json(passage: Passage) -> dict[str, Any]:
    return {
        "file": passage.file,
        "line": passage.line,
        "end_line": passage.end_line,
        "because": list(passage.because),
    }


def finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "type": finding.type,
        "category": finding.category,
        "class": finding.rule_class,
        "severity": finding.severity,
        "file": finding.file,
        "line": finding.start.line,
        "column": finding.start.column,
        "end_line": finding.end.line,
        "end_column": finding.end.column,
        "message": finding.message,
        "help": finding.help,
        "fix": finding.fix and _fix_json(finding.fix),
        "label": label(finding.rule_class),
        "fingerprint": finding.fingerprint,
        "baselined": finding.baselined,
        "evidence": [one._asdict() for one in finding.evidence],
        "cause": finding.cause and finding.cause._asdict(),
    }


def _fix_json(fix: Fix) -> dict[str, Any]:
    return {
        "title": mask(fix.title),
        "safe": fix.safe,
        "edits": [
            {
                "file": edit.path,
                "line": edit.start.line,
                "column": edit.start.column,
                "end_line": edit.end.line,
                "end_column": edit.end.column,
                "text": mask(edit.text),
            }
            for edit in fix.edits
        ],
        "creates": [{"file": create.path, "text": mask(create.text)} for create in fix.creates],
        "moves": [{"from": move.source, "to": move.destination} for move in fix.moves],
    }
