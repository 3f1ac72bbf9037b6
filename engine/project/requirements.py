"""The runtimes and dependencies that a project's manifests name, with their versions."""

from collections.abc import Iterator
from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.project.dependencies import Role, entries, format_of, formats
from groundrules.engine.registry.cues import cue_data
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, keyed_query, query


class Requirement(NamedTuple):
    name: str  # in lower case; runtimes are node, python, go, rust, php, ruby and the package managers
    version: str  # as written, such as `^18.2.0` or `>=3.11`; may be empty
    manifest: str
    role: Role = "dependency"

    @property
    def is_runtime(self) -> bool:
        return self.role == "runtime"


@query
def _named_in(workspace: Workspace, path: str) -> tuple[Requirement, ...]:
    aliases, found = cue_data("packages"), list[Requirement]()
    for name, version, _, role in workspace.document(path).once(entries) or ():
        known_as = aliases.get(name.lower(), name.lower()) if role == "runtime" else name.lower()
        found.append(Requirement(known_as, version, path, role))
    return tuple(found)


@query
def requirements_in(workspace: Workspace, folder: str) -> tuple[Requirement, ...]:
    """What the manifests in exactly this folder ask for."""
    files = (paths.child(folder, name) for name in index.children(workspace, folder))
    manifests = (path for path in files if format_of(path) and index.is_file(workspace, path))
    return tuple(one for path in manifests for one in _named_in(workspace, path) if one.role != "own")


@query
def _manifests(workspace: Workspace) -> list[str]:
    names = (name for layout in formats().values() for name in layout["files"].split())
    found = (
        index.matching(workspace, f"**/{one}") if "*" in one else index.named(workspace, one) for one in names
    )
    return sorted({path for some in found for path in some if index.is_file(workspace, path)})


@query
def broken_naming(workspace: Workspace, name: str) -> tuple[str, ...]:
    """The manifests that do not parse, and may ask for this runtime or dependency."""
    return tuple(
        path
        for path in _broken(workspace)
        if name in workspace.source(path).text.lower() or "/" not in path or workspace.source(path).problem
    )


@query
def _broken(workspace: Workspace) -> list[str]:
    return [path for path in _manifests(workspace) if workspace.document(path).once(entries) is None]


@query
def requirements_from(workspace: Workspace, folder: str) -> tuple[Requirement, ...]:
    """What the manifests in a folder and those above it ask for, nearest first."""
    return tuple(one for at in (folder, *paths.ancestors(folder)) for one in requirements_in(workspace, at))


@keyed_query
def requirements_named(workspace: Workspace) -> Iterator[tuple[str, Requirement]]:
    """By the name of a runtime or a dependency: each place in the whole workspace that asks for it."""
    folders = {paths.parent(path) for path in _manifests(workspace)}
    return ((one.name, one) for folder in sorted(folders) for one in requirements_in(workspace, folder))
