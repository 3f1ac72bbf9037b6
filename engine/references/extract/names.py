"""Finds where a document names a version or a skill."""

import re
from collections.abc import Iterator
from functools import cache

from groundrules.engine.base.pieces import by_piece
from groundrules.engine.base.text import Span
from groundrules.engine.references.extract.mentions import Mention, mention_at
from groundrules.engine.registry.cues import cue_data, words
from groundrules.engine.syntax.document import Document

# It starts with the digit, so that the search skips all else quickly.
_NUMBER = re.compile(r"(\d(?<=[ v=].)\d{0,2}(?:\.\d{1,3}){0,2})(?:\.x)?(?!\w|[.,%/-]\d|%|\.\w)")
_NAME_BEFORE = r"(?<![\w./@-])([A-Za-z][\w.-]*(?: CSS)?)[*`]*:?[*`]* ?\(?(?:version )?(>=? ?|≥ ?|[\^~])?$"
_OPEN_ENDED = re.compile(r"\+|[*`]* (?:or|and) (?:later|newer|higher|above|up)| ?以上| ?이상")
_SKILL_WORDS = ("kill", "KILL", "技能", "スキル", "스킬")
SKILL_NAME = re.compile(r"[a-z][a-z0-9_-]{2,63}")
_SKILL_BEFORE = re.compile(r"(?i)\bskill:? \**$")
_SKILL_AFTER = re.compile(r"(?i)\** ?(?:skill\b|技能|スキル|스킬)")


@cache
def well_known() -> tuple[str, ...]:
    """The names after which a whole number is a version."""
    packages = cue_data("packages")
    return (*words("versioned-by-minor"), *words("well-known-packages"), *packages, *packages.values())


def version_mentions(document: Document) -> Iterator[Mention]:
    """The `note` is `+` for a minimum, and `?` where the number may be no version at all."""
    for start, (number, span, note, subject) in _versions_in(document.markdown.prose):
        if block := document.markdown.block_at(start + span.start):
            yield Mention("version", number, span.shifted(start), block, note=note, subject=subject)


@by_piece
def _versions_in(prose: str) -> Iterator[tuple[str, Span, str, str]]:
    for match in _NUMBER.finditer(prose):
        has_v = prose[match.start() - 1] == "v"
        lead = prose[max(match.start() - 41, 0) : match.start() - has_v]
        if named := _name_ending(lead, not has_v and "." not in match[0]):
            is_floor = _OPEN_ENDED.match(prose, match.end()) or (named[2] or "").startswith((">", "≥"))
            note = "+" * bool(is_floor) + "?" * (not has_v and "." not in match[1])
            yield match[1], Span(*match.span(1)), note, named[1]


def _name_ending(lead: str, is_plain: bool) -> re.Match[str] | None:
    """What the number after `lead` is a version of. A plain number needs a well-known name."""
    if is_plain and not lead.rstrip("*`: (>=≥^~").lower().endswith((*well_known(), "version")):
        return None
    named = re.search(_NAME_BEFORE, lead.removesuffix("  "))
    is_word = named and (named[1] == "Next" or (named[1].islower() and named[1] in words("ordinary-words")))
    return None if is_word else named


def preloaded_skills(document: Document) -> Iterator[Mention]:
    skills = document.data.root and document.data.root.get("skills")
    for node in (skills.items or [skills]) if skills else ():
        for name in (node.text or "").replace(",", " ").split():
            if SKILL_NAME.fullmatch(name) and (span := node.find(name, document.text)):
                yield mention_at(document, "skill", name, span)


def skill_mentions(document: Document) -> Iterator[Mention]:
    text = document.text
    for code in document.markdown.code_spans if any(word in text for word in _SKILL_WORDS) else ():
        start, end = code.outer
        if SKILL_NAME.fullmatch(code.text) and (
            _SKILL_AFTER.match(text, end) or _SKILL_BEFORE.search(text, max(start - 10, 0), start)
        ):
            yield Mention("skill", code.text, code.span, code.block)
