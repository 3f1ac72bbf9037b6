"""The words that a mention stands among. While they are there it says the same, however the text is wrapped."""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from groundrules.engine.history.searching import line_at

_REACH = 90
_NEAR = 3
_PLAIN_WORD = re.compile(r"[^\W\d_]+|~~")
_ITEM = re.compile(r"[ \t]*+(?:[-*+] |\||\d++[.)] )")
_LIST_REACH = 3000
_TOKEN_PART = re.compile(r"[A-Za-z0-9_./\\:@%+-]*")
_CODE = re.compile(r"`[^`\s]*`")
# A sentence ends, or another block or entry begins.
_BREAK = re.compile(r"[.!?](?=\s)|[。！？]|\n(?=[ \t]*+(?:\n|[-*+] |[|#>│├└]|```|\d+[.)] ))")


class Wording(NamedTuple):
    """Each set holds the words of the next."""

    sentence: frozenset[str]
    near: frozenset[str]
    token: frozenset[str]  # the whole path or dotted name
    leans: bool  # an item of a list has too few words of its own, so those that lead to the list count


def key_of(words: frozenset[str]) -> str:
    return f"{crc32(' '.join(sorted(words)).encode(errors='replace')):x}"


def wording_at(text: str, offset: int) -> Wording:
    """`offset` is anywhere in the mention."""
    start = offset - len(_token_part(text[max(offset - _REACH, 0) : offset][::-1]))
    end = offset + len(_token_part(text[offset : offset + _REACH]))
    *earlier, before = _BREAK.split(text[max(start - _REACH, 0) : start].removesuffix("`"))
    stop = "." * text[start:end].endswith(".")
    after, *later = _BREAK.split(stop + text[end : end + _REACH].removeprefix("`"))
    # The reach may end within a word.
    left = _words(_CODE.sub(" ", before))[not earlier and start > _REACH :]
    right = _words(_CODE.sub(" ", after))[: None if later or end + _REACH >= len(text) else -1]
    token = frozenset(_words(text[start:end]))
    leans = len(left + right) < 2 and _ITEM.match(line_at(text, offset)) is not None
    own = token.union(_lead_of(text, offset)) if leans else token
    return Wording(own.union(left, right), own.union(left[-_NEAR:], right[:_NEAR]), token, leans)


@lru_cache(maxsize=256)
def words_around(text: str, offset: int, leans: bool) -> set[str]:
    """In another version of the text: more than any wording at that place holds."""
    near = _words(text[max(offset - 2 * _REACH, 0) : offset + 2 * _REACH])
    return {*near, *(_lead_of(text, offset) if leans else ())}


def _lead_of(text: str, offset: int) -> list[str]:
    """The last words of the heading or the sentence above its list."""
    above = reversed(text[max(offset - _LIST_REACH, 0) : offset].split("\n")[:-1])
    return _words(next((line for line in above if line[:1].strip() and not _ITEM.match(line)), ""))[
        -2 * _NEAR :
    ]


def _token_part(text: str) -> str:
    found = _TOKEN_PART.match(text)
    return found[0] if found else ""


def _words(text: str) -> list[str]:
    return _PLAIN_WORD.findall(text.lower())
