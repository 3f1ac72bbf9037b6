"""Takes events on disk into a workspace, in batches, and scans only when the tree may have changed."""

import asyncio
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from groundrules.engine.base import paths
from groundrules.engine.base.keeping import grouped
from groundrules.engine.catalogue.loader import pack_folders
from groundrules.engine.workspace import index
from groundrules.engine.workspace.config_files import config_files
from groundrules.engine.workspace.git import git_folder, work_tree
from groundrules.engine.workspace.listing import BULK_FOLDERS, Listing, scan
from groundrules.engine.workspace.workspace import Workspace
from groundrules.server.lsp.client import Client
from groundrules.server.lsp.watcher import Watcher, is_always_read

_QUIET_SECONDS = 0.04
_LONGEST_WAIT_SECONDS = 2.0
# Each commit, reset and checkout changes HEAD's log or a branch.
_GIT_FILES = re.compile(
    r"\.git/(?:index|config|shallow|info/exclude|(?:logs/)?HEAD|refs/heads/.*|reftable/.*)(?<!\.lock)"
)


class Disk:
    def __init__(
        self, client: Client, folder: Path, shown_at: Path, on_change: Callable[[list[str], bool], None]
    ) -> None:
        self._client, self._folder, self._on_change = client, folder, on_change
        self._prefixes = {os.path.normcase(os.path.join(at, "")) for at in (folder, shown_at)}
        self._workspace: Workspace | None = None
        self._pending: set[str] = set()  # absolute for a pack outside the workspace
        self._arrived = asyncio.Event()
        self._watcher: Watcher | None = None
        self._git_folder = _git_folder_elsewhere(folder)
        self._watched: tuple[bool, tuple[Path, ...], tuple[Path, ...]] | None = None
        self._client_watches = False
        self._read_at = time.time_ns()
        self._task = asyncio.create_task(self._work())

    def trust_client(self, client_watches: bool) -> None:
        """Say whether the editor reports the changes in this whole folder."""
        self._client_watches = client_watches
        if self._workspace:
            self.follow(self._workspace)

    def follow(self, workspace: Workspace) -> None:
        """Keep this workspace current, and watch whatever of it the editor does not."""
        if workspace is not self._workspace:
            self._workspace = workspace
            self._arrived.set()
        packs = tuple(pack for pack in pack_folders(workspace) if not pack.is_relative_to(self._folder))
        configs = tuple(config_files(workspace).outside)
        wanted = (not self._client_watches, packs, configs)
        if wanted == self._watched:
            return
        if self._watcher:
            self._watcher.stop()
        self._watched, self._watcher = wanted, None
        if any(wanted) or self._git_folder:
            tree = self._folder if wanted[0] else None
            self._watcher = Watcher(
                tree,
                packs,
                self._git_folder,
                workspace.listing().children,
                self._read_at,
                self._seen,
                configs,
            )

    def pause(self) -> None:
        """Hold events back until the next `follow`."""
        self._workspace = None

    def stop(self) -> None:
        self._task.cancel()
        if self._watcher:
            self._watcher.stop()

    def changed(self, files: Iterable[str]) -> None:
        """Events on absolute paths. Those outside the folder are passed over."""
        for file in files:
            if (path := self._inside(file)) is not None:
                self._pending.add(path)
                self._arrived.set()

    def _seen(self, files: Iterable[str]) -> None:
        for file in files:
            if self._git_folder and Path(file).is_relative_to(self._git_folder):
                self._pending.add(f".git/{Path(file).relative_to(self._git_folder).as_posix()}")
                continue
            path = self._inside(file)
            if path is not None or self._is_read_outside(Path(file)):
                self._pending.add(Path(file).as_posix() if path is None else path)
        self._arrived.set()

    def _is_read_outside(self, file: Path) -> bool:
        """The folder of an extended config holds other files too."""
        _, packs, configs = self._watched or (False, (), ())
        return any(map(file.is_relative_to, packs)) or any(one.is_relative_to(file) for one in configs)

    def _inside(self, file: str) -> str | None:
        folded = os.path.normcase(file) + os.sep
        prefix = next((prefix for prefix in self._prefixes if folded.startswith(prefix)), None)
        return prefix and file[len(prefix) :].replace(os.sep, "/")

    async def _work(self) -> None:
        while True:
            await self._arrived.wait()
            await self._quiet()
            if (workspace := self._workspace) and self._pending:
                changed, self._pending = self._pending, set()
                with self._client.logging_faults():
                    await self._take_in(workspace, changed)

    async def _quiet(self) -> None:
        """Wait for events to stop and for git to finish, so that a checkout is one update."""
        deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
        while time.monotonic() < deadline and (self._arrived.is_set() or self._git_is_busy()):
            self._arrived.clear()
            await asyncio.sleep(_QUIET_SECONDS)

    def _git_is_busy(self) -> bool:
        return os.path.exists((self._git_folder or self._folder / ".git") / "index.lock")

    async def _take_in(self, workspace: Workspace, changed: set[str]) -> None:
        changed = changed.union(listed_spellings(workspace.listing(), changed))
        relevant, listing = [], None
        for path in changed:
            if _matters(workspace, path):
                relevant.append(path)
                if workspace.needs_scan([path]):
                    self._read_at = time.time_ns()
                    relevant, listing = list(changed), await asyncio.to_thread(_scan, self._folder)
                    break
        if workspace is not self._workspace:
            self._pending |= changed
            self._arrived.set()
        elif relevant and not (listing and _is_idle_refresh(workspace, changed, listing)):
            workspace.files_changed(relevant, listing)
            self._on_change(relevant, listing is not None)


def _git_folder_elsewhere(folder: Path) -> Path | None:
    """Where git's index is, for a linked worktree, a submodule, or a workspace deep in a repository."""
    top = work_tree(folder)
    if top is None:
        return None
    found = git_folder(top)
    is_elsewhere = found != folder / ".git" and not folder.is_relative_to(found)
    return found if is_elsewhere and os.path.isfile(found / "HEAD") else None


def listed_spellings(listing: Listing, changed: Iterable[str]) -> Iterator[str]:
    """A watcher spells a name as the disk does, and git may not. Once the file is gone, the disk cannot be asked."""
    names_in = cache(lambda at: grouped((paths.folded(name), name) for name in listing.children.get(at, ())))
    for path in changed:
        if path in listing.files or path in listing.children:
            continue
        places = [""]
        for name in paths.folded(path).split("/"):
            places = [paths.child(at, one) for at in places for one in names_in(at).get(name, ())]
        yield from places


def _scan(folder: Path) -> Listing:
    listing = scan(folder)
    listing.folders_by_entry  # noqa: B018  (built here, off the event loop)
    return listing


def _is_idle_refresh(workspace: Workspace, changed: set[str], listing: Listing) -> bool:
    """Each `git status`, which editors run all the time, may rewrite the index and change nothing."""
    known = workspace.listing()
    is_same = all(getattr(known, name) == getattr(listing, name) for name in vars(Listing()))
    return is_same and not any(_matters(workspace, path) for path in changed - {".git", ".git/index"})


def _matters(workspace: Workspace, path: str) -> bool:
    """False for the churn of builds, installs and editors' temporary files."""
    listing = workspace.listing()
    if os.path.isabs(path) or path in listing.files or path in listing.children or _GIT_FILES.fullmatch(path):
        return True
    if workspace.has_read(path):
        return True
    if not BULK_FOLDERS.isdisjoint(path.split("/")[:-1]) or index.in_submodule(workspace, path):
        return False
    is_there = os.path.lexists(workspace.root / path)
    if not is_always_read(path):
        if index.is_ignored(workspace, paths.parent(path), True):
            return False
        if index.is_ignored(workspace, path, False) and not path.endswith(".md"):
            return is_there != index.exists(workspace, path)
    return is_there or index.exists(workspace, path)
