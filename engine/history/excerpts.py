"""Chooses the few lines of the source that bear most on a section."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from rapidfuzz.distance import Indel

from groundrules.engine.history.subjects import terms_in
from groundrules.engine.history.suspects import is_compound

_WINDOW, _CONTEXT = 12, 2  # lines
_MOST_LINES = 8000
_LONGEST_LINE = 180
_MOST_CANDIDATES = 300
_LEAST_SHARE = 0.05  # of the best score; less would only fill the room
_WORD = re.compile(r"[A-Za-z_][\w-]{2,80}+|\d[\d.]{0,20}\d", re.ASCII)
_IMPORT = re.compile(r"[-+ ]\s*(?:import|use|using|from|#include|package)\s")
# What a term counts for, beside a word of the section's prose, and again after it has been shown.
_EXACT, _SHOWN_BEFORE = 2.5, 0.4


class Excerpt(NamedTuple):
    path: str
    line: int  # in the file as it is now
    text: str  # as in a diff
    terms: frozenset[str]
    is_change: bool


def terms_of(text: str) -> frozenset[str]:
    """The stems of its words; and after a `=`, its code names and numbers as they are spelled."""
    exact = (word for word in set(_WORD.findall(text)) if is_compound(word) or word[0].isdigit())
    return frozenset({*terms_in(text), *(f"={word}" for word in exact)})


@lru_cache(maxsize=256)
def excerpts_of(path: str, old: str, new: str) -> list[Excerpt]:
    """All of the file as it is, with the lines that it has lost, in short runs."""
    rows = list(_diff(old.split("\n")[:_MOST_LINES], new.split("\n")[:_MOST_LINES]))
    found = []
    for run in _runs(rows):
        lines = [text for _, text in run]
        terms = terms_of("\n".join(line for line in lines if not _IMPORT.match(line)))
        is_change = any(line[0] != " " for line in lines)
        found.append(Excerpt(path, run[0][0], _dedented(lines), terms, is_change))
    return found


def _diff(old: list[str], new: list[str]) -> Iterator[tuple[int, str]]:
    """A change of indentation is none."""
    same = Indel.opcodes([line.strip() for line in old], [line.strip() for line in new]).as_matching_blocks()
    old_done = new_done = 0
    for block in same:  # the last is empty, and stands at both ends
        rows = [(new_done + 1, "-", line) for line in old[old_done : block.a]]
        rows += [
            (at + 1, "+" if at < block.b else " ", new[at]) for at in range(new_done, block.b + block.size)
        ]
        yield from ((at, mark + line.rstrip()[:_LONGEST_LINE]) for at, mark, line in rows if line.strip())
        old_done, new_done = block.a + block.size, block.b + block.size


def _runs(rows: list[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    """A run starts shortly before a change, so that what it took and what it gave stay together."""
    start = 0
    while start < len(rows):
        marks = [text[0] for _, text in rows[start : start + _WINDOW + _CONTEXT]]
        first_change = next((at for at, mark in enumerate(marks) if mark != " "), 0)
        end = start + (first_change - _CONTEXT if first_change > _WINDOW // 2 else _WINDOW)
        yield rows[start:end]
        start = end


def _dedented(lines: list[str]) -> str:
    indent = min(len(line) - 1 - len(line[1:].lstrip()) for line in lines)
    return "\n".join(line[0] + line[1 + indent :] for line in lines)


def most_telling(
    section: str, excerpts: Sequence[Excerpt], weights: dict[str, float], room: int
) -> list[Excerpt]:
    """Rare words that the section shares count most, and less each time, so that each claim gets its turn."""
    wanted = terms_of(section)
    shared = {one: sorted(one.terms & wanted) for one in excerpts}
    spread = Counter(term for terms in shared.values() for term in terms)
    worth = {
        term: math.log(1 + len(excerpts) / count) * (_EXACT if term[0] == "=" else 1)
        for term, count in spread.items()
    }

    def score(one: Excerpt) -> float:
        telling = sum(nlargest(6, (worth[term] for term in shared[one]))) + 0.5 * one.is_change
        has_loss = one.text.startswith("-") or "\n-" in one.text
        return telling * weights[one.path] * (1.8 if has_loss else 1.4 if one.is_change else 1)

    left, chosen = nlargest(_MOST_CANDIDATES, filter(score, shared), score), []
    least = score(left[0]) * _LEAST_SHARE if left else 0
    while left := [one for one in left if len(one.text) + len(one.path) <= room and score(one) >= least]:
        chosen.append(best := max(left, key=score))
        left.remove(best)
        room -= len(best.text) + len(best.path)
        worth |= {term: worth[term] * _SHOWN_BEFORE for term in shared[best]}
    return sorted(chosen, key=lambda one: (one.path, one.line))
