"""The server's own file watcher, for what the editor does not watch. It runs in a thread."""

import asyncio
import os
import sys
import time
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Event, Thread

from groundrules.engine.base import paths
from groundrules.engine.base.source import read_source
from groundrules.engine.registry.agents import agent_locations
from groundrules.engine.workspace.disk import entries
from groundrules.engine.workspace.ignores import entry_is_ignored
from groundrules.engine.workspace.listing import BULK_FOLDERS, SETUP_FOLDER

_CLOCK_SLACK_NS = 20_000_000  # file times come from a coarser clock
_STEP_MS = 50
_POLL_SECONDS = 1
_RETRY_SECONDS = 0.2


def is_always_read(path: str) -> bool:
    """Whether the path is in, or leads to, a place that is read even when git ignores it."""
    return any(
        paths.is_within(path, place) or paths.is_within(place, path)
        for place in (*agent_locations(), SETUP_FOLDER)
    )


class Watcher:
    """Reports absolute paths on the event loop, starting with what has changed since `since_ns`."""

    def __init__(
        self,
        tree: Path | None,
        packs: tuple[Path, ...],
        git_folder: Path | None,
        listed_folders: Container[str],
        since_ns: int,
        report: Callable[[list[str]], None],
        lone_files: tuple[Path, ...] = (),
    ) -> None:
        self._tree, self._packs, self._listed_folders = tree, packs, listed_folders
        self._git_folder, self._lone_files = git_folder, lone_files
        self._since_ns, self._report = since_ns, report
        self._loop, self._stop = asyncio.get_running_loop(), Event()
        self._identity = _identity(tree)
        self._gitignore_in = cache(self._read_gitignore)
        Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        self._stop.set()

    def _run(self) -> None:
        step = self._watch
        while not self._stop.is_set():
            try:
                step()
            except FileNotFoundError:  # a folder went while the watch was being set up
                self._stop.wait(_RETRY_SECONDS)
            except (OSError, RuntimeError):  # the system allows no more watches
                step = self._poll

    def _poll(self) -> None:
        """The library's polling compares times in whole seconds, and so misses a quick second edit."""
        self._stop.wait(_POLL_SECONDS)
        self._gitignore_in.cache_clear()
        now = time.time_ns()
        self._send([*self._replaced_root(), *self._changed_meanwhile(list(self._folders()))])
        self._since_ns = now

    def _watch(self) -> None:
        """Returns when the set of folders to watch has changed."""
        import watchfiles

        self._gitignore_in.cache_clear()
        self._send(self._replaced_root())
        folders = list(self._folders())
        if not folders:
            raise FileNotFoundError
        # Linux pays for each folder, so it is given just those that git does not ignore.
        by_folder = sys.platform == "linux"
        tops = [top for top in (self._tree, self._git_folder, *self._packs) if top and os.path.isdir(top)]
        tops += self._holders()
        batches = watchfiles.watch(
            *(folders if by_folder else tops),
            recursive=not by_folder,
            watch_filter=None,
            step=_STEP_MS,
            rust_timeout=_STEP_MS,
            yield_on_timeout=True,
            stop_event=self._stop,
            ignore_permission_denied=True,
        )
        for number, batch in enumerate(batches):
            now = time.time_ns()
            files = [file for _, file in batch]
            added = [file for change, file in batch if change == watchfiles.Change.added]
            if number == 0:
                missed = list(self._changed_meanwhile(folders))
                files += missed
                added += set(missed).difference(folders)
            self._send(files + (replaced := self._replaced_root()))
            # Events that are still on their way are lost when the watch ends.
            self._since_ns = now - _STEP_MS * 1_000_000
            if replaced or (
                by_folder and (any(map(self._is_wanted, added)) or any(map(_is_gitignore, files)))
            ):
                self._stop.wait(_RETRY_SECONDS if number == 0 else 0)
                return

    def _send(self, files: list[str]) -> None:
        if files:
            self._loop.call_soon_threadsafe(self._report, files)

    def _replaced_root(self) -> list[str]:
        """The root, if another folder has taken its name. A watch follows the old one."""
        known, self._identity = self._identity, _identity(self._tree)
        return [str(self._tree)] if known != self._identity else []

    def _holders(self) -> list[Path]:
        """The nearest folder that there is above each lone file."""
        return [next(filter(os.path.isdir, file.parents)) for file in self._lone_files]

    def _folders(self) -> Iterator[str]:
        yield from map(str, self._holders())
        for pack in self._packs:
            yield from (folder for folder, _, _ in os.walk(pack))
        git = self._git_folder or (self._tree and self._tree / ".git")
        if git and git.is_dir():
            yield from (str(at) for name in ("", "info", "logs", "reftable") if (at := git / name).is_dir())
            yield from (folder for folder, _, _ in os.walk(git / "refs/heads"))
        if self._tree is None or not self._tree.is_dir():
            return
        folders = [str(self._tree)]
        while folders:
            folder = folders.pop()
            yield folder
            below = (entry.path for entry in entries(Path(folder)) if entry.is_dir(follow_symlinks=False))
            folders += filter(self._is_wanted, below)

    def _is_wanted(self, folder: str) -> bool:
        """Whether this is a folder to watch."""
        if not os.path.isdir(folder) or os.path.islink(folder):
            return False
        if self._tree is None or not folder.startswith(prefix := os.path.join(self._tree, "")):
            return True
        path = folder[len(prefix) :].replace(os.sep, "/")
        if path in self._listed_folders:
            return True
        if not BULK_FOLDERS.isdisjoint(path.split("/")) or os.path.lexists(os.path.join(folder, ".git")):
            return False
        return is_always_read(path) or not entry_is_ignored(path, True, self._gitignore_in)

    def _read_gitignore(self, folder: str) -> str:
        return read_source(self._tree / folder / ".gitignore").bytewise if self._tree else ""

    def _changed_meanwhile(self, folders: list[str]) -> Iterator[str]:
        for folder in folders:
            for file in (folder, *(entry.path for entry in entries(Path(folder)))):
                with suppress(OSError):
                    status = os.lstat(file)
                    changed_at = status.st_mtime_ns if os.name == "nt" else status.st_ctime_ns
                    if changed_at >= self._since_ns - _CLOCK_SLACK_NS:
                        yield file


def _identity(folder: Path | None) -> tuple[int, int] | None:
    with suppress(OSError):
        return ((status := folder.stat()).st_dev, status.st_ino) if folder else None
    return None


def _is_gitignore(file: str) -> bool:
    return os.path.basename(file) == ".gitignore"
