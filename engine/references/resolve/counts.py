"""Holds a stated count against the folder or the file that the text names with it."""

from bisect import bisect_left
from itertools import islice

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.text import Span
from groundrules.engine.project.counting import Tally, locales_in, tally
from groundrules.engine.references.extract.facts import count_mentions
from groundrules.engine.references.extract.mentions import Mention
from groundrules.engine.references.extract.versions import MOST_STATED
from groundrules.engine.references.resolve.locate import ending_in
from groundrules.engine.references.resolve.references import Reference, references
from groundrules.engine.registry.cues import cue_data, says
from groundrules.engine.workspace import index

_REACH = 100
_MOST_ON_A_LINE = 12


def count_references(target: FileView) -> list[Reference]:
    """`expected` is what holds the things. A count that names no such place is no reference."""
    found = []
    for mention in () if target.file.published else islice(count_mentions(target.document), MOST_STATED):
        holders = _holders(target, mention)
        tallies = [tally_at(target, mention, path) for path in holders]
        if tallies and tallies[0]:
            fitting = (
                path
                for path, one in zip(holders, tallies, strict=True)
                if one and int(mention.text) in one.readings
            )
            found.append(Reference(mention, next(fitting, None), expected=holders[0]))
    return found


def tally_at(target: FileView, count: Mention, path: str) -> Tally | None:
    *adjectives, noun = count.subject.lower().split()
    kind = next((one for one in adjectives if one in cue_data("file-kinds")), "")
    return tally(
        target.workspace, path, "languages" if {"language", "locale"} & set(adjectives) else noun, kind
    )


def _holders(target: FileView, count: Mention) -> list[str]:
    """The likeliest, and then its namesakes."""
    document = target.document
    line = document.lines.span_at(count.span.start)
    before = document.text[max(line.start, count.span.start - _REACH) : count.span.start]
    on_line = places_on(target, line)
    named = next((one for one in on_line if _is_counted(target, count, one, len(on_line) == 1)), None)
    if named and named.path:
        namesakes = [one.path for one in ending_in(target.workspace, named.text) if one.path != named.path]
        above = (document.slice(one.span) for one in (count.block.heading, count.block.parent) if one)
        # A folder that is named above it may be where it starts from.
        return [] if namesakes and any("/" in one for one in above) else [named.path, *namesakes]
    is_of_locales = count.subject.lower() in ("languages", "locales") and says("translated", before)
    return target.once(_locale_folder) if is_of_locales and not on_line and says("holds", before) else []


def _is_counted(target: FileView, count: Mention, place: Reference, is_alone: bool) -> bool:
    text = target.document.text
    end = text.find(count.subject, count.span.end) + len(count.subject)
    if "*" in place.text or max(place.span.start - end, count.span.start - place.span.end) > 4 * _REACH:
        return False
    if place.span.start > end:
        before = text[max(count.span.start - _REACH, 0) : count.span.start].rpartition("\n")[2]
        return bool(
            says("counted-at", text[end : place.span.start][:_REACH]) and says("in-all", f" {before}")
        )
    between = " ".join(text[place.span.end : count.span.start].split()) + " "
    is_near = len(between) < _REACH and ". " not in between and "`" not in between[1:]
    is_first = is_alone or place.mention.origin == "tree"
    return bool(
        is_first
        and is_near
        and says("holds", between)
        and says("ends-the-count", text[end : end + 12] + "\n")
    )


def places_on(target: FileView, line: Span) -> list[Reference]:
    """The first paths and links that start on a line."""
    return target.once(_places_on, line)


def _places_on(target: FileView, line: Span) -> list[Reference]:
    found = target.once(references)
    first, last = (
        bisect_left(found, at, key=lambda one: one.span.start) for at in (line.start, line.end + 1)
    )
    return [one for one in found[first:last] if one.kind in ("path", "link")][:_MOST_ON_A_LINE]


def _locale_folder(target: FileView) -> list[str]:
    """The folder of translations, if the file names one alone."""
    exact = (one.path for one in target.once(references) if one.path and one.is_exact)
    named = {at for path in exact for at in (path, paths.parent(path))}
    found = [at for at in named if index.is_folder(target.workspace, at) and locales_in(target.workspace, at)]
    return found if len(found) == 1 else []
