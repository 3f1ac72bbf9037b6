"""Runs git so that nothing in a repository's config can start a program or reach the network."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Timer
from typing import IO, cast

from groundrules.engine.base import paths
from groundrules.engine.base.source import read_source
from groundrules.engine.base.spelling import canonical

LINK_MODE, SUBMODULE_MODE, NO_MODE = "120000", "160000", "000000"
_SAFE_CONFIG = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "log.showSignature=false")
_EMPTY = "GROUNDRULES_EMPTY"
_DIED = 128  # git's own status for a fatal error
_SAFE_ENVIRONMENT = {
    _EMPTY: "",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_NO_REPLACE_OBJECTS": "1",  # so that a commit has the same history in every clone, and in the cache
}
# A git hook sets these for its own repository; the workspace may be another.
_INHERITED_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_UNDER_WAY = ("MERGE_HEAD", "rebase-merge", "rebase-apply")
_TIMEOUT_SECONDS = 30


def find_root(start: Path) -> Path:
    """The nearest folder upward that has `.groundrules/` or `.git`, else the folder given."""
    folder = canonical(start if os.path.isdir(start) else start.parent)
    return next(filter(is_root, (folder, *folder.parents)), folder)


def is_root(folder: Path) -> bool:
    setup = folder / ".groundrules"
    is_broken_link = os.path.islink(setup) and not os.path.exists(setup)  # which its workspace reports
    return os.path.isdir(setup) or is_broken_link or os.path.exists(folder / ".git")


def work_tree(root: Path) -> Path | None:
    return next((folder for folder in (root, *root.parents) if os.path.exists(folder / ".git")), None)


def git_folder(top: Path) -> Path:
    """Where a work tree's index and HEAD are. In a linked one or a submodule, `.git` is a file that names it."""
    named = read_source(top / ".git").text.removeprefix("gitdir:").strip()
    return canonical(paths.on_disk(top, named or ".git"))


def common_folder(top: Path) -> Path:
    """Where the config and the branches are, which linked work trees share."""
    own = git_folder(top)
    return canonical(paths.on_disk(own, read_source(own / "commondir").text.strip()))


def is_merging(root: Path) -> bool:
    """Until a merge or a rebase is finished, others' work looks like uncommitted changes."""
    top = work_tree(root)
    return top is not None and any((git_folder(top) / name).exists() for name in _UNDER_WAY)


def is_partial_clone(root: Path) -> bool:
    return any((common_folder(work_tree(root) or root) / "objects/pack").glob("*.promisor"))


def lacked_an_object(root: Path, ended: "Popen[bytes] | None") -> bool:
    """In a partial clone, git dies at an object that it may not fetch, and does so in every run."""
    return ended is not None and ended.wait() == _DIED and is_partial_clone(root)


@cache
def _program() -> str | None:
    # Windows also searches the current folder, which may be the untrusted workspace.
    folders = [folder for folder in os.get_exec_path() if os.path.isabs(folder)]
    file_name = "git.exe" if os.name == "nt" else "git"
    return next(filter(None, (shutil.which(os.path.join(folder, file_name)) for folder in folders)), None)


def _reaches_git(argument: str) -> bool:
    """Windows passes only Unicode, so a byte that is not UTF-8 would arrive as another character."""
    return sys.platform != "win32" or argument.encode(errors="replace").decode() == argument


def start_git(
    root: Path, command: Sequence[str], stdin: int = DEVNULL, cleared: Sequence[str] = ()
) -> "Popen[bytes] | None":
    """None with no git or no repository. The `cleared` keys of the config count as empty, or git does not run."""
    program, top = _program(), work_tree(root)
    if program is None or top is None or not all(map(_reaches_git, cleared)):
        return None
    config = [word for setting in _SAFE_CONFIG for word in ("-c", setting)]
    config += [
        f"--config-env={key}={_EMPTY}" for key in cleared
    ]  # unlike `-c`, it takes a key that holds `=`
    words = [program, "-C", str(root), f"--work-tree={top}", "--no-pager", *config, *command]
    environment = {key: value for key, value in os.environ.items() if key not in _INHERITED_REPOSITORY}
    # But for `git commit PATH`, only the index that git names holds what is being committed.
    if (index := os.environ.get("GIT_INDEX_FILE")) and canonical(index).parent == git_folder(top):
        environment["GIT_INDEX_FILE"] = os.path.abspath(index)
    try:
        return Popen(words, env=environment | _SAFE_ENVIRONMENT, stdin=stdin, stdout=PIPE, stderr=DEVNULL)
    except OSError:
        return None


def run_git(
    root: Path, *commands: Sequence[str], cleared: Sequence[str] = (), meanwhile: Callable[[], object] = tuple
) -> list[str | None]:
    """What each command prints; None for no git, no repository or an error. They run side by side."""
    started = [start_git(root, one, cleared=cleared) for one in commands]
    meanwhile()
    return [_output(process) if process else None for process in started]


@contextmanager
def talking_to_git(
    root: Path, command: Sequence[str], seconds: float = _TIMEOUT_SECONDS
) -> Iterator["Popen[bytes] | None"]:
    """A process to write to and read from. It is stopped when the block ends, or when it takes too long."""
    process = start_git(root, command, PIPE)
    if process is None:
        yield None
        return
    timer = Timer(seconds, process.kill)
    timer.start()
    with process:
        try:
            yield process
        finally:
            timer.cancel()
            timer.join()
            process.kill()
            with suppress(OSError):  # git may have ended with a question unread
                cast("IO[bytes]", process.stdin).close()


def _output(process: "Popen[bytes]") -> str | None:
    with process:
        try:
            output = process.communicate(timeout=_TIMEOUT_SECONDS)[0]
        except TimeoutExpired:
            process.kill()
            return None
    return None if process.returncode else paths.from_bytes(output)
