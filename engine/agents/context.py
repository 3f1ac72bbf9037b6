"""What one agent has in context for one path, and why it has not the other files."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from groundrules.engine.agents import load_settings
from groundrules.engine.agents.cutoff import cut_in
from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.files import AgentFile, Placement
from groundrules.engine.agents.frontmatter_scope import attaches_to
from groundrules.engine.agents.loading import Loaded, loaded_at_start, offered, rule_mode, with_imports
from groundrules.engine.agents.placement import hider_of, placements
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
    loaded: dict[str, dict[str, Any]] = {}
    for one, when in _loaded(session, own):
        if one.path not in loaded and not workspace.source(one.path).problem:
            loaded[one.path] = _entry(session, one, when)
    by_path = {workspace.real_path(one.path) or one.path: one for one in own}
    rest = (
        file
        for file in agent_files(workspace).values()
        if file.path not in loaded and (file.kind in INSTRUCTION_KINDS or file.kind == "stray")
    )
    return {
        "format_version": 1,
        "agent": agent,
        "title": agents()[agent].title,
        "path": path,
        "tokens": sum(entry["tokens"] for entry in loaded.values()),
        "loaded": list(loaded.values()),
        "not_loaded": [
            {"path": file.path, "reason": _why_not(session, file, by_path.get(file.path))} for file in rest
        ],
    }


def _loaded(session: _Session, own: list[Placement]) -> Iterator[tuple[Loaded, When]]:
    workspace, agent = session.workspace, session.agent
    yield from ((one, "always") for one in loaded_at_start(workspace, agent, session.start))
    near = offered(workspace, agent, session.folder)
    if session.touched and agents()[agent].loading.on_touch:
        attached = [one for one in near if one.place.kind != "rule" or _attaches(session, one)]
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
    if found.place.kind not in style.listed or _is_in_plugin(found):
        return False
    if not paths.is_within(session.folder, found.base):
        return False
    root = session.workspace.document(found.path).data.root
    switch = root.get(style.unlisted_key) if root and style.unlisted_key else None
    return not (switch and switch.value is True)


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
        return f"no file that {title} loads here imports it"
    if found is None:
        owner = agents()[file.owner]
        return f"{title} does not look here" + ("" if owner.standard else f"; it is for {owner.title}")
    if session.workspace.source(file.path).problem:
        return "it cannot be read"
    return _why_passed_over(session, found)


def _why_passed_over(session: _Session, found: Placement) -> str:
    workspace, agent = session.workspace, agents()[session.agent]
    is_near = paths.is_within(session.folder, found.base)
    if hider := hider_of(workspace, found, session.folder if is_near else found.base):
        return f"{agent.title} takes {quoted(hider)} instead"
    if not is_near:
        when = "works on a file" if agent.loading.on_touch else "is started"
        return f"loads only when {agent.title} {when} in {quoted(found.base + '/')}"
    if found.place.kind in ("skill", "subagent", "command"):
        return _RULE_REASONS["manual"]
    if load_settings.is_excluded(workspace, agent.name, found.path):
        return f"`{agent.loading.excludes_key}` in the settings excludes it"
    if (budget := load_settings.byte_budget(workspace, agent.name, session.start)) is not None:
        return f"the budget of {budget:,} bytes is spent before its turn"
    return _RULE_REASONS.get(_mode(session, found), f"{agent.title} does not load it for this path")
