"""When a word was written among its neighbours, through reflows, renames and moves between documents."""

from itertools import islice
from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.history.searching import line_at, offsets_of
from groundrules.engine.history.sources import is_prose
from groundrules.engine.history.timeline import Change, Timeline
from groundrules.engine.history.wording import words_around
from groundrules.engine.registry.cues import says

_MOST_SOURCES = 12
_MOST_PLACES = 50
_FEW = 8  # probes, for which a search costs less than splitting the text
_MOST_VERSIONS = 1000


class Probe(NamedTuple):
    written: str
    among: frozenset[str] = frozenset()
    leans: bool = False  # on the line that leads to its list


def ages_of(timeline: Timeline, path: str, probes: dict[Probe, str]) -> dict[Probe, int]:
    """The age of the change that wrote each. Each is given with its line in the file as it is."""
    ages: dict[Probe, int] = {}
    trails = [(path, 0, probes)]
    while trails:
        path, start, standing = trails.pop()
        versions = (one for one in timeline.by_path.get(path, ()) if one.age >= start)
        for change in islice(versions, _MOST_VERSIONS):
            if not standing:
                break
            kept = _standing_in(timeline.blobs.text(change.old), standing)
            fresh = standing.keys() - kept.keys()
            for source in _sources(timeline, change) if fresh else ():
                moved = _standing_in(timeline.blobs.text(source.old), {one: standing[one] for one in fresh})
                trails += [(source.path, change.age + 1, moved)] if moved else []
                fresh -= moved.keys()
                if not fresh:
                    break
            ages |= dict.fromkeys(fresh, change.age)
            standing = kept
        ages |= dict.fromkeys(standing, len(timeline.commits))
    return ages


def _standing_in(text: str, probes: dict[Probe, str]) -> dict[Probe, str]:
    """Those that the text has, each with its line, which the next version most likely has too."""
    lines = set(text.split("\n")) if len(probes) > _FEW else None
    found = {}
    for probe, last in probes.items():
        is_kept = not probe.leans and (last in lines if lines else f"\n{last}\n" in text)
        if line := last if is_kept else line_of(text, probe):
            found[probe] = line
    return found


def line_of(text: str, probe: Probe) -> str:
    """The first that has the word among those words; empty with none."""
    for offset in islice(offsets_of(text, probe.written), _MOST_PLACES):
        if not probe.among or probe.among <= words_around(text, offset, probe.leans):
            return line_at(text, offset)
    return ""


def _sources(timeline: Timeline, change: Change) -> list[Change]:
    """The other documents of the same commit from which text may have come, likeliest first."""
    others = (one for one in timeline.changes[change.age] if one.old and one.path != change.path)
    documents = (one for one in others if is_prose(one.path) and not says("record-of-the-past", one.path))
    tail = change.path.split("/")[-2:]

    def unlikeness(one: Change) -> tuple[bool, ...]:
        is_namesake = paths.name(one.path) == tail[-1]
        return one.old != change.new, one.path.split("/")[-2:] != tail, bool(one.new), not is_namesake

    return sorted(documents, key=unlikeness)[:_MOST_SOURCES]
