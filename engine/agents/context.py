"""What one agent has in context for one path, and why it has not the other files."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from groundrules.engine.agents import load_settings
from groundrules.engine.agents.cutoff import cut_in
from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.files import AgentFile, Placement
from groundrules.engine.agents.frontmatter import format_named
from groundrules.engine.agents.frontmatter_scope import attaches_to
from groundrules.engine.agents.loading import (
    Loaded,
    always_loaded,
    loaded_at_start,
    offered,
    rule_mode,
    with_imports,
    without_copies,
)
from groundrules.engine.agents.placement import hider_of, placements
from groundrules.engine.agents.refusals import refusal_of
from groundrules.engine.base import paths
from groundrules.engine.base.text import estimate_tokens
from groundrules.engine.base.wording import quoted
from groundrules.engine.registry.agents import INSTRUCTION_KINDS, agents
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace

When = Literal["always", "on touch", "on demand"]

_RULE_REASONS = {
    "glob": "loads only for the files that its globs match",
    "manual": "loads only when the user names it",
    "never": "its frontmatter never lets it load",
}


class _Session(NamedTuple):
    workspace: Workspace
    agent: str
    start: str  # the folder in which the agent starts
    folder: str  # the folder in which it works
    touched: str  # the file on which it works, if any


def context_json(workspace: Workspace, agent: str, path: str) -> dict[str, Any]:
    """For a folder, the agent starts there. For a file, it starts at the root and then works on the file.

    An agent that adds nothing on touch starts in the file's folder.
    """
    if index.is_folder(workspace, path):
        session = _Session(workspace, agent, path, path, "")
    else:
        folder = paths.parent(path)
        session = _Session(workspace, agent, "" if agents()[agent].loading.on_touch else folder, folder, path)
    own = [one for one in placements(workspace) if one.place.agent == agent]
    refusals = {one: refusal_of(workspace, one.place, one.path) for one in own if _is_in_reach(session, one)}
    halt = next((f"{quoted(one.path)}: {why.told}" for one, why in refusals.items() if why and why.halts), "")
    loaded: dict[str, dict[str, Any]] = {}
    for one, when in () if halt else _loaded(session, [one for one, why in refusals.items() if not why]):
        is_reached = not one.importer or (one.importer in loaded and not _needs_consent(session, one.path))
        if is_reached and one.path not in loaded and not workspace.source(one.path).problem:
            loaded[one.path] = _entry(session, one, when)
    by_path = {workspace.real_path(one.path) or one.path: one for one in own}
    # A file that only this agent would read is no agent's file while another hides it.
    hidden = (one for one in own if hider_of(workspace, one, one.base))
    files = {one.path: AgentFile(one.path, one.kind) for one in hidden if one.path in by_path}
    rest = (
        file
        for _, file in sorted((files | agent_files(workspace)).items())
        if file.path not in loaded and (file.kind in INSTRUCTION_KINDS or file.kind == "stray")
    )
    return {
        "format_version": 1,
        "agent": agent,
        "title": agents()[agent].title,
        "path": path,
        "starts": not halt,
        "tokens": sum(entry["tokens"] for entry in loaded.values()),
        "loaded": list(loaded.values()),
        "not_loaded": [
            {"path": file.path, "reason": halt or _why_not(session, file, by_path.get(file.path))}
            for file in rest
        ],
        "config": [
            {"path": one.path, "applied": not (why or halt), "reason": why.told if why else halt or None}
            for one, why in refusals.items()
            if one.kind in ("settings", "mcp")
        ],
    }


def _needs_consent(session: _Session, imported: str) -> bool:
    """The checks take it as given."""
    style = agents()[session.agent].imports
    return style is not None and style.asks_outside and not paths.is_within(imported, session.start)


def _is_in_reach(session: _Session, found: Placement) -> bool:
    reach, is_above_start = found.place.reach, paths.is_within(session.start, found.base)
    if reach == "never" or _is_in_plugin(found) or not paths.is_within(session.folder, found.base):
        return False
    if found.kind in ("settings", "mcp") and not is_above_start:
        return False
    return {
        "any": True,
        "start": is_above_start,
        "here": found.base == session.start,
        "ends": not is_above_start or found.base in ("", session.start),
        "touch": not is_above_start,
    }[reach]


def _loaded(session: _Session, own: list[Placement]) -> Iterator[tuple[Loaded, When]]:
    workspace, agent = session.workspace, session.agent
    yield from ((one, "always") for one in loaded_at_start(workspace, agent, session.start))
    taken = set(own)
    near = [
        one
        for one in offered(workspace, agent, session.folder, session.start != session.folder)
        if one in taken
    ]
    if session.touched and agents()[agent].loading.on_touch:
        attached = [one for one in near if one.place.kind != "rule" or _attaches(session, one)]
        attached = without_copies(workspace, agent, attached)
        yield from ((one, "on touch") for one in with_imports(workspace, attached))
    described = [one for one in near if _mode(session, one) == "on-demand"]
    described += [one for one in own if _is_listed(session, one)]
    for one in described:
        yield Loaded(workspace.real_path(one.path) or one.path, one), "on demand"


def _mode(session: _Session, found: Placement) -> str:
    return rule_mode(session.workspace, found.path, session.agent) if found.place.kind == "rule" else ""


def _attaches(session: _Session, found: Placement) -> bool:
    return attaches_to(session.workspace, found.path, session.agent, session.touched)


def _is_in_plugin(found: Placement) -> bool:
    return found.place in agents()[found.place.agent].plugin_places


def _is_listed(session: _Session, found: Placement) -> bool:
    style = agents()[session.agent].loading
    if found.place.kind not in style.listed:
        return False
    root, form = (
        session.workspace.document(found.path).data.root,
        format_named(session.agent, found.place.format),
    )
    switches = form.unlisted if form and form.unlisted is not None else [(style.unlisted_key, True)]
    return not any(root and (node := root.get(key)) and node.value == value for key, value in switches)


def _entry(session: _Session, one: Loaded, when: When) -> dict[str, Any]:
    document = session.workspace.document(one.path)
    cut = None if one.importer else cut_in(session.workspace, one.found)
    text = document.text[: cut.offset] if cut else document.text
    if when == "on demand":
        entries = document.data.root.entries if document.data.root else {}
        text = " ".join(entries[key].text or "" for key in ("name", "description") if key in entries)
    return {
        "path": one.path,
        "kind": "imported" if one.importer else one.found.kind,
        "when": when,
        "tokens": estimate_tokens(text),
        "reason": _why(session, one, when),
        "cut_at_line": document.lines.number(cut.offset) if cut else None,
    }


def _why(session: _Session, one: Loaded, when: When) -> str:
    found = one.found
    if one.importer:
        return f"imported by {quoted(one.importer)}"
    if when == "on demand":
        reason = "only its description is listed until it is used"
    elif found.place.kind == "imported":
        reason = f"named by `{agents()[session.agent].loading.includes_key}` in the settings"
    elif _mode(session, found) == "glob":
        reason = f"its globs match {quoted(session.touched)}"
    elif found.base:
        reason = (
            f"applies {'to work' if when == 'on touch' else 'when started'} in {quoted(found.base + '/')}"
        )
    else:
        reason = "applies to the whole project"
    return reason if found.path == one.path else f"{reason}, through the link {quoted(found.path)}"


def _why_not(session: _Session, file: AgentFile, found: Placement | None) -> str:
    title = agents()[session.agent].title
    if file.kind == "stray":
        return "no agent reads a file at this path"
    if file.published:
        return "published for other projects, and loads only once installed"
    if found is None and file.kind == "imported":
        if session.agent in file.agents and _needs_consent(session, file.path):
            return f"{title} imports from outside the folder in which it starts only once you allow it"
        return f"no file that {title} loads here imports it"
    if found is None or found.place.reach == "never":
        owner = agents()[file.owner]
        return f"{title} does not look here" + (
            "" if owner.standard or found else f"; it is for {owner.title}"
        )
    if session.workspace.source(file.path).problem:
        return "it cannot be read"
    return _why_passed_over(session, found)


def _why_passed_over(session: _Session, found: Placement) -> str:
    workspace, agent = session.workspace, agents()[session.agent]
    is_near = paths.is_within(session.folder, found.base)
    is_later = bool(found.base) and not session.start
    if hider := hider_of(workspace, found, session.folder if is_near else found.base, is_later):
        return f"{agent.title} takes {quoted(hider)} instead"
    if refusal := refusal_of(workspace, found.place, found.path):
        return refusal.told
    if found.place.reach == "touch" and paths.is_within(session.start, found.base):
        return f"{agent.title} reads such a file only below the folder in which it starts"
    loaded = always_loaded(workspace, agent.name, session.start) if agent.loading.skips_copies else ()
    if original := next(
        (at for at in loaded if workspace.source(at).text == workspace.source(found.path).text), ""
    ):
        return f"{agent.title} has the same text from {quoted(original)}"
    if not _is_in_reach(session, found):
        when = (
            "works on a file"
            if agent.loading.on_touch and found.place.reach in ("any", "ends", "touch")
            else "is started"
        )
        return f"loads only when {agent.title} {when} in {quoted(found.base + '/') if found.base else 'the root'}"
    if found.place.kind in ("skill", "subagent", "command"):
        return _RULE_REASONS["manual"]
    if load_settings.is_excluded(workspace, agent.name, found.path):
        return f"`{agent.loading.excludes_key}` in the settings excludes it"
    if (budget := load_settings.byte_budget(workspace, agent.name, session.start)) is not None:
        return f"the budget of {budget:,} bytes is spent before its turn"
    return _RULE_REASONS.get(_mode(session, found), f"{agent.title} does not load it for this path")
