"""Reads a drawing of a folder tree, and finds the folder that it shows."""

import re
from functools import lru_cache
from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.references.shapes import names_file
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query


class Entry(NamedTuple):
    name: str  # as written
    start: int
    path: str  # from the top of the drawing
    parent: int  # the position of the entry above it; -1 at the top
    note: str  # the rest of its line


class Fit(NamedTuple):
    folder: str
    places: tuple[str | None, ...]  # where each entry should be
    found: int


_LINE = re.compile(r"((?:[\s│├└─┬┣┗┃━╰|📁📂📄]|[`+\\]?--+|[-*+] )*+)(\S*)(.*)")
_BRANCH = re.compile(r"[├└┣┗╰][─━]|[|`+]-- ")
_MOST_LINES = 1000
_MOST_NAMESAKES = 8


@lru_cache(maxsize=256)
def entries_in(text: str) -> tuple[Entry, ...]:
    """Nothing when the text is not a tree."""
    is_drawn = _BRANCH.search(text) is not None
    if not (is_drawn or "/" in text) or text.count("\n") > _MOST_LINES:
        return ()
    entries: list[Entry] = []
    above: list[tuple[int, int]] = []  # column and position of each open folder
    for match in re.finditer(r".+", text):
        line = _LINE.match(match[0])
        if not line or not line[2] or line[2].startswith(("#", "//")):
            continue
        column, name = line.end(1), line[2].rstrip(",:")
        while above and above[-1][0] >= column:
            above.pop()
        parent = above[-1][1] if above else -1
        path = paths.child(entries[parent].path if above else "", name.strip("/"))
        if len(above) < _MOST_NAMESAKES * 2:
            above.append((column, len(entries)))
        entries.append(Entry(name, match.start() + column, path, parent, line[3]))
    path_like = sum("/" in entry.name or names_file(entry.name) for entry in entries)
    has_branch = any(entry.parent >= 0 and entries[entry.parent].name.endswith("/") for entry in entries)
    is_tree = path_like * 2 >= len(entries) if is_drawn else has_branch and path_like * 5 >= len(entries) * 4
    return tuple(entries) if is_tree else ()


@query
def best_fit(workspace: Workspace, drawn: tuple[str, ...], folders: tuple[str, ...]) -> Fit:
    """Lay the drawing's paths over each likely folder, and keep the one in which most of them exist."""
    top = drawn[0] + "/"
    readings = [drawn]
    # A single top line is often the project's own name.
    if all(path.startswith(top) for path in drawn[1:]):
        readings.append((".", *(path[len(top) :] for path in drawn[1:])))
    fits = []
    for reading in readings:
        tops = [path for path in reading if path != "." and ("/" not in path or path == reading[0])][:3]
        elsewhere = [at for path in tops for at in _holders(workspace, path)]
        for folder in dict.fromkeys((*folders, *elsewhere)):
            places = tuple(paths.join(folder, path) for path in reading)
            found = sum(
                place is not None and path != "." and index.exists(workspace, place)
                for path, place in zip(reading, places, strict=True)
            )
            fits.append(Fit(folder, places, found))
    return max(fits, key=lambda fit: fit.found)


def _holders(workspace: Workspace, tail: str) -> list[str]:
    namesakes = [path for path in index.named(workspace, paths.name(tail)) if path.endswith("/" + tail)]
    return [path[: -len(tail) - 1] for path in namesakes] if len(namesakes) <= _MOST_NAMESAKES else []
