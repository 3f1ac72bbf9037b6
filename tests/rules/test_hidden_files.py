"""shadowed-file and unexpanded-import."""

import pytest

from groundrules.engine.agents.context import context_json
from groundrules.engine.workspace.workspace import Workspace
from support import Symlink, findings_of, fix_all, flagged

SHARED = "Store dates in UTC.\nValidate input at the edge.\nTag each release.\n"
OWN = "Keep answers short.\n"


@pytest.mark.parametrize(
    ("hider", "text", "fixed"),
    [
        ("CLAUDE.md", "See [this](AGENTS.md).\n", "@AGENTS.md\n\nSee [this](AGENTS.md).\n"),
        ("CLAUDE.md", "---\na: b\n---\n" + OWN, "---\na: b\n---\n@AGENTS.md\n\n" + OWN),
        (".claude/CLAUDE.md", OWN, "@../AGENTS.md\n\n" + OWN),
        ("CLAUDE.local.md", OWN, "@AGENTS.md\n\n" + OWN),
    ],
)
def test_the_hiding_file_gets_the_finding_and_the_import(make, hider, text, fixed):
    root = make({"AGENTS.md": SHARED, hider: text})
    assert [(one.rule, one.file) for one in findings_of(root, "loading")] == [("shadowed-file", hider)]
    fix_all(root, "shadowed-file")
    assert (root / hider).read_text() == fixed


def test_it_is_hidden_too_where_no_other_agent_is_used(make):
    config = {".groundrules/config.yml": "version: 1\nagents: [claude]\n"}
    root = make({"AGENTS.md": SHARED, "CLAUDE.md": OWN} | config)
    assert [(one.rule, one.file) for one in findings_of(root, "loading")] == [("shadowed-file", "CLAUDE.md")]
    assert context_json(Workspace(root), "claude", "")["not_loaded"] == [
        {"path": "AGENTS.md", "reason": "Claude Code takes `CLAUDE.md` instead"}
    ]
    fix_all(root, "shadowed-file")


@pytest.mark.parametrize(("text", "severity"), [("", "medium"), (OWN, "low")])
def test_an_override_hides_its_neighbour(make, text, severity):
    root = make({"a/AGENTS.md": SHARED, "a/AGENTS.override.md": text})
    assert [(one.file, one.severity, one.fix) for one in findings_of(root, "loading")] == [
        ("a/AGENTS.override.md", severity, None)
    ]


def test_a_file_between_the_root_and_a_nested_one_hides_nothing(make):
    assert not findings_of(make({"a/CLAUDE.md": OWN, "a/b/AGENTS.md": SHARED}), "shadowed-file")


def test_hidden_nested_files_share_one_finding(make):
    root = make({"CLAUDE.md": OWN, "a/AGENTS.md": SHARED, "b/AGENTS.md": "Use tabs.\n"})
    (finding,) = findings_of(root, "shadowed-file")
    assert [one.path for one in finding.related] == ["a/AGENTS.md", "b/AGENTS.md"]
    fix_all(root, "shadowed-file")
    assert (root / "b/CLAUDE.md").read_text() == "@AGENTS.md\n"


@pytest.mark.parametrize(
    "shared", [SHARED + OWN, "@CLAUDE.md\n" + "".join(f"Step {n}.\n" for n in range(12))]
)
def test_no_import_is_offered_that_would_repeat_lines_or_loop(make, shared):
    root = make({"AGENTS.md": shared, "CLAUDE.md": OWN})
    assert [finding.fix for finding in findings_of(root, "shadowed-file")] == [None]


@pytest.mark.parametrize(
    "files",
    [
        {"CLAUDE.md": "@AGENTS.md\n"},
        {"CLAUDE.md": "@docs/a.md\n", "docs/a.md": "@../AGENTS.md\n"},
        {"CLAUDE.md": OWN, ".claude/rules/shared.md": Symlink("../../AGENTS.md")},
        {"CLAUDE.md": Symlink("AGENTS.md")},
        {"CLAUDE.md": "# Claude\n\n" + SHARED},
        {"CLAUDE.md": SHARED, "AGENTS.md": "Follow CLAUDE.md.\n"},
        {"CLAUDE.md": OWN, "AGENTS.md": ""},
        {"CLAUDE.md": OWN, ".groundrules/config.yml": "agents: [codex, opencode]\n"},
        {"CLAUDE.md": "@AGENTS.md\n\nIn `a`, read `a/AGENTS.md`.\n", "a/AGENTS.md": OWN},
        {"GEMINI.md": OWN},
    ],
)
def test_nothing_is_shadowed(make, files):
    assert findings_of(make({"AGENTS.md": SHARED} | files), "shadowed-file") == []


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("AGENTS.md", "@docs/a.md\n", ["@docs/a.md"]),
        ("AGENTS.md", "- @./docs/a.md\n", ["@./docs/a.md"]),
        (".github/instructions/a.instructions.md", "@docs/a.md\n", ["@docs/a.md"]),
        (".agents/rules/a.md", "---\ntrigger: manual\n---\n@../../docs/a.md\n", ["@../../docs/a.md"]),
        (".agents/rules/a.md", "@../../docs/a.md\n", []),
        ("CLAUDE.md", "`@docs/a.md`\n", ["`@docs/a.md`"]),
        ("AGENTS.md", "Read @docs/a.md first.\n", []),
        ("AGENTS.md", "@docs/a.md `has the rules`\n", []),
        ("AGENTS.md", "@maintainer\n\n- @types/node\n\n```\n@docs/a.md\n```\n", []),
        ("CLAUDE.md", "@docs/a.md\n\n`@docs/a.md`\n", []),
        ("CLAUDE.md", "Write `@docs/a.md` to import it.\n", []),
        (".github/copilot-instructions.md", "@../docs/a.md\n", []),
        (".cursor/rules/a.mdc", "@docs/a.md\n", []),
    ],
)
def test_unexpanded_import(make, path, text, expected):
    assert flagged(make({path: text, "docs/a.md": SHARED}), "unexpanded-import") == expected


def test_an_import_that_another_reader_expands_is_low(make):
    root = make({"AGENTS.md": "@a.md\n", "CLAUDE.md": Symlink("AGENTS.md"), "a.md": SHARED})
    assert [finding.severity for finding in findings_of(root, "unexpanded-import")] == ["low"]


@pytest.mark.parametrize(("last_line", "count"), [("That is all.", 0), ("See also AGENTS.md.", 1)])
def test_a_full_guide_hides_its_neighbour_on_purpose_unless_it_points_there(make, last_line, count):
    guide = "".join(f"- Keep part {number} small.\n" for number in range(60)) + last_line
    assert (
        len(findings_of(make({"AGENTS.md": "Tag each release.\n", "CLAUDE.md": guide}), "shadowed-file"))
        == count
    )
