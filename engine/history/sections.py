"""Cuts a document into the sections that are judged one by one. It needs no parse, so it is cheap for any number."""

import re
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple

from groundrules.engine.base.text import Span

_LONGEST = 3000
_HEADING_OR_FENCE = re.compile(r"\n(?:#{1,6}[ \t]|[ \t]*+(`{3,}+(?![^`\n]*`)|~{3,}+)([^\n]*))")
_DIRECTIVE = re.compile(r"<!--\s{0,8}groundrules:[^<>]{0,300}-->")


class Section(NamedTuple):
    heading: Span  # empty before the first
    body: Span
    key: str  # the same wherever it stands and however it is wrapped

    def text_in(self, text: str) -> str:
        return text[slice(*self.heading)] + "\n" + text[slice(*self.body)]


def sections_in(text: str, body_start: int) -> Iterator[Section]:
    """A long one comes in parts, each with the heading."""
    headings = list(_headings(text, body_start))
    for at, (start, end) in enumerate(pairwise([body_start, *headings, len(text)])):
        line_end = text.find("\n", start, end) if at else start
        for part in _parts(text, line_end, end) if line_end >= 0 else ():
            written = text[part.start : part.end]
            if body := written.strip():
                first = part.end - len(written.lstrip())
                key = _key(text[start:line_end], body)
                yield Section(Span(start, line_end), Span(first, first + len(body)), key)


def _headings(text: str, start: int) -> Iterator[int]:
    fence = ""
    for found in _HEADING_OR_FENCE.finditer("\n" + text, start):
        if not fence:
            fence = found[1] or ""
            yield from () if fence else (found.start(),)
        elif found[1] and found[1].startswith(fence) and not found[2].strip():
            fence = ""


def _parts(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > _LONGEST:
        cuts = (
            text.rfind(edge, start + _LONGEST // 3, start + _LONGEST) for edge in ("\n\n", "\n- ", "\n", " ")
        )
        cut = next((at for at in cuts if at >= 0), start + _LONGEST)
        yield Span(start, cut)
        start = cut
    yield Span(start, end)


@lru_cache(maxsize=512)
def _key(heading: str, body: str) -> str:
    words = _DIRECTIVE.sub("", f"{heading}\n{body}").split()
    return sha256(" ".join(words).encode(errors="replace")).hexdigest()[:16]
