"""What a first attempt at a config or a rule is told."""

import pytest

from support import banning, findings_of, run_cli


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("config.yaml", "ignore: [dead-path]", "does not read this file; name it `config.yml`"),
        (
            "config.yml",
            "severity: {dead-path: low}",
            "unknown key `severity`; use `version`, `extend`, `select`,",
        ),
        ("config.yml", "rules: {dead-path: {severty: low}}", "did you mean `severity`?"),
        ("config.yml", "rules: {oversized-file: {mx: 300}}", "did you mean `max`?"),
        ("config.yml", "rules: {references: off}", "`references` is a category"),
        ("config.yml", "overrides: {docs: {}}", "like `[{paths: [docs/], ignore: [dead-path]}]`"),
        (
            "config.yml",
            "escalate: [{rule: dead-path, to: legal, from_level: 4}]",
            "must be written like `L4`",
        ),
        ("config.yml", "escalate: [{rule: dead-path, to: legal, agent: clade}]", "did you mean `claude`?"),
        ("levels.yml", "levels: {L1: [instruction_file]}", "like `[{id: L1, label: Basic,"),
    ],
)
def test_the_message_says_what_to_write(make, name, text, message):
    [finding] = findings_of(make({f".groundrules/{name}": text}), "invalid-setup")
    assert finding.file == f".groundrules/{name}"
    assert message in finding.message


@pytest.mark.parametrize("command", [("check", "--select"), ("explain",)])
def test_naming_a_rule_that_did_not_load_says_why(make, command):
    done = run_cli(make(banning("oops", severity="huge")), *command, "no-oops")
    assert done.returncode == 2
    assert "no-oops.md` did not load: `huge` is not valid for `severity`" in done.stderr


def test_an_option_may_stand_beside_the_severity(make):
    config = "rules: {oversized-file: {severity: high, max: 2}}"
    root = make({"CLAUDE.md": "# Rules\n\nUse tabs.\nSquash.\n", ".groundrules/config.yml": config})
    [finding] = findings_of(root, "oversized-file", "invalid-setup")
    assert (finding.rule, finding.severity) == ("oversized-file", "high")


def test_a_rule_without_examples_is_named(make):
    done = run_cli(make(banning("oops")), "test-rules", ".groundrules/rules")
    assert done.stdout.startswith("no-oops has no example")
    assert done.stdout.endswith("0 passed, 0 failed\n")


def test_a_pack_whose_name_is_too_long_for_a_folder_holds_no_rules(make):
    root = make({"AGENTS.md": "Use tabs.\n", ".groundrules/config.yml": {"packs": ["x" * 300]}})
    [found] = findings_of(root, "invalid-setup")
    assert "holds no rule files" in found.message


@pytest.mark.parametrize("command", ["test-rules", "mcp"])
def test_a_name_that_is_too_long_for_a_folder_is_no_such_folder(make, command):
    root = make({})
    done = run_cli(root, command, root / ("x" * 300))
    assert (done.returncode, "no such folder" in done.stderr) == (2, True)
