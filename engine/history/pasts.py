"""Sets each loss against the ages of the wordings that name it."""

from collections.abc import Iterable
from itertools import islice

from groundrules.engine.base.keeping import grouped
from groundrules.engine.history.dating import Probe, ages_of
from groundrules.engine.history.emigration import has_emigrated
from groundrules.engine.history.merges import Merges
from groundrules.engine.history.searching import line_at, offsets_of
from groundrules.engine.history.suspects import Found
from groundrules.engine.history.takeovers import is_taken_over
from groundrules.engine.history.timeline import Timeline
from groundrules.engine.history.wording import key_of, wording_at
from groundrules.engine.workspace.history import Family, Loss, Past, Pasts

_MOST_PLACES = 30
_FEW_LOSSES = 4  # of one word; more are namesakes, and not worth a look into merges
_TELLING_WORDS = 3

_Word = tuple[Family, str]


def pasts_of(timeline: Timeline, texts: dict[str, str], found: dict[str, list[Found]]) -> dict[str, Pasts]:
    by_word = {path: grouped(((one.family, one.word), one) for one in ones) for path, ones in found.items()}
    ages = {path: _ages(timeline, path, texts[path], words) for path, words in by_word.items()}
    # A sentence that was copied from another document is as old as it is there.
    every = (one for words in ages.values() for dated in words.values() for one in dated.items())
    oldest = {probe: max(ones) for probe, ones in grouped(every).items() if _is_telling(probe)}
    merges, files = Merges(timeline), dict[str, Pasts]()
    for path, words in by_word.items():
        for (family, word), ones in words.items():
            dated = {probe: oldest.get(probe, age) for probe, age in ages[path][family, word].items()}
            past = _past(timeline, merges, path, family, _distinct(ones), dated)
            if past.losses:
                files.setdefault(path, {}).setdefault(family, {})[word] = past
    return files


def _is_telling(probe: Probe) -> bool:
    """The parts of a long path are no sentence."""
    return sum(word not in probe.written.lower() for word in probe.among) >= _TELLING_WORDS


def _ages(
    timeline: Timeline, path: str, text: str, words: dict[_Word, list[Found]]
) -> dict[_Word, dict[Probe, int]]:
    probes = {
        key: dict(pair for one in ones for pair in _probes(text, one.written)) for key, ones in words.items()
    }
    ages = ages_of(timeline, path, {probe: line for ones in probes.values() for probe, line in ones.items()})
    return {key: {probe: ages[probe] for probe in ones} for key, ones in probes.items()}


def _probes(text: str, written: str) -> Iterable[tuple[Probe, str]]:
    for offset in islice(offsets_of(text, written), _MOST_PLACES):
        wording = wording_at(text, offset + len(written) - 1)
        for words in wording[:3]:
            yield Probe(written, words, wording.leans), line_at(text, offset)


def _distinct(found: list[Found]) -> list[Loss]:
    return list({(loss.name, loss.cause.file): loss for one in found for loss in one.losses}.values())


def _past(
    timeline: Timeline, merges: Merges, path: str, family: Family, losses: list[Loss], ages: dict[Probe, int]
) -> Past:
    if len(losses) < _FEW_LOSSES:
        for loss in losses:
            ages |= {one: loss.age + 1 for one, age in ages.items() if merges.predates(path, one, age, loss)}
    first = max([1, *ages.values()])
    losses = [one._replace(has_emigrated=has_emigrated(timeline, one, path)) for one in losses]
    # Of a path, even a loss that proves nothing tells where it went.
    losses = [one for one in losses if family == "path" or (one.age < first and not one.has_emigrated)]
    if family in ("name", "subcommand"):
        losses = [one for one in losses if not is_taken_over(timeline, one)]
    traced = (merges.traced(one) if one.age < first and len(losses) < _FEW_LOSSES else one for one in losses)
    return Past(tuple(traced), {key_of(one.among): ages[one] for one in sorted(ages, key=ages.__getitem__)})
