"""Matches OpenGrep pattern rules against a document, in process."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from sys import maxsize

from groundrules.engine.base import globs
from groundrules.engine.base.regex import find_all
from groundrules.engine.base.text import Span, blank
from groundrules.engine.rules.patterns import Formula, PatternRule, Scope
from groundrules.engine.syntax.document import Document


def match_patterns(
    patterns: tuple[PatternRule, ...], document: Document, scope: Scope
) -> Iterator[tuple[PatternRule, Span]]:
    for pattern in patterns:
        included = not pattern.include or any(_covers(glob, document.path) for glob in pattern.include)
        if included and not any(_covers(glob, document.path) for glob in pattern.exclude):
            for span in sorted(_evaluate(pattern.formula, text_in_scope(document, scope))):
                yield pattern, span


def _covers(glob: str, path: str) -> bool:
    # Most are plain names, for which the glob library need not load.
    return globs.covers(glob, path) if "/" in glob or globs.is_glob(glob) else glob in path.split("/")


def text_in_scope(document: Document, scope: Scope) -> str:
    """The document's text with all that is out of scope blanked."""
    if scope == "all":
        return document.text
    return document.markdown.prose if scope == "prose" else document.once(_only, scope)


def spans_in_scope(document: Document, scope: Scope) -> list[Span]:
    if scope == "frontmatter":
        return [document.frontmatter.content] if document.frontmatter else []
    if scope == "all":
        return [Span(document.body_start, len(document.text))]
    body = document.markdown
    if scope == "code":
        return sorted([code.span for code in body.code_spans] + [code.content for code in body.code_blocks])
    return [block.span for block in body.blocks if block.kind not in ("code", "html")]


def _only(document: Document, scope: Scope) -> str:
    edges = [0, *(edge for span in spans_in_scope(document, scope) for edge in span)]
    return blank(document.text[: edges[-1]], map(Span, edges[::2], edges[1::2]))


def _evaluate(formula: Formula, text: str) -> set[Span]:
    if formula.regex or not formula.parts:
        return set(find_all(formula.regex, text, trusted=formula.trusted))
    if formula.operator == "pattern-either":
        return set().union(*(_evaluate(part, text) for part in formula.parts))
    positive, *others = sorted(formula.parts, key=lambda part: part.operator == "pattern-not-regex")
    spans = _evaluate(positive, text)
    for part in others:
        if not spans:
            break
        found = _Ranges(_evaluate(part, text))
        if part.operator == "pattern-not-regex":
            # A partial overlap rules nothing out.
            spans = {span for span in spans if not found.holds(span) and not found.has_one_within(span)}
        else:
            # As in OpenGrep, two matches agree when one holds the other, and the smaller is kept.
            spans = {*filter(found.holds, spans), *filter(_Ranges(spans).holds, found.spans)}
    return spans


class _Ranges:
    def __init__(self, spans: set[Span]) -> None:
        self.spans = sorted(spans)
        self._starts = [span.start for span in self.spans]
        self._furthest = list(accumulate((span.end for span in self.spans), max, initial=-1))
        self._nearest = list(accumulate((span.end for span in self.spans[::-1]), min, initial=maxsize))[::-1]

    def holds(self, span: Span) -> bool:
        return self._furthest[bisect_right(self._starts, span.start)] >= span.end

    def has_one_within(self, span: Span) -> bool:
        return self._nearest[bisect_left(self._starts, span.start)] <= span.end
