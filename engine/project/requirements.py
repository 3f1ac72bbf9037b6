"""The runtimes and dependencies that a project's manifests name, with their versions."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.project.dependencies import Role, entries, filled_in, format_of, formats, variables_in
from groundrules.engine.project.reading import manifest_document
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


@lru_cache(maxsize=4096)
def known_as(name: str) -> str:
    """The one name under which texts and manifests are compared."""
    return str(cue_data("packages").get(name.lower(), name.lower()))


@query
def _named_in(workspace: Workspace, path: str) -> tuple[Requirement, ...]:
    layout, found = format_of(path) or {}, list[Requirement]()
    for name, written, _, role in manifest_document(workspace, path).once(entries) or ():
        inherited = _inherited_variables(workspace, path) if "$" in written and "variables" in layout else {}
        version = filled_in(written, layout, inherited)
        if role == "ci":
            found += (Requirement(name, one, path, role) for one in re.findall(r"\d[\w.]*+", version))
        else:
            found.append(
                Requirement(known_as(name) if role == "runtime" else name.lower(), version, path, role)
            )
    return tuple(found)


@query
def _inherited_variables(workspace: Workspace, path: str) -> dict[str, str]:
    above = (one for folder in paths.ancestors(path) for one in _manifests_in(workspace, folder))
    alike = [one for one in above if format_of(one) == format_of(path)]
    return {
        name: value
        for one in reversed(alike)
        for name, value in manifest_document(workspace, one).once(variables_in).items()
    }


@query
def _manifests_in(workspace: Workspace, folder: str) -> tuple[str, ...]:
    files = (paths.child(folder, name) for name in index.children(workspace, folder))
    return tuple(path for path in files if format_of(path) and index.is_file(workspace, path))


@query
def requirements_in(workspace: Workspace, folder: str) -> tuple[Requirement, ...]:
    """What the manifests in exactly this folder ask for."""
    named = (one for path in _manifests_in(workspace, folder) for one in _named_in(workspace, path))
    return tuple(one for one in named if one.role not in ("own", "image", "ci"))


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
    structured = (path for path in _manifests(workspace) if path.endswith((".json", ".toml", ".yaml")))
    return [path for path in structured if manifest_document(workspace, path).once(entries) is None]


@query
def requirements_from(workspace: Workspace, folder: str) -> tuple[Requirement, ...]:
    """What the manifests in a folder and those above it ask for, nearest first."""
    return tuple(one for at in (folder, *paths.ancestors(folder)) for one in requirements_in(workspace, at))


@keyed_query
def requirements_named(workspace: Workspace) -> Iterator[tuple[str, Requirement]]:
    """By the name of a runtime or a dependency: each place in the whole workspace that asks for it."""
    named = (one for path in _manifests(workspace) for one in _named_in(workspace, path))
    return ((known_as(one.name), one) for one in named)


@query
def own_versions(workspace: Workspace) -> tuple[Requirement, ...]:
    """Those of the workspace's own packages."""
    named = (one for path in _manifests(workspace) for one in _named_in(workspace, path))
    return tuple(one for one in named if one.role == "own" and one.version[:1].isdigit())
