"""Tells a fault of generated files once: in the source if it is there, else in the first output."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from groundrules.engine.agents.generated import SCRIPT, changes_an_output, generated_from
from groundrules.engine.agents.sources import outputs_of, text_sources
from groundrules.engine.base.findings import Finding, Issue, Related
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import quoted
from groundrules.engine.catalogue.loader import catalogue
from groundrules.engine.catalogue.plan import Planned
from groundrules.engine.registry.cues import says
from groundrules.engine.rules.checking import Target
from groundrules.engine.rules.rule import Rule
from groundrules.engine.run.fingerprints import fingerprinted
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.suppressions import suppressions
from groundrules.engine.workspace.workspace import Workspace, query

# Its kind, its line's text, the offending text, and its message.
Fault = tuple[str, str, str, str]
FaultsIn = Callable[[Workspace, str], frozenset[Fault]]


def fits(target: Target, planned: Planned) -> bool:
    """Whether the rule can judge this file, which may be a source that no agent reads as it is."""
    is_read_as_it_is = not target.file.read_as or bool(target.file.placements)
    return is_read_as_it_is or planned.rule.generated not in ("output", "rivalry")


def kind_of(rule: Rule) -> str:
    """From another folder, one wrong path may break another rule."""
    return rule.category if rule.category == "references" and rule.generated != "value" else rule.id


def fault_of(document: Document, rule: Rule, issue: Issue) -> Fault:
    kind = kind_of(rule)
    # The line at which a limit is crossed differs from file to file.
    if issue.size and rule.category == "context":
        return kind, "", "", issue.size.total
    if rule.generated == "drift" and issue.span == document.first_line:  # one run of the generator mends all
        return kind, "", "", issue.message
    if rule.generated == "value":  # each agent has its own key for it
        return kind, "", document.slice(issue.span), ""
    # A wrong reference is the same however its line is wrapped. A comment may be newer than the output.
    line = "" if kind == "references" else re.sub("<!--.*?-->", "", _line_of(document, issue))
    return kind, " ".join(line.split()), " ".join(document.slice(issue.span).split()), issue.message


def _line_of(document: Document, issue: Issue) -> str:
    return document.slice(document.lines.span_at(issue.span.start))


def told_here(target: Target, issues: list[Issue], faults_in: FaultsIn) -> tuple[list[Issue], set[str]]:
    """Of the running rule's issues, those that no other file tells; and the files that tell the rest."""
    workspace, document, rule = target.workspace, target.document, target.rule
    issues = without_blanks(target, rule, issues)
    if rule.generated == "rivalry":  # an agent loses nothing when it reads one output in place of another
        issues = [one for one in issues if not _is_about_kin(target, one)]
    if not (sources := text_sources(workspace, target.path)):
        return issues, set()
    earlier = {one for source in sources for one in outputs_of(workspace, source) if one < target.path}
    # Two files that are made from each other must not each leave the fault to the other.
    sources, outputs = (
        tuple(one for one in files if target.path not in _all_sources(workspace, one))
        for files in (sources * (rule.generated != "drift"), sorted(earlier, reverse=True))
    )
    if rule.generated == "comment":  # a copied comment may serve the source, or another output
        copied = {comment for source in sources for comment in _ignoring_comments(workspace, source)}
        issues = [one for one in issues if not any(text in _line_of(document, one) for text in copied)]
    in_sources = {fault[:3]: source for source in sources for fault in faults_in(workspace, source)}
    in_earlier = {fault: output for output in outputs for fault in faults_in(workspace, output)}
    faults = (fault_of(document, rule, issue) for issue in issues)
    tellers = [in_sources.get(fault[:3]) or in_earlier.get(fault) for fault in faults]
    kept = [issue for issue, teller in zip(issues, tellers, strict=True) if not teller]
    return kept, set(filter(None, tellers))


@query
def _ignoring_comments(workspace: Workspace, path: str) -> frozenset[str]:
    document = workspace.document(path)
    return frozenset(document.slice(one.comment) for one in document.once(suppressions))


class ValueFault(NamedTuple):
    text: str
    issue: Issue  # without its fix
    better: tuple[str, str, bool] | None  # the text, the title and the safety of the fix


def value_fault(document: Document, issue: Issue) -> ValueFault:
    fix = issue.fix
    is_plain = fix and fix.edits and fix.edits == (document.edit(issue.span, fix.edits[0].text),)
    better = (fix.edits[0].text, fix.title, fix.safe) if fix and is_plain else None
    return ValueFault(document.slice(issue.span), issue._replace(fix=None), better)


def in_the_source(source: Document, faults: Iterable[ValueFault]) -> Iterator[Issue]:
    """Each value once, where the source's frontmatter has it."""
    for text, (fault, *_) in grouped((one.text, one) for one in faults if one.text).items():
        pattern = re.compile(rf"""(?<=[\s"'\[,]){re.escape(text)}(?=[\s"'\],])""")
        if found := pattern.search(source.text, 0, source.body_start):
            span, better = Span(*found.span()), fault.better
            fix = better and source.replace(span, better[0], better[1], safe=better[2])
            yield fault.issue._replace(span=span, fix=fix, unread=None)


def without_blanks(target: Target, rule: Rule, issues: list[Issue]) -> list[Issue]:
    """A line that a script fills in is judged in the output."""
    if not (issues and target.file.read_as and _is_for_a_script(target)) or rule.generated == "verbatim":
        return issues
    return [one for one in issues if not says("filled-in", _line_of(target.document, one))]


def _is_for_a_script(target: Target) -> bool:
    origins = (generated_from(target.workspace, one) for one in outputs_of(target.workspace, target.path))
    return any(one and one.generator == SCRIPT for one in origins)


def _is_about_kin(target: Target, issue: Issue) -> bool:
    """Whether each related file shares a source with this one, or one is made from the other."""
    own = {target.path, *text_sources(target.workspace, target.path)}
    others = [{one.path, *text_sources(target.workspace, one.path)} for one in issue.related]
    return bool(others) and all(own & one for one in others)


def _all_sources(workspace: Workspace, path: str) -> list[str]:
    found = list(text_sources(workspace, path))
    for source in found:
        found += [one for one in text_sources(workspace, source) if one not in found]
    return found


def sent_to_the_source(workspace: Workspace, findings: Sequence[Finding]) -> list[Finding]:
    """Of one file. No fix changes an output; the help says where the change belongs."""
    rules = catalogue(workspace) if findings else {}
    drifts = {one.rule for one in findings if rules[one.rule].generated == "drift"}
    return [_sent(workspace, one, drifts) for one in findings]


def _sent(workspace: Workspace, finding: Finding, drifts: set[str]) -> Finding:
    if finding.fix and changes_an_output(workspace, finding.fix):
        finding = replace(finding, fix=None)
    origin = generated_from(workspace, finding.file)
    if not origin or finding.fix or finding.rule in drifts:
        return finding
    source = quoted(origin.sources[0]) if len(origin.sources) == 1 else "its source"
    note = f"this file is generated, so change {source} or the generator, and generate it again"
    if drifts:  # as it does right after a fix in the source
        note += "; the two differ now, so the source may be right already"
    related = (*finding.related, *(Related(one, "a source") for one in origin.sources[:5]))
    return replace(finding, help="; ".join(filter(None, (finding.help, note))), related=related)


def with_accepted_outputs(target: Target, findings: list[Finding]) -> list[Finding]:
    """What the baseline accepts in an output, it accepts in the source."""
    for output in outputs_of(target.workspace, target.path) if findings else ():
        there = fingerprinted(target, [replace(one, file=output) for one in findings])
        pairs = zip(findings, there, strict=True)
        findings = [replace(one, baselined=True) if twin.baselined else one for one, twin in pairs]
    return findings
