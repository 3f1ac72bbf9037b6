"""Tells what someone wrote from what a template left."""

import re

from groundrules.engine.catalogue import building
from groundrules.engine.rules.matcher import match_patterns
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block

_MARKUP = r"<[^<>]*+>"


def is_unedited_template(document: Document) -> bool:
    """Whether the body has leftovers, and no more blocks of other text than of them."""
    unfilled = document.once(_unfilled)
    return bool(unfilled) and len(_filled(document)) <= len(unfilled)


def written_blocks(document: Document) -> frozenset[str]:
    return frozenset(document.slice(block.span) for block in document.once(written))


def written(document: Document) -> list[Block]:
    """Each block that is no heading, comment or leftover. An unedited template has none."""
    return [] if is_unedited_template(document) else _filled(document)


def _filled(document: Document) -> list[Block]:
    unfilled, blocks = document.once(_unfilled), document.markdown.blocks
    return [block for block in blocks if not (_says_nothing(document, block) or block in unfilled)]


def _says_nothing(document: Document, block: Block) -> bool:
    if block.kind != "html":
        return block.kind == "heading"
    # Instructions are often wrapped in tags of the author's own, which makes them a block of HTML.
    return not re.sub(_MARKUP, "", document.markdown.prose[block.span.start : block.span.end]).strip()


def _unfilled(document: Document) -> set[Block | None]:
    return {
        document.markdown.block_at(span.start)
        for check in building.bundled_rules()["template-leftover"].checks
        for _, span in match_patterns(check.patterns, document, check.scope)
    }
