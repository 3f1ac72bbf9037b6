"""Members that a text gives to a type or a package of the repository, which has no such member and maybe never had."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import squashed
from groundrules.engine.history.definitions import TYPE, definition_in
from groundrules.engine.history.languages import MARK
from groundrules.engine.history.question import Question
from groundrules.engine.history.sources import read_bytes
from groundrules.engine.history.suspects import is_compound
from groundrules.engine.registry.cues import says, words

_QUALIFIED = re.compile(
    r"`([A-Za-z]\w{2,60}+)(?:\.|::|#|->)([A-Za-z_]\w{3,60}+)(?:\([^`\n]{0,80}\))?`", re.ASCII
)
_COPIED = re.compile(
    r"(?m)^(?:export |pub )?(?:interface|struct|type) ([A-Z]\w{2,60}+)(?: struct| =)? \{\n((?:[ \t].*\n|\n){1,80}?)\}"
)
_FIELD = re.compile(r"(?m)^(?: {2,4}|\t)(?:pub |readonly )?([A-Za-z_]\w{2,60}+)(?:\??:| +[*\[\w])", re.ASCII)
# With a base, a parameter, an alias or a mix-in, a type has members that its own text does not show.
_STANDS_ALONE = re.compile(
    rf"(?:class|interface|struct|enum) {MARK}(?: ?\{{|:|;)?$|type {MARK} (?:struct|=) \{{$"
)
_TAKES_MEMBERS = re.compile(
    r"(?m)__getattr__|method_missing|__call|^\s*(?:include|extend) [A-Z]|lombok|\bpartial\b"
)
_LEAST_SHARE = 0.6
_SURELY_SHARED = 5


class Claim(NamedTuple):
    owner: str
    member: str
    span: Span  # of the member
    siblings: tuple[str, ...] = ()  # in a copy of the type's definition

    @property
    def key(self) -> str:
        return f"{self.owner}.{self.member}"


@lru_cache(maxsize=8)
def claims_in(text: str) -> list[Claim]:
    named = (one for one in _QUALIFIED.finditer(text) if is_compound(one[2]))
    found = [Claim(one[1], one[2], Span(*one.span(2))) for one in named]
    for copy in _COPIED.finditer(text) if "```" in text else ():
        fields = list(_FIELD.finditer(text, *copy.span(2)))
        siblings = tuple(one[1] for one in fields)
        found += [Claim(copy[1], one[1], Span(*one.span(1)), siblings) for one in fields if len(fields) > 2]
    return found


def words_to_seek(text: str) -> set[str]:
    return {word for one in claims_in(text) for word in (TYPE + one.owner, one.member)}


def false_claims(question: Question, text: str, seen: dict[str, str]) -> Iterator[tuple[Claim, str]]:
    """Each with the file or folder of its owner. `seen` has a file for each sought word that the work tree has."""
    for claim in claims_in(text):
        if claim.siblings or not seen[claim.member]:
            home = seen[TYPE + claim.owner]
            if home and not says("not-our-own", home) and not says("not-the-product", home):
                yield from [(claim, home)] if _lacks(question, home, claim, bool(seen[claim.member])) else ()
            elif not claim.siblings and (folder := _go_package(question, claim)):
                yield claim, folder


def _lacks(question: Question, home: str, claim: Claim, is_elsewhere: bool) -> bool:
    source = read_bytes(question.root, home).decode(errors="replace")
    definition = definition_in(home, source, TYPE + claim.owner)
    if not (definition and _STANDS_ALONE.search(definition.text)) or _TAKES_MEMBERS.search(source):
        return False
    has = {squashed(word) for word in re.findall(r"\w+", source)}
    shared = sum(squashed(one) in has for one in claim.siblings)
    is_a_copy = shared >= len(claim.siblings) * _LEAST_SHARE or (
        shared >= _SURELY_SHARED and not is_elsewhere
    )
    return is_a_copy and squashed(claim.member) not in has


def _go_package(question: Question, claim: Claim) -> str:
    """The standard library has packages of many usual names."""
    listing = question.listing
    if not claim.member[0].isupper() or claim.owner in words("go-packages"):
        return ""
    folders = (paths.child(at, claim.owner) for at in sorted(listing.folders_by_entry.get(claim.owner, ())))
    ours = (one for one in folders if not says("not-our-own", one + "/"))
    return next(
        (one for one in ours if any(name.endswith(".go") for name in listing.children.get(one, ()))), ""
    )
