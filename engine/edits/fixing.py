"""Applies fixes in bulk: first in memory until they settle, then to the disk."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from groundrules.engine.base.edits import apply_edits
from groundrules.engine.base.findings import Finding, Fix, Move
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.writing import (
    LeftAloneError,
    is_free,
    move_file,
    refusal,
    uninterrupted,
    write_file,
)
from groundrules.engine.edits.soundness import sound_together
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Workspace

_MOST_PASSES = 50

Wanted = Callable[[Finding], bool]


@dataclass
class Changes:
    before: dict[str, str | None] = field(default_factory=dict)  # as read; None for a new file
    after: dict[str, str] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    fixes: list[Fix] = field(default_factory=list)


@dataclass
class Outcome:
    applied: int = 0
    files: set[str] = field(default_factory=set)
    left_alone: dict[str, str] = field(default_factory=dict)  # path, reason


def plan_fixes(analysis: Analysis, wanted: Wanted) -> Changes:
    """What the fixes would change. What only shows once a file has moved waits for the next plan."""
    workspace, changes = analysis.workspace, Changes()
    for _ in range(_MOST_PASSES):
        analysis.update_all()
        findings = (finding for _, result in sorted(analysis.results.items()) for finding in result.findings)
        fixes = [one.fix for one in findings if one.fix and wanted(one) and _is_possible(workspace, one.fix)]
        in_place = sound_together(workspace, (fix for fix in fixes if not fix.moves))
        _apply_in_memory(workspace, in_place or sound_together(workspace, fixes), changes)
        if not in_place:
            break
    for path in changes.after:
        workspace.set_buffer(path, None)
    return changes


def changes_of(workspace: Workspace, fix: Fix) -> Changes:
    changes = Changes()
    _apply_in_memory(workspace.supposing({}), [fix], changes)
    return changes


def apply_fixes(analysis: Analysis, wanted: Wanted) -> Outcome:
    outcome = Outcome()
    for _ in range(_MOST_PASSES):
        changes = plan_fixes(analysis, wanted)
        save(analysis.workspace, changes, outcome)
        if not changes.moves or outcome.left_alone:
            break
    return outcome


def save(workspace: Workspace, changes: Changes, outcome: Outcome) -> None:
    """Write the changes. Where one file of a fix must be left alone, so are the fix's other files."""
    root = workspace.root
    as_read = {path: None if text is None else text.encode() for path, text in changes.before.items()}
    refused = {path: reason for path, old in as_read.items() if (reason := refusal(root / path, old))}
    groups = [_touched(fix) for fix in changes.fixes]
    while tied := {path for one in groups if not one.isdisjoint(refused) for path in one} - refused.keys():
        refused |= dict.fromkeys(tied, "its fix also changes a file that was left alone")
    # A signal must not leave half of a fix. New files come first: an edit may move text into one.
    with uninterrupted():
        for path in sorted(changes.after, key=lambda path: as_read[path] is not None):
            if not (refused and any(path in group and not group.isdisjoint(refused) for group in groups)):
                try:
                    write_file(root / path, changes.after[path].encode(), as_read[path])
                except LeftAloneError as error:
                    refused[path] = str(error)
        for move in (move for move in changes.moves if refused.keys().isdisjoint(move)):
            try:
                move_file(root / move.source, root / move.destination)
            except LeftAloneError as error:
                refused[move.source] = str(error)
    done = [group for group in groups if group.isdisjoint(refused)]
    outcome.applied += len(done)
    outcome.files |= set().union(*done) - {move.source for move in changes.moves}
    outcome.left_alone |= refused
    workspace.files_changed(set().union(*groups))


def _apply_in_memory(workspace: Workspace, fixes: list[Fix], changes: Changes) -> None:
    texts = {}
    for path, own in grouped((edit.path, edit) for fix in fixes for edit in fix.edits).items():
        raw = workspace.source(path).raw
        changes.before.setdefault(path, raw)
        texts[path] = apply_edits(raw, own)
    for path, text in (create for fix in fixes for create in fix.creates):
        changes.before[path], texts[path] = None, text
    for path, text in texts.items():
        workspace.set_buffer(path, text)
    changes.after |= texts
    changes.moves += [move for fix in fixes for move in fix.moves]
    changes.fixes += fixes


def _touched(fix: Fix) -> set[str]:
    moved = (path for move in fix.moves for path in move)
    return {*(edit.path for edit in fix.edits), *(create.path for create in fix.creates), *moved}


def _is_possible(workspace: Workspace, fix: Fix) -> bool:
    """A fix never writes outside the workspace, over another file, or over text that could not be read."""
    return (
        all(workspace.real_path(path) is not None for path in _touched(fix))
        and not any(workspace.source(edit.path).problem for edit in fix.edits)
        and all(workspace.source(create.path).problem == "missing" for create in fix.creates)
        and not any(not edit.text and has_hard_links(workspace.root / edit.path) for edit in fix.edits)
        and all(is_free(*(workspace.root / path for path in move)) for move in fix.moves)
    )


def has_hard_links(file: Path) -> bool:
    """Under its other name, another agent may need what is idle under this one."""
    return os.path.exists(file) and file.stat().st_nlink > 1
