"""Small helpers for the text of messages."""

import re
from collections.abc import Iterable, Sequence

from groundrules.engine.base.secrets import mask

_LONGEST_QUOTE = 120
_WORD = r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])|\d+"


def quoted(text: object) -> str:
    """The user's text as it stands in a message: one line, in backticks, with secrets masked."""
    line = " ".join(mask(str(text)).replace("`", "'").split())
    return f"`{line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 1] + '…'}`"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def closest(word: str, known: Iterable[str], similarity: float = 0.75) -> str | None:
    """The known word that `word` most likely misspells, if any is close."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    # A cutoff is applied after rounding, so it only prunes; the score decides.
    scorer, cutoff = OSA.normalized_similarity, similarity - 0.01
    best = extractOne(word, sorted(known), scorer=scorer, processor=str.lower, score_cutoff=cutoff)
    return best[0] if best and best[1] >= similarity else None


def mistypes(word: str, other: str) -> bool:
    """Whether one is a slip for the other, and not its sibling, as `get` and `set` or `v1` and `v2` are."""
    from rapidfuzz.distance import OSA

    ours, theirs = (re.findall(_WORD, text) for text in (word, other))
    if sorted(map(str.lower, ours)) == sorted(map(str.lower, theirs)) and len(ours) < 3:
        return True
    if re.findall(r"\d+", word) != re.findall(r"\d+", other):
        return False
    first, second = "".join(ours).lower(), "".join(theirs).lower()
    if OSA.distance(first, second) > 1:
        return False
    differing = {one.lower() for one in ours} ^ {one.lower() for one in theirs}
    is_swap = len(first) == len(second) and sorted(first) != sorted(second)
    return first == second or min(map(len, differing)) >= (6 if is_swap else 3)


def slip_for(word: str, known: Iterable[str]) -> str | None:
    """The one known word that `word` mistypes. Unlike the closest word, it is sure enough for a fix."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    near = extract(word, list(known), scorer=OSA.distance, processor=str.lower, score_cutoff=3, limit=20)
    slips = [other for other, _, _ in near if other != word and mistypes(word, other)]
    return slips[0] if len(slips) == 1 else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """`; did you mean ...?`, or nothing."""
    best = closest(word, known, 0.6)
    return f"; did you mean `{best}`?" if best else ""


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    return f"unknown {what} {quoted(name)}{did_you_mean(name, known)}"


def squashed(name: str) -> str:
    """Without case and separators."""
    return re.sub(r"[-_ ]", "", name).lower()


def choices(values: Iterable[str]) -> str:
    return listed([f"`{value}`" for value in values], "or")
