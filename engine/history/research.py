"""Reads the history of the words that may have lost their meaning."""

from collections.abc import Iterator
from typing import NamedTuple

from groundrules.engine.base import limits
from groundrules.engine.history.blobs import Blobs
from groundrules.engine.history.dating import Probe, ages_of
from groundrules.engine.history.definitions import bare
from groundrules.engine.history.drift import Watches, watches_of
from groundrules.engine.history.idleness import idleness_of
from groundrules.engine.history.lodgings import Lodgings
from groundrules.engine.history.lost_entries import LostEntries
from groundrules.engine.history.lost_members import LostMembers
from groundrules.engine.history.lost_names import LostNames
from groundrules.engine.history.lost_paths import LostPaths
from groundrules.engine.history.pasts import pasts_of
from groundrules.engine.history.question import Question
from groundrules.engine.history.suspects import Found
from groundrules.engine.history.timeline import Timeline
from groundrules.engine.workspace.git import (
    common_folder,
    is_partial_clone,
    lacked_an_object,
    talking_to_git,
    work_tree,
)
from groundrules.engine.workspace.history import History

_RECENT = 300  # commits whose plain moves are kept, for a path that is typed but not saved
_UNSEEN = "so what was removed or renamed {} is not traced"


class Researched(NamedTuple):
    history: History
    rests_on: set[str]  # the files that were read as they are now, and not as they were committed
    watches: Watches
    broke_off: bool  # git failed, or ran out of time


def research(
    question: Question, texts: dict[str, str], absent: dict[str, set[str]], homes: dict[str, str]
) -> Researched:
    """`absent` holds each text's names that the work tree lacks."""
    with talking_to_git(question.root, ("cat-file", "--batch")) as git:
        blobs = Blobs(question.root, git)
        timeline = Timeline(question.root, question.listing, blobs, texts)
        places, entries, names = LostPaths(timeline), LostEntries(timeline), LostNames(timeline)
        found = {
            path: list(places.paths_in(path, text, path in question.published))
            for path, text in texts.items()
        }
        lodgings, members = Lodgings(timeline, names), LostMembers(timeline, names, homes)
        for path in absent:
            found[path] += (*places.modules_in(texts[path]), *entries.named_in(texts[path]))
            found[path] += lodgings.left_in(texts[path], absent[path])
            found[path] += members.renamed_in(texts[path], absent[path])
        for path, one in _lost_names(timeline, names, absent):
            found[path].append(one)
        files = pasts_of(timeline, texts, found)
        followed = (
            loss for ones in found.values() for one in ones if one.family == "path" for loss in one.losses
        )
        links = (places.loss(path) for path in question.link_targets if path in timeline.gone)
        moves = {loss.name: loss.successor for loss in (*followed, *links) if loss.successor}
        note = _note(question, timeline, names)
        history = History("partial" if note else "full", note, files, places.moves.unchanged(_RECENT) | moves)
        history = history._replace(idle=idleness_of(timeline, absent, is_whole=not note))
        watches = watches_of(question, timeline, texts, homes)
        broke_off = (timeline.has_failed and not timeline.lacks_a_tree) or (
            blobs.has_failed and not lacked_an_object(question.root, git)
        )
        return Researched(history, blobs.read_from_disk, watches, broke_off)


def _lost_names(
    timeline: Timeline, names: LostNames, absent: dict[str, set[str]]
) -> Iterator[tuple[str, Found]]:
    written: dict[str, int] = {}
    for path, words in absent.items():
        probes = {word: Probe(bare(word)) for word in words}
        ages = ages_of(timeline, path, dict.fromkeys(probes.values(), "\0"))
        written |= {
            word: max(timeline.fork_of(ages[probe]), written.get(word, 0)) for word, probe in probes.items()
        }
    losses = names.among(written)
    for path, words in absent.items():
        for word in sorted(words & losses.keys()):
            loss = losses[word]
            yield path, Found("subcommand" if word != loss.name else "name", loss.name, loss.name, [loss])


def _note(question: Question, timeline: Timeline, names: LostNames) -> str:
    folder = common_folder(work_tree(question.root) or question.root)
    if (folder / "shallow").exists():
        return f"this is a shallow clone, {_UNSEEN.format('before it begins')}; run `git fetch --unshallow`"
    if is_partial_clone(question.root):
        return f"this is a partial clone, {_UNSEEN.format('in the files that it lacks')}"
    if timeline.has_failed or timeline.blobs.missing:
        return f"git could not read all of its objects, {_UNSEEN.format('in those')}"
    if timeline.is_cut_short:
        return f"only the last {len(timeline.commits) - 1:,} commits were read, {_UNSEEN.format('earlier')}"
    if names.is_cut_short:
        return f"only {limits.HISTORY_BYTES >> 20} MiB of old source were searched, so some lost names may be missed"
    return ""
