"""Makes one source of several agents' copies. Each copy keeps what differs, and leads to the source."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.loading import always_loaded
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.edits import newline_of
from groundrules.engine.base.findings import Create, Edit, Fix
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import counted, listed, quoted
from groundrules.engine.refactoring.anchoring import Change
from groundrules.engine.refactoring.copies import SHARED_NAME, Copies, copies_in, statements_of, title_passage
from groundrules.engine.refactoring.definitions import (
    definitions_for,
    definitions_in,
    labels_left_undefined,
    rivals_in,
)
from groundrules.engine.refactoring.landing import Landings, keeping_own_links
from groundrules.engine.refactoring.passages import Passage, needed_by, passages_of
from groundrules.engine.refactoring.pointing import sentence_to
from groundrules.engine.refactoring.reach import Start, in_reach, loaders_of, unread
from groundrules.engine.refactoring.relocating import Relocation, changed, import_of
from groundrules.engine.refactoring.trial import CannotError, Checked, Refactoring, Trial, readers_of
from groundrules.engine.syntax.markdown import Block, Markdown
from groundrules.engine.workspace.workspace import Workspace

_MOST_NAMED = 3


def consolidate(workspace: Workspace, folder: str, involving: str = "") -> Refactoring:
    """Of the files that agents start with in that folder. Raises `CannotError`."""
    refusals, unchanged = [], Checked(workspace)
    for copies in copies_in(workspace, folder):
        if not involving or involving in copies.paths:
            try:
                return _tried(unchanged, keeping_own_links(copies), folder)
            except CannotError as refusal:
                refusals.append(refusal)
    if refusals:
        raise refusals[0]
    raise CannotError(
        f"no other file is a copy of {quoted(involving)}" if involving else _none_in(workspace, folder)
    )


def _none_in(workspace: Workspace, folder: str) -> str:
    bases = sorted(
        {file.base for file in agent_files(workspace).values() if file.kind == "nested"} - {folder}
    )
    elsewhere = next((base for base in bases if copies_in(workspace, base)), None)
    said = f"no two files in {quoted(folder + '/') if folder else 'the root'} are copies of each other"
    return f"{said}, but two in {quoted(elsewhere + '/')} are" if elsewhere else said


def _tried(unchanged: Checked, copies: Copies, folder: str) -> Refactoring:
    workspace, views = unchanged.workspace, [view for view, _ in copies.thinned]
    for view in views:
        for label in rivals_in(view.document):
            raise CannotError(f"{quoted(view.path)} has two definitions of the link {quoted(label)}")
    landings = Landings(copies)
    text = _new_source(copies, landings) if copies.is_new else copies.model.document.text
    newline = newline_of(copies.model.document.source.raw)
    creates = (Create(copies.source, text.replace("\n", newline)),) if copies.is_new else ()
    edits = _edits(workspace, copies, landings, text)
    trial = Trial(unchanged, Fix(_title(copies), False, tuple(edits), creates))
    for view, path in [(copies.model, copies.source), *((view, view.path) for view in views)]:
        if labels := labels_left_undefined(view.document, trial.after.document(path)):
            raise CannotError(f"the link {quoted(labels[0])} would lose its definition")
    readers = sorted({agent for view in views for agent in readers_of(workspace, view.file, folder)})
    for start in sorted({one for view in views for one in loaders_of(workspace, view.path)}):
        if lost := _lost_to(start, trial, copies):
            raise CannotError(f"{start} would not load all of {quoted(lost)}")
    kept = tuple(
        f"kept from {view.path}:{view.document.lines.number(one.span.start)}, as it differs: {_opening(one)}"
        for view in views
        for one in copies.differing(view)
    )
    return Refactoring(
        trial.fix, {one: trial.saved(one, folder) for one in readers}, trial.findings_brought(), kept
    )


def _lost_to(start: Start, trial: Trial, copies: Copies) -> str | None:
    for loaded in (always_loaded, in_reach):
        before = set(loaded(trial.before, *start))
        needed = before if before.isdisjoint(copies.paths) else before | {copies.source}
        if lost := needed.difference(loaded(trial.after, *start)):
            return min(lost)
    return copies.source if copies.source in unread(trial.after, *start) else None


def _opening(passage: Passage) -> str:
    return quoted(
        " ".join(line for line in passage.words.split("\n") if not line.strip().startswith(("```", "~~~")))
    )


def _title(copies: Copies) -> str:
    views = [view for view, _ in copies.thinned]
    names = (
        listed([quoted(one.path) for one in views])
        if len(views) <= _MOST_NAMED
        else counted(len(views), "file")
    )
    kept = sum(len(copies.differing(view)) for view in views)
    dropped = (
        sum(len(view.once(statements_of)) for view in views)
        - kept
        - (len(copies.shared) if copies.is_new else 0)
    )
    title = (
        f"Consolidate {names} into {quoted(copies.source)}, dropping {counted(dropped, 'repeated passage')}"
    )
    return f"{title} and keeping {kept:,} that {'differs' if kept == 1 else 'differ'}" if kept else title


def _new_source(copies: Copies, landings: Landings) -> str:
    model, document = copies.model, copies.model.document
    changes = list(landings.in_new_source())
    if paths.parent(model.path) != paths.parent(copies.source):
        moves = Relocation(model, Span(0, len(document.text)), copies.source, True).changes()
        changes += [one for one in moves if not any(span.contains(one[0].start) for span, _ in changes)]
    text = _stacked(f"# {SHARED_NAME}\n" * copies.has_own_title, _joined(model, copies.taken(), changes))
    needed = (changed(document.text, one.span, changes) for one in definitions_for(document, text))
    return _stacked(text, "\n".join(needed))


def _edits(workspace: Workspace, copies: Copies, landings: Landings, source_text: str) -> list[Edit]:
    """Each copy is written anew. Any other file has only its links to their headings changed."""
    links = defaultdict[str, list[Change]](list)
    for holder, change in landings.redirections():
        links[holder.path].append(change)
    edits = [
        _thinned(view, lacking, copies, source_text, links.pop(view.path, []))
        for view, lacking in copies.thinned
    ]
    return edits + [workspace.document(path).edit(*one) for path, changes in links.items() for one in changes]


def _thinned(
    view: FileView, lacking: list[str], copies: Copies, source_text: str, changes: list[Change]
) -> Edit:
    kept = needed_by(view, copies.differing(view))
    title = title_passage(view) if copies.staying(view) else []
    imports = dict.fromkeys(import_of(copies.source, view.path, agent) for agent in lacking)
    lead = "".join(f"{line}\n" for line in imports if line)
    if not lead and all(one.block.kind == "html" for one in kept):
        lead = sentence_to(copies.source, view.path)
    document, start = view.document, view.once(passages_of)[0].span.start
    text = _stacked(_joined(view, title, changes), lead, _joined(view, kept, changes))
    used = definitions_for(document, text)
    definitions = [
        changed(document.text, one.span, changes)
        for one in document.once(definitions_in)
        if one in used or document.slice(one.span) + "\n" not in source_text + "\n"
        if one.span.start >= start and not any(it.span.contains(one.span.start) for it in (*title, *kept))
    ]
    span, text = Span(start, len(document.text)), _stacked(text, "\n".join(definitions))
    # Odd Markdown may have words that are in no passage. Those of a link's address may change.
    words = _words_in(document.slice(span)) & _words_in(changed(document.text, span, changes))
    if lost := words - _words_in(f"{text} {source_text}"):
        raise CannotError(f"{quoted(view.path)} would lose the word {quoted(min(lost))}")
    return document.edit(span, text)


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.lower()))


def _joined(view: FileView, passages: list[Passage], changes: list[Change]) -> str:
    """Only the bullets of one list meet without an empty line."""
    runs = groupby(passages, key=lambda one: (one.block.lead,) if one.block.kind == "item" else one.block)
    text = _stacked(
        *("".join(changed(view.document.text, one.span, changes) for one in run) for _, run in runs)
    )
    # What is indented, such as code, becomes part of a list that comes to stand above it.
    if len(_outermost(Markdown(text).blocks)) < sum(len(_outermost(one.blocks)) for one in passages):
        raise CannotError(f"two passages of {quoted(view.path)} would run together")
    return text


def _outermost(blocks: Sequence[Block]) -> list[Block]:
    return [one for one in blocks if not one.parent]


def _stacked(*pieces: str) -> str:
    """With an empty line between each two."""
    return "\n".join(piece.rstrip("\n") + "\n" for piece in pieces if piece)
