"""Every change to every file, newest first: the work tree's, then those along the first parents of HEAD."""

from collections.abc import Collection, Iterator
from functools import cached_property
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple, cast

from groundrules.engine.base import limits, paths
from groundrules.engine.base.findings import Cause
from groundrules.engine.base.keeping import grouped
from groundrules.engine.history.blobs import Blobs, blob_of, is_saved_as
from groundrules.engine.history.sources import is_prose, read_bytes, suffix
from groundrules.engine.registry.cues import words
from groundrules.engine.workspace.git import (
    NO_MODE,
    SUBMODULE_MODE,
    lacked_an_object,
    run_git,
    talking_to_git,
)
from groundrules.engine.workspace.listing import Listing

# Each option that a config could turn into running a program, or into other output, is given.
PLAIN_LOG = (
    "log", "-z", "--format=%H %cs %P%x09%s", "--encoding=UTF-8", "--no-color", "--no-notes", "--no-ext-diff",
    "--no-textconv", "--no-renames", "--no-follow", "--relative", "--root",
)  # fmt: skip
_CHANGES = ("--first-parent", "--diff-merges=first-parent", "--raw", "--no-abbrev")
_COMMITS_BEFORE_THE_FILES = 300  # an older move still tells where a path has gone
_COMMITS_DURING_A_BRANCH = 30
_NO_FILE = (NO_MODE, SUBMODULE_MODE)


class Commit(NamedTuple):
    id: str | None = None
    date: str | None = None
    subject: str | None = None
    parents: tuple[str, ...] = ()

    def cause(self, path: str, line: int = 1) -> Cause:
        return Cause(self.id, self.date, self.subject, path, line)


class Change(NamedTuple):
    age: int
    path: str
    old: str  # a blob; empty where there was no file
    new: str


class Timeline:
    def __init__(self, root: Path, listing: Listing, blobs: Blobs, followed: Collection[str]) -> None:
        """It reaches back to before the `followed` files were made."""
        self.root, self.listing, self.blobs = root, listing, blobs
        self.commits = [Commit()]
        self.changes: list[list[Change]] = [[]]  # by age
        self.is_cut_short = self.has_failed = self.lacks_a_tree = False
        at_head = self._tree()
        self.changes[0] = list(self._uncommitted(at_head))
        self._read_log({path for path in followed if path in at_head} | _unmade(self.changes[0]))

    @cached_property
    def by_path(self) -> dict[str, list[Change]]:
        return grouped((change.path, change) for changes in self.changes for change in changes)

    @cached_property
    def gone(self) -> dict[str, int]:
        """The files and folders that are no more, each with the age of its end."""
        listing, ages = self.listing, dict[str, int]()
        for change in (one for changes in self.changes for one in changes if not one.new):
            for path in (change.path, *paths.ancestors(change.path)):
                if path in ages or path in listing.files or path in listing.children:
                    break
                ages[path] = change.age
        return ages

    def is_merge(self, age: int) -> bool:
        return age < len(self.commits) and len(self.commits[age].parents) > 1

    def fork_of(self, age: int) -> int:
        """What a merge brought was written on a branch, which left the first parents some time before."""
        return min(age + _COMMITS_DURING_A_BRANCH, len(self.commits)) if self.is_merge(age) else age

    def _tree(self) -> dict[str, str]:
        [listed] = run_git(self.root, ("ls-tree", "-r", "-z", self.listing.head))
        self.has_failed |= listed is None
        entries = (one.partition("\t") for one in (listed or "").split("\0"))
        return {path: about.split()[2] for about, _, path in entries if " blob " in about}

    def _uncommitted(self, at_head: dict[str, str]) -> Iterator[Change]:
        """git itself would compare through the repository's filters, which are programs."""
        listing = self.listing
        for path in sorted(at_head.keys() | listing.files) if not self.has_failed else ():
            old = at_head.get(path, "")
            is_compared = path not in listing.links and path not in listing.left_out
            if path not in listing.files:
                yield Change(0, path, old, "")
            elif is_compared and not (old and suffix(path) in words("no-code-files")):
                content = read_bytes(self.root, path)
                if not (old and is_saved_as(old, content)):
                    new = blob_of(listing.head, content.replace(b"\r\n", b"\n"))
                    self.blobs.on_disk[new] = path
                    yield Change(0, path, old, new)

    def _read_log(self, unborn: set[str]) -> None:
        with talking_to_git(self.root, (*PLAIN_LOG, *_CHANGES, self.listing.head, "--")) as git:
            if not (git and git.stdout):
                self.has_failed = True
                return
            count, last_birth = 0, 0
            for commit, changes in _commits_in(git.stdout):
                self.commits.append(commit)
                self.changes.append(changes)
                count += len(changes)
                if born := unborn.intersection(one.path for one in changes if not one.old):
                    unborn, last_birth = (unborn - born) | _unmade(changes), len(self.commits)
                is_full = len(self.commits) > limits.HISTORY_COMMITS or count > limits.HISTORY_CHANGES
                if is_full or (not unborn and len(self.commits) > last_birth + _COMMITS_BEFORE_THE_FILES):
                    self.is_cut_short = bool(unborn and commit.parents)
                    return
            self.lacks_a_tree = not self.has_failed and lacked_an_object(self.root, git)
            self.has_failed |= git.wait() != 0


def _unmade(changes: list[Change]) -> set[str]:
    """The documents that a new one may have been made from."""
    return {one.path for one in changes if not one.new and is_prose(one.path)}


def commit_from(header: str) -> Commit:
    numbers, _, subject = header.partition("\t")
    name, date, *parents = numbers.split()
    return Commit(name, date, subject[:200].encode(errors="replace").decode(), tuple(parents))


def _commits_in(stream: IO[bytes]) -> Iterator[tuple[Commit, list[Change]]]:
    commit, changes, age = Commit(), list[Change](), 0
    fields = chain.from_iterable(_batches_of_fields(cast("BufferedReader", stream)))
    for field in fields:
        if field.startswith((":", "\n:")):
            old_mode, new_mode, old, new, _ = field.split()
            path = next(fields, "")
            old, new = "" if old_mode[1:] in _NO_FILE else old, "" if new_mode in _NO_FILE else new
            if old != new:
                changes.append(Change(age, path, old, new))
        elif field.strip():
            if age:
                yield commit, changes
            commit, changes, age = commit_from(field), [], age + 1
    if age:
        yield commit, changes


def _batches_of_fields(stream: BufferedReader) -> Iterator[list[str]]:
    rest = b""
    while chunk := stream.read1(1 << 16):
        whole, end, rest = (rest + chunk).rpartition(b"\0")
        yield paths.from_bytes(whole).split("\0") if end else []
