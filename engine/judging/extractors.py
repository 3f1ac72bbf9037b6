"""Each finds the text that one question is about, and nothing when there is none to judge."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby

from groundrules.engine.agents.loading import rule_mode
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import unknown
from groundrules.engine.judging import cues
from groundrules.engine.judging.drifted import CHANGED_SECTIONS, changed_sections
from groundrules.engine.judging.facts import guard_facts, linter_facts, stack_facts
from groundrules.engine.judging.load_sets import loads_at_start
from groundrules.engine.judging.passages import Passage, passage_of
from groundrules.engine.rules.checking import Target
from groundrules.engine.rules.matcher import spans_in_scope
from groundrules.engine.rules.patterns import Scope
from groundrules.engine.rules.rule import Check
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block

LOADED_TOGETHER = "loaded_together"

_SHORTEST_PROCEDURE = 600  # characters; a shorter one costs less than a skill's own listing saves
_FEWEST_STEPS = 3
_LONGEST_PLATITUDE = 200
# With one of these set, something other than the description loads the file.
_OTHER_TRIGGERS = ("disable-model-invocation", "alwaysApply", "globs")


def extract(target: Target, check: Check) -> Iterator[Passage]:
    if not check.name:
        return _in_scope(target.document, check.scope)
    if check.name not in _EXTRACTORS:
        raise ValueError(unknown("extractor", check.name, EXTRACTOR_NAMES))
    return _EXTRACTORS[check.name](target)


def _in_scope(document: Document, scope: Scope) -> Iterator[Passage]:
    spans = spans_in_scope(document, scope)
    for span in spans:
        if text := document.slice(span).lstrip():
            yield Passage(tuple(spans), span.end - len(text))
            return


def _lines_with(document: Document, cue: str) -> list[Block]:
    return [block for block in cues.blocks_with(document, cue) if block.kind != "heading"]


def _general_advice(target: Target) -> Iterator[Passage]:
    document = target.document
    blocks = [
        block
        for block in _lines_with(document, "general-advice")
        if block.kind != "row" and block.span.end - block.span.start <= _LONGEST_PLATITUDE
        # Code or a link makes it concrete.
        if "`" not in (text := document.slice(block.span)) and "](" not in text
    ]
    leaves = [block for block in blocks if not _is_spelled_out(document, block)]
    for _, in_section in groupby(leaves, key=lambda block: block.heading):
        yield passage_of(list(in_section))


def _is_spelled_out(document: Document, block: Block) -> bool:
    """Whether a list or a code block under it says what it means."""
    blocks = document.markdown.blocks
    after = bisect_right(blocks, block.span.start, key=lambda one: one.span.start)
    has_children = after < len(blocks) and blocks[after].parent is block
    return has_children or document.slice(block.span).endswith((":", "：", ":**"))


def _style_rules(target: Target) -> Iterator[Passage]:
    blocks = _lines_with(target.document, "style-rule")
    if blocks and (facts := linter_facts(target.workspace, target.file.base)):
        yield passage_of(blocks, facts)


def _stack_claims(target: Target) -> Iterator[Passage]:
    document = target.document
    markdown = document.markdown
    sections = set(cues.blocks_with(document, "stack-heading"))
    listed = [
        block
        for block in (markdown.blocks if sections else ())
        if block.kind in ("paragraph", "item", "row")
        and block.heading
        and (block.heading in sections or block.heading.heading in sections)
    ]
    blocks = sorted({*listed, *_lines_with(document, "stack-claim")}, key=lambda block: block.span)
    if blocks and (facts := stack_facts(target.workspace, target.file.base)):
        yield passage_of(blocks, facts)


def _prohibitions(target: Target) -> Iterator[Passage]:
    if blocks := _lines_with(target.document, "prohibition"):
        yield passage_of(blocks, guard_facts(target.workspace))


def _procedures(target: Target) -> Iterator[Passage]:
    document = target.document
    steps = cues.blocks_with(document, "step")
    if len(steps) < _FEWEST_STEPS or not loads_at_start(target.workspace, target.path):
        return
    # `### Step 2` goes on with the section above it.
    numbered = {block for block in steps if block.level > 2}
    headings = (block.span.start for block in document.markdown.headings if block not in numbered)
    edges = [document.markdown.blocks[0].span.start, *headings, len(document.text)]
    for after, count in Counter(bisect_right(edges, block.span.start) for block in steps).items():
        start, end = edges[after - 1], edges[after]
        if count >= _FEWEST_STEPS and end - start >= _SHORTEST_PROCEDURE:
            yield Passage((Span(start, start + len(document.text[start:end].rstrip())),), start)


def _trigger(target: Target) -> Iterator[Passage]:
    """The description, where the model alone decides by it whether to load the file."""
    frontmatter, file = target.document.frontmatter, target.file
    keys = frontmatter.root.entries if frontmatter else {}
    description = keys.get("description")
    if description is None or not (description.text or "").strip():
        return
    if any(key in keys and keys[key].value not in (False, None, "", [], "false") for key in _OTHER_TRIGGERS):
        return
    if file.kind == "rule" and rule_mode(target.workspace, file.path, file.owner) != "on-demand":
        return
    if any(one.place.picked_by_user for one in file.placements[:1]):
        return
    nodes = (keys[key] for key in ("name", "description", "when_to_use") if key in keys)
    spans = sorted(Span(node.label_span.start, node.span.end) for node in nodes)
    yield Passage(tuple(spans), description.label_span.start)


_EXTRACTORS: dict[str, Callable[[Target], Iterator[Passage]]] = {
    CHANGED_SECTIONS: changed_sections,
    "general_advice": _general_advice,
    "procedures": _procedures,
    "prohibitions": _prohibitions,
    "stack_claims": _stack_claims,
    "style_rules": _style_rules,
    "trigger": _trigger,
}
EXTRACTOR_NAMES = (*_EXTRACTORS, LOADED_TOGETHER)
