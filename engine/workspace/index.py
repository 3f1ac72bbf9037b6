"""Questions about the file tree. Each is a query, so a change reaches only those who asked about it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from groundrules.engine.base import globs, paths
from groundrules.engine.base.source import Unreadable
from groundrules.engine.workspace import disk
from groundrules.engine.workspace.ignores import entry_is_ignored
from groundrules.engine.workspace.workspace import Workspace, query

_DEEPEST = 64
_MOST_NAMESAKES = 1000


@query
def kind_of(workspace: Workspace, path: str) -> Literal["file", "folder"] | None:
    """What stands at exactly this spelling, on every file system. Symlinks are followed."""
    listing = workspace.listing()
    if path in listing.children or path in listing.submodules:
        return "folder"
    if path in listing.files and path not in listing.links:
        return "file"
    if listing.text_link_over(path):
        real = workspace.real_path(path)
        return None if real is None else kind_of(workspace, "" if real == "." else real)
    # git lists no empty folder, no ignored file and nothing behind a symlink.
    folder, _, entry = path.rpartition("/")
    if path.count("/") > _DEEPEST or kind_of(workspace, folder) != "folder":
        return None
    kind = workspace.look(disk.kinds_in, folder).get(entry)
    # What is left of a folder whose files have gone is in no other clone.
    is_husk = (
        kind == "folder" and path in _lost_folders(workspace) and workspace.look(disk.holds_no_file, path)
    )
    return None if is_husk else kind


@query
def _lost_folders(workspace: Workspace) -> frozenset[str]:
    pasts = (past for ones in workspace.history().files.values() for past in ones.get("path", {}).values())
    return frozenset(loss.name for past in pasts for loss in past.losses if loss.kind == "folder")


def exists(workspace: Workspace, path: str) -> bool:
    return kind_of(workspace, path) is not None


def is_file(workspace: Workspace, path: str) -> bool:
    return kind_of(workspace, path) == "file"


def is_folder(workspace: Workspace, path: str) -> bool:
    return kind_of(workspace, path) == "folder"


@query
def children(workspace: Workspace, folder: str) -> tuple[str, ...]:
    """The names in a folder, sorted, without what git ignores."""
    return tuple(sorted(workspace.listing().children.get(folder, ())))


@query
def named(workspace: Workspace, name: str) -> tuple[str, ...]:
    """Every file and folder with this name, sorted. A symlink that leads nowhere is among them."""
    return tuple(sorted(paths.child(at, name) for at in workspace.listing().folders_by_entry.get(name, ())))


def files_under(workspace: Workspace, folder: str) -> Iterator[str]:
    """Every file below a folder, in no fixed order. The asker depends on the whole listing."""
    listing, folders = workspace.listing(), [folder]
    while folders:
        at = folders.pop()
        for entry in listing.children.get(at, ()):
            path = paths.child(at, entry)
            if path in listing.children:
                folders.append(path)
            else:
                yield path


@query
def matching(workspace: Workspace, pattern: str) -> tuple[str, ...]:
    """The files that a root-anchored glob matches, sorted. Raises `GlobTooLargeError`."""
    spellings = globs.expand_braces(pattern)
    if not any(map(globs.is_glob, spellings)):
        return tuple(sorted({path for path in spellings if is_file(workspace, path)}))
    return tuple(sorted(set(matches(workspace, pattern))))


def matches(workspace: Workspace, pattern: str) -> Iterator[str]:
    """In no fixed order, some maybe twice. Only files that have the glob's plain parts are tried."""
    for spelling in globs.expand_braces(pattern):
        folder, names, part = globs.fixed_folder(spelling), *globs.plain_parts(spelling)
        choices: list[Sequence[str]] = [named(workspace, name) for name in names]
        choices += [_named_with(workspace, part)] if part else []
        tops = min(choices, key=len, default=(folder,))
        for top in tops if len(tops) <= _MOST_NAMESAKES else (folder,):
            files = files_under(workspace, top) if top else workspace.listing().files
            for path in (top,) if top in workspace.listing().files else files:
                if part in path and globs.compile_glob(pattern).match(path):
                    yield path


def _named_with(workspace: Workspace, part: str) -> list[str]:
    """The files and folders whose name holds this text, up to one more than is worth listing."""
    listing, found = workspace.listing(), list[str]()
    names, end = listing.all_names, 0
    while len(found) <= _MOST_NAMESAKES and (at := names.find(part, end)) >= 0:
        end = names.index("/", at)
        name = names[names.rindex("/", 0, at) + 1 : end]
        holders = listing.folders_by_entry[name][: _MOST_NAMESAKES + 1]
        found += (paths.child(folder, name) for folder in holders)
    return found


@query
def matching_folders(workspace: Workspace, pattern: str) -> tuple[str, ...]:
    pattern = pattern.rstrip("/").removeprefix("./").removesuffix(".")
    if not globs.is_glob(pattern):
        return (pattern,) if is_folder(workspace, pattern) else ()
    return tuple(sorted(filter(globs.compile_glob(pattern).match, workspace.listing().children)))


@query
def is_tracked(workspace: Workspace, path: str) -> bool:
    return path in workspace.listing().tracked


def is_private(workspace: Workspace, path: str) -> bool:
    """Whether git keeps the file from everyone else."""
    return is_ignored(workspace, path, False) and not is_tracked(workspace, path)


@query
def why_unreadable(workspace: Workspace, path: str) -> Unreadable | None:
    return workspace.source(path).problem


@query
def is_left_out(workspace: Workspace, path: str) -> bool:
    """Whether the repository has the file, but this sparse checkout does not."""
    return path in workspace.listing().left_out


@query
def is_partial(workspace: Workspace) -> bool:
    """Whether the checkout is sparse, or lacks a whole folder that git tracks. A deleted file leaves its folder."""
    listing = workspace.listing()
    folders = {paths.parent(path) for path in listing.deleted}
    return bool(listing.left_out) or not all(is_folder(workspace, folder) for folder in folders)


def sees_every_file(workspace: Workspace) -> bool:
    """Rules compare files and their readers, so with some of them out of sight no silence is final."""
    return not workspace.options.agents and not is_partial(workspace)


def is_ignored_here_only(workspace: Workspace, path: str) -> bool:
    """Whether a pattern that other clones may lack covers the path."""
    places, outer = (path, *paths.ancestors(path))[:-1], _outer_ignores(workspace)
    return any(entry_is_ignored(at, True, lambda _: "", outer) for at in places)


@query
def in_git(workspace: Workspace) -> bool:
    return workspace.listing().in_git


@query
def in_submodule(workspace: Workspace, path: str) -> bool:
    """Whether the path is in another repository, whose files may not be checked out."""
    return not workspace.listing().submodules.isdisjoint(paths.ancestors(path))


def may_be_in_a_working_copy(workspace: Workspace, path: str) -> bool:
    """It is here, or where git would not show it."""
    return exists(workspace, path) or is_ignored(workspace, path, False) or in_submodule(workspace, path)


def is_ignored(workspace: Workspace, path: str, as_folder: bool) -> bool:
    """Whether the repository's ignore files cover a path, which need not exist."""
    if not path or path.count("/") > _DEEPEST:
        return False
    folders, outer = _folders_with_gitignore(workspace), _outer_ignores(workspace)
    return _is_folder_ignored(workspace, paths.parent(path)) or entry_is_ignored(
        path, as_folder, lambda at: gitignore_in(workspace, at) if at in folders else "", outer
    )


@query
def _is_folder_ignored(workspace: Workspace, folder: str) -> bool:
    return is_ignored(workspace, folder, True)


@query
def _folders_with_gitignore(workspace: Workspace) -> frozenset[str]:
    return frozenset(["", *map(paths.parent, named(workspace, ".gitignore"))])


@query
def gitignore_in(workspace: Workspace, folder: str) -> str:
    return workspace.source(paths.child(folder, ".gitignore")).bytewise


@query
def _outer_ignores(workspace: Workspace) -> list[tuple[str, str]]:
    return workspace.listing().outer_ignores


@query
def links_under(workspace: Workspace, folder: str) -> tuple[str, ...]:
    """The symlinks among a folder and all below it, sorted."""
    return tuple(sorted(path for path in workspace.listing().links if paths.is_within(path, folder)))


@query
def leads_to_nothing(workspace: Workspace, link: str) -> bool:
    """What a sparse checkout leaves out is there in the repository."""
    if not workspace.link_text(link) or workspace.source(link).problem != "dangling":
        return False
    real = workspace.real_path(link)
    return real is None or not exists(workspace, real)
