"""Searches a text piece by piece, so that a keystroke costs only the piece that it changed."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

_Find = TypeVar("_Find")
_SHORT_PIECE = 1500
_LONGEST_REMEMBERED = 8000
_SECTION_END = r"\n(?=#)(?:(.*+(?:\n#.*+)*)\n(?=#))?"  # headings with no text of their own are one piece
_PARAGRAPH_END = r"\n(?<!\n\n)(?=\n)"  # a run of empty lines is cut once


def by_line(
    read: Callable[[str], _Find], longest: int = _SHORT_PIECE, most: int = 2048
) -> Callable[[str], _Find]:
    """Remembers what is read from a short text, such as a line, a title or a section."""
    remembered = lru_cache(maxsize=most)(read)
    return lambda text: remembered(text) if len(text) <= longest else read(text)


def by_piece(search: Callable[[str], Iterable[_Find]]) -> Callable[[str], Iterator[tuple[int, _Find]]]:
    """Each find, after its piece's offset. No find may reach across an empty line, or up from a heading."""
    remembered = lru_cache(maxsize=512)(lambda piece: tuple(search(piece)))

    def search_all(text: str) -> Iterator[tuple[int, _Find]]:
        for start, piece in _pieces(text):
            for find in remembered(piece) if len(piece) <= _LONGEST_REMEMBERED else search(piece):
                yield start, find

    return search_all


@lru_cache(maxsize=3)  # a file's text, its body and its prose
def _pieces(text: str) -> list[tuple[int, str]]:
    sections = (one for one in re.split(_SECTION_END, text) if one is not None)
    pieces = [
        piece
        for section in sections
        for piece in (re.split(_PARAGRAPH_END, section) if len(section) > _SHORT_PIECE else (section,))
    ]
    return list(zip(accumulate((len(piece) + 1 for piece in pieces), initial=0), pieces, strict=False))
