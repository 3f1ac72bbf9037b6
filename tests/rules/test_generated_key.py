"""What a rule's file says of generated files, and what an output says once its source is fixed."""

import pytest

from support import banning, check_json, run_cli

TEXT = "# Shop\n\nStart at [the till](src/Till.py).\n\nNever say oops.\n"
FILES = {
    ".ruler/AGENTS.md": TEXT,
    "AGENTS.md": f"<!-- Source: .ruler/AGENTS.md -->\n\n{TEXT}",
    "src/till.py": "",
}


def findings(root, rule):
    return [one for one in check_json(root)["findings"] if one["rule"] == rule]


@pytest.mark.parametrize(
    ("fields", "told_in"),
    [
        ({}, ".ruler/AGENTS.md"),
        ({"generated": "output"}, "AGENTS.md"),
        ({"category": "loading"}, "AGENTS.md"),
        ({"category": "loading", "generated": "source"}, ".ruler/AGENTS.md"),
    ],
)
def test_a_rule_chooses_where_its_fault_is_told(make, fields, told_in):
    assert [one["file"] for one in findings(make(FILES | banning("oops", **fields)), "no-oops")] == [told_in]


def test_a_copy_of_a_bundled_rule_needs_no_key(make):
    [own] = banning("oops", id="oversized-context").values()
    root = make(FILES | {".groundrules/rules/oversized-context.md": own})
    assert [one["file"] for one in findings(root, "oversized-context")] == ["AGENTS.md"]


def test_an_output_that_lags_behind_a_fix_says_that_the_source_may_be_right(make):
    root = make(FILES)
    run_cli(root, "check", "--fix")
    [finding] = findings(root, "path-case")
    assert finding["file"] == "AGENTS.md"
    assert finding["help"].endswith("so the source may be right already")
