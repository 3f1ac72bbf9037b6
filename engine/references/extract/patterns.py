"""Reads a path that stands for several: `locales/{de,fr}/menu.json`, `plugins/<name>/README.md`."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from groundrules.engine.base.text import Span
from groundrules.engine.references.extract.shapes import path_in


class Part(NamedTuple):
    origin: Literal["branch", "holder", "pattern"]
    path: str
    span: Span  # in the word


_BRANCHES = re.compile(r"([^{}*]*+)\{([\w./-]++(?>, ?[\w./-]++)++)\}([^{}*]*+)")
_BLANK = re.compile(r"<[\w-]++>|\$?\{[\w-]++\}")
_LONGEST = 260


@lru_cache(maxsize=1024)
def parts_of(word: str) -> tuple[Part, ...]:
    """What a word with braces or blanks says to exist. One that starts at `/` is most often a route."""
    if len(word) > _LONGEST or "/" not in word or word[0] == "/":
        return ()
    if braces := _BRANCHES.fullmatch(word):
        return _branches(braces)
    blank = _BLANK.search(word)
    holder = word[: blank.start()].rpartition("/")[0] + "/" if blank else ""
    glob = _BLANK.sub("*", word)
    if "*" in word or path_in(holder) != holder or path_in(glob) != glob:
        return ()
    found = Part("holder", holder, Span(0, len(holder)))
    goes_on = any(name and "*" not in name for name in glob[len(holder) :].split("/"))
    return (found, Part("pattern", glob, Span(0, len(word)))) if goes_on else (found,)


def _branches(braces: re.Match[str]) -> tuple[Part, ...]:
    if braces[1].endswith(".") or "..." in braces[2]:
        return ()  # a choice of extensions, of which one is enough, or an open list
    found = tuple(
        Part("branch", braces[1] + one[0] + braces[3], Span(*one.span()).shifted(braces.start(2)))
        for one in re.finditer(r"[^, ]+", braces[2])
    )
    return found if all(path_in(one.path) == one.path for one in found) else ()
