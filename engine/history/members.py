"""Members that a text gives to a type or a package of the repository, which has no such member and maybe never had."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import squashed
from groundrules.engine.history.definitions import TYPE, definition_in
from groundrules.engine.history.languages import MARK, language_of
from groundrules.engine.history.question import Question
from groundrules.engine.history.searching import parts_of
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
    r"(?m)__getattr__|method_missing|__call|^[ \t]*+(?:include|extend) [A-Z]|lombok|\bpartial\b|\(flatten\b"
)
_EMBEDDED = re.compile(r"\s++\*?[\w.]++(?:\[[^\]]*+\])?\s*+(?:`|//|$)")
_DECORATES = re.compile(r"\s*+(?:[@\[)*]|#\[|/[/*])")
_EXPORTED = re.compile(r"(?m)^(?:func|type|const|var) ([A-Z]\w*+)")
_LEAST_WORDS = 3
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
    source = _source(question, home)
    definition = definition_in(home, source, TYPE + claim.owner)
    if not (definition and _STANDS_ALONE.search(definition.text)) or _TAKES_MEMBERS.search(source):
        return False
    lines = source.split("\n")
    body = takewhile(lambda line: not line.startswith("}"), lines[definition.line :])
    if language_of(home) == "go" and any(map(_EMBEDDED.match, body)):
        return False
    if not claim.siblings and _may_be_given(claim, lines[: definition.line]):
        return False
    has = {squashed(word) for word in re.findall(r"\w+", source)}
    shared = sum(squashed(one) in has for one in claim.siblings)
    is_a_copy = shared >= len(claim.siblings) * _LEAST_SHARE or (
        shared >= _SURELY_SHARED and not is_elsewhere
    )
    is_lacking = is_a_copy and squashed(claim.member) not in has
    return is_lacking and not (is_elsewhere and _namesake_has(question, claim))


def _may_be_given(claim: Claim, lines: list[str]) -> bool:
    """By the language, a library or a decorator. The `lines` end with the head of the type."""
    if squashed(claim.member) in words("common-members") or claim.member.startswith("__"):
        return True
    above = takewhile(_DECORATES.match, reversed(lines[:-1]))
    code = " ".join(line for line in above if not line.lstrip().startswith(("//", "/*", "*")))
    decorators = set(re.findall(r"\w+", code.lower()))
    return claim.owner in words("library-types") or not decorators <= words("plain-decorators")


def _namesake_has(question: Question, claim: Claim) -> bool:
    """Whether another type of that name may be the one that was copied."""
    listing = question.listing
    for path in filter(language_of, listing.files - listing.links):
        content = read_bytes(question.root, path)
        is_likely = claim.owner.encode() in content and claim.member.encode() in content
        if is_likely and definition_in(path, content.decode(errors="replace"), TYPE + claim.owner):
            return True
    return False


def _go_package(question: Question, claim: Claim) -> str:
    """Variables and other modules' packages are called as ours are, so ours must export a name much like this one."""
    listing, wanted = question.listing, set(parts_of(claim.member))
    least = max(_LEAST_WORDS, len(wanted) * _LEAST_SHARE)
    if not claim.member[0].isupper() or claim.owner in words("go-packages") or len(wanted) < least:
        return ""
    for folder in (
        paths.child(at, claim.owner) for at in sorted(listing.folders_by_entry.get(claim.owner, ()))
    ):
        files = {paths.child(folder, name) for name in listing.children.get(folder, ())} - listing.links
        ours = (one for one in files if not says("not-our-own", one) and not says("not-the-product", one))
        sources = (_source(question, one) for one in ours if one.endswith(".go"))
        exported = (name for source in sources for name in _EXPORTED.findall(source))
        if any(len(wanted.intersection(parts_of(name))) >= least for name in exported):
            return folder
    return ""


def _source(question: Question, path: str) -> str:
    return read_bytes(question.root, path).decode(errors="replace")
