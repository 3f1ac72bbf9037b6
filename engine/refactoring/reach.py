"""What each agent loads in each folder. A link or an import can bring a file far from its own."""

from typing import NamedTuple

from groundrules.engine.agents.cutoff import cut_in
from groundrules.engine.agents.discovery import agent_files, configured_agents
from groundrules.engine.agents.loading import bytes_left, offered, rule_mode, with_imports
from groundrules.engine.agents.placement import placements
from groundrules.engine.base.wording import quoted
from groundrules.engine.registry.agents import agents
from groundrules.engine.workspace.workspace import Workspace, query

_LOADED_KINDS = ("root", "imported", "rule", "local")


class Start(NamedTuple):
    """An agent at work in a folder."""

    agent: str
    folder: str

    def __str__(self) -> str:
        return agents()[self.agent].title + (f" in {quoted(self.folder + '/')}" if self.folder else "")


@query
def _agents_in_use(workspace: Workspace) -> frozenset[str]:
    return configured_agents(workspace).union(*(file.agents for file in agent_files(workspace).values()))


def starts(before: Workspace, *later: Workspace) -> list[Start]:
    """Each agent now in use, with each folder that has a file for it or will have."""
    in_use = _agents_in_use(before)
    found = (one for workspace in (before, *later) for one in placements(workspace))
    loaded = (one for one in found if one.place.kind in _LOADED_KINDS and one.place.agent in in_use)
    return sorted({Start(one.place.agent, one.base) for one in loaded})


@query
def in_reach(workspace: Workspace, agent: str, folder: str) -> frozenset[str]:
    """The real paths, with imports, that it loads there at the start or later."""
    taken = (
        one
        for on_touch in _moments(agent)
        for one in offered(workspace, agent, folder, on_touch)
        if one.place.kind != "rule" or rule_mode(workspace, one.path, agent) != "never"
    )
    return frozenset(one.path for one in with_imports(workspace, taken))


def _moments(agent: str) -> tuple[bool, ...]:
    """An agent may pass over other files when it comes to a folder than when it starts there."""
    return (False, True) if agents()[agent].loading.on_touch else (False,)


@query
def loaders_of(workspace: Workspace, path: str) -> tuple[Start, ...]:
    return tuple(one for one in starts(workspace) if path in in_reach(workspace, *one))


def hidden(before: Workspace, after: Workspace, start: Start) -> list[str]:
    """The files that it found there, and now passes over for a new one."""
    lost = set[str]()
    for on_touch in _moments(start.agent):
        old = {before.real_path(one.path) or one.path for one in offered(before, *start, on_touch)}
        lost |= old - {one.path for one in with_imports(after, offered(after, *start, on_touch))}
    return sorted(lost)


@query
def unread(workspace: Workspace, agent: str, folder: str) -> dict[str, int]:
    """By real path, the characters that lie beyond the agent's limit."""
    spent, found = {one for one, left in bytes_left(workspace, agent, folder) if left <= 0}, {}
    for one in offered(workspace, agent, folder):
        path = workspace.real_path(one.path) or one.path
        cut = cut_in(workspace, one)
        if cut or one in spent:
            found[path] = len(workspace.source(path).text) - (cut.offset if cut else 0)
    return found
