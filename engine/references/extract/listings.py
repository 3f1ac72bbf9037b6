"""Lists and tables whose lines each start with a path."""

from groundrules.engine.references.extract.mentions import Mention
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block

Listing = tuple[Block | None, Block | None]
_LONGEST_OPENING = 30


def listing_of(document: Document, mention: Mention) -> Listing | None:
    """The list or the table, if the mention is what one of its items or rows starts with."""
    block, start = mention.block, mention.span.start
    if block.kind not in ("item", "row") or start - block.span.start > _LONGEST_OPENING:
        return None
    is_marked = mention.origin == "code" or (
        mention.origin == "prose" and document.text.endswith("**", 0, start)
    )
    is_first = not document.text[block.span.start : start].strip("-*+|`. \t0123456789")
    return (block.parent, block.lead) if is_marked and is_first else None
