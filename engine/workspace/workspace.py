"""One workspace: the disk, the unsaved buffers over it, and the memo of all that follows from them."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from cachetools import LRUCache

from groundrules.engine.base import paths
from groundrules.engine.base.findings import RuleClass
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.source import Source, limit_for, source_from_text
from groundrules.engine.base.spelling import canonical, real_from
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace import disk
from groundrules.engine.workspace.history import History
from groundrules.engine.workspace.listing import Listing, scan
from groundrules.engine.workspace.memo import Memo
from groundrules.engine.workspace.readings import Readings, digest_of

_P = ParamSpec("_P")
_K = TypeVar("_K")
_R = TypeVar("_R")

_CACHED_CHARACTERS = 6_000_000
_DOCUMENT_OVERHEAD = 500
_CACHED_DETECTIONS = 4096


@dataclass(frozen=True)
class Options:
    """What the caller asks for, over the workspace's config."""

    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    classes: tuple[RuleClass, ...] = ()
    agents: tuple[str, ...] = ()
    every_level: bool = False  # lifts the level filter, for the examples of a rule
    packs: tuple[Path, ...] = ()


def query(function: Callable[Concatenate["Workspace", _P], _R]) -> Callable[Concatenate["Workspace", _P], _R]:
    """Memoise a pure function of the workspace. Its arguments are hashable and positional."""

    @wraps(function)
    def ask(workspace: "Workspace", *arguments: Hashable) -> Any:
        return workspace.memo.ask((function, arguments))

    return cast("Callable[Concatenate[Workspace, _P], _R]", ask)


def keyed_query(
    pairs: Callable[Concatenate["Workspace", _P], Iterable[tuple[_K, _R]]],
) -> Callable[Concatenate["Workspace", _K, _P], Sequence[_R]]:
    """Make a query for one key's values of a function that lists all. Another key's change wakes no asker."""

    @query
    def table(workspace: "Workspace", /, *arguments: _P.args, **none: _P.kwargs) -> dict[_K, list[_R]]:
        return grouped(pairs(workspace, *arguments, **none))

    def values(workspace: "Workspace", key: _K, /, *arguments: _P.args, **none: _P.kwargs) -> Sequence[_R]:
        return table(workspace, *arguments, **none).get(key, ())

    return query(values)


class Workspace:
    """Not thread-safe. `scan` and the reading of history may run elsewhere; hand their results back."""

    def __init__(self, root: Path, options: Options | None = None, listing: Listing | None = None) -> None:
        self.root = canonical(root)
        self.options = options or Options()
        self.memo = Memo(self)
        self.detections: LRUCache[Hashable, bool] = LRUCache(_CACHED_DETECTIONS)
        self._documents: LRUCache[str, Document] = LRUCache(
            _CACHED_CHARACTERS,
            getsizeof=lambda document: min(len(document.text) + _DOCUMENT_OVERHEAD, _CACHED_CHARACTERS),
        )
        self._scanned = listing or scan(self.root)
        self.disk_version = 0
        self._history, self.history_version = History(), -1
        self._buffers: dict[str, Source] = {}
        self._stamps: dict[str, tuple[int, ...] | None] = {}
        self.readings: Readings | None = None  # once they are set, each look at the disk is noted there

    def listing(self) -> Listing:
        """Everything in the tree. A query that asks this reruns after each scan: prefer `index`."""
        return cast("Listing", self.memo.ask((Workspace._list, ()), keep=True))

    def real_path(self, path: str) -> str | None:
        """The path with symlinks resolved, or None when that leaves the workspace."""
        return cast("str | None", self.memo.ask((Workspace._resolve, (path,))))

    def real_parent(self, path: str) -> str:
        """The folder that holds it, with symlinks resolved as long as they stay inside."""
        folder = paths.parent(path)
        real = folder and self.real_path(folder)
        return "" if real == "." else real or folder

    def source(self, path: str) -> Source:
        """A file's text, from its buffer if it has one. Nothing outside the workspace is read."""
        real = self.real_path(path)
        if real is None:
            return Source(problem="outside" if self.look(disk.exists, path) else "dangling")
        source = cast("Source", self.memo.ask((Workspace._read, (real,))))
        return Source(problem="dangling") if source.problem == "missing" and self.link_text(path) else source

    def look(self, probe: Callable[[Path, str], _R], path: str) -> _R:
        """What a function of `disk` says of a path."""
        return cast("_R", self.memo.ask((Workspace._look, (probe, path))))

    def link_text(self, path: str) -> str | None:
        """What a symlink holds, as written."""
        return cast("str | None", self.memo.ask((Workspace._link_text, (path,))))

    def link_target(self, path: str) -> str | None:
        """Where a symlink points. That counts from the folder that really holds it."""
        return paths.join(self.real_parent(path), self.link_text(path) or "")

    def is_behind_link(self, path: str) -> bool:
        """Whether a folder above it is a symlink."""
        return any(map(self.link_text, filter(None, paths.ancestors(path))))

    def history(self) -> History:
        """As last taken in, at first empty."""
        return cast("History", self.memo.ask((Workspace._recall, ())))

    def take_history(self, history: History, disk_version: int) -> None:
        """`disk_version` is as it was when the reading began."""
        self._history, self.history_version = history, disk_version
        self.memo.invalidate((Workspace._recall, ()))

    @property
    def is_history_due(self) -> bool:
        return self.history_version != self.disk_version

    @property
    def saved_listing(self) -> Listing:
        """Without the buffers, and outside the memo."""
        return self._scanned

    def pack_source(self, file: Path) -> Source:
        """A file of a rule pack, which the config may place outside the workspace."""
        return cast("Source", self.memo.ask((Workspace._read, (file.as_posix(),))))

    def document(self, path: str) -> Document:
        """The parsed file. It is parsed once for each content."""
        source = self.source(path)
        document = self._documents.get(path)
        if document is None or document.source != source:
            document = self._documents[path] = Document(path, source)
        return document

    def relative(self, file: Path) -> str | None:
        """The workspace path of a file, or None when it is outside. A last symlink is not followed."""
        located = (
            real_from(self.root, file)
            if os.path.isdir(file)
            else real_from(self.root, file.parent) / file.name
        )
        if not located.is_relative_to(self.root):
            return None
        path = "" if located == self.root else located.relative_to(self.root).as_posix()
        return self._scanned.as_listed(self.root, path)

    def set_buffer(self, path: str, text: str | None) -> None:
        """Lay unsaved text over a file, which need not exist; None goes back to the disk."""
        if path not in self._buffers:
            path = self._scanned.real_as_listed(self.root, path) or path
        was_open = path in self._buffers
        if text is None:
            self._buffers.pop(path, None)
        else:
            self._buffers[path] = source_from_text(text, limit_for(path))
        self.memo.invalidate((Workspace._read, (path,)))
        if was_open != (text is not None) and path not in self._scanned.files:
            self.memo.invalidate((Workspace._list, ()))

    def supposing(self, texts: Mapping[str, str], options: Options | None = None) -> "Workspace":
        """A copy in which these files have these texts. It has no history, and another thread may use it."""
        listing = self._scanned
        reached = paths.reached_through({link: self.real_path(link) for link in listing.links}, texts)
        if not reached <= listing.through_links:
            listing = listing.but(through_links=listing.through_links | reached)
        copy = Workspace(self.root, options or self.options, listing)
        copy._buffers = self._buffers | {path: source_from_text(text) for path, text in texts.items()}
        copy.readings = self.readings
        return copy

    def has_read(self, path: str) -> bool:
        """Whether some answer rests on this file's text."""
        return self.memo.knows((Workspace._read, (path,)))

    def needs_scan(self, changed: Iterable[str]) -> bool:
        """Whether events on these paths can have changed the tree, and not just the text of files."""
        listing = self._scanned
        return any(
            path not in listing.files
            or path in listing.links
            or paths.name(path) == ".gitignore"
            or os.path.islink(self.root / path)
            or not os.path.isfile(self.root / path)
            for path in changed
        )

    def files_changed(self, changed: Iterable[str], listing: Listing | None = None) -> None:
        """Take in events on disk. Without a fresh `listing`, this scans if it has to."""
        changed = list(changed)
        self.disk_version += 1
        if listing is None and self.needs_scan(changed):
            listing = scan(self.root)
        if listing is not None:
            self._scanned = listing
            self.memo.invalidate((Workspace._list, ()))
            # One event may stand for a whole folder, so compare every file that was read.
            known = {path: at for path, at in self._stamps.items() if self.has_read(path)}
            changed += [path for path, stamp in known.items() if stamp != self._stamp(path)]
            self._stamps = known
        for path in changed:
            self._forget(path)

    def _forget(self, path: str) -> None:
        """Its text and its mode."""
        self.memo.invalidate((Workspace._read, (path,)))
        self.memo.invalidate((Workspace._look, (disk.lacks_execute_bit, path)))

    def _list(self) -> Listing:
        return self._scanned.with_files(self._buffers)

    def _recall(self) -> History:
        return self._history

    def _look(self, probe: Callable[[Path, str], object], path: str) -> object:
        self.listing()
        return self.probe_disk(probe, path)

    def _link_text(self, path: str) -> str | None:
        listing = self.listing()
        if listing.text_link_over(paths.parent(path)):
            path = paths.child(self.real_parent(path), paths.name(path))
        return listing.text_links.get(path) or cast("str | None", self.probe_disk(disk.link_text, path))

    def _resolve(self, path: str) -> str | None:
        return self.follow_links(path)

    def _read(self, path: str) -> Source:
        return self._buffers[path] if path in self._buffers else self.read_saved(path)

    # These three go to the disk, outside the memo. `Earlier` answers them for a commit.

    def probe_disk(self, probe: Callable[[Path, str], object], path: str) -> object:
        return self._noted(probe, path)

    def follow_links(self, path: str) -> str | None:
        listing = self.listing()
        # git's index may say `file` or `folder` of what has since become a symlink.
        is_listed = path in listing.files and path not in listing.links
        is_plain = is_listed and not self._noted(disk.is_link, path)
        if is_plain and not self.is_behind_link(path):
            return path
        return listing.real_as_listed(
            self.root,
            path,
            resolve=lambda _, at: self._noted(disk.resolved, at),
            identify=lambda _, at: self._noted(disk.identity, at),
        )

    def read_saved(self, path: str) -> Source:
        self._stamps[path] = self._stamp(path)
        return self._noted(disk.saved_text, path)

    def _noted(self, look: Callable[[Path, str], _R], path: str) -> _R:
        if self.readings is None:
            return look(self.root, path)
        seen = ""  # a look that fails matches no later one
        try:
            answer = look(self.root, path)
            seen = digest_of(answer)
            return answer
        finally:
            self.readings[look.__name__, path, seen] = None

    def _stamp(self, path: str) -> tuple[int, ...] | None:
        try:
            status = os.stat(os.path.join(self.root, path))
        except (OSError, ValueError):
            return None
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
