"""The places in a Markdown document that a link's `#fragment` can name."""

import re
from collections import Counter

from groundrules.engine.base.text import Span
from groundrules.engine.syntax.document import Document

_MARKUP = r"\]\([^()]*+\)|</?[a-z][^<>`]*+>(?!`)|\{#[^{}]*+\}|(?<!\w)_+|_++(?!\w)"
_LONGEST_TITLE = 500
_DROPPED = r"[^\w\- ]"
_EXPLICIT = r"""\b(?:id|name)=["']?([^\s"'>]+)|\{#([^\s{}]++)\}"""


def anchors(document: Document) -> dict[str, Span]:
    """Each heading under the name that GitHub gives it, and each explicit id."""
    found, seen = {}, Counter[str]()
    for heading in document.markdown.headings:
        title = re.sub(_MARKUP, "", document.markdown.title(heading)[:_LONGEST_TITLE]).strip()
        slug = re.sub(_DROPPED, "", title.lower()).replace(" ", "-")
        found[f"{slug}-{seen[slug]}" if seen[slug] else slug] = heading.span
        seen[slug] += 1
    for match in re.finditer(_EXPLICIT, document.text):
        found.setdefault(match[1] or match[2], Span(*match.span()))
    return found
