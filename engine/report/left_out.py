"""Groups the files that an agent does not load by their reason, for a reader."""

import re
from collections.abc import Iterable, Mapping
from typing import TypedDict

from groundrules.engine.base import paths
from groundrules.engine.base.keeping import grouped

_IN_A_FOLDER = re.compile(r"`([^`]+)/([^`/]*)`")
_FOR_ANOTHER_AGENT = re.compile(r"(?<=does not look here); it is for .*")


class LeftOut(TypedDict):
    reason: str
    paths: list[str]


def by_reason(not_loaded: Iterable[Mapping[str, str]]) -> list[LeftOut]:
    """The rarest reasons first: they are the surprises."""
    groups = grouped((_in_general(one["reason"], one["path"]), one) for one in not_loaded)
    return [
        LeftOut(
            reason=same[0]["reason"] if len({one["reason"] for one in same}) == 1 else general,
            paths=[one["path"] for one in same],
        )
        for general, same in sorted(groups.items(), key=lambda group: len(group[1]))
    ]


def _in_general(reason: str, path: str) -> str:
    """Without the file's own folder, and without the agent that it is for."""

    def general(named: re.Match[str]) -> str:
        folder, name = named.groups()
        if not paths.is_within(path, folder):
            return named[0]
        return f"its folder's `{name}`" if name else "its folder"

    return _IN_A_FOLDER.sub(general, _FOR_ANOTHER_AGENT.sub("", reason))
