"""Applies edits to a file's text as it was saved, so that no byte outside their ranges changes."""

import re
from bisect import bisect_left, insort
from collections.abc import Iterable

from groundrules.engine.base.findings import Edit, Fix
from groundrules.engine.base.text import Position

_LINE_END = re.compile(r"\r\n|\r|\n")


def newline_of(raw: str) -> str:
    first = _LINE_END.search(raw)
    return first[0] if first else "\n"


def apply_edits(raw: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap. A byte order mark and the line ends are kept."""
    starts = [int(raw.startswith("\ufeff")), *(match.end() for match in _LINE_END.finditer(raw))]

    def offset(position: Position) -> int:
        return starts[position.line - 1] + position.column - 1

    pieces, done, newline = [], 0, newline_of(raw)
    for edit in sorted(edits):
        pieces += [raw[done : offset(edit.start)], edit.text.replace("\n", newline)]
        done = offset(edit.end)
    return "".join([*pieces, raw[done:]])


def compatible(fixes: Iterable[Fix]) -> list[Fix]:
    """Those fixes, earliest first, that touch nothing that another does. The rest wait for a next pass."""
    chosen: list[Fix] = []
    edits: dict[str, list[Edit]] = {}  # sorted
    claimed: set[str] = set()
    for fix in fixes:
        whole = {path for move in fix.moves for path in move} | {create.path for create in fix.creates}
        touched = whole | {edit.path for edit in fix.edits}
        if _any_nested(touched, claimed) or _any_nested(whole, edits):
            continue
        if any(_meets(edit, edits.get(edit.path, [])) for edit in fix.edits):
            continue
        chosen.append(fix)
        claimed |= whole
        for edit in fix.edits:
            insort(edits.setdefault(edit.path, []), edit)
    return chosen


def _meets(edit: Edit, others: list[Edit]) -> bool:
    at = bisect_left(others, edit)
    return any(edit.start <= one.end and one.start <= edit.end for one in others[max(at - 1, 0) : at + 1])


def _any_nested(these: Iterable[str], those: Iterable[str]) -> bool:
    return any(f"{a}/".startswith(f"{b}/") or f"{b}/".startswith(f"{a}/") for a in these for b in those)
