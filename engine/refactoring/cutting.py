"""How much of a section can leave its file without tearing something that reaches across."""

import re

from groundrules.engine.agents.discovery import agent_file
from groundrules.engine.agents.view import FileView
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import quoted
from groundrules.engine.refactoring.definitions import rivals_in
from groundrules.engine.refactoring.marks import marked_stretches
from groundrules.engine.refactoring.sections import Section, parents_of, sections_of
from groundrules.engine.refactoring.trial import CannotError
from groundrules.engine.references.resolve.references import import_references
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block

_TAG_LINE = r"(?m)^[ \t]*</?([A-Za-z][\w:-]*+)(?:[ \t][^<>\n]*+)?(?<!/)>"
_FORMATTERS_MARK = r"\bignore[-: ](?:start|begin)\b"
_FOOTNOTE = r"\[\^([^\[\]\s]++)\]"


def with_bare_parents(document: Document, section: Section) -> Section:
    """A heading with nothing else under it goes too."""
    sections = {one.heading: one for one in document.once(sections_of)}
    for parent in reversed(
        [sections[one] for one in parents_of(document, section.heading) if one in sections]
    ):
        if (
            document.text[parent.heading.span.end : section.span.start].strip()
            or parent.span.end > section.span.end
        ):
            break
        section = section._replace(span=parent.span)
    return section


def movable(target: FileView, section: Section) -> Span:
    """Raises `CannotError`."""
    document = target.document
    text, span = document.text, with_bare_parents(document, section).span
    blocks = [one for one in document.markdown.blocks if span.start <= one.span.start < span.end]
    while _belongs_to_the_file(target, blocks[-1], span):
        span = Span(span.start, document.lines.span_at(blocks.pop().span.start).start)
    if blocks[-1] is section.heading:
        raise CannotError("the section has no text")
    _spare_marked(document, span)
    if not (text[document.body_start : span.start] + text[span.end :]).strip():
        raise CannotError("the section is the whole file; extract its parts")
    if is_torn(document, span):
        raise CannotError("a tag opens on one side of the section's edge and closes on the other")
    if any(
        not code.closed and span.contains(code.block.span.start) for code in document.markdown.code_blocks
    ):
        raise CannotError("the section has a code block that is never closed")
    prose = document.markdown.prose
    outside = f"{prose[: span.start]}\n{prose[span.end :]}"
    if not set(re.findall(_FOOTNOTE, prose[span.start : span.end])).isdisjoint(
        re.findall(_FOOTNOTE, outside)
    ):
        raise CannotError("the section shares a footnote with the rest of the file")
    for label, rivals in rivals_in(document).items():
        if 0 < sum(span.contains(one.span.start) for one in rivals) < len(rivals):
            raise CannotError(f"the link {quoted(label)} has another definition outside the section")
    return span


def _belongs_to_the_file(target: FileView, last: Block, span: Span) -> bool:
    """At a section's end: a comment, a tag that closes what holds it, or the import of a whole agent file."""
    written = target.document.slice(last.span).strip()
    if last.parent or last.quoted:
        return False
    if last.kind == "html":
        closes_its_own = any(
            span.contains(opening.start) and last.span.contains(closing.start)
            for opening, closing in target.document.once(marked_stretches)
        )
        return (written.startswith("<!--") and not closes_its_own) or is_torn(target.document, span)
    imported = (one.path for one in target.once(import_references) if one.mention.block is last and one.path)
    files = [agent_file(target.workspace, path) for path in imported]
    return len(files) == len(written.split()) and all(file and file.kind != "imported" for file in files)


def _spare_marked(document: Document, span: Span) -> None:
    """Only a formatter's pair of marks may move, and only whole."""
    for one in document.once(marked_stretches):
        mark = document.slice(one.opening)
        is_whole = span.contains(one.opening.start) and span.contains(one.closing.start)
        is_met = one.opening.start < span.end and span.start < one.closing.start
        if is_met and not (is_whole and re.search(_FORMATTERS_MARK, mark)):
            extent = "" if one.is_closed else ", which no end mark follows"
            raise CannotError(f"a tool keeps the text after {quoted(mark)}{extent}, and would write it again")


def is_torn(document: Document, span: Span) -> bool:
    """Only a tag that is closed somewhere counts: `<br>` and `<name>` are not."""
    part = document.markdown.prose[span.start : span.end]
    return any(
        len(re.findall(rf"<{name}(?:\s[^<>]*+)?(?<!/)>", part)) != part.count(f"</{name}>")
        for name in document.once(_paired_tags)
    )


def _paired_tags(document: Document) -> set[str]:
    prose = document.markdown.prose
    return {name for name in set(re.findall(_TAG_LINE, prose)) if f"</{name}>" in prose}
