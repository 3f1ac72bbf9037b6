import pytest

from groundrules.engine.references.decide import TABLE, decide
from groundrules.engine.references.evidence.weighing import rows
from groundrules.engine.registry.cues import cue_data


@pytest.mark.parametrize(
    ("facts", "reports", "fix"),
    [
        ("asserts", False, ""),
        ("asserts support", True, ""),
        ("asserts support doubt", False, ""),
        ("asserts proof doubt", True, ""),
        ("example proof", False, ""),
        ("past proof", False, ""),
        ("past proof names-the-file", True, ""),
        ("forbids proof names-the-file", False, ""),
        ("proof repair points", True, "safe"),
        ("proof repair asserts", True, "unsafe"),
        ("proof repair points about-the-name", True, ""),
        ("support repair unproven points", True, "unsafe"),
    ],
)
def test_the_table(facts, reports, fix):
    decision = decide(frozenset(facts.split()))
    assert (decision.reports, decision.fix) == (reports, fix)


def test_the_table_names_only_facts_that_can_hold():
    of_a_repair = {"repair", "unproven", "points", "about-the-name"}
    known = {*rows(), *cue_data("stances"), "proof", "support", "doubt", *of_a_repair}
    assert {fact for row in TABLE for fact in f"{row.given} {row.unless}".split()} <= known


def test_every_stance_but_asserting_keeps_a_mention_quiet():
    assert [name for name in cue_data("stances") if decide(frozenset({name, "proof"})).reports] == ["asserts"]
