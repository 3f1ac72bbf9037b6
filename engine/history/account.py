"""Tells a model what has changed in what a section is about. It is costly, and made only when a judge asks."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import nlargest

from groundrules.engine.base import paths
from groundrules.engine.base.secrets import mask
from groundrules.engine.base.text import normalise
from groundrules.engine.history.blobs import Blobs
from groundrules.engine.history.excerpts import Excerpt, excerpts_of, most_telling, terms_of
from groundrules.engine.history.question import Question
from groundrules.engine.history.searching import has_word
from groundrules.engine.history.sources import read_inside
from groundrules.engine.history.subjects import may_be_shown
from groundrules.engine.history.timeline import Change, Timeline
from groundrules.engine.registry.cues import says
from groundrules.engine.workspace.git import talking_to_git
from groundrules.engine.workspace.history import Drift

_ROOM = 5000  # characters of source
_MOST_SUBJECTS, _MOST_LISTED, _MOST_FROM_FOLDERS = 8, 12, 30
_LARGEST = 400_000  # a larger file is generated
_UNNAMED = 0.7  # what a file counts for that is only in a folder which the section names

_Changes = dict[str, list[Change]]  # by file, newest first


def account_of(question: Question, disk_version: int, section: str, drift: Drift) -> str:
    timeline, terms = _timeline(question, disk_version), terms_of(section)
    changes = _changes(question, timeline, section, drift)
    others = _likeliest([path for path in changes if path not in drift.files], terms, _MOST_FROM_FOLDERS)
    weights = dict.fromkeys(others, _UNNAMED) | dict.fromkeys(drift.files, 1.0)
    with talking_to_git(question.root, ("cat-file", "--batch")) as git:
        blobs = Blobs(question.root, git)
        excerpts = [
            one for path in weights for one in _excerpts(question, blobs, path, changes.get(path, []))
        ]
    shown = most_telling(section, excerpts, weights, _ROOM)
    files = question.listing.files
    added = [path for path, ones in changes.items() if path in files and not ones[-1].old]
    removed = [path for path, ones in changes.items() if path not in files and ones[-1].old]
    parts = [
        *_listed("Commits", _subjects(timeline, changes, drift, terms), _MOST_SUBJECTS),
        *_listed("Files added", _likeliest(added, terms, len(added)), _MOST_LISTED),
        *_listed("Files removed", _likeliest(removed, terms, len(removed)), _MOST_LISTED),
        *(["Excerpts (`-` was there then, `+` is new since, the rest is unchanged):"] if shown else []),
        *(
            f"@@ {one.path}{f':{one.line}' if one.path in files else ' (removed)'}\n{one.text}"
            for one in shown
        ),
    ]
    return "\n".join(parts) or "nothing that can be shown"


@lru_cache(maxsize=1)
def _timeline(question: Question, _disk_version: int) -> Timeline:
    return Timeline(question.root, question.listing, Blobs(question.root, None), question.documents)


def _changes(question: Question, timeline: Timeline, section: str, drift: Drift) -> _Changes:
    """Also of a file that is gone, if the section has its name."""
    found, left_out = _Changes(), {*question.documents, *question.listing.links}
    oldest = max([*drift.files.values(), *drift.folders.values()])
    for path, changes in timeline.by_path.items():
        if changes[0].age >= oldest or path in left_out:
            continue
        ages = [drift.folders.get(folder, 0) for folder in paths.ancestors(path)] if drift.folders else [0]
        name = paths.name(path)
        if not changes[0].new and name not in question.listing.folders_by_entry:
            ages += [oldest] if "." in name and has_word(section, name) else []
        since = drift.files.get(path, max(ages))
        recent = [one for one in changes if one.age < since]
        is_shared = path in question.listing.tracked or path not in question.listing.files
        if recent and recent[-1].old != recent[0].new and is_shared and may_be_shown(path):
            found[path] = recent
    return found


def _likeliest(files: list[str], terms: frozenset[str], count: int) -> list[str]:
    """The product before its tests, then by the words of the path, then the latest."""

    def likeness(path: str) -> tuple[bool, int]:
        is_product = not (says("not-the-product", path) or says("not-our-own", path))
        return is_product, len(terms & terms_of(path))

    return nlargest(count, files, likeness)


def _excerpts(question: Question, blobs: Blobs, path: str, changes: list[Change]) -> list[Excerpt]:
    new = read_inside(question.root, path) if path in question.listing.files else b""
    old = blobs.read(changes[-1].old) if changes else new
    if changes and changes[-1].old and not old:
        old = new  # git lacks it, so the lines cannot be called new
    if any(len(content) > _LARGEST or b"\0" in content for content in (old, new)):
        return []
    return excerpts_of(path, _masked(old), _masked(new))


@lru_cache(maxsize=256)
def _masked(content: bytes) -> str:
    """Whole, since a secret may be known only by a line that the excerpt lacks."""
    return mask(normalise(content.decode("utf-8-sig", "replace")))


def _subjects(timeline: Timeline, changes: _Changes, drift: Drift, terms: frozenset[str]) -> list[str]:
    ages = sorted({one.age for ones in changes.values() for one in ones if one.age})
    of_files = {one.age for path in drift.files for one in changes.get(path, ())}
    ages.sort(key=lambda age: -len(terms & terms_of(timeline.commits[age].subject or "")) - (age in of_files))
    return [f"{timeline.commits[age].date} {timeline.commits[age].subject}" for age in ages]


def _listed(title: str, entries: list[str], most: int) -> Iterator[str]:
    if entries:
        yield f"{title} ({most} of {len(entries)}):" if len(entries) > most else f"{title}:"
        yield from (f"  {' '.join(mask(entry).split())}" for entry in entries[:most])
