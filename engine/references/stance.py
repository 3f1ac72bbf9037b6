"""Step 2: does the text assert what it names? It knows the document alone; the readings are in registry/cues/."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from groundrules.engine.base.text import Span
from groundrules.engine.references.extract.mentions import Mention
from groundrules.engine.references.surroundings import Around, around
from groundrules.engine.registry.cues import cue_data, says
from groundrules.engine.syntax.document import Document


class Stance(NamedTuple):
    name: str = "asserts"
    cue: str = ""  # the words that show it

    @property
    def asserts(self) -> bool:
        return self.name == "asserts"


def around_mention(document: Document, mention: Mention) -> Around:
    # What is said of a tree is said of each entry.
    span = (
        Span(mention.block.span.start, mention.block.span.start) if mention.origin == "tree" else mention.span
    )
    return around(document, mention.block, span)._replace(note=mention.note, subject=mention.subject)


@lru_cache(maxsize=1024)
def stance_in(text: Around, reading: str) -> Stance:
    for name, cue, places, *lifted_by in _rows(reading):
        if (found := text.says(cue, places)) and not any(says(one, text.before) for one in lifted_by):
            return Stance(name, found.strip())
    return Stance()


def wording_of(text: Around, mention: Mention) -> str:
    """`about-the-name`, which no fix may change; `points`, which any may; or else `asserts`."""
    found = stance_in(text, "wording")
    is_to_be_followed = mention.origin in ("link", "import") or mention.block.kind == "code"
    return "points" if is_to_be_followed and found == Stance() else found.name


def _rows(reading: str) -> Iterator[list[str]]:
    """A reading may take in another's rows."""
    for row in cue_data("readings")[reading]:
        yield from _rows(row) if isinstance(row, str) else [row]
