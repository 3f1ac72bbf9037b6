"""Makes an issue of a reference that was judged at fault."""

import re
from urllib.parse import quote

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.findings import Fix, Issue
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import quoted
from groundrules.engine.checks.references.causes import fate, fit_to_show
from groundrules.engine.references.evidence.case import Case
from groundrules.engine.references.extract.shapes import import_file_name
from groundrules.engine.references.judge import Judgement
from groundrules.engine.references.labels import label_edits
from groundrules.engine.references.resolve.references import references
from groundrules.engine.syntax.markdown import Block

_UNWRITABLE = r"[^\w\u0300-\u036f\u3099\u309a./@+\[\]()-]"


def issue_of(fault: Judgement, message: str, advice: str, asks: bool = True) -> Issue:
    """With a replacement at hand, the help `asks` whether that was meant."""
    repair, decision, fix = fault.repair, fault.decision, None
    if repair and decision.fix and (changes := _changes(fault.case, repair.replacement)):
        edits = tuple(fault.case.document.edit(*change) for change in changes)
        shown = changes[-1][1] if fault.case.form in ("version", "setting") else quoted(changes[-1][1])
        fix = Fix(f"Change to {shown}", decision.fix == "safe", edits)
    advice = f"did you mean {quoted(repair.replacement)}?" if repair and asks else advice
    loss = fault.loss
    message, cause = (
        (f"{message} ({fate(loss, fault.case.form == 'lodging')})", fit_to_show(loss.cause))
        if loss
        else (message, None)
    )
    return Issue(
        fault.reference.span, message, advice, fix, decision.ceiling, evidence=fault.evidence, cause=cause
    )


def dead_place(fault: Judgement, message: str) -> Issue:
    return issue_of(fault, message, "name what has taken its place, or remove the mention")


def _changes(case: Case, replacement: str) -> list[tuple[Span, str]]:
    """None where the replacement cannot be written in that place."""
    kind, span, origin = case.reference.kind, case.reference.span, case.mention.origin
    if kind not in ("path", "link", "import"):
        return [(span, replacement)]
    if origin in ("branch", "pattern"):  # what is underlined is not the path
        return []
    text = paths.rewritten(case.text, replacement, case.folder)
    if origin in ("code", "prose") and not case.text.startswith("."):
        # Such a path is read from the root too, and may have been written from there.
        from_root = paths.rewritten(case.text, replacement, "")
        is_alike = from_root.count("/") == case.text.count("/") != text.count("/")
        text = from_root if is_alike or text.startswith("../") else text
    if (origin == "tree" and text.startswith("../")) or _stands_beside(case, replacement):
        return []
    if kind == "link":
        escaped = re.sub(r"[\s()<>%#?]", lambda match: quote(match[0]), text)
        return [*label_edits(case.document, span, case.expected, replacement), (span, escaped)]
    if kind == "import" and case.text.startswith(name := import_file_name(case.document.slice(span))):
        span = Span(span.start, span.start + len(name))
    return [] if re.search(_UNWRITABLE, text) else [(span, text)]


def _stands_beside(case: Case, path: str) -> bool:
    """Whether its own block or list names that path too, and so tells the two apart."""
    block = case.document.markdown.block_at(case.mention.span.start)
    if block is None or (block.kind == "code" and case.mention.origin == "script"):
        return False
    return _group_of(block) in case.target.once(_groups_naming, path)


def _group_of(block: Block) -> object:
    return (block.kind, block.lead) if block.kind in ("item", "row") else block


def _groups_naming(target: FileView, path: str) -> set[object]:
    groups = set[object]()
    for one in (one for one in target.once(references) if one.path == path):
        is_label = target.document.text[one.span.end : one.span.end + 3].lstrip("`").startswith("](")
        if not is_label and (block := target.document.markdown.block_at(one.span.start)):
            groups.add(_group_of(block))
    return groups
