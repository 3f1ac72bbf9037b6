"""Files whose text the author expects in the agent's context, and that do not get there."""

import re
from collections.abc import Iterator

from groundrules.engine.agents.discovery import is_unclaimed
from groundrules.engine.agents.imports import (
    Import,
    import_chains,
    import_path,
    imported_files,
    imports_in,
    is_skipped,
)
from groundrules.engine.agents.placement import hiders_of
from groundrules.engine.agents.shadowing import Hidden, lost_behind, written_lines
from groundrules.engine.base import paths
from groundrules.engine.base.findings import Create, Fix, Issue, Related
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import counted, listed, quoted
from groundrules.engine.registry.agents import agents
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace import index

_LONE_AT_PATH = re.compile(r"^(?:[-*+] )?(@([\w./][^\s`]*))[ \t]*$", re.MULTILINE)


@check()
def shadowed_file(target: Target) -> Iterator[Issue]:
    lost = lost_behind(target.workspace, target.path)
    beside = [hidden for hidden in lost if hidden.is_beside]
    yield from (_hides_neighbour(target, hidden) for hidden in beside if hidden.hider.place.imports)
    for_good = grouped((one.found.place.agent, one) for one in beside if not one.hider.place.imports)
    yield from (_replaces(target, hidden) for hidden in for_good.values())
    if nested := [hidden for hidden in lost if not hidden.is_beside]:
        yield _hides_nested(target, nested)


def _hides_neighbour(target: Target, hidden: Hidden) -> Issue:
    found, hider = hidden
    title, name = agents()[found.place.agent].title, paths.relative_to(found.path, paths.parent(hider.path))
    message = f"{title} reads this file instead of {quoted(found.path)}, whose instructions it does not load"
    related = (Related(found.path, "this file is not loaded"),)
    advice = f"add the line {quoted('@' + name)} to import it; a link or a mention does not load it"
    fix = _import_fix(target, hidden, name)
    return Issue(target.document.first_line, message, advice, fix, related=related)


def _replaces(target: Target, lost: list[Hidden]) -> Issue:
    """For an agent that can follow no import from this file."""
    first = lost[0]
    taken = quoted(first.folder) if first.folder else "this file"
    others = f" and {counted(len(lost) - 1, 'more file')}" if lost[1:] else ""
    return Issue(
        target.document.first_line,
        f"{agents()[first.found.place.agent].title} reads {taken} instead of "
        f"{quoted(first.found.path)}{others}, whose instructions it does not load",
        _copy_advice(target, lost),
        None,
        # Replacing its neighbour is what such a file is for, unless it is empty.
        "low" if target.document.text.strip() else None,
        tuple(Related(one.found.path, "this file is not loaded") for one in lost),
    )


def _copy_advice(target: Target, lost: list[Hidden]) -> str:
    found, hider = first = lost[0]
    source = "them" if lost[1:] else quoted(paths.relative_to(found.path, found.base))
    if first.folder:
        return f"move what still applies from {source} into {quoted(first.folder)}"
    advice = f"copy what still applies from {source} into this file"
    is_only_hider = len(set(hiders_of(target.workspace, found, found.base))) == 1
    # Deleting must bring the hidden file back, and cost no other agent anything.
    is_spare = not hider.place.borrowed and hider.path == target.path and len(target.file.agents) == 1
    return f"{advice}, or delete this file" if is_only_hider and is_spare else advice


def _import_fix(target: Target, hidden: Hidden, name: str) -> Fix | None:
    workspace, document = target.workspace, target.document
    would_loop = target.path in import_chains(workspace, hidden.found.path, hidden.found.place.agent)
    would_repeat = written_lines(workspace, target.path) & written_lines(workspace, hidden.found.path)
    if would_loop or would_repeat or hidden.hider.path != target.path:
        return None
    start = document.body_start
    if start and document.text[start - 1] != "\n":
        return None
    text = f"@{name}\n\n" if document.text[start:].strip() else f"@{name}\n"
    return document.replace(Span(start, start), text, f"Import {name}", safe=False)


def _hides_nested(target: Target, nested: list[Hidden]) -> Issue:
    first = nested[0].found
    agent, name = agents()[first.place.agent], paths.name(first.path)
    own = first.place.unless[0]
    others = f" and {counted(len(nested) - 1, 'more nested file')}" if nested[1:] else ""
    creates = tuple(Create(paths.child(one.found.base, own), f"@{name}\n") for one in nested)
    is_free = not any(target.workspace.link_text(create.path) for create in creates)
    return Issue(
        target.document.first_line,
        f"because {quoted(nested[0].hider.path)} exists, {agent.title} does not load {quoted(first.path)}{others}",
        f"beside each, add a {quoted(own)} with the line {quoted('@' + name)}",
        Fix(f"Add a {own} beside each nested {name}", False, creates=creates) if is_free else None,
        "low",
        tuple(Related(one.found.path, "this file is not loaded") for one in nested),
    )


@check()
def unexpanded_import(target: Target) -> Iterator[Issue]:
    """Only a path that has a line to itself: in a sentence, it tells the agent what to open."""
    is_read = not any(is_unclaimed(target.workspace, found) for found in target.file.placements)
    if is_read and "@" in target.document.text:
        yield from _left_as_text(target)
        yield from _in_backticks(target)
        yield from _passed_over(target)


def _left_as_text(target: Target) -> Iterator[Issue]:
    document, file = target.document, target.file
    if "@" not in document.markdown.prose:
        return
    matches = [
        match
        for match in _LONE_AT_PATH.finditer(document.markdown.prose)
        if _LONE_AT_PATH.fullmatch(document.slice(document.lines.span_at(match.start())))
        and _names_file(target, match[2])
    ]
    if not matches:
        return
    meant = file.agents if agents()[file.owner].standard else (file.owner,)
    expanded = {name: {one.outer for one in imports_in(document, name)} for name in file.importers}
    for match in matches:
        span = Span(*match.span(1))
        plain = (name for name in meant if span not in expanded.get(name, ()))
        if blind := [agents()[name].title for name in plain if agents()[name].loading.leaves_at_paths]:
            message = f"{quoted(match[1])} stays plain text for {listed(blind)}, so that file is not loaded"
            advice = "say in a sentence when to read the file, or move its text here"
            is_mild = any(span in spans for spans in expanded.values())
            yield Issue(span, message, advice, ceiling="low" if is_mild else None)


def _passed_over(target: Target) -> Iterator[Issue]:
    document = target.document
    for agent in target.file.importers:
        for one in imports_in(document, agent):
            path = import_path(target.path, one.target, agent) if is_skipped(one.target, agent) else None
            if path and index.is_file(target.workspace, path) and _is_set_apart(document, one):
                ending, lost = quoted("." + one.target.rpartition(".")[2]), quoted(one.target)
                message = f"{agents()[agent].title} imports no {ending} file, so {lost} is not loaded"
                yield Issue(one.outer, message, "move the text to a `.md` file, and import that")


def _is_set_apart(document: Document, found: Import) -> bool:
    """Alone on its line, or after a label. In a sentence it may only point at the file."""
    line = document.lines.span_at(found.outer.start)
    before = document.text[line.start : found.outer.start].strip("-*+ \t")
    return document.text[found.outer.end : line.end].strip() == found.stuck and before[-1:] in ("", ":")


def _in_backticks(target: Target) -> Iterator[Issue]:
    document, owner = target.document, agents()[target.file.owner]
    if owner.name not in target.file.importers or not owner.imports or not owner.imports.is_bare:
        return
    for code in document.markdown.code_spans:
        if code.text.startswith("@") and code.block.span == code.outer and _names_file(target, code.text[1:]):
            named = import_path(target.path, code.text[1:], owner.name)
            if named not in imported_files(target.workspace, target.path, owner.name):
                fault = (
                    f"{owner.title} skips an import in backticks, so {quoted(code.text[1:])} is not loaded"
                )
                yield Issue(code.outer, fault, "remove the backticks")


def _names_file(target: Target, written: str) -> bool:
    places = (paths.join(folder, written) for folder in (paths.parent(target.path), target.file.base))
    return any(path and index.is_file(target.workspace, path) for path in places)
