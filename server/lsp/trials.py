"""Checks a text that an action would give, before the action is offered."""

from collections import Counter
from collections.abc import Iterable

from groundrules.engine.base.edits import apply_edits
from groundrules.engine.base.findings import Finding, Fix
from groundrules.engine.base.text import Span, normalise
from groundrules.engine.catalogue.targeting import checked_file
from groundrules.engine.edits.soundness import sound_together
from groundrules.engine.run.runner import run_file
from groundrules.server.lsp.session import Subject

_MOST_PASSES = 20


def brings_no_finding(subject: Subject, fix: Fix) -> bool:
    """For a fix that edits the subject's text alone."""
    after = _findings_with(subject, apply_edits(subject.document.source.raw, fix.edits))
    before = subject.result.findings if subject.result else ()
    return Counter(one.rule for one in after) <= Counter(one.rule for one in before)


def settled_fixes(subject: Subject) -> list[Fix]:
    """Compatible fixes that give the text in which no safe fix is left."""
    first = fixes = _safe_fixes(subject, subject.result.findings if subject.result else ())
    texts = [subject.document.source.raw]
    while fixes and len(texts) <= _MOST_PASSES:
        text = apply_edits(texts[-1], (edit for fix in fixes for edit in fix.edits))
        if text in texts:
            break
        texts.append(text)
        findings = _findings_with(subject, text)
        with subject.root.supposing(subject.document.path, text):
            fixes = _safe_fixes(subject, findings)
    return first if len(texts) <= 2 else [_rewrite(subject, normalise(texts[-1]))]


def _safe_fixes(subject: Subject, findings: Iterable[Finding]) -> list[Fix]:
    # Fix-all runs on save, unseen, so it changes this file's text and nothing else.
    fixes = [
        fix
        for finding in findings
        if (fix := finding.fix) and fix.safe and not (fix.creates or fix.moves)
        if all(edit.path == finding.file for edit in fix.edits)
    ]
    return sound_together(subject.workspace, fixes)


def _findings_with(subject: Subject, text: str) -> tuple[Finding, ...]:
    root, path = subject.root, subject.document.path
    if (findings := root.tried.get((path, text))) is None:
        with root.supposing(path, text):
            file = checked_file(subject.workspace, path)
            findings = root.tried[path, text] = run_file(subject.workspace, file).findings if file else ()
    return findings


def _rewrite(subject: Subject, text: str) -> Fix:
    """Only the lines that differ, so that the cursor and the other lines' ends stay as they are."""
    from rapidfuzz.distance import Levenshtein

    document = subject.document
    old, new = _lines(document.text), _lines(text)
    edits = []
    for change in Levenshtein.opcodes(old, new):
        if change.tag != "equal":
            start, end = (
                document.lines.span(index + 1).start if index < len(old) else len(document.text)
                for index in (change.src_start, change.src_end)
            )
            edits.append(document.edit(Span(start, end), "".join(new[change.dest_start : change.dest_end])))
    return Fix("Apply the safe fixes", safe=True, edits=tuple(edits))


def _lines(text: str) -> list[str]:
    """With their ends. `splitlines` would also split at a form feed."""
    *ended, last = text.split("\n")
    return [*(f"{line}\n" for line in ended), last]
