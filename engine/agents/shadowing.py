"""Instruction files that an agent passes over because another one exists."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.engine.agents.discovery import configured_agents
from groundrules.engine.agents.files import Placement
from groundrules.engine.agents.loading import always_loaded
from groundrules.engine.agents.placement import found_under, hider_of, is_payload, placements, placements_of
from groundrules.engine.base import paths
from groundrules.engine.registry.agents import agents
from groundrules.engine.registry.cues import says
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, keyed_query, query

# From this share of common lines on, two files are copies, and the agent has one of them.
_COPY_SHARE = 0.6
_POINTER_LINES = 10
_FULL_GUIDE_LINES = 20
_PATH = re.compile(r"[\w./-]+")


class Hidden(NamedTuple):
    found: Placement
    hider: Placement

    @property
    def is_beside(self) -> bool:
        return self.found.base == self.hider.base

    @property
    def folder(self) -> str:
        """The folder that hides it, with a final `/`; empty where one file does."""
        folders = (path for path in self.found.hiders_beside if path.endswith("/"))
        return next((folder for folder in folders if self.hider.path.startswith(folder)), "")


@query
def lost_behind(workspace: Workspace, path: str) -> tuple[Hidden, ...]:
    """The files that this one hides, and whose words reach the agent in no other way."""
    return tuple(hidden for hidden in _hidden_by(workspace, path) if _is_lost(workspace, hidden))


@keyed_query
def _hidden_by(workspace: Workspace) -> Iterator[tuple[str, Hidden]]:
    used = configured_agents(workspace)
    found = {(one.place.agent, one.path): one for one in placements(workspace) if one.place.agent in used}
    for (agent, _), one in found.items():
        hider = found.get((agent, hider_of(workspace, one, one.base, on_touch=True) or ""))
        if hider and not is_payload(one.base) and _is_meant_for(workspace, one):
            yield workspace.real_path(hider.path) or hider.path, Hidden(one, hider)


def _is_meant_for(workspace: Workspace, found: Placement) -> bool:
    """A shared file is, and so is the agent's own; another agent's, taken as a fallback, is not."""
    placed = placements_of(workspace, workspace.real_path(found.path) or found.path)
    here = [one.place.agent for one in placed if one.path == found.path]
    return any(agents()[name].standard for name in here) or not found.place.borrowed


@query
def _is_lost(workspace: Workspace, hidden: Hidden) -> bool:
    found, hider = hidden
    path = workspace.real_path(found.path) or found.path
    loaded = always_loaded(workspace, found.place.agent, found.base)
    lines = written_lines(workspace, path)
    if path in loaded or not lines or index.why_unreadable(workspace, hider.path):
        return False
    if len(lines) <= _POINTER_LINES and paths.name(hider.path) in workspace.source(path).text:
        return False
    # A nested file that the loaded ones name is read when the work gets there.
    if not hidden.is_beside:
        return not any(found.path in _paths_named(workspace, at, paths.name(found.path)) for at in loaded)
    if _stands_alone(workspace, hider, paths.name(found.path)):
        return False
    # What hides a rule for one mode loads when that rule would, though not always.
    instead = found_under(workspace, found.place.agent, hidden.folder) if hidden.folder else (hider.path,)
    known = frozenset().union(*(written_lines(workspace, at) for at in (*loaded, *instead)))
    return len(lines & known) < _COPY_SHARE * len(lines)


def _stands_alone(workspace: Workspace, hider: Placement, name: str) -> bool:
    """Whether it leaves its neighbour to others, is a full guide of its own, or can only point there."""
    guide = written_lines(workspace, workspace.real_path(hider.path) or hider.path)
    mentions = [line for line in guide if name in line]
    if any(says("sends-reader", line) for line in mentions):
        # Another agent's file can be neither deleted nor given an import.
        return hider.place.borrowed and not hider.place.imports
    is_full = len(guide) >= _FULL_GUIDE_LINES and hider.place.kind == "root"
    return is_full or any(says("for-other-agents", line) for line in mentions)


def rival_at(workspace: Workspace, agent: str, path: str, base: str) -> str | None:
    """The file that an agent loads now, and that a new one at `path` would hide or be hidden by."""
    relative = paths.relative_to(path, base)
    place = next((one for one in agents()[agent].places if one.regex.fullmatch(relative)), None)
    if place is None or place.imports:  # with an import, both can load
        return None
    return hider_of(workspace, Placement(path, base, place), base) or _would_hide(workspace, agent, path)


@query
def _would_hide(workspace: Workspace, agent: str, path: str) -> str | None:
    for one in (one for one in placements(workspace) if one.place.agent == agent):
        hides = any(path.startswith(at) if at.endswith("/") else path == at for at in one.hiders_beside)
        if hides and not hider_of(workspace, one, one.base):
            return one.path
    return None


@query
def _paths_named(workspace: Workspace, path: str, name: str) -> frozenset[str]:
    """The paths in a file's text that end in this name."""
    words = (word.strip("./") for word in _PATH.findall(workspace.source(path).text))
    return frozenset(word for word in words if word.endswith(name))


@query
def written_lines(workspace: Workspace, path: str) -> frozenset[str]:
    """A file's lines, without the headings, fences and rules that any two files may share."""
    lines = (line.strip() for line in workspace.source(path).text.split("\n"))
    return frozenset(line for line in lines if line and not line.startswith(("#", "```", "---")))
