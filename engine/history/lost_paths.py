"""The files, folders and modules that a text may name, and that are gone."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from urllib.parse import unquote

from groundrules.engine.base import paths
from groundrules.engine.base.keeping import grouped
from groundrules.engine.history.languages import imported_names
from groundrules.engine.history.moves import Move, Moves
from groundrules.engine.history.suspects import Found
from groundrules.engine.history.timeline import Timeline
from groundrules.engine.workspace.history import Loss

# More than is a path: the checks know the document, and choose among these.
_PATH = re.compile(r"(?<![\w.@+/%-])(?:[\w@+%-]*+[./][\w.@+/%-]*+|(?<=─ )[\w-]++|(?<=`)[\w-]++(?=`))")
_UNSPACED = re.compile(r"[A-Za-z0-9_.@+/-]{4,}")
_SPACED = re.compile(r"(?<=\]\(<)[^>\n#]{1,260}")
_IMPORTING = re.compile(
    r"(?m)^.{0,80}?(?:\b(?:import|require|require_relative|use|from|include)\b| -m |^[ \t]++\").{0,300}"
)
_MODULE = re.compile(r"(?:[\w-]++|[@~])(?:(?:[./\\]|::)[\w-]++)+")
_MOST_NAMESAKES = 40


class LostPaths:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self.moves = timeline, Moves(timeline)
        self._by_name = grouped((paths.name(path), path) for path in timeline.gone)
        self._losses: dict[str, Loss] = {}

    def paths_in(self, document: str, text: str, is_published: bool) -> Iterator[Found]:
        """Each is known by its last name. A published file can only speak of what it ships or links to."""
        tokens = {*_PATH.findall(text), *_SPACED.findall(text)}
        tokens |= {part for token in tokens if not token.isascii() for part in _UNSPACED.findall(token)}
        for token in sorted(tokens):
            written = token.rstrip("./").lstrip("@")
            tail = unquote("/".join(name for name in written.split("/") if name.strip(".")))
            gone = [path for path in self._by_name.get(paths.name(tail), ()) if paths.ends_with(path, tail)]
            if gone and is_published:
                gone = [path for path in gone if path == paths.join(paths.parent(document), unquote(written))]
            if gone and (
                f"- {token}" in text
                or f"─ {token}" in text
                or f"]({token}" in text
                or not self._is_at_home(document, tail)
            ):
                # What has namesakes everywhere is not worth following.
                near = sorted(gone, key=lambda path: len(path.split("/")))[:_MOST_NAMESAKES]
                yield Found(
                    "path", paths.name(tail), written, [self.loss(path, len(gone) <= 4) for path in near]
                )

    def _is_at_home(self, document: str, tail: str) -> bool:
        listing, places = self._timeline.listing, (paths.child(at, tail) for at in paths.ancestors(document))
        return any(place in listing.files or place in listing.children for place in places)

    def modules_in(self, text: str) -> Iterator[Found]:
        dotted = {name for line in _IMPORTING.findall(text) for name in _MODULE.findall(line)}
        dotted |= {f"{package}.{name}" for package, name, _ in imported_names("python", text)}
        for pair in sorted({pair for name in dotted for pair in pairwise(re.split(r"[./\\:]+", name))}):
            if gone := self._by_module.get(pair[1]):
                folders = {path: paths.name(paths.parent(path)) for path in gone}
                gone = sorted(gone, key=lambda path: (folders[path] != pair[0], folders[path] != "src"))
                yield Found(
                    "module", pair[1], pair[1], [self.loss(path, path == gone[0]) for path in gone[:4]]
                )

    @cached_property
    def _by_module(self) -> dict[str, list[str]]:
        return grouped((paths.stem(path), path) for path in self._timeline.gone)

    def loss(self, path: str, is_followed: bool = True) -> Loss:
        if path in self._losses:
            return self._losses[path]
        timeline, move = self._timeline, self.moves.of(path) if is_followed else Move()
        age, kind = timeline.gone[path], "file" if path in timeline.by_path else "folder"
        loss = Loss(kind, path, age, timeline.commits[age].cause(path), *move)
        if is_followed:
            self._losses[path] = loss
        return loss
