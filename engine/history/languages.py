"""The rows of registry/languages.yml."""

import re
from functools import cache
from typing import Any, NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.history.sources import suffix
from groundrules.engine.registry.bundled import registry_data

MARK = "ǂ"  # stands for the name; a letter, so that `\b` holds beside it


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
def definers(language: str) -> list[tuple[str, re.Pattern[str]]]:
    """Each with the kind of thing that it defines."""
    kinds = [*_row(language)["defines"].items(), *_table()["anywhere"].items()]
    return [(kind, _compiled(pattern)) for kind, patterns in kinds for pattern in patterns]


@cache
def derivations(language: str) -> list[Derivation]:
    rows = _row(language).get("derives", ())
    return [Derivation(kind, spelled, _compiled(pattern), sign) for kind, spelled, sign, pattern in rows]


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
