"""Reads a drawing of a folder tree."""

import re
from functools import lru_cache
from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.references.extract.shapes import names_file


class Entry(NamedTuple):
    name: str  # as written
    start: int
    path: str  # from the top of the drawing
    parent: int  # the position of the entry above it; -1 at the top
    note: str  # the rest of its line


_LINE = r"((?>[\s│├└─┬┣┗┃━╰|📁📂📄]|[`+\\]?--+|[-*+] )*+)(\S*)(.*)"
_BRANCH = re.compile(r"[├└┣┗╰][─━]|[|`+]-- ")
# A folder that follows a title of its own: `Web client (apps/web/)`.
_TITLED = re.compile(r"[A-Z][\w&-]*+ (?>[\w&-]++ )*+\(([\w./-]++)(?<=/)\)")
_MOST_LINES = 1000
_DEEPEST = 16


@lru_cache(maxsize=256)
def entries_in(text: str) -> tuple[Entry, ...]:
    """Nothing when the text is not a tree."""
    is_drawn = _BRANCH.search(text) is not None
    if not (is_drawn or "/" in text) or text.count("\n") > _MOST_LINES:
        return ()
    entries: list[Entry] = []
    above: list[tuple[int, int]] = []  # column and position of each open folder
    for match in re.finditer(r".+", text):
        line = re.match(_LINE, match[0])
        if not line or not line[2] or line[2].startswith(("#", "//")):
            continue
        column, name = line.end(1), line[2].rstrip(",:")
        start, note = match.start() + column, line[3]
        if titled := _TITLED.match(match[0], column):
            name, start, note = titled[1], match.start() + titled.start(1), match[0][titled.end() :]
        while above and above[-1][0] >= column:
            above.pop()
        parent = above[-1][1] if above else -1
        path = paths.child(entries[parent].path if above else "", name.strip("/"))
        if len(above) < _DEEPEST:
            above.append((column, len(entries)))
        entries.append(Entry(name, start, path, parent, note))
    path_like = sum("/" in entry.name or names_file(entry.name) for entry in entries)
    has_branch = any(entry.parent >= 0 and entries[entry.parent].name.endswith("/") for entry in entries)
    is_tree = path_like * 2 >= len(entries) if is_drawn else has_branch and path_like * 5 >= len(entries) * 4
    return tuple(entries) if is_tree else ()
