"""Whether a tree describes this repository, or proposes a layout, shows a sample or draws another place."""

import re
from collections.abc import Iterator

from groundrules.engine.references.evidence.audience import paths_present
from groundrules.engine.references.evidence.case import Case, Sign, signal
from groundrules.engine.references.evidence.entries import drawn_with, tally
from groundrules.engine.references.extract.shapes import is_everyday, is_in_a_tools_folder, is_stand_in
from groundrules.engine.references.resolve.references import Reference
from groundrules.engine.references.resolve.rewordings import reworded
from groundrules.engine.references.resolve.successors import nearest_match
from groundrules.engine.registry.cues import says

_LEAST_TELLING = 2
_SURELY_TELLING = 5
_LONGEST_CAPTION = 300


@signal
def illustrative_tree(case: Case) -> Sign:
    found, _, absent = tally(case)
    return absent > found or (absent > 2 and absent * 2 > found and not _is_near_a_file(case))


@signal
def stock_layout(case: Case) -> Sign:
    """Any project has `src/`, `lib/` and `main.py`, so to find those shows little."""
    found, telling, absent = tally(case)
    if telling >= _LEAST_TELLING:
        return False
    top = _own_name(case)
    if absent * 3 > found or is_stand_in(top) or says("any-project", top):
        return True
    present, named = case.target.once(paths_present)
    is_copied = case.file.kind == "rule" or not case.is_standing
    return present * 2 < named or (is_copied and not present and not telling)


@signal
def offered_layout(case: Case) -> Sign:
    found, telling, absent = tally(case)
    if telling >= _SURELY_TELLING and absent * 5 <= found:
        return None
    start = case.mention.block.span.start
    caption = case.document.text[start : min(drawn_with(case)[0].span.start, start + _LONGEST_CAPTION)]
    cue = case.around.says("layout-advice", "intro heading") or says("layout-advice", caption)
    return cue and cue.strip()


@signal
def other_root(case: Case) -> Sign:
    top = _own_name(case)
    return re.match(r"[~$%]|\.\w|\.\./|/(?:etc|var|opt|usr|tmp)/", top) is not None and top


@signal
def sample_members(case: Case) -> Sign:
    """What is drawn in a real folder may only show the kind of thing that goes there."""
    if any(says("sample-note", one.mention.note) for one in _above(case)):
        return True
    siblings = _siblings(case)
    if any(one.path or reworded(case.workspace, one.text) for one in siblings) or _is_near_a_file(case):
        return False
    everyday = sum(is_everyday(one.text) for one in siblings)
    return everyday * 2 >= len(siblings) or any(is_stand_in(one.text) for one in siblings)


def is_thinly_drawn(case: Case) -> bool:
    found, telling, absent = tally(case)
    is_sure = telling >= _LEAST_TELLING and not is_in_a_tools_folder(case.expected)
    is_sure = is_sure and absent * 2 <= found and any(one.path for one in _siblings(case))
    return not (is_sure or _is_near_a_file(case))


def _is_near_a_file(case: Case) -> bool:
    near = nearest_match(case.workspace, case.expected) or reworded(case.workspace, case.text)
    return bool(near) and not is_everyday(case.text)


def _own_name(case: Case) -> str:
    """The top line, where it was taken for the name of the folder that the tree was laid over."""
    top = drawn_with(case)[0]
    return top.text if top.drawn and top.expected == top.drawn[1].folder else ""


def _parent(entry: Reference) -> int:
    return entry.drawn[0].entries[entry.drawn[2]].parent if entry.drawn else -1


def _above(case: Case) -> Iterator[Reference]:
    entry = case.reference
    while _parent(entry) >= 0:
        entry = drawn_with(case)[_parent(entry)]
        yield entry


def _siblings(case: Case) -> list[Reference]:
    """Itself among them."""
    parent = _parent(case.reference)
    return [one for one in drawn_with(case) if _parent(one) == parent]
