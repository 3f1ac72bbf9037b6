"""Finds where a document states a version."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from groundrules.engine.base.pieces import by_piece
from groundrules.engine.base.text import Span
from groundrules.engine.references.extract.mentions import Mention
from groundrules.engine.registry.cues import cue_data, pattern, says, words
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block

MOST_STATED = 1000  # versions, counts or settings that are looked at in one file

# The marks in a mention's `note`.
FLOOR = "+"  # that version or a later one
PLAIN = "?"  # a whole number, which may be no version at all
OWN = "@"  # of the project itself
TAG = ":"  # of an image
CODE = "`"  # its subject is written as code

# It starts with the digit, so that the search skips all else quickly.
_NUMBER = re.compile(
    r"(\d(?<=[ v=:(`*+#@^~≥tT-].)\d{0,3}+(?>\.\d{1,4}+){0,2}+)(?>\.x)?+(?![A-Za-z0-9_%]|[.,/-]\d|\.[A-Za-z])"
)
_MARK = r"[*`]*+(?P<mark>>=? ?|≥ ?|[\^~]|==)?v?$"
_NAME = r"(?<![A-Za-z0-9_./@-])(?P<name>[@.]?[A-Za-z][A-Za-z0-9_./+#-]*(?: (?:CSS|Boot|Native|Router))?)"
_BESIDE = (
    _NAME + r"(?P<gap>[*`]*+(?: (?:[Vv]ersion|SDK))?(?:[*:：]*+ ?\(?|[* ]{0,40}+\| {0,40}+| is ))" + _MARK
)
_JOINED = r"(?<![\w./@-])(?P<name>(?i:c\+\+|c#|\.net)|net|@?[a-z][\w./-]*+(?=[:@]))(?P<gap>[:@]?)(?P<mark>[\^~])?v?$"
_DESCRIBED = (
    r"^ *[-*+] [*`]++(?P<name>[@\w./-]++)(?P<gap>[*`:]++ (?:[-–—] )?[A-Za-z][a-z -]{0,50}+\()" + _MARK
)
_OUTLINED = r"^[ -]*+(?P<key>[\w-]++): (?P<name>[A-Za-z.]++)[ -]$"
_DRAWN = r"(?<![\w./-])(?P<name>[A-Za-z][\w-]++)(?: [A-Za-z]++)? \(v$"
_OPEN_ENDED = re.compile(
    r"[*`]*+(?:\+| \(?(?:(?:or|and) (?:later|newer|higher|above|greater|up)|minimum)| ?(?:以上|以降|이상))"
)
_REACH = 120


class _Stated(NamedTuple):
    number: str
    span: Span
    note: str
    subject: str
    is_drawn: bool = False  # in a form that counts in a code block, and only there


@cache
def well_known() -> frozenset[str]:
    """The names after which a whole number is a version."""
    packages = cue_data("packages")
    lists = ("versioned-by-minor", "compiled-for", "well-known-packages", "services")
    return frozenset([*packages, *packages.values()]).union(*map(words, lists))


def version_mentions(document: Document) -> Iterator[Mention]:
    for start, (number, within, note, subject, is_drawn) in _versions_in(document.text):
        span = within.shifted(start)
        block = document.markdown.block_at(span.start)
        if block and _is_placed(document, block, span, is_drawn):
            yield Mention("version", number, span, block, note=note, subject=subject)


def _is_placed(document: Document, block: Block, span: Span, is_drawn: bool) -> bool:
    if block.kind == "code" or is_drawn:
        fence = document.text[block.span.start : block.span.start + 12]
        return block.kind == "code" and is_drawn and fence.lstrip("`~").startswith(("mermaid", "yaml"))
    if document.markdown.prose[span.start] != " ":
        return True
    # A code span counts when it is one word. A longer one is a command or a quotation.
    before, after = (
        document.text[max(span.start - _REACH, 0) : span.start],
        document.text[span.end : span.end + 40],
    )
    return bool(re.search(r"`(?:[^\s`]*+|>= )$", before) and re.match(r"[^\s`]*+`", after))


@by_piece
def _versions_in(text: str) -> Iterator[_Stated]:
    for match in _NUMBER.finditer(text):
        lead = text[max(match.start() - _REACH, 0) : match.start()].rpartition("\n")[2]
        number, span = match[1], Span(*match.span(1))
        is_plain = "." not in number and not lead.endswith("v")
        is_floor = _OPEN_ENDED.match(text, match.end()) is not None
        if len(number.partition(".")[0]) == 4:
            if re.search(r"(?i)\b(?:rust|edition)[*:` (]*+$", lead):
                yield _Stated(number, span, FLOOR * is_floor, "Rust edition")
        elif is_plain and not _may_be_named(lead):
            continue
        elif _is_own(lead, match[0]):
            yield _Stated(number, span, OWN + FLOOR * is_floor, "")
        elif named := _name_ending(lead, is_plain, text[match.end() : match.end() + 3]):
            is_floor |= (named["mark"] or "").startswith((">", "≥"))
            is_tag = named["gap"] == ":" and named.re.pattern == _JOINED
            note = (
                FLOOR * is_floor
                + PLAIN * is_plain
                + TAG * is_tag
                + CODE * named["gap"].startswith(("`", "@"))
            )
            yield _Stated(number, span, note, named["name"])
        if drawn := _drawn(lead, number):
            yield _Stated(number, span, CODE * lead.endswith("v"), drawn, True)


def _may_be_named(lead: str) -> bool:
    """A quick look, since most numbers are counts and steps."""
    last = (
        lead.rstrip("*`:：| (>=≥^~@-")
        .lower()
        .removesuffix(" is")
        .removesuffix(" version")
        .removesuffix(" sdk")
    )
    return last.endswith(_endings())


@cache
def _endings() -> tuple[str, ...]:
    return tuple(well_known())


def _is_own(lead: str, number: str) -> bool:
    is_release = number.count(".") + lead.endswith("v") >= 2
    return is_release and re.search(pattern("own-version"), lead) is not None


def _name_ending(lead: str, is_plain: bool, following: str) -> re.Match[str] | None:
    """What the number after `lead` is a version of."""
    named = re.search(_JOINED, lead) or re.search(_BESIDE, lead)
    is_known = is_plain or (named and named["name"].lower() in well_known())
    if not is_known and following.startswith((")", ",", "+)")) and (described := re.search(_DESCRIBED, lead)):
        return described
    if not named or not (named["gap"] or named.re.pattern == _JOINED):
        return None
    name, is_set_off = named["name"], named["gap"].strip("*` ")[-1:] in (":", "(")
    is_word = (name.islower() and name in words("ordinary-words")) or name == "Next"
    is_word &= not named["gap"].startswith(("`", "@")) and named["gap"] != ":"
    is_count = is_plain and is_set_off and not named["mark"] and re.match(r"\+? [a-z]", following)
    return None if is_word or is_count or (name == "net" and named["gap"]) else named


def _drawn(lead: str, number: str) -> str | None:
    """The subject in an outline's `framework: vue-3`, or in a diagram's `Kiln (v1.2.0)`."""
    if (named := re.search(_OUTLINED, lead)) and says("stack", named["key"]):
        return named["name"] if named["name"].lower() in words("well-known-packages") else None
    named = re.search(_DRAWN, lead) if number.count(".") == 2 else None
    return named["name"] if named else None
