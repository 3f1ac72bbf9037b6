"""Whether a source file defines a name. Only the lines that hold the name are looked at."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.engine.history.comments import plain_places
from groundrules.engine.history.languages import MARK, definers, derivations, language_of
from groundrules.engine.history.searching import spellings

# A word that is sought may start with one of these, and must then be defined as that. A flag has its dashes.
SUBCOMMAND, TYPE, _FLAG = "$", "=", "--"
_KINDS = {SUBCOMMAND: "subcommand", TYPE: "type", _FLAG: "flag"}
_REACH = 300
_REACH_ABOVE = 4000
_OF_ANOTHER = re.compile(r"\boverride\b|@Override|^\s*(?:declare|extern)\b")


class Definition(NamedTuple):
    kind: str
    line: int
    text: str  # of that line, with a mark for the name; empty where the name is derived from another


def bare(sought: str) -> str:
    return sought.lstrip(SUBCOMMAND + TYPE)


def forms_of(sought: str) -> set[bytes]:
    """The words, one of which a file that defines it must have."""
    name = bare(sought).removeprefix(_FLAG)
    derived = spellings(name) if sought.startswith((SUBCOMMAND, _FLAG)) else {}
    return {
        one.encode() for one in (bare(sought), name, derived.get("snake", name), derived.get("pascal", name))
    }


def definition_in(path: str, text: str, sought: str) -> Definition | None:
    """The first."""
    language = language_of(path)
    wanted = next((kind for prefix, kind in _KINDS.items() if sought.startswith(prefix)), "")
    name = bare(sought).removeprefix(_FLAG)
    if not language:
        return None
    return next(_written(language, text, name, wanted), None) or next(
        _derived(language, text, name, wanted), None
    )


def _written(language: str, text: str, name: str, wanted: str) -> Iterator[Definition]:
    if wanted in ("subcommand", "flag") and not any(mark + name in text for mark in ('"', "'", _FLAG)):
        return
    patterns = [one for one in definers(language) if (one[0] == wanted if wanted else one[0] != "flag")]
    for start, offset in plain_places(text, name):
        line = text[start:offset] + MARK + _rest_of_line(text, offset + len(name))
        if not (_OF_ANOTHER.search(line) or text[max(start - 20, 0) : start].rstrip().endswith("@Override")):
            kinds = (kind for kind, pattern in patterns if pattern.search(line))
            if kind := next((one for one in kinds if one != "environment variable" or name.isupper()), None):
                yield Definition(kind, text.count("\n", 0, offset) + 1, line)


def _derived(language: str, text: str, name: str, wanted: str) -> Iterator[Definition]:
    for kind, spelled, pattern, sign in derivations(language):
        if kind != wanted or sign not in text:
            continue
        word = spellings(name)[spelled]
        for _, offset in plain_places(text, word):
            above = text[max(offset - _REACH_ABOVE, 0) : offset].replace("\r", "")
            if pattern.search(above + MARK + _rest_of_line(text, offset + len(word))):
                yield Definition(kind, text.count("\n", 0, offset) + 1, "")


def _rest_of_line(text: str, offset: int) -> str:
    return text[offset : offset + _REACH].partition("\n")[0].rstrip()


def registers_subcommands(path: str, text: str) -> bool:
    language = language_of(path)
    rows = (
        [*definers(language), *((one.kind, one.pattern) for one in derivations(language))] if language else []
    )
    patterns = (pattern.pattern.replace(MARK, r"[\w-]+") for kind, pattern in rows if kind == "subcommand")
    return any(re.search(pattern, text.replace("\r", ""), re.MULTILINE) for pattern in patterns)


def name_in_place_of(definition: Definition, line: str) -> str:
    """What another line has where this definition has its name, if they are otherwise the same."""
    before, mark, after = definition.text.partition(MARK)
    found = mark and re.fullmatch(rf"{re.escape(before)}([\w-]+){re.escape(after)}", line.rstrip())
    return found[1] if found else ""
