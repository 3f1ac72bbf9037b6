"""Runs git so that nothing in a repository's config can start a program or reach the network."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from groundrules.engine.base.source import read_source

_SAFE_CONFIG = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "log.showSignature=false")
_SAFE_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
# A git hook sets these for its own repository; the workspace may be another.
_INHERITED_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_TIMEOUT_SECONDS = 30


def find_root(start: Path) -> Path:
    """The nearest folder upward that has `.groundrules/` or `.git`, else the folder given."""
    folder = (start if start.is_dir() else start.parent).resolve()
    marked = (
        at for at in (folder, *folder.parents) if (at / ".groundrules").is_dir() or (at / ".git").exists()
    )
    return next(marked, folder)


def work_tree(root: Path) -> Path | None:
    return next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), None)


def git_folder(top: Path) -> Path:
    """Where a work tree's index and HEAD are. In a linked one or a submodule, `.git` is a file that names it."""
    named = read_source(top / ".git").text.removeprefix("gitdir:").strip()
    return Path(os.path.realpath(top / (named or ".git")))


def common_folder(top: Path) -> Path:
    """Where the config and the branches are, which linked work trees share."""
    own = git_folder(top)
    return Path(os.path.realpath(own / read_source(own / "commondir").text.strip()))


def git_config(root: Path, *keys: str) -> dict[str, str]:
    """The values of those that are set. Keys are in lower case."""
    output = run_git(root, "config", "-z", "--get-regexp", f"^({'|'.join(keys)})$") or ""
    return {key: value for key, _, value in (entry.partition("\n") for entry in output.split("\0")[:-1])}


@cache
def _program() -> str | None:
    # Windows also searches the current folder, which may be the untrusted workspace.
    folders = [folder for folder in os.get_exec_path() if os.path.isabs(folder)]
    file_name = "git.exe" if os.name == "nt" else "git"
    return next(filter(None, (shutil.which(os.path.join(folder, file_name)) for folder in folders)), None)


def run_git(root: Path, *arguments: str) -> str | None:
    """What git prints, or None when there is no git, no repository or an error."""
    program, top = _program(), work_tree(root)
    if program is None or top is None:
        return None
    config = [word for setting in _SAFE_CONFIG for word in ("-c", setting)]
    environment = {key: value for key, value in os.environ.items() if key not in _INHERITED_REPOSITORY}
    try:
        done = subprocess.run(
            [program, "-C", str(root), f"--work-tree={top}", "--no-pager", *config, *arguments],
            env=environment | _SAFE_ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return os.fsdecode(done.stdout)
