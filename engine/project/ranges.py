"""Which versions a manifest's requirement lets in."""

import re
from typing import NamedTuple

_RANGE = r"(>=?|\^|~[=>]?|={0,2}) ?v?(\d{1,4}(?:\.\d{1,4}){0,2})(?>\.[\dx*]{1,4})*+(?:[-+@a-z][\w.+@:-]*+)?(?:[, ]++[<!].*)?"
Number = tuple[int, ...]


class Range(NamedTuple):
    lowest: Number
    fixed: int  # how many leading parts a later version must share with it

    def is_above(self, number: Number) -> bool:
        return number[: len(self.lowest)] < self.lowest[: len(number)]

    def holds(self, number: Number) -> bool:
        shared = min(self.fixed, len(number))
        return not self.is_above(number) and number[:shared] == self.lowest[:shared]


def number_of(text: str) -> Number:
    return tuple(map(int, text.split(".")))


def ranges_in(written: str, bare: str = "") -> list[Range]:
    """Its alternatives; none when one is no plain version or minimum. `bare` is the mark that goes unwritten."""
    found = []
    for choice in re.split(r"\|\|?|(?<=\d) (?=\d)", written):
        if not (match := re.fullmatch(_RANGE, choice.strip())):
            return []
        lowest, mark = number_of(match[2]), match[1] or bare
        fixed = {">": 0, ">=": 0, "^": 1 + (lowest[0] == 0), "~": 2}.get(mark, len(lowest))
        found.append(Range(lowest, max(fixed - 1, 1) if mark in ("~=", "~>") else min(fixed, len(lowest))))
    return found
