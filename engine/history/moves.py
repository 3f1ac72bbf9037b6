"""Where a file or a folder that is gone has gone to."""

from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix

from groundrules.engine.base import paths
from groundrules.engine.base.keeping import grouped
from groundrules.engine.history.sources import suffix
from groundrules.engine.history.timeline import Change, Timeline
from groundrules.engine.registry.cues import says

_MOST_COMPARED = 8
_MOST_COMPARISONS = 600
_ALIKE = 0.5
_NEARLY_THE_SAME = 0.85
_LEAST_LINES = 8  # shorter files are alike by chance
_COMMENTS = ("#", "//", "/*", "*")


class Move(NamedTuple):
    path: str = ""
    is_sure: bool = False


class _Added(NamedTuple):
    by_blob: dict[str, list[Change]]
    by_stem: dict[str, list[Change]]
    by_suffix: dict[str, list[Change]]


class Moves:
    """git's own detection would stop at one missing blob, and does not see a file that is not yet added."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._added: dict[int, _Added] = {}
        self._comparisons = 0

    def of(self, path: str) -> Move:
        """Through every later move, to something that is there."""
        gone, move, age = self._timeline.gone, Move(path, True), len(self._timeline.commits)
        while move.path in gone and gone[move.path] < age:
            age = gone[move.path]
            step = self._of_file(move.path, age) or self._of_folder(move.path, age)
            is_set_aside = any(
                says("set-aside", name) for name in {*step.path.split("/")} - {*path.split("/")}
            )
            move = Move(step.path, move.is_sure and step.is_sure and not is_set_aside)
        return Move() if move.path in gone else move

    def unchanged(self, oldest: int) -> dict[str, str]:
        """The files that were moved just as they were, since that age. It costs no reading."""
        found = {}
        for path, age in self._timeline.gone.items():
            last = self._timeline.by_path.get(path, [None])[0]
            twins = self._added_at(age).by_blob.get(last.old, ()) if last and age <= oldest else ()
            if len(twins) == 1 and twins[0].path in self._timeline.listing.files:
                found[path] = twins[0].path
        return found

    def _added_at(self, age: int) -> _Added:
        if age not in self._added:
            added = [one for one in self._timeline.changes[age] if not one.old]
            self._added[age] = _Added(
                grouped((one.new, one) for one in added),
                grouped((_stem(one.path), one) for one in added),
                grouped((suffix(one.path), one) for one in added),
            )
        return self._added[age]

    def _of_file(self, path: str, age: int) -> Move | None:
        deletion = self._timeline.by_path.get(path, [None])[0]
        if deletion is None or deletion.age != age:
            return None
        added, lines = self._added_at(age), self._lines(deletion.old)
        if twins := _likest(path, added.by_blob.get(deletion.old, [])):
            is_namesake = paths.name(twins[0].path) == paths.name(path)
            is_only = len(twins) == 1
            # All empty files are twins.
            if self._timeline.blobs.text(deletion.old).strip() or (is_only and is_namesake):
                return Move(twins[0].path, is_only and bool(lines or is_namesake))
        others = [*added.by_stem.get(_stem(path), ()), *added.by_suffix.get(suffix(path), ())]
        scores = self._compared(lines, _likest(path, list(dict.fromkeys(others)), _MOST_COMPARED))
        alike = sorted(((score, other) for other, score in scores.items() if score >= _ALIKE), reverse=True)
        if not alike:
            return Move()
        score, best = alike[0]
        is_same = paths.name(best) == paths.name(path) or (
            score >= _NEARLY_THE_SAME and len(lines) >= _LEAST_LINES
        )
        return Move(best, is_same and len(alike) == 1)

    def _compared(self, lines: list[str], others: list[Change]) -> dict[str, float]:
        self._comparisons += len(others)
        if not lines or self._comparisons > _MOST_COMPARISONS:
            return {}
        return {one.path: Indel.normalized_similarity(lines, self._lines(one.new)) for one in others}

    def _lines(self, blob: str) -> list[str]:
        """Without the comments, since a licence makes all short files alike."""
        stripped = (line.strip() for line in self._timeline.blobs.text(blob).split("\n", 5000)[:5000])
        return [line for line in stripped if line and not line.startswith(_COMMENTS)]

    def _of_folder(self, folder: str, age: int) -> Move:
        """The folder under which most of its files came back with the same names."""
        timeline, added = self._timeline, self._added_at(age)
        deleted = [one for one in timeline.changes[age] if not one.new and one.path.startswith(folder + "/")]
        tails = {one.path[len(folder) :]: one.old for one in deleted}
        arrivals = [
            (one.path.removesuffix(tail), one.new == blob)
            for tail, blob in tails.items()
            for one in added.by_stem.get(_stem(tail), ())[:100]
            if one.path.endswith(tail)
        ]
        (place, count), *others = Counter(place for place, _ in arrivals).most_common(2) or [("", 0)]
        has_twin = (place, True) in arrivals
        if count * 2 <= len(tails) or (others and others[0][1] == count) or not (has_twin or count > 2):
            return Move()
        return Move(place, has_twin and count >= len(tails) * 0.9 and self._is_new(place, age))

    def _is_new(self, folder: str, age: int) -> bool:
        """A folder that was merged into another is not that one."""
        timeline, prefix = self._timeline, folder + "/"
        for path in (one for one in timeline.listing.files if one.startswith(prefix)):
            since = [one for one in timeline.by_path.get(path, ()) if one.age <= age]
            if not since or since[-1].old:
                return False
        return True


def _stem(path: str) -> str:
    return paths.name(path).partition(".")[0]


def _likest(path: str, others: list[Change], count: int = 0) -> list[Change]:
    """That many, by how alike the paths end and begin; with no count, those that end most alike."""

    def likeness(other: Change) -> tuple[int, bool, int]:
        ending = Postfix.similarity(path.split("/"), other.path.split("/"))
        return ending, _stem(path) == _stem(other.path), Prefix.similarity(path, other.path)

    ranked = sorted(others, key=likeness, reverse=True)
    return ranked[:count] if count else [one for one in ranked if likeness(one)[0] == likeness(ranked[0])[0]]
