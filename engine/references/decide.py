"""Step 5: is it reported, how severely, and with which fix? It knows only the names of what was found."""

from functools import cache
from typing import Literal, NamedTuple

from groundrules.engine.base.findings import Severity


class Decision(NamedTuple):
    given: str  # one of these facts must hold; with none named, the row always fits
    unless: str  # and none of these
    reason: str
    reports: bool = False
    fix: Literal["", "unsafe", "safe"] = ""
    ceiling: Severity | None = None


# A fact is a stance, a wording, or the name or strength of a piece of evidence. The first row that fits decides.
# fmt: off
TABLE = (
    Decision("example forbids",                     "links-the-file", "the text does not claim that it is there"),
    Decision("past built planned hedged elsewhere", "names-the-file", "the text allows for its absence"),
    Decision("",                                    "proof support",  "nothing speaks for a fault"),
    Decision("doubt",                               "proof",          "there is doubt, and no proof"),
    Decision("run-on",                              "",               "the import misses by a mark", True, "unsafe", "medium"),
    Decision("about-the-name",                      "",               "a fix could falsify the sentence", True),
    Decision("",                                    "repair",         "nothing tells for sure what to write", True),
    Decision("points moved",                        "unproven",       "the repair is proven, and the text only points", True, "safe"),
    Decision("",                                    "",               "the repair is very likely right", True, "unsafe"),
)
# fmt: on


@cache
def decide(facts: frozenset[str]) -> Decision:
    decision = next(
        row
        for row in TABLE
        if (not row.given or not facts.isdisjoint(row.given.split())) and facts.isdisjoint(row.unless.split())
    )
    is_thin = not facts.isdisjoint(("thin-support", "outlived-retelling")) and facts.isdisjoint(
        ("proof", "still-tracked")
    )
    is_mild = is_thin or "only-illustrates" in facts
    return decision._replace(ceiling="low") if is_mild and decision.reports else decision
