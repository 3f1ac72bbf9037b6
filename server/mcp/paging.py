"""Cuts a long result into pages that fit in what hosts accept from a tool."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from mcp.server.mcpserver.exceptions import ToolError

from groundrules.engine.base.text import estimate_tokens
from groundrules.engine.base.wording import quoted

_PAGE_TOKENS = 9000


class Page(NamedTuple):
    items: list[Any]
    next_cursor: str | None


def start_of(cursor: str | None) -> int:
    if cursor and not (cursor.isdecimal() and len(cursor) < 10):
        raise ToolError(
            f"{quoted(cursor)} is not a cursor: pass `next_cursor` as it came, or none for the first page"
        )
    return int(cursor or 0)


def page_of(numbered: Iterable[tuple[int, Any]], limit: int) -> Page:
    """At least one item. The cursor is the number of the first that did not fit."""
    items: list[Any] = []
    tokens = 0
    for number, item in numbered:
        tokens += estimate_tokens(json.dumps(item, ensure_ascii=False))
        if items and (tokens > _PAGE_TOKENS or len(items) == limit):
            return Page(items, str(number))
        items.append(item)
    return Page(items, None)
