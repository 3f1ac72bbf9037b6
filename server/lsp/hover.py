"""On a finding: the rule, its evidence, how to fix it, why it matters and what it costs. Elsewhere: what a name means."""

import re
from functools import partial

from lsprotocol import types

from groundrules.engine.base.findings import Finding
from groundrules.engine.catalogue.loader import catalogue
from groundrules.engine.ide.code_names import Name, name_at, note_of
from groundrules.engine.ide.notes import Note, note_at
from groundrules.engine.rules.rule import Rule
from groundrules.engine.run.score import cost
from groundrules.server.lsp import markup
from groundrules.server.lsp.session import Later, Session, Subject

_MOST_FINDINGS = 5
_WHY = re.compile(r"^## Why it matters\n(.*?)(?=^## |\Z)", re.MULTILINE | re.DOTALL | re.IGNORECASE)


def register(session: Session) -> None:
    @session.about_subject(types.TEXT_DOCUMENT_HOVER)
    def hover(subject: Subject, params: types.HoverParams) -> types.Hover | Later | None:
        if subject.result is None:
            return None
        place = subject.ruler.place(params.position)
        findings = [one for one in subject.result.findings if one.start <= place <= one.end][:_MOST_FINDINGS]
        sections = [_explained(subject, finding) for finding in findings]
        target = subject.target
        if note := target and note_at(target, subject.document.lines.offset(place)):
            sections.append(_noted(note))
            span = subject.ruler.span(note.span)
        elif findings:
            span = subject.ruler.range(max(one.start for one in findings), min(one.end for one in findings))
        elif name := target and name_at(target, subject.document.lines.offset(place)):
            return Later(partial(about_name, name, subject.ruler.span(name.span)))
        else:
            return None
        return shown("\n\n---\n\n".join(sections), span)

    def about_name(name: Name, span: types.Range) -> types.Hover | None:
        return shown(_noted(note_of(name, sites)), span) if (sites := name.search()) else None

    def shown(words: str, span: types.Range) -> types.Hover:
        return types.Hover(markup.content(session.client, "text_document.hover.content_format", words), span)


def _noted(note: Note) -> str:
    return markup.text(note.text) + (f"\n\n{markup.fenced(note.code, note.language)}" if note.code else "")


def _explained(subject: Subject, finding: Finding) -> str:
    rule = catalogue(subject.workspace).get(finding.rule)
    title = markup.text(" ".join(rule.title.split())) if rule else finding.rule
    remedy = finding.help or (finding.fix.title if finding.fix else "")
    why = _why(rule) if rule else ""
    evidence = "\n".join(f"- {one.strength}: {markup.text(one.text)}" for one in finding.evidence)
    paragraphs = [
        f"**{title}** · {markup.code(finding.rule)} · {finding.severity}",
        markup.text(finding.message),
        evidence and f"**Evidence**\n\n{evidence}",
        finding.cause
        and f"**Cause:** {markup.text(finding.cause.told)}, in {markup.code(finding.cause.file)}",
        remedy and f"**How to fix it:** {markup.text(remedy)}",
        why and f"**Why it matters**\n\n{why}",
        _cost(subject, finding),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _why(rule: Rule) -> str:
    section = _WHY.search(rule.page)
    return markup.page(rule, section[1] if section else rule.page.strip().partition("\n\n")[0])


def _cost(subject: Subject, finding: Finding) -> str:
    violations = subject.result.tally.violations if subject.result else ()
    violation = next((one for one in violations if one.rule == finding.rule), None)
    if violation is None:
        return ""
    points = cost(subject.root.analysis.status().rules_checked, violation.severity)
    accepted = " The baseline accepts it." if finding.baselined else ""
    return f"Costs {points:.2f} of the score's 10 points, once for this file.{accepted}"
