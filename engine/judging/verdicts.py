"""Reads `.groundrules/verdicts.jsonl`."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from groundrules.engine.base.secrets import mask
from groundrules.engine.base.text import Lines
from groundrules.engine.syntax.tree import Problem
from groundrules.engine.workspace.workspace import Workspace, keyed_query, query

VERDICTS_PATH = ".groundrules/verdicts.jsonl"
FORMAT_VERSION = 1
HOW_TO_MEND = 'each must be one line of JSON, as in `{"format_version": 1, "id": "…", …}`; mend or delete it'
LONGEST_QUOTE = 400
_LONGEST_REASON = 400


class Verdict(NamedTuple):
    id: str
    rule: str
    verdict: str
    reason: str = ""
    quote: str = ""


class Stored(NamedTuple):
    verdicts: list[Verdict]
    unreadable_line: int  # the first with a verdict that a formatter has spoilt, or 0


def read_line(line: str) -> dict[str, Any] | None:
    """A record of any version. None for a merge conflict's marker or a line that was cut short."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) and isinstance(record.get("id"), str) else None


def plain_reason(reason: str) -> str:
    """One short line with no secret, and nothing that is invisible or that a terminal would obey."""
    line = " ".join(mask(reason).split())
    line = line if len(line) <= _LONGEST_REASON else line[: _LONGEST_REASON - 1] + "…"
    return "".join(filter(str.isprintable, line))


def parse_verdicts(text: str) -> Stored:
    verdicts, unreadable = dict[Verdict, None](), 0
    for number, line in enumerate(text.split("\n"), 1):
        record = read_line(line) or {}
        row = [record.get(name) or "" for name in Verdict._fields]
        if record.get("format_version") == FORMAT_VERSION and all(isinstance(field, str) for field in row):
            verdicts[Verdict(*row)] = None
        elif _is_reformatted(line.strip()):
            unreadable = unreadable or number
    return Stored(list(verdicts), unreadable)


def _is_reformatted(line: str) -> bool:
    """A line that is only broken is skipped, and its request is pending again. A formatter spoils them all."""
    return '"verdict"' in line and (line.startswith(('"verdict"', "[")) or line.endswith("},"))


@keyed_query
def verdicts_for(workspace: Workspace) -> Iterator[tuple[str, Verdict]]:
    """By request: one for a pass, and one for each fault found."""
    return ((one.id, one) for one in _stored(workspace))


@query
def has_verdicts(workspace: Workspace, rule: str) -> bool:
    """A line that names no rule may answer any."""
    return any(verdict.rule in (rule, "") for verdict in _stored(workspace))


@query
def verdict_problems(workspace: Workspace) -> tuple[Problem, ...]:
    if not (number := _parsed(workspace).unreadable_line):
        return ()
    span = Lines(workspace.source(VERDICTS_PATH).text).span(number)
    return (Problem(span, f"this verdict is not used: {HOW_TO_MEND}"),)


def _stored(workspace: Workspace) -> list[Verdict]:
    return _parsed(workspace).verdicts


@query
def _parsed(workspace: Workspace) -> Stored:
    return parse_verdicts(workspace.source(VERDICTS_PATH).text)
