"""The runtimes and dependencies that a project's manifests name, with their versions."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.project.scripts import plain_data, table
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query


class Requirement(NamedTuple):
    name: str  # in lower case; runtimes are node, python, go, rust, php, ruby and the package managers
    version: str  # as written, such as `^18.2.0` or `>=3.11`; may be empty
    manifest: str
    is_runtime: bool = False


_Entries = Iterator[tuple[str, Any, bool]]
_PYTHON_REQUIREMENT = r"\s*([A-Za-z0-9][\w.-]*+)\s*+(?:\[[^\]]*+\])?([^;#]*)"
_GO_LINE = r"(?m)^(?:require)?[ \t]*+(go|[\w-]++\.[\w./-]++)[ \t]+v?(\d\S*)"
_TOOL_NAMES = {"nodejs": "node", "golang": "go"}


def _package_json(document: Document) -> _Entries:
    data = document.once(plain_data) or {}
    for key in ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies", "engines"):
        yield from ((name, version, key == "engines") for name, version in table(data, key).items())
    name, _, version = str(data.get("packageManager", "")).partition("@")
    if version:
        yield name, version.partition("+")[0], True


def _python_requirements(lines: Any) -> _Entries:
    for line in lines if isinstance(lines, list) else ():
        if isinstance(line, str) and (match := re.match(_PYTHON_REQUIREMENT, line)):
            yield match[1], match[2].strip(), False


def _pyproject(document: Document) -> _Entries:
    data = document.once(plain_data)
    project, poetry = table(data, "project"), table(data, "tool", "poetry")
    if "requires-python" in project:
        yield "python", project["requires-python"], True
    groups = [*table(project, "optional-dependencies").values(), *table(data, "dependency-groups").values()]
    for group in (project.get("dependencies"), table(data, "tool", "uv").get("dev-dependencies"), *groups):
        yield from _python_requirements(group)
    for group in (poetry, *table(poetry, "group").values()):
        yield from ((name, value, name == "python") for name, value in table(group, "dependencies").items())


def _cargo(document: Document) -> _Entries:
    data = document.once(plain_data)
    for holder in (data, table(data, "workspace")):
        if isinstance(version := table(holder, "package").get("rust-version"), str):
            yield "rust", ">=" + version, True
        for key in ("dependencies", "dev-dependencies"):
            yield from ((name, value, False) for name, value in table(holder, key).items())


def _composer(document: Document) -> _Entries:
    for key in ("require", "require-dev"):
        yield from (
            (name, value, name == "php") for name, value in table(document.once(plain_data), key).items()
        )


def _go_mod(document: Document) -> _Entries:
    return ((name, version, name == "go") for name, version in re.findall(_GO_LINE, document.text))


def _tool_versions(document: Document) -> _Entries:
    for name, *versions in filter(None, (line.partition("#")[0].split() for line in document.lines.texts)):
        yield from ((_TOOL_NAMES.get(name, name), version, True) for version in versions)


def _pin(runtime: str) -> Callable[[Document], _Entries]:
    return lambda document: ((runtime, word.removeprefix("v"), True) for word in document.text.split()[:1])


_READERS: dict[str, Callable[[Document], _Entries]] = {
    "package.json": _package_json,
    "pyproject.toml": _pyproject,
    "requirements.txt": lambda document: _python_requirements(document.lines.texts),
    "Cargo.toml": _cargo,
    "composer.json": _composer,
    "go.mod": _go_mod,
    ".tool-versions": _tool_versions,
    ".nvmrc": _pin("node"),
    ".node-version": _pin("node"),
    ".python-version": _pin("python"),
    ".ruby-version": _pin("ruby"),
}


@query
def requirements_in(workspace: Workspace, folder: str) -> tuple[Requirement, ...]:
    """What the manifests in exactly this folder ask for."""
    names = index.children(workspace, folder)
    return tuple(
        Requirement(name.lower(), _version(value), path, is_runtime)
        for file, read in _READERS.items()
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
    found = (
        path
        for name in _READERS
        if name.endswith((".json", ".toml"))
        for path in index.named(workspace, name)
    )
    return [path for path in found if workspace.document(path).once(plain_data) is None]


def _version(value: Any) -> str:
    version = value.get("version") if isinstance(value, dict) else value
    return version if isinstance(version, str) else ""


@query
def requirements_from(workspace: Workspace, folder: str) -> tuple[Requirement, ...]:
    """What the manifests in a folder and those above it ask for, nearest first."""
    return tuple(one for at in (folder, *paths.ancestors(folder)) for one in requirements_in(workspace, at))


@query
def requirements_named(workspace: Workspace, name: str) -> tuple[Requirement, ...]:
    """Each place in the whole workspace that asks for this runtime or dependency."""
    return tuple(_requirements_by_name(workspace).get(name, ()))


@query
def _requirements_by_name(workspace: Workspace) -> dict[str, list[Requirement]]:
    by_name: dict[str, list[Requirement]] = {}
    for folder in sorted({paths.parent(path) for file in _READERS for path in index.named(workspace, file)}):
        for one in requirements_in(workspace, folder):
            by_name.setdefault(one.name, []).append(one)
    return by_name
