"""Finds where a document states a count or the value of a setting."""

import re
from collections.abc import Iterator
from functools import cache

from groundrules.engine.base.pieces import by_piece
from groundrules.engine.base.text import Span
from groundrules.engine.project.values import LITERAL
from groundrules.engine.references.extract.mentions import Mention
from groundrules.engine.registry.cues import cue_data, words
from groundrules.engine.syntax.document import Document

# The `note` of a setting that the text calls by its name in the code.
NAMED = "named"
DEFAULT = "default"

_KEY = r"`(?P<key>[A-Za-z_][\w-]{2,60}+)"
_ENDED = r"(?=[);]|,(?!\d)|\.?(?:\n|$)|\. | in `| \()"
_ASSIGNED = rf"{_KEY}(?: ?= ?|: )(?P<value>{LITERAL})`"
_SAID = rf"{_KEY}`\**+(?: \(| is | = |: )?(?P<default> ?(?:[Dd]efault(?::|s to| is)? ))?`?(?P<value>{LITERAL})`?{_ENDED}"
_Found = tuple[Span, str, str]  # with the subject and the note


@cache
def _count_pattern() -> re.Pattern[str]:
    nouns = {"files", "modules", "directories", "folders", "subdirectories", "suites", "languages", "locales"}
    nouns = nouns.union(words("one-entry-each"), *cue_data("countable").values())
    adjectives = "|".join([*words("neutral-adjectives"), *cue_data("file-kinds")])
    return re.compile(
        rf"(\d(?<=[ (*\n].)\d{{0,3}}+)\**+ (?i:((?:(?:{adjectives}) ){{0,2}})({'|'.join(nouns)}))\b"
    )


def count_mentions(document: Document) -> Iterator[Mention]:
    """The `subject` is what is counted, as written."""
    for start, (span, subject, _) in _counts_in(document.text):
        if block := document.markdown.block_at(start + span.start):
            yield Mention(
                "count", document.slice(span.shifted(start)), span.shifted(start), block, subject=subject
            )


@by_piece
def _counts_in(text: str) -> Iterator[_Found]:
    return ((Span(*one.span(1)), one[2] + one[3], "") for one in _count_pattern().finditer(text))


def setting_mentions(document: Document) -> Iterator[Mention]:
    """The `subject` is one of the registry's `settings`, or a name in the code."""
    taken = set()
    for start, (within, subject, note) in _settings_in(document.text):
        span = within.shifted(start)
        block = document.markdown.block_at(span.start)
        if block and block.kind not in ("code", "html") and span not in taken:
            taken.add(span)
            yield Mention("setting", document.slice(span), span, block, note=note, subject=subject)


@by_piece
def _settings_in(text: str) -> Iterator[_Found]:
    lowered = text.lower()
    for setting, row in cue_data("settings").items():
        for stated in row["stated"] if any(one in lowered for one in row["hints"].split()) else ():
            yield from ((Span(*one.span(1)), setting, "") for one in re.finditer(stated, text, re.I))
    for written in (_ASSIGNED, _SAID) if "`" in text else ():
        for one in re.finditer(written, text):
            yield Span(*one.span("value")), one["key"], DEFAULT if one.groupdict().get("default") else NAMED
