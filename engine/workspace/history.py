"""What git's history says of the words in the saved instruction files. The package `history` works it out.

An age counts changes back along the first parents: 0 is the work tree, 1 is HEAD.
"""

from typing import Literal, NamedTuple

from groundrules.engine.base.findings import Cause

Family = Literal["path", "module", "name", "member", "lodging", "subcommand", "dependency", "script"]
SEARCHED: tuple[Family, ...] = ("name", "subcommand", "dependency")  # any use in the source keeps one alive
RUN_BY_NAME = ("script", "task", "target", "recipe")  # kinds that a text may name without their tool


class Loss(NamedTuple):
    """Something that the repository had, and the work tree lacks."""

    kind: str  # as a message calls it: file, folder, function, dependency...
    name: str  # its path, or its name as it was defined
    age: int  # of the change that took it away
    cause: Cause
    successor: str = ""  # what it has become
    is_sure: bool = False  # that the successor is the same thing, and the only one
    has_emigrated: bool = False  # it may live on in another repository


class Past(NamedTuple):
    """Of one word in one file."""

    losses: tuple[Loss, ...]
    written: dict[str, int]  # by the key of each wording that the word stands in: the age of its writing
    lacking: str = ""  # of a member: the file or folder of the type or package that has none of that name


Pasts = dict[Family, dict[str, Past]]


class Drift(NamedTuple):
    """Of what one section is about."""

    state: str  # a digest of it as it is now
    has_changed: bool  # since the section was written
    files: dict[str, int]  # each with the age since which its changes count
    folders: dict[str, int]


Drifts = dict[str, dict[str, Drift]]  # by document, and by the key of the section


class Idle(NamedTuple):
    """From the last commit that changed a document to HEAD."""

    days: int
    commits: int
    commits_read: int  # in all


class History(NamedTuple):
    extent: Literal["full", "partial", "none"] = "none"
    note: str = ""  # what could not be seen
    files: dict[str, Pasts] = {}  # noqa: RUF012
    moves: dict[str, str] = {}  # noqa: RUF012  (from a path that is gone to where it is now)
    drifts: Drifts = {}  # noqa: RUF012
    crash: str = ""  # a fault of groundrules that stopped the reading
    idle: dict[str, Idle] = {}  # noqa: RUF012
