"""`.groundrules/config.yml` and the files that it extends, each held to the schema."""

import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from groundrules.engine.base import globs, paths
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import quoted, unknown
from groundrules.engine.registry import schema
from groundrules.engine.registry.agents import agent_names
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.tree import Node, Problem
from groundrules.engine.workspace import disk
from groundrules.engine.workspace.listing import SETUP_FOLDER
from groundrules.engine.workspace.workspace import Workspace, query

CONFIG_PATH = f"{SETUP_FOLDER}/config.yml"
_MOST_FILES = 32
_UNREADABLE = {"not-utf8": "is not UTF-8", "too-large": "is too large", "missing": "does not exist"}


class ConfigFile(NamedTuple):
    path: str  # from the root; it starts with `..` when the file is outside the workspace
    root: Node | None  # its valid part
    text: str = ""
    way_in: tuple[str, Span] | None = None  # of one outside: the `extend` in the workspace that leads to it
    below_home: str = ""  # the workspace's path from the folder that holds the file's `.groundrules/`

    def told(self, problem: Problem) -> tuple[str, Problem]:
        """With the file on which it is told. Outside the workspace, only our own files' words are repeated."""
        if self.way_in is None:
            return self.path, problem
        line = self.text.count("\n", 0, problem.span.start) + 1
        what = problem.message if SETUP_FOLDER in self.path.split("/") else "this is no valid setting"
        return self.way_in[0], Problem(self.way_in[1], f"at line {line} of {quoted(self.path)}: {what}")

    def pack(self, written: str) -> str:
        """A folder that it names, from the root."""
        home = takewhile(lambda part: part != SETUP_FOLDER, self.path.split("/")[:-1])
        return posixpath.join(*home, written)

    def patterns(self, written: str) -> list[str]:
        """A pattern of its own, as the workspace would write it. `**` is all of the workspace."""
        if not self.below_home:
            return [written]
        if globs.covers(written, self.below_home):
            return ["**"]
        choices = globs.expand_braces(written.rstrip("/"))
        return [one for choice in choices for one in _from_below(choice, self.below_home.split("/"))]


class ConfigFiles(NamedTuple):
    files: list[ConfigFile]  # each after those that it extends; the workspace's own is the last
    problems: list[tuple[str, Problem]]
    outside: list[Path]  # the files outside the workspace that count, or would if they were there


@query
def config_files(workspace: Workspace) -> ConfigFiles:
    found = ConfigFiles([], [], [])
    _add(workspace, found, workspace.document(CONFIG_PATH), None, (workspace.real_path(CONFIG_PATH) or "",))
    return found


def _add(
    workspace: Workspace,
    found: ConfigFiles,
    document: Document,
    way_in: tuple[str, Span] | None,
    chain: tuple[str, ...],
) -> None:
    root, problems = _validated(document)
    file = ConfigFile(document.path, root, document.text, way_in, _below_home(workspace, document.path))
    extend = root and root.get("extend")
    for node in (extend.items or [extend]) if extend else ():
        if node.text is None:
            continue
        other = _extended(workspace, found, file, node.text, chain)
        if isinstance(other, str):
            problems.append(Problem(node.span, f"{quoted(node.text)} {other}"))
        elif all(one.path != other.path for one in found.files):
            entry = (way_in or (file.path, node.span)) if other.path.startswith("../") else None
            _add(workspace, found, other, entry, (*chain, other.path))
    found.files.append(file)
    found.problems.extend(map(file.told, problems))


def _extended(
    workspace: Workspace, found: ConfigFiles, file: ConfigFile, written: str, chain: tuple[str, ...]
) -> Document | str:
    """The file, or what is wrong with naming it."""
    if "\0" in written or "\\" in written or ":" in written or written.startswith(("/", "~")):
        return "must be a relative path, written with `/`"
    real = workspace.look(disk.resolved, posixpath.join(paths.parent(file.path), written))
    top = workspace.look(disk.repository_top, "")
    if not real.is_relative_to(top) or ".git" in real.relative_to(top).parts:
        return "is outside the repository, so it is not read"
    if real.suffix not in (".yml", ".yaml"):
        return "must name a `.yml` or `.yaml` file"
    path = paths.relative_to(*(one.relative_to(top).as_posix() for one in (real, workspace.root)))
    if path in chain:
        return "leads back to this file, so it is not read again"
    if len(chain) + len(found.files) >= _MOST_FILES:
        return f"is not read: a config may be made of {_MOST_FILES} files"
    if path.startswith("../"):
        found.outside.append(real)
        document = Document(path, workspace.pack_source(real))
    else:
        document = workspace.document(path)
    if problem := document.source.problem:
        hint = f"; the path counts from {quoted(paths.parent(file.path) + '/')}" * (problem == "missing")
        return _UNREADABLE.get(problem, "cannot be read") + hint * ("/" in file.path)
    return document


def _below_home(workspace: Workspace, path: str) -> str:
    home, is_ours, _ = path.partition(f"/{SETUP_FOLDER}/")
    steps = home.split("/")
    return "/".join(workspace.root.parts[-len(steps) :]) if is_ours and {*steps} == {".."} else ""


def _from_below(pattern: str, folders: list[str]) -> Iterator[str]:
    if "/" not in pattern:  # it fits at any depth
        yield pattern
    else:
        yield from (
            "/" + "/".join(one) for one in _rests(pattern.removeprefix("./").strip("/").split("/"), folders)
        )


def _rests(parts: list[str], folders: list[str]) -> set[tuple[str, ...]]:
    """What is left of a pattern's parts once they have matched the folders."""
    places = {0}
    for folder in folders:
        for at, part in enumerate(parts):
            if at in places and part == "**":
                places.add(at + 1)
        open_places = [at for at in places if at < len(parts)]
        places = {at + (parts[at] != "**") for at in open_places if fnmatchcase(folder, parts[at])}
    return {tuple(parts[at:]) for at in places if at < len(parts)}


def _validated(document: Document) -> tuple[Node | None, list[Problem]]:
    """The valid part of a config, and what is wrong with the rest."""
    if not document.text.strip():
        return None, []
    root, problems = schema.validate(document.data, "config")
    for trail, node in root.walk() if root else ():
        if trail and isinstance(node.value, list) and trail[-1] in ("agents", "exclude", "paths"):
            faults = [(item, _fault(str(trail[-1]), item.text or "")) for item in node.value]
            problems += [Problem(item.span, fault) for item, fault in faults if fault]
            node.value = [item for item, fault in faults if not fault]
    return root, problems


def _fault(key: str, text: str) -> str | None:
    if key == "agents":
        return None if text in agent_names() else unknown("agent", text, agent_names())
    return globs.fault(text)
