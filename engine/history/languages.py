"""The rows of registry/languages.yml, and of modules.yml what history needs."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.history.sources import suffix
from groundrules.engine.registry.bundled import registry_data

MARK = "ǂ"  # stands for the name; a letter, so that `\b` holds beside it
_LONGEST_LINE = 300


class Definer(NamedTuple):
    kind: str
    pattern: re.Pattern[str]
    head: re.Pattern[str] | None  # of the block that the line must stand in


class Derivation(NamedTuple):
    kind: str
    spelled: str
    pattern: re.Pattern[str]
    sign: str


def language_of(path: str) -> str:
    """Empty for a file that defines no names."""
    return _by_ending().get(suffix(path)) or _by_ending().get(paths.name(path).lower(), "")


def lexer_name(path: str) -> str:
    language = language_of(path)
    return str(_row(language)["lexer"] if language else _table()["lexers"].get(suffix(path), ""))


@cache
def definers(language: str) -> list[Definer]:
    kinds = [*_row(language)["defines"].items(), *_table()["anywhere"].items()]
    return [
        Definer(kind, _compiled(row), None)
        if isinstance(row, str)
        else Definer(kind, _compiled(row["line"]), _compiled(row["in"]))
        for kind, rows in kinds
        for row in rows
    ]


@cache
def derivations(language: str) -> list[Derivation]:
    rows = _row(language).get("derives", ())
    return [Derivation(kind, spelled, _compiled(pattern), sign) for kind, spelled, sign, pattern in rows]


def stands_in_for_a_standard(language: str, name: str, source: str) -> bool:
    """Whether the language has the name itself, or the source that defines it shows that it is a polyfill."""
    row = _row(language)
    if name in row.get("standard", "").split():
        return True
    lines = (line[:_LONGEST_LINE] for line in source.split("\n") if name in line)
    marked = [re.sub(rf"\b{re.escape(name)}\b", MARK, line) for line in lines]
    signs = (*row.get("stands_in", ()), *_table()["stands_in"])
    return any(_compiled(sign).search(line) for sign in signs for line in marked)


def imported_names(language: str, code: str) -> Iterator[tuple[str, str, int]]:
    """What is imported from a package by name: the package, the name and where it starts."""
    pattern = registry_data("modules.yml")[language].get("names")
    for line in re.finditer(pattern, code, re.MULTILINE) if pattern else ():
        for name in re.finditer(r"(?:^|[(,])\s*+([a-z]\w*+)", line[2]):
            yield line[1], name[1], line.start(2) + name.start(1)


def _compiled(pattern: str) -> re.Pattern[str]:
    filled = re.sub(r"\{\{(\w+)\}\}", lambda part: _table()["parts"][part[1]], pattern)
    return re.compile(filled.replace("§", MARK))


def _table() -> Any:
    return registry_data("languages.yml")


def _row(language: str) -> Any:
    return _table()["languages"][language]


@cache
def _by_ending() -> dict[str, str]:
    return {ending: name for name, row in _table()["languages"].items() for ending in row["files"].split()}
