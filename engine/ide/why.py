"""How each mention on one line was judged, whether or not it is reported."""

from collections.abc import Iterator, Sequence
from typing import Any

from groundrules.engine.agents.frontmatter_scope import files_matching, globs_of, rooted_globs
from groundrules.engine.agents.view import FileView
from groundrules.engine.base.findings import Evidence, Finding
from groundrules.engine.base.secrets import mask
from groundrules.engine.base.text import Span
from groundrules.engine.edits.soundness import is_sound
from groundrules.engine.ide.scripts import script_references
from groundrules.engine.judging.passages import masked_text
from groundrules.engine.references.evidence.case import Case
from groundrules.engine.references.judge import FINDERS, Judgement, judged_by
from groundrules.engine.references.resolve.references import Reference
from groundrules.engine.references.stance import Stance
from groundrules.engine.registry.cues import cue_data
from groundrules.engine.run.results import FileResult
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace.workspace import Workspace

_HIDDEN = "it is at fault, but its rule is ignored here, switched off, not for this file, or past its limit"
_IDLE_GLOB = "it matches no file, but may be spare, not in force, or meant for files that git ignores"
_GLOB_STARTS = "it resolves up to its first wildcard, and a glob in the text is tried no further"
_OWN_RULE = "its rule decides that by itself"

Json = dict[str, Any]


def why_json(workspace: Workspace, result: FileResult, line: int) -> Json:
    """`result` must be current: what it holds decides whether a mention counts as reported."""
    target = FileView(workspace, result.file)
    on_line = [one for one in result.findings if one.start.line <= line <= one.end.line]
    told = _Teller(target, target.document.lines.span(line), on_line)
    mentions = [*told.references(), *told.globs(), *told.scripts()]
    rest = [told.rest(one) for one in list(told.untold) if one.evidence]
    taken = {one["column"] for one in rest}
    mentions = rest + [one for one in mentions if one["decision"]["reported"] or one["column"] not in taken]
    return {
        "format_version": 1,
        "file": target.path,
        "line": line,
        "mentions": sorted(mentions, key=lambda one: one["column"]),
        "other_findings": [{"rule": one.rule, "message": one.message} for one in told.untold],
        "warnings": [gap.message for gap in result.gaps],
    }


class _Teller:
    def __init__(self, target: FileView, line: Span, findings: list[Finding]) -> None:
        self._target, self._line = target, line
        self._findings = findings
        self.untold = dict.fromkeys(findings)

    def references(self) -> Iterator[Json]:
        for finder in FINDERS:
            on_line = (one for one in judged_by(self._target, finder) if self._line.contains(one.span.start))
            yield from (self._judged(one) for one in on_line if one.text)

    def globs(self) -> Iterator[Json]:
        target = self._target
        for pattern, span in globs_of(target.file, target.document):
            if self._line.contains(span.start):
                is_tried = bool(rooted_globs(pattern, "", "root"))
                files = files_matching(target.workspace, target.file, pattern)
                quiet = _IDLE_GLOB if is_tried else "it excludes files, or is too costly to match"
                finding = None if files else self._take(span, "matches-no-file")
                reason = "it resolves" if files else _OWN_RULE if finding else quiet
                yield self._told("glob", span, next(iter(files), None), reason, finding)

    def scripts(self) -> Iterator[Json]:
        on_line = (one for one in script_references(self._target) if self._line.contains(one.span.start))
        return (self._told("script", one.span, one.path, "it resolves") for one in on_line)

    def rest(self, finding: Finding) -> Json:
        """For a rule that finds its fault by itself."""
        span = Span(*map(self._target.document.lines.offset, (finding.start, finding.end)))
        return self._told("mention", span, None, _OWN_RULE, finding)

    def _judged(self, reference: Reference) -> Json:
        case, span = Case(self._target, reference), reference.span
        if reference.path is not None:
            place = f"{reference.path}:{reference.script.line}" if reference.script else reference.path
            reason = _GLOB_STARTS if reference.kind == "path" and "*" in reference.text else "it resolves"
            return self._told(reference.kind, span, place or ".", reason, stance=case.stance)
        judgement = Judgement(case, thorough=True)
        finding = self._take(span, judgement.evidence[0].name) if judgement.is_fault else None
        reason = _HIDDEN if judgement.is_fault and not finding else judgement.decision.reason
        if finding and judgement.decision.fix and not finding.fix:
            reason = "the repair cannot be written in this place, or the text names it too"
        return self._told(reference.kind, span, None, reason, finding, judgement.stance, judgement.evidence)

    def _take(self, span: Span, evidence: str) -> Finding | None:
        start = self._target.document.lines.position(span.start)
        covering = (one for one in self._findings if one.start <= start < one.end)
        return next((one for one in covering if any(cited.name == evidence for cited in one.evidence)), None)

    def _told(
        self,
        kind: str,
        span: Span,
        resolved: str | None,
        reason: str,
        finding: Finding | None = None,
        stance: Stance = Stance(),  # noqa: B008
        evidence: Sequence[Evidence] = (),
    ) -> Json:
        document, workspace = self._target.document, self._target.workspace
        if finding:
            self.untold.pop(finding, None)
        fix = finding.fix if finding and finding.fix and is_sound(workspace, finding.fix) else None
        return {
            "kind": kind,
            "text": document.once(masked_text)[span.start : span.end],
            "column": max(span.start - self._line.start, 0) + 1,
            "stance": {
                "name": stance.name,
                "cue": _masked_cue(document, stance.cue),
                "text": cue_data("stances")[stance.name],
            },
            "resolved": resolved and mask(resolved),
            "evidence": [one._asdict() for one in evidence or (finding.evidence if finding else ())],
            "decision": {
                "reported": finding is not None,
                "reason": reason,
                "rule": finding and finding.rule,
                "severity": finding and finding.severity,
                "baselined": bool(finding and finding.baselined),
                "fix": fix and {"title": mask(fix.title), "safe": fix.safe},
            },
        }


def _masked_cue(document: Document, cue: str) -> str:
    """A cue is in lower case, in which a secret is no longer known for one."""
    harmless = document.once(masked_text).lower() if cue else ""
    return " ".join(word if word in harmless else "*" * len(word) for word in cue.split())
