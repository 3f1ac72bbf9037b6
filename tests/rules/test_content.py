"""The mechanical and pattern rules about what the files say."""

import pytest

from groundrules.engine.report.templates import is_unedited_template
from groundrules.engine.workspace.workspace import Workspace
from support import findings_of, fix_all, flagged, made_up_token, report_of

SKILL = ".claude/skills/ship/SKILL.md"


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("AGENTS.md", "# [PROJECT NAME]\n", ["[PROJECT NAME]"]),
        ("api/CLAUDE.md", "- TODO: describe the layout here\n", ["TODO: describe the layout here"]),
        (
            SKILL,
            "---\ndescription: TODO\n---\n# Insert instructions below\n",
            ["TODO", "# Insert instructions below"],
        ),
        (SKILL, "---\ndescription: Todo lists for a release\n---\n# [Project name]\n", []),
        ("AGENTS.md", 'Title it `[Project name]` or "[Project name] notes".\n', []),
        ("AGENTS.md", "See [project description](https://example.com).\n", []),
        ("AGENTS.md", "```\n[Add your code here]\n```\n<!-- [Add notes here] -->\n", []),
    ],
)
def test_template_leftover(make, path, text, expected):
    assert flagged(make({path: text}), "template-leftover") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# [Project name]\n\n## Tests\n\n[Add commands here]\n", True),
        ("# [Project name]\n\n- One.\n- Two.\n", False),
        ("# Orders\n", False),
    ],
)
def test_unedited_template(make, text, expected):
    assert is_unedited_template(Workspace(make({"AGENTS.md": text})).document("AGENTS.md")) is expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"AGENTS.md": "# Orders\n- Use `pnpm`, not npm.\n## Code style\n- **Always** use yarn\n"},
            "Always** use yarn",
        ),
        ({"AGENTS.md": "Use tabs for indentation.\n\nNever use tabs.\n"}, "Never use tabs"),
        ({"CLAUDE.md": "Use jest for tests.\n", ".claude/rules/a.md": "Use vitest.\n"}, "Use vitest"),
    ],
)
def test_conflicting_tools(make, files, expected):
    assert flagged(make(files), "conflicting-tools") == [expected]


@pytest.mark.parametrize(
    "files",
    [
        {"AGENTS.md": "- Use pnpm.\n- Never use npm.\n- Use uv.\n"},
        {"AGENTS.md": "- Use pnpm.\n- Use npm to publish.\n"},
        {"AGENTS.md": "- Use pnpm.\n- Use npm\n  when publishing.\n"},
        {"AGENTS.md": "# Orders\n## Web\nUse pnpm.\n## Docs\nUse yarn.\n"},
        {"AGENTS.md": "Use pnpm.\n\nIn the docs:\n\n- Use yarn.\n"},
        {"AGENTS.md": "Use pnpm.\n\nThe docs are older.\nUse yarn.\n"},
        {"AGENTS.md": "Use pnpm.\n\n```\nUse yarn.\n```\n"},
        {"AGENTS.md": "Use pnpm.\n", "docs/AGENTS.md": "Use yarn.\n"},
        {"CLAUDE.md": "Use spaces.\n", ".claude/rules/go.md": '---\npaths: ["*.go"]\n---\nUse tabs.\n'},
    ],
)
def test_conflicting_tools_lookalikes(make, files):
    assert flagged(make(files), "conflicting-tools") == []


@pytest.mark.parametrize(
    ("before", "after", "safe"),
    [
        ("A.\n\n<!-- groundrules: ignore secret -->\n\nB.\n", "A.\n\nB.\n", True),
        ("A. <!-- groundrules: ignore secret -->\n", "A.\n", True),
        ("<!-- groundrules: ignore-file security -->\nA.\n", "A.\n", True),
        ("<!-- groundrules: ignore secret -- revoked -->\nA.\n", "A.\n", False),
        (
            "<!-- groundrules: ignore secret, empty-file -->\nA.\n",
            "<!-- groundrules: ignore empty-file -->\nA.\n",
            True,
        ),
        (
            "<!-- groundrules: ignore empty-file, secret -->\nA.\n",
            "<!-- groundrules: ignore empty-file -->\nA.\n",
            True,
        ),
        (
            "<!-- groundrules: ignore emty-file -->\nA.\n",
            "<!-- groundrules: ignore empty-file -->\nA.\n",
            False,
        ),
    ],
)
def test_unused_suppression_fixes(make, before, after, safe):
    root = make({"AGENTS.md": before})
    assert [fix.safe for fix in fix_all(root, "unused-suppression", "security")] == [safe]
    assert (root / "AGENTS.md").read_text() == after


def test_an_open_comment_is_not_removed(make):
    root = make({"AGENTS.md": "<!-- groundrules: ignore secret -- old\n\nKeep this.\n"})
    assert [finding.fix for finding in findings_of(root, "unused-suppression", "secret")] == [None]


@pytest.mark.parametrize(
    "text",
    [
        f"<!-- groundrules: ignore secret because it was revoked -->\n{made_up_token()}\n",
        "<!-- groundrules: ignore vague-wording -->\nA.\n",
        "<!-- groundrules: ignore-file content -->\nA.\n",
        "`<!-- groundrules: ignore secret -->`\n",
    ],
    ids=["used", "did-not-run", "partly-run", "shown-as-code"],
)
def test_unused_suppression_lookalikes(make, text):
    assert [
        one for one in report_of(make({"AGENTS.md": text})).findings if one.rule == "unused-suppression"
    ] == []


def test_a_pending_rule_is_not_unused(make):
    rule = "---\nid: kind\ntitle: Kind\ntype: semantic\ncategory: tone\nclass: advisory\nseverity: low\n"
    rule += "targets: [root]\nquestion: Is it kind?\n---\n"
    root = make(
        {"AGENTS.md": "<!-- groundrules: ignore kind -->\nHurry.\n", ".groundrules/rules/kind.md": rule}
    )
    assert flagged(root, "unused-suppression", "kind") == []


def test_wording_rules_are_off_until_selected(make):
    root = make(
        {"AGENTS.md": "Follow best practices.\n\n" + "".join(f"- NEVER skip step {n}.\n" for n in range(11))}
    )
    assert flagged(root, "content") == []
    assert flagged(root, "vague-wording", "emphasis-overuse") == ["Follow best practices", "NEVER"]


@pytest.mark.parametrize(
    "text",
    [
        "Be careful with time zones.",
        'Do not write "Be careful. Really".',
        "NEVER push.\n" * 11 + "Calm.\n" * 120,
        "See RFC 2119.\n" + "You MUST.\n" * 11,
    ],
    ids=["specific", "quoted", "sparse", "rfc"],
)
def test_wording_lookalikes(make, text):
    assert flagged(make({"AGENTS.md": text}), "vague-wording", "emphasis-overuse") == []
