"""Where the agents of a workspace would find a new skill, rule or nested file, and how each begins."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.frontmatter import format_named
from groundrules.engine.agents.generated import SCRIPT, generated_from
from groundrules.engine.base import paths
from groundrules.engine.base.wording import listed, quoted
from groundrules.engine.refactoring.trial import CannotError, why_not_free
from groundrules.engine.registry.agents import Kind, Place, agents
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace

_NOUNS = {"skill": "skill", "rule": "rule scoped to paths", "root": "file of a subfolder"}


class Destination(NamedTuple):
    path: str  # a real one
    place: Place
    readers: tuple[str, ...]


def destinations(
    workspace: Workspace, readers: Sequence[str], kind: Kind, folder: str, name: str
) -> list[Destination]:
    """The fewest files that reach every reader. The first is to hold the text, and the others to lead to it."""
    found = {agent: dict(_found_by(workspace, agent, kind, folder, name)) for agent in readers}
    # A file in another agent's folder would make that agent look in use.
    owners = [*(one.name for one in agents().values() if one.standard), *readers]
    places = {
        path: place
        for agent in reversed(owners)
        for path, place in _found_by(workspace, agent, kind, folder, name)
        if not place.borrowed or index.is_folder(workspace, paths.child(folder, place.folder or "\0"))
    }
    refusals = {path: _why_not(workspace, path, place, folder) for path, place in places.items()}
    chosen, left = [], list(readers)

    def merit(path: str) -> tuple[int, bool, bool]:
        is_in_use = index.exists(workspace, paths.child(folder, places[path].folder or places[path].path))
        return sum(path in found[agent] for agent in left), agents()[places[path].agent].standard, is_in_use

    while left:
        best = max((path for path in places if not refusals[path]), key=merit, default=None)
        if best is None or not merit(best)[0]:
            why = next((refusals[path] for path in found[left[0]] if refusals.get(path)), None)
            raise CannotError(
                why or f"{listed([agents()[one].title for one in left])} would load no {_NOUNS[kind]} here"
            )
        chosen.append(Destination(best, places[best], tuple(agent for agent in left if best in found[agent])))
        left = [agent for agent in left if best not in found[agent]]
    return chosen


def _why_not(workspace: Workspace, path: str, place: Place, folder: str) -> str | None:
    if place.kind == "root":
        return None if index.is_file(workspace, path) else why_not_free(workspace, path)
    holder = paths.child(folder, place.folder.rstrip("/"))
    beside = (one for one in agent_files(workspace) if paths.is_within(one, holder))
    origins = filter(None, (generated_from(workspace, one) for one in beside))
    if generator := next((one.generator for one in origins if one.generator != SCRIPT), None):
        return f"{generator} writes {quoted(holder + '/')}, and may remove a file that it did not write"
    return why_not_free(workspace, path)


def _found_by(
    workspace: Workspace, agent: str, kind: Kind, folder: str, name: str
) -> Iterator[tuple[str, Place]]:
    for place in agents()[agent].places:
        is_usable = place.kind == kind and place.reach != "never" and (place.nested or not folder)
        path = paths.child(
            folder, place.path.replace("**/*/", "*/").replace("**/SKILL", "*/SKILL").replace("**/", "")
        )
        if (
            is_usable
            and not place.successor
            and path.count("*") <= 1
            and (kind != "rule" or _is_scoped(place))
        ):
            named = path.replace("*", name)
            # Its own file, here or above, makes an agent pass over one that it borrows.
            beside = [paths.child(folder, one) for one in place.unless_beside]
            above = [
                paths.child(at, one) for at in (folder, *paths.ancestors(folder)) for one in place.unless
            ]
            if not any(index.is_file(workspace, one) for one in (*beside, *above)):
                yield workspace.real_path(named) or named, place


def _is_scoped(place: Place) -> bool:
    form = format_named(place.agent, place.format)
    return bool(form and form.globs and any(way.mode == "glob" for way in form.attach))


def skill_header(name: str, description: str) -> str:
    is_plain = not re.fullmatch(r"\d.*|true|false|null|yes|no|on|off", name)
    return _header(f"name: {name if is_plain else _text(name)}", f"description: {_text(description)}")


def rule_header(place: Place, globs: Sequence[str]) -> str:
    form = format_named(place.agent, place.format)
    assert form
    assert form.globs
    key, switch = form.globs.key, next(way.when for way in form.attach if way.mode == "glob")
    if form.globs.bare:
        lines = [f"{key}: {','.join(globs)}"]
    elif form.globs.joined:
        lines = [f"{key}: {_text(','.join(globs))}"]
    else:
        lines = [f"{key}:", *(f"  - {_text(glob)}" for glob in globs)]
    return _header(*([f"{switch[0]}: {switch[1]}"] if switch else []), *lines)


def _header(*lines: str) -> str:
    return "\n".join(["---", *lines, "---", "", ""])


def _text(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)
