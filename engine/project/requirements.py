"""The runtimes and dependencies that a project's manifests name, with their versions."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.project.reading import plain_data
from groundrules.engine.project.tool import Required, tools
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, keyed_query, query


class Requirement(NamedTuple):
    name: str  # in lower case; runtimes are node, python, go, rust, php, ruby and the package managers
    version: str  # as written, such as `^18.2.0` or `>=3.11`; may be empty
    manifest: str
    is_runtime: bool = False


@cache
def _readers() -> dict[str, Callable[[Document], Required]]:
    return {file: read for tool in tools().values() for file, read in tool.requirements.items()}


@query
def requirements_in(workspace: Workspace, folder: str) -> tuple[Requirement, ...]:
    """What the manifests in exactly this folder ask for."""
    names = index.children(workspace, folder)
    return tuple(
        Requirement(name.lower(), _version(value), path, is_runtime)
        for file, read in _readers().items()
        if file in names and index.is_file(workspace, path := paths.child(folder, file))
        for name, value, is_runtime in read(workspace.document(path))
    )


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
    names = (name for name in _readers() if name.endswith((".json", ".toml")))
    found = (path for name in names for path in index.named(workspace, name))
    return [path for path in found if workspace.document(path).once(plain_data) is None]


def _version(value: Any) -> str:
    version = value.get("version") if isinstance(value, dict) else value
    return version if isinstance(version, str) else ""


@query
def requirements_from(workspace: Workspace, folder: str) -> tuple[Requirement, ...]:
    """What the manifests in a folder and those above it ask for, nearest first."""
    return tuple(one for at in (folder, *paths.ancestors(folder)) for one in requirements_in(workspace, at))


@keyed_query
def requirements_named(workspace: Workspace) -> Iterator[tuple[str, Requirement]]:
    """By the name of a runtime or a dependency: each place in the whole workspace that asks for it."""
    folders = {paths.parent(path) for file in _readers() for path in index.named(workspace, file)}
    return ((one.name, one) for folder in sorted(folders) for one in requirements_in(workspace, folder))
