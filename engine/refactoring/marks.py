"""The stretches of a file that a tool keeps, between its `BEGIN` and `END` comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.engine.base.text import Span
from groundrules.engine.registry.cues import says
from groundrules.engine.syntax.document import Document

_LONGEST_MARK = 200
_IN_CAPITALS = r"(?<![A-Za-z])(BEGIN|START|END)(?![A-Za-z])"
_IN_A_NAME = r"(?i)(?<![a-z])(?:(?<=\w[:_-])|(?=[a-z]++[:_]\w))(begin|start|end)(?![a-z])"
_TAG = r"<!--\s*+(/?)(\w++(?>[:.-]\w++)*+)"
_IN_WORDS = r"(?i)\b(begin|start|end)\b"


class Marked(NamedTuple):
    opening: Span
    closing: Span  # empty, at the file's end, where the mark is missing

    @property
    def is_closed(self) -> bool:
        return self.closing.start < self.closing.end


def marked_stretches(document: Document) -> list[Marked]:
    """In doubt, the longer stretch. Ask through `document.once`."""
    found, plain, worded = list[Marked](), list[Span](), list[Span]()
    tagged = list(_between_tags(document))
    for comment in (one for one in document.markdown.comments if not any(one in pair for pair in tagged)):
        text = document.slice(comment)[:_LONGEST_MARK]
        mark = re.search(_IN_CAPITALS, text) or re.search(_IN_A_NAME, text)
        if not (word := mark or re.search(_IN_WORDS, text)):
            continue
        if word[1].lower() != "end":
            # `start with the basics` is a mark only if an end follows.
            (plain if mark or says("made-by-a-tool", text) else worded).append(comment)
        elif plain or worded:
            found.append(Marked((plain or worded).pop(), comment))
        elif found:  # what closed it was a note, as on the `front-end`
            found[-1] = found[-1]._replace(closing=comment)
    end = len(document.text)
    return tagged + found + [Marked(opening, Span(end, end)) for opening in plain]


def _between_tags(document: Document) -> Iterator[Marked]:
    """As from `<!-- tool v2 -->` to `<!-- /tool -->`."""
    opened, closed = dict[str, Span](), dict[str, Span]()
    for comment in document.markdown.comments:
        if tag := re.match(_TAG, document.slice(comment)):
            if not tag[1]:
                opened.setdefault(tag[2], comment)
            # A second end shows that the first closed an inner pair.
            elif opening := opened.pop(tag[2], None) or closed.get(tag[2]):
                closed[tag[2]] = opening
                yield Marked(opening, comment)
