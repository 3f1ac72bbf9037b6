"""The words that a mention stands among. While they are there it says the same, however the text is wrapped."""

import re
from typing import NamedTuple
from zlib import crc32

_REACH = 90
_NEAR = 3
_PLAIN_WORD = re.compile(r"[^\W\d_]+")
_TOKEN_PART = re.compile(r"[A-Za-z0-9_./\\:@%+-]*")
_CODE = re.compile(r"`[^`\s]*`")
# A sentence ends, or another block or entry begins.
_BREAK = re.compile(r"[.!?](?=\s)|[。！？]|\n(?=[ \t]*+(?:\n|[-*+] |[|#>│├└]|```|\d+[.)] ))")


class Wording(NamedTuple):
    """Each holds the words of the next."""

    sentence: frozenset[str]
    near: frozenset[str]
    token: frozenset[str]  # the whole path or dotted name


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
    return Wording(token.union(left, right), token.union(left[-_NEAR:], right[:_NEAR]), token)


def words_around(text: str, offset: int) -> set[str]:
    """In another version of the text: more than any wording at that place holds."""
    return set(_words(text[max(offset - 2 * _REACH, 0) : offset + 2 * _REACH]))


def _token_part(text: str) -> str:
    found = _TOKEN_PART.match(text)
    return found[0] if found else ""


def _words(text: str) -> list[str]:
    return _PLAIN_WORD.findall(text.lower())
