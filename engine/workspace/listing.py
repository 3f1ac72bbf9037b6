"""One look at the disk: which files the workspace has. It touches no shared state, so a thread can do it."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache, cached_property, partial
from pathlib import Path
from unicodedata import normalize

from groundrules.engine.base import paths
from groundrules.engine.base.caching import digest, kept_among
from groundrules.engine.base.source import read_source
from groundrules.engine.base.spelling import Identify, is_one_file
from groundrules.engine.registry.agents import agent_locations, all_places
from groundrules.engine.workspace.disk import entries, identity, resolved
from groundrules.engine.workspace.git import LINK_MODE, SUBMODULE_MODE, common_folder, run_git, work_tree
from groundrules.engine.workspace.ignores import entry_is_ignored

Resolve = Callable[[Path, str], Path]

SETUP_FOLDER = ".groundrules"
# Without git and without a .gitignore these would swamp the index.
BULK_FOLDERS = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__", ".venv"})
_MOST_LINKS_IN_A_ROW = 40
_LIST_FILES = ("ls-files", "-z", "-t", "--stage", "--others", "--deleted", "--exclude-standard")
_READ_HEAD = ("rev-parse", "-q", "--verify", "HEAD")
_READ_CONFIG = ("config", "-z", "--get-regexp", r"^core\.(symlinks|excludesfile)$")


class Listing:
    def __init__(self) -> None:
        self.files: set[str] = set()  # tracked plus untracked minus deleted, and agents' own locations
        self.tracked: set[str] = set()
        self.deleted: set[str] = set()  # tracked, but not on disk
        self.links: set[str] = set()
        self.submodules: set[str] = set()  # also repositories cloned inside this one
        self.through_links: set[str] = set()  # agents' files that stand in a symlinked folder
        self.text_links: dict[str, str] = {}  # symlinks that git checked out as files, with what each holds
        self.left_out: set[str] = set()  # by a sparse checkout; they count as files, but cannot be read
        # Ignore patterns from outside the tree, the strongest first, each after the root's path from there.
        self.outer_ignores: list[tuple[str, str]] = []
        self.in_git = False
        self.head = ""  # the commit, if there is one

    def real_path(self, root: Path, path: str, resolve: Resolve = resolved) -> str | None:
        """With symlinks of both kinds resolved; None when that leaves the workspace, or never ends."""
        for _ in range(_MOST_LINKS_IN_A_ROW):
            try:
                real = resolve(root, path).relative_to(root).as_posix()
            except (OSError, ValueError):
                return None
            link = self.text_link_over(real)
            if link is None:
                return real
            path = paths.child(paths.parent(link), self.text_links[link]) + real[len(link) :]
        return None

    def real_as_listed(
        self, root: Path, path: str, resolve: Resolve = resolved, identify: Identify = identity
    ) -> str | None:
        """`real_path`, as it is listed: a symlink may spell its target in another way."""
        real = self.real_path(root, path, resolve)
        return self.as_listed(root, real, identify) if real and real != path else real

    def as_listed(self, root: Path, path: str, identify: Identify = identity) -> str:
        """The spelling under which it is known, where the file system takes several."""
        if path in self.files or path in self.children:
            return path
        # One folder may be listed twice: as git tracks it, and as the disk has a new file in it.
        places = [""]
        for name in path.split("/"):
            folded = paths.folded(name)
            alike = (
                paths.child(at, one)
                for at in places
                for one in self.children.get(at, ())
                if paths.folded(one) == folded
                if one == name or is_one_file(root, paths.child(at, one), paths.child(at, name), identify)
            )
            places = sorted(alike, key=lambda one: paths.name(one) != name) or [paths.child(places[0], name)]
        return places[0]

    def text_link_over(self, path: str) -> str | None:
        places = (path, *paths.ancestors(path)) if self.text_links else ()
        return next((at for at in places if at in self.text_links), None)

    def with_files(self, extra: Collection[str]) -> "Listing":
        """A listing that also has `extra`: buffers that are not on disk yet."""
        return self if self.files.issuperset(extra) else self.but(files=self.files.union(extra))

    def digest(self) -> str:
        """Equal for two scans that found the same."""
        # `tracked` is nearly `files`, and sorting is most of the cost.
        parts = vars(self.but(tracked=self.tracked ^ self.files)).values()
        return digest(["\0".join(sorted(part)) if isinstance(part, set) else part for part in parts])

    def but(self, **changed: object) -> "Listing":
        copy = Listing()
        vars(copy).update({name: getattr(self, name) for name in vars(copy)}, **changed)
        return copy

    @cached_property
    def children(self) -> dict[str, list[str]]:
        """The names in each folder."""
        children: dict[str, list[str]] = {"": []}
        for path in self.files | self.submodules:
            while True:
                folder, _, entry = path.rpartition("/")
                if folder in children:
                    children[folder].append(entry)
                    break
                children[folder], path = [entry], folder  # noqa: PLW2901
        return children

    @cached_property
    def folders_by_entry(self) -> dict[str, list[str]]:
        """For each name of a file or a folder, the folders that hold one."""
        holders = defaultdict(list)
        for folder, names in self.children.items():
            for entry in names:
                holders[entry].append(folder)
        return dict(holders)

    @cached_property
    def all_names(self) -> str:
        """Each name between slashes, to be searched at once."""
        return f"/{'/'.join(self.folders_by_entry)}/"


def scan(root: Path, meanwhile: Callable[[], object] = tuple) -> Listing:
    """`meanwhile` is work to do while git runs."""
    listing = _list_with_git(root, meanwhile) or _list_by_walking(root)
    # The cache quotes the names that are gone, and would pass for source that still uses them.
    listing.files -= kept_among(root, listing.files) - listing.tracked
    _drop_guides_of_output(root, listing)
    listed = set(listing.files)
    for location in (*agent_locations(), SETUP_FOLDER):
        _probe(root, location, listing, ())
    if len(listing.files) > len(listed):
        _drop_second_spellings(root, listing, listing.files - listed)
    return listing


def _drop_second_spellings(root: Path, listing: Listing, probed: set[str]) -> None:
    """git on macOS composes accents, as other clones have them. It misses a change of case, which the disk shows."""
    on_disk = {paths.folded(path): path for path in probed}
    tops = tuple({path.partition("/")[0] for path in on_disk})
    for path in [one for one in listing.files - probed if one.lower().startswith(tops)]:
        twin = on_disk.get(paths.folded(path))
        if twin and is_one_file(root, path, twin):
            listing.files.discard(twin if normalize("NFC", twin) == path else path)


@cache
def _guide_names() -> frozenset[str]:
    """Agents load a subfolder's file of such a name whether or not git ignores it."""
    return frozenset(
        place.path for place in all_places() if place.nested and re.fullmatch(r"[\w.]+", place.path)
    )


def _drop_guides_of_output(root: Path, listing: Listing) -> None:
    """An ignored one with nothing listed beside it was copied there by a build."""
    guides = {
        path for path in listing.files - listing.tracked if "/" in path and paths.name(path) in _guide_names()
    }
    folders = listing.but(files=listing.files - guides).children if guides else {}
    for path in guides:
        if paths.parent(path) not in folders and entry_is_ignored(
            path, False, partial(_gitignore_in, root), listing.outer_ignores
        ):
            listing.files.remove(path)
            listing.links.discard(path)


def _gitignore_in(root: Path, folder: str) -> str:
    return read_source(root / folder / ".gitignore").bytewise


def _list_with_git(root: Path, meanwhile: Callable[[], object]) -> Listing | None:
    list_files = (*_LIST_FILES, *(f"--exclude=!{name}" for name in sorted(_guide_names())))
    output, head, settings = run_git(root, list_files, _READ_HEAD, _READ_CONFIG, meanwhile=meanwhile)
    # Nothing listed may mean that an enclosing repository ignores this whole folder.
    if output is None or not (output or (root / ".git").exists()):
        return None
    listing = Listing()
    listing.in_git, listing.head, deleted = True, (head or "").strip(), listing.deleted
    for entry in output.split("\0")[:-1]:
        if entry[0] == "?":
            _add_untracked(root, entry[2:], listing)
            continue
        path = entry.partition("\t")[2]
        if entry[0] == "R":
            deleted.add(path)
        elif entry.startswith(SUBMODULE_MODE, 2):
            listing.submodules.add(path)
        else:
            listing.tracked.add(path)
            if entry[0] == "S" and not os.path.lexists(os.path.join(root, path)):
                listing.left_out.add(path)
            if entry.startswith(LINK_MODE, 2):
                listing.links.add(path)
    listing.files |= listing.tracked - deleted
    config = dict(entry.partition("\n")[::2] for entry in (settings or "").split("\0"))
    listing.outer_ignores = _outer_ignores(root, config.get("core.excludesfile"))
    if config.get("core.symlinks", "").lower() in ("false", "no", "off", "0"):
        plain = (path for path in listing.links - deleted if not os.path.islink(root / path))
        listing.text_links = {path: text for path in plain if (text := read_source(root / path).text)}
    return listing


def _outer_ignores(root: Path, excludes_file: str | None) -> list[tuple[str, str]]:
    top = work_tree(root) or root
    above = [(folder, folder / ".gitignore") for folder in root.parents if folder.is_relative_to(top)]
    usual = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git/ignore")
    personal = usual if excludes_file is None else paths.on_disk(top, os.path.expanduser(excludes_file))
    return [
        ("".join(f"{name}/" for name in root.relative_to(folder).parts), text)
        for folder, file in (*above, (top, common_folder(top) / "info/exclude"), (top, personal))
        if (text := read_source(file).bytewise)
    ]


def _add_untracked(root: Path, path: str, listing: Listing) -> None:
    if path.endswith("/"):
        listing.submodules.add(path[:-1])
        return
    listing.files.add(path)
    if os.path.islink(os.path.join(root, path)):
        listing.links.add(path)


def _list_by_walking(root: Path) -> Listing:
    listing, folders, gitignore_in = Listing(), [""], cache(partial(_gitignore_in, root))
    while folders:
        folder = folders.pop()
        for entry in entries(root / folder):
            path, is_folder = paths.child(folder, entry.name), entry.is_dir(follow_symlinks=False)
            is_ignored = entry.name not in _guide_names() and entry_is_ignored(path, is_folder, gitignore_in)
            if entry.name in BULK_FOLDERS or is_ignored:
                continue
            if not is_folder:
                _add_untracked(root, path, listing)
            elif os.path.lexists(os.path.join(entry.path, ".git")):
                listing.submodules.add(path)
            else:
                folders.append(path)
    return listing


def _probe(root: Path, path: str, listing: Listing, links_followed: tuple[str, ...]) -> None:
    """List an agent's own location even when git ignores it, through symlinks that stay inside."""
    place = path
    if listing.text_link_over(paths.parent(path)):
        place = paths.child(listing.real_path(root, paths.parent(path)) or path, paths.name(path))
    location = os.path.join(root, place)
    if not os.path.lexists(location) or path in listing.submodules:
        return
    # On a file system that ignores case, CLAUDE.md also finds claude.md.
    if path in agent_locations() and paths.name(path) not in os.listdir(os.path.dirname(location)):
        return
    is_link = os.path.islink(location) or place in listing.text_links
    if is_link or not os.path.isdir(location):
        (listing.through_links if links_followed else listing.files).add(path)
    if is_link:
        listing.links.add(path)
        real = listing.real_path(root, path)
        if real is None or real in links_followed:
            return
        location, links_followed = os.path.join(root, real), (*links_followed, real)
        if Path(root, listing.real_path(root, paths.parent(path)) or "").is_relative_to(location):
            return  # it leads back
    elif os.path.lexists(os.path.join(location, ".git")):
        return  # a linked work tree or a clone: another workspace
    for entry in entries(location):
        if entry.name not in BULK_FOLDERS:
            _probe(root, f"{path}/{entry.name}", listing, links_followed)
