"""What git's history says. It is read outside the memo, only when wanted, and a thread can do it."""

from pathlib import Path
from typing import NamedTuple

from groundrules.engine.workspace.git import run_git
from groundrules.engine.workspace.listing import Listing

_RENAMES = ("-M", "-l200", "--name-status", "-z", "--relative", "--no-ext-diff", "--no-textconv")
_COMMITS_SEARCHED = 300


class History(NamedTuple):
    head: str = ""
    committed: dict[str, str] = {}  # noqa: RUF012  (renames, from the old path to the new)
    staged: dict[str, str] = {}  # noqa: RUF012


def read_history(root: Path, listing: Listing, known: History) -> History:
    """The log is read again only when HEAD has moved."""
    if not listing.head:
        return History()
    commands = [["diff-index", "--cached", *_RENAMES, listing.head]]
    if listing.head != known.head:
        commands.append(["log", f"-{_COMMITS_SEARCHED}", "--format=", *_RENAMES, listing.head, "--"])
    staged, *committed = map(_renames, run_git(root, *commands))
    return History(listing.head, committed[0] if committed else known.committed, staged)


def _renames(output: str | None) -> dict[str, str]:
    renames: dict[str, str] = {}
    fields = iter((output or "").split("\0"))
    for status in fields:
        old = next(fields, "")
        if status.lstrip().startswith("R"):
            renames.setdefault(old, next(fields, ""))
    return renames
