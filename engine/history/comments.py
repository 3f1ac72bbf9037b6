"""Tells a name in code from one in a comment, a docstring or a message."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from groundrules.engine.history.languages import lexer_name
from groundrules.engine.history.searching import line_at, offsets_of

_REACH = 200
_MOST_PLACES = 60
_MOST_LEXED = 20_000
_LONG_QUOTE = '"""'
_COMMENT_BEFORE = re.compile(r"(?:^|\s)(?://|/\*|#(?![\[!a-z])|--\s|<!--)|^\s*\*")


def plain_places(text: str, word: str) -> Iterator[tuple[int, int]]:
    """Where no comment seems open: the start of the line, and of the word. Cheap; `is_used` may know better."""
    quotes = counted_to = 0
    for offset in islice(offsets_of(text, word), _MOST_PLACES):
        start = max(text.rfind("\n", max(offset - _REACH, 0), offset) + 1, offset - _REACH)
        if not _COMMENT_BEFORE.search(text[start:offset]):
            quotes, counted_to = quotes + text.count(_LONG_QUOTE, counted_to, offset), offset
            if quotes % 2 == 0:
                yield start, offset


def is_plainly_used(text: str, word: str) -> bool:
    return any(not _in_a_sentence(text[start:offset]) for start, offset in plain_places(text, word))


def _in_a_sentence(before: str) -> bool:
    return before.count('"') % 2 == 1 and " " in before.rpartition('"')[2]


def is_used(path: str, text: str, word: str, in_messages: bool) -> bool:
    """`in_messages`: a sentence in a string counts as a use."""
    offsets = list(islice(offsets_of(text, word), _MOST_PLACES))
    return (
        len(offsets) == _MOST_PLACES
        or is_plainly_used(text, word)
        or any(_is_code(path, text, at, in_messages) for at in offsets)
    )


def _is_code(path: str, text: str, offset: int, in_messages: bool) -> bool:
    """A lexer is slow, so it is given only the line, with any comment or long string that the line is part of."""
    opening, closing = _enclosure(text, offset)
    start, end = text.rfind("\n", 0, opening) + 1, text.find("\n", max(closing, offset))
    part, name = text[start : end if end >= 0 else None] + "\n", lexer_name(path)
    if not name or len(part) > _MOST_LEXED:
        return True
    tokens = _lexer(name).get_tokens_unprocessed(part)
    kind, value = next((one[1:] for one in tokens if one[0] + len(one[2]) > offset - start), ((), ""))
    is_comment = ("Comment" in kind[:1] and "Preproc" not in str(kind)) or "Doc" in kind[:]
    is_message = "String" in kind[:] and value.count(" ") > 2 and not re.search(r"[;=]", value)
    return not (is_comment or (is_message and not in_messages))


def _enclosure(text: str, offset: int) -> tuple[int, int]:
    if text.count(_LONG_QUOTE, 0, offset) % 2:
        return text.rfind(_LONG_QUOTE, 0, offset), text.find(_LONG_QUOTE, offset)
    opening = text.rfind("/*", 0, offset)
    is_within = line_at(text, offset).lstrip().startswith("*") and opening > text.rfind("*/", 0, offset)
    return (opening, text.find("*/", offset)) if is_within else (offset, offset)


@cache
def _lexer(name: str) -> Any:
    from pygments.lexers import get_lexer_by_name

    return get_lexer_by_name(name, startinline=True)
