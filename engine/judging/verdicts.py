"""Reads `.groundrules/verdicts.jsonl`."""

import json
from typing import Any, NamedTuple

from groundrules.engine.base.secrets import mask
from groundrules.engine.workspace.workspace import Workspace, query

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


@query
def verdicts_for(workspace: Workspace, request_id: str) -> tuple[Verdict, ...]:
    """One for a pass, and one for each fault found. A new verdict reaches only the file that it is about."""
    return tuple(_stored(workspace).get(request_id, ()))


@query
def has_verdicts(workspace: Workspace, rule: str) -> bool:
    return any(verdicts[0].rule == rule for verdicts in _stored(workspace).values())


@query
def _stored(workspace: Workspace) -> dict[str, list[Verdict]]:
    by_id: dict[str, list[Verdict]] = {}
    for line in dict.fromkeys(workspace.source(VERDICTS_PATH).text.split("\n")):
        record = read_line(line)
        if record and record.get("format_version") == FORMAT_VERSION:
            fields = [record.get(name, "") for name in Verdict._fields]
            if all(isinstance(field, str) for field in fields):
                by_id.setdefault(record["id"], []).append(Verdict(*fields))
    return by_id
