"""Reads `.groundrules/verdicts.jsonl`."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from groundrules.engine.base.secrets import mask
from groundrules.engine.workspace.workspace import Workspace, keyed_query, query

VERDICTS_PATH = ".groundrules/verdicts.jsonl"
FORMAT_VERSION = 1
LONGEST_QUOTE = 400
_LONGEST_REASON = 400


class Verdict(NamedTuple):
    id: str
    rule: str
    verdict: str
    reason: str = ""
    quote: str = ""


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


@keyed_query
def verdicts_for(workspace: Workspace) -> Iterator[tuple[str, Verdict]]:
    """By request: one for a pass, and one for each fault found."""
    return ((one.id, one) for one in _stored(workspace))


@query
def has_verdicts(workspace: Workspace, rule: str) -> bool:
    return any(verdict.rule == rule for verdict in _stored(workspace))


@query
def _stored(workspace: Workspace) -> list[Verdict]:
    records = map(read_line, dict.fromkeys(workspace.source(VERDICTS_PATH).text.split("\n")))
    current = (one for one in records if one and one.get("format_version") == FORMAT_VERSION)
    rows = ([record.get(name, "") for name in Verdict._fields] for record in current)
    return [Verdict(*row) for row in rows if all(isinstance(field, str) for field in row)]
