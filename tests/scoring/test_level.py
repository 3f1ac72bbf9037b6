import pytest

from groundrules.engine.catalogue.detection import level
from groundrules.engine.workspace.workspace import Workspace
from support import banning, made_up_token, report_of

LONG = "A line.\n" * 500
L3 = {"AGENTS.md": "Start at `src/main.py`.\n", "src/main.py": ""}
L4 = L3 | {"src/AGENTS.md": "Keep it small.\n"}
L5 = L4 | {".shared/policy.txt": ""}
MCP = {".mcp.json": {"mcpServers": {}}}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"README.md": "Hello"}, "L0"),
        (MCP, "L0+"),
        ({"AGENTS.md": LONG}, "L1"),
        ({"AGENTS.md": LONG + "```\nNEVER\n```\n"}, "L1"),
        ({"AGENTS.md": LONG + "Do not push to main.\n"}, "L2"),
        ({"AGENTS.md": LONG + "禁止直接推送。\n"}, "L2"),
        ({"AGENTS.md": "A line.\n" * 499}, "L2"),
        ({"AGENTS.md": "Start at `src/gone.py`.\n"}, "L2"),
        (L3, "L3"),
        ({"AGENTS.md": "One.\n", "GEMINI.md": "Two.\n"}, "L3"),
        ({"CLAUDE.md": "@NOTES\n", "NOTES": "Two.\n"}, "L3"),
        (L3 | MCP, "L3+"),
        (L4, "L4"),
        (L3 | {".cursor/rules/a.mdc": "---\nglobs: src/*.py\n---\nShort.\n"}, "L4"),
        (L3 | {".claude/agents/a.md": "Short.\n"}, "L4"),
        (L3 | {".claude/rules/.gitkeep": ""}, "L3"),
        (L3 | {".claude/skills/a/SKILL.md": "Short.\n"}, "L4+"),
        (L5, "L5"),
        (L4 | {".groundrules/backbone.yml": ""}, "L5"),
        (L4 | {".reporails/backbone.yml": ""}, "L5"),
        (L4 | {"a/AGENTS.md": "A.\n"}, "L4"),
        (L4 | {"a/AGENTS.md": "A.\n", "b/CLAUDE.md": "B.\n"}, "L5"),
        (L5 | MCP, "L6"),
        (L5 | {".gemini/settings.json": {"mcpServers": {"a": {"command": "a"}}}}, "L6"),
        (L5 | {".gemini/settings.json": {}}, "L5"),
        (L5 | {"memory-bank/notes.txt": ""}, "L6"),
        (L5 | {".claude/skills/": ""}, "L6"),
    ],
)
def test_level(make, files, expected):
    assert level(Workspace(make(files))).display == expected


def test_a_rule_applies_at_its_level_and_above(make):
    rules = banning("Start", level="L4")
    assert not report_of(make(L3 | rules), select=("house",)).findings
    assert len(report_of(make(L5 | rules), select=("house",)).findings) == 1


def test_legal_rules_run_at_l0(make):
    report = report_of(
        make({".mcp.json": {"mcpServers": {"a": {"command": "a", "env": {"TOKEN": made_up_token()}}}}})
    )
    assert (report.status.score, [finding.rule for finding in report.findings]) == (None, ["secret"])


def test_a_workspace_ladder_replaces_the_bundled_one_and_an_empty_level_passes(make):
    ladder = "levels:\n- {id: L1, label: One, capabilities: [instruction_file]}\n- {id: L2, label: Free}\n"
    ladder += "- {id: L3, label: Wired, capabilities: [extensibility]}\n"
    reached = level(Workspace(make(L4 | {".groundrules/levels.yml": ladder})))
    assert (reached.display, reached.rung.label, reached.next.needs) == ("L2", "Free", "an MCP config")


def test_an_invalid_ladder_is_reported_and_the_bundled_one_used(make):
    report = report_of(
        make(L4 | {".groundrules/levels.yml": "levels:\n- id: L1\n  label: A\n  capabilities: [navigaton]\n"})
    )
    [finding] = report.findings
    assert (finding.file, finding.start.line, report.status.level.display) == (
        ".groundrules/levels.yml",
        4,
        "L4",
    )
    assert "did you mean `navigation`" in finding.message
