"""Names that a text puts in a file or a folder, and that have moved out of it."""

import re
from collections.abc import Iterator
from functools import cached_property

from groundrules.engine.base import paths
from groundrules.engine.base.keeping import grouped
from groundrules.engine.history.languages import language_of
from groundrules.engine.history.lost_names import LostNames
from groundrules.engine.history.searching import has_word
from groundrules.engine.history.sources import read_bytes
from groundrules.engine.history.suspects import Found, lodgings_in
from groundrules.engine.history.timeline import Timeline
from groundrules.engine.workspace.history import Loss

_MOST_NAMESAKES = 3
_MOST_ASKED = 300


class Lodgings:
    def __init__(self, timeline: Timeline, names: LostNames) -> None:
        self._timeline, self._names, self._asked = timeline, names, 0

    def left_in(self, text: str, absent: set[str]) -> Iterator[Found]:
        """The `absent` names are nowhere at all."""
        for word, place in sorted(
            {(one.word, one.place) for one in lodgings_in(text) if one.word not in absent}
        ):
            losses = self._left_folder(word, place) if place.endswith("/") else self._left_file(word, place)
            if found := list(losses):
                yield Found("lodging", word, word, found)

    def _left_file(self, word: str, place: str) -> Iterator[Loss]:
        timeline, name = self._timeline, paths.name(place)
        namesakes = (paths.child(at, name) for at in sorted(timeline.listing.folders_by_entry.get(name, ())))
        files = [path for path in namesakes if paths.ends_with(path, place) and language_of(path)]
        for path in files if len(files) <= _MOST_NAMESAKES and self._asked < _MOST_ASKED else ():
            timeline.blobs.read_from_disk.add(path)
            text = read_bytes(timeline.root, path).decode(errors="replace")
            # A file that passes on all that another defines still offers it.
            if not has_word(text, word) and not re.search(r"export \*|import \*|::\*;", text):
                self._asked += 1
                yield from filter(None, [self._names.end_in(path, word)])

    def _left_folder(self, word: str, place: str) -> Iterator[Loss]:
        """Where each type has a file of its name."""
        timeline = self._timeline
        for path in self._gone_by_stem.get(word, ()):
            folder, name = paths.parent(path), paths.name(path)
            homes = timeline.listing.folders_by_entry.get(name, ())
            if (
                f"/{folder}/".endswith(f"/{place}")
                and homes
                and not any(
                    paths.is_within(at, folder)
                    for at in (*homes, *timeline.listing.folders_by_entry.get(word, ()))
                )
            ):
                age, successor = timeline.gone[path], paths.child(homes[0], name) if len(homes) == 1 else ""
                yield Loss("type", word, age, timeline.commits[age].cause(path), successor)

    @cached_property
    def _gone_by_stem(self) -> dict[str, list[str]]:
        return grouped((paths.stem(path), path) for path in self._timeline.gone if language_of(path))
