import pytest

from groundrules.engine.run.score import friction, score
from support import Symlink, banning, check_json


def house_rules(count, **severities):
    words = [*severities, *(f"w{number}" for number in range(count - len(severities)))]
    rules = [banning(word, severity=severities.get(word, "low")) for word in words]
    return {path: text for rule in rules for path, text in rule.items()}


def house_report(make, files):
    return check_json(make(files), "--select", "house")


def test_ten_rules_and_one_critical(make):
    report = house_report(make, {"AGENTS.md": "alpha\n"} | house_rules(10, alpha="critical"))
    assert (report["score"], report["rules_checked"], report["friction"]) == (7.8, 10, "extreme")
    assert report["files"] == [
        {"path": "AGENTS.md", "kind": "root", "agents": ["codex"], "score": 7.8, "tokens": 2}
    ]


def test_twenty_five_rules_and_two_medium(make):
    report = house_report(
        make, {"AGENTS.md": "alpha beta\n"} | house_rules(25, alpha="medium", beta="medium")
    )
    assert (report["score"], report["friction"]) == (9.2, "small")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"AGENTS.md": "alpha\n"}, (9.0, 1)),
        ({"AGENTS.md": "alpha alpha alpha\n"}, (9.0, 3)),
        ({"AGENTS.md": "alpha\n", "GEMINI.md": "alpha\n"}, (8.0, 2)),
        ({"AGENTS.md": "alpha\n", "CLAUDE.md": Symlink("AGENTS.md")}, (9.0, 1)),
    ],
)
def test_a_rule_costs_once_for_each_file(make, files, expected):
    report = house_report(make, files | house_rules(10, alpha="medium"))
    assert (report["score"], len(report["findings"])) == expected


def test_an_l2_workspace_can_score_ten(make):
    report = check_json(make({"AGENTS.md": "Store heights in centimetres.\n"}))
    assert (report["score"], report["level"]["display"]) == (10.0, "L2")


def test_no_instruction_file_gives_no_score(make):
    report = check_json(make({"README.md": "# Hello\n"}))
    assert (report["score"], report["level"]["id"], report["level"]["next"]) == (
        None,
        "L0",
        ["instruction_file"],
    )


def test_only_rules_with_something_to_check_count(make):
    files = (
        banning("a")
        | banning("b", targets=["skill"])
        | banning("c", level="L6")
        | banning("d", **{"class": "commercial"})
    )
    assert house_report(make, {"AGENTS.md": "Hello.\n"} | files)["rules_checked"] == 1


def test_score_bounds_and_rounding():
    assert score(0, []) == 10
    assert score(1, ["critical"]) == 0
    assert score(16, ["low"] * 3) == 9.3  # 9.25


@pytest.mark.parametrize(
    ("violations", "expected"),
    [
        ([], "none"),
        (["low", "medium"], "small"),
        (["low"] * 3, "medium"),
        (["high"], "medium"),
        (["high"] * 2, "high"),
        (["low"] * 5, "high"),
        (["critical"], "extreme"),
    ],
)
def test_friction(violations, expected):
    assert friction(violations) == expected
