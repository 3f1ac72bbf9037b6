"""Looks a written path up in the file tree."""

from bisect import bisect_left
from fnmatch import fnmatchcase
from itertools import islice
from typing import NamedTuple

from groundrules.engine.agents.files import AgentFile
from groundrules.engine.base import globs, paths
from groundrules.engine.base.keeping import grouped
from groundrules.engine.registry.generators import generator_folders
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query


class Located(NamedTuple):
    path: str
    folder: str  # that the written path starts from


_MOST_FILLINGS = 200
# An import statement names the compiled file, or leaves the extension out.
_SOURCES_OF = {"js": ("ts", "tsx"), "jsx": ("tsx",), "mjs": ("mts",), "cjs": ("cts",)}


def home_folders(file: AgentFile) -> tuple[str, ...]:
    """The folders that a file's paths may start from, likeliest first."""
    # A script may rewrite its source's links. A generator with a folder of its own copies them.
    is_copied = not generator_folders().isdisjoint(file.path.split("/")) and file.read_as
    places = (file.read_as, *(() if is_copied else (file.path, *file.aliases)))
    above = [at for path in places for at in paths.ancestors(path)]
    first = () if file.kind in ("skill", "resource") else (file.base,)
    return tuple(dict.fromkeys((*first, *above)))


def joined(folder: str, written: str) -> str | None:
    """A leading `/` stands for the folder itself."""
    return paths.join(folder, written.lstrip("/"))


@query
def locate(workspace: Workspace, written: str, folders: tuple[str, ...]) -> Located | None:
    """What the path names from the first of these folders that has it; for a glob, its first match."""
    for folder in folders:
        path = joined(folder, written)
        if path and "*" in path:
            path = _first_match(workspace, path)
        if path is not None and index.exists(workspace, path):
            return Located(path, folder)
    return None


def _first_match(workspace: Workspace, pattern: str) -> str | None:
    folder = globs.fixed_folder(pattern)
    if not folder or not index.is_folder(workspace, folder):
        return None
    first = pattern[len(folder) + 1 :].partition("/")[0]
    matches = (name for name in index.children(workspace, folder) if fnmatchcase(name, first))
    return next((paths.child(folder, name) for name in matches), None)


@query
def fills(workspace: Workspace, pattern: str, folders: tuple[str, ...]) -> bool:
    """Whether some path fits every name of a pattern. True too if its folder is missing, or holds too much."""
    holder = globs.fixed_folder(pattern)
    start = locate(workspace, holder, folders)
    if start is None:
        return True
    reached = [start.path]
    for name in pattern[len(holder) :].strip("/").split("/"):
        below = ((at, one) for at in reached for one in index.children(workspace, at))
        reached = [paths.child(at, one) for at, one in below if one == name or fnmatchcase(one, name)]
        if len(reached) > _MOST_FILLINGS:
            break
    return bool(reached)


@query
def ending_in(workspace: Workspace, written: str) -> tuple[Located, ...]:
    """Up to two paths of which this is the tail."""
    tail = "/".join(name for name in written.split("/") if name not in ("", ".", ".."))
    found = [path for path in index.named(workspace, paths.name(tail)) if paths.ends_with(path, tail)]
    found = list(islice((path for path in found if index.exists(workspace, path)), 2))
    return tuple(Located(path, path[: -len(tail)].rstrip("/")) for path in found)


@query
def deepest_existing(workspace: Workspace, path: str) -> str:
    """The nearest thing above a missing path that exists."""
    return next(at for at in paths.ancestors(path) if index.exists(workspace, at)) if path else ""


@query
def in_other_case(workspace: Workspace, path: str) -> str | None:
    """The one existing path that differs from this only in letter case, or in how its accents are encoded."""
    at = deepest_existing(workspace, path)
    for name in path[len(at) :].lstrip("/").split("/"):
        spellings = _by_folded_name(workspace, at).get(paths.folded(name), [])
        if len(spellings) != 1:
            return None
        at = paths.child(at, spellings[0])
    return at if at != path and index.exists(workspace, at) else None


@query
def _by_folded_name(workspace: Workspace, folder: str) -> dict[str, list[str]]:
    return grouped((paths.folded(name), name) for name in index.children(workspace, folder))


def cannot_be_known(workspace: Workspace, path: str) -> bool:
    """Whether a working copy may have the path although the repository does not."""
    return index.in_submodule(workspace, path) or is_uncommitted(workspace, path)


def links_to_the_unknown(workspace: Workspace, symlink: str) -> bool:
    """By its own target, or by the last of a chain."""
    targets = (workspace.link_target(symlink), workspace.real_path(symlink))
    return any(target and cannot_be_known(workspace, target) for target in targets)


@query
def is_uncommitted(workspace: Workspace, path: str) -> bool:
    if path.startswith(".git/") or "node_modules" in path.split("/"):
        return True
    # A folder that is ignored through its contents, as by `logs/*`, is missing from a fresh clone too.
    return index.is_ignored(workspace, path, False) or index.is_ignored(workspace, path + "/-", False)


@query
def names_module(workspace: Workspace, path: str) -> bool:
    """Whether it names a file without its extension, a symbol in one, or what is made from one."""
    folder, name = paths.parent(path), paths.name(path)
    stem, _, suffix = name.rpartition(".")
    names = index.children(workspace, folder)
    at = bisect_left(names, name + ".")
    if any(one.startswith(name + ".") for one in names[at : at + 1]):
        return True
    if any(f"{stem}.{source}" in names for source in _SOURCES_OF.get(suffix, ())):
        return True
    holder, _, symbol = name.partition(".")
    return symbol[:1].isupper() and any(one.partition(".")[0] == holder for one in names)


@query
def could_be_judged(workspace: Workspace, text: str, folders: tuple[str, ...]) -> bool:
    """False when the path may be fine from one of these folders although no file has its name."""
    places = [place for folder in folders if (place := joined(folder, text))]
    return not any(cannot_be_known(workspace, place) or names_module(workspace, place) for place in places)
