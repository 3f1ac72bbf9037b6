"""Awkward files, where the obvious fix would lose text or change what the file means."""

import pytest

from tests.config_files import SETTINGS, group, server, subagent
from tests.support import Symlink, findings_of, fix_all, write

SKILL = ".github/skills/deploy/SKILL.md"
BODY = "Ship from a clean tree.\n"


def skill(lines, end="---\n"):
    return {SKILL: f"---\n{lines}\n{end}{BODY}"}


def bodiless(line):
    return {".claude/agents/helper.md": f"---\nname: helper\ndescription: Reviews.\n{line}\n---\n"}


@pytest.mark.parametrize(
    ("rule", "files"),
    [
        ("invalid-frontmatter", skill("name: deploy\ndescription: Ships.\nmetadata: owner: ops")),
        ("invalid-frontmatter", skill("name: deploy\ndescription: Ships.\nallowed-tools: - Read")),
        ("invalid-frontmatter", skill("name: &id deploy\ndescription: When: ready\nlicense: *id")),
        ("invalid-frontmatter", skill("name: deploy\ndescription: |\n  One.\n\n  Two.", end="\n")),
        ("invalid-frontmatter", skill("name: deploy\n# shown in the menu\ndescription: Ships.", end="\n")),
        ("invalid-frontmatter", {".claude/rules/a.md": f"---\npaths:\n  - **/*.ts,\n---\n{BODY}"}),
        ("invalid-frontmatter-value", skill("name: &id Deploy_It\ndescription: *id")),
        ("invalid-frontmatter-value", subagent("permissionMode: bypass")),
        ("ignored-frontmatter-key", subagent("permission_mode: bypassPermissions")),
        ("ignored-frontmatter-key", bodiless("prompt: Review pull request #12 with care")),
        ("ignored-frontmatter-key", bodiless('prompt: "Be brief" # agreed with the team')),
        (
            "ignored-frontmatter-key",
            {
                "src/a.ts": "",
                ".cursor/rules/a.mdc": f"---\nglobs: src/**\n---\n{BODY}",
                "shared/b.md": f"---\nglobs: src/**\n---\n{BODY}",
                ".claude/rules/b.md": Symlink("../../shared/b.md"),
                ".cursor/rules/b.mdc": Symlink("../../shared/b.md"),
            },
        ),
        ("missing-frontmatter-key", skill("description: Ships.\n...")),
        ("misspelled-name", {SETTINGS: {"hooks": {"preToolUse": [group()], "pretooluse": [group()]}}}),
        ("misspelled-name", {SETTINGS: {"permissions": {"default_mode": "bypassPermissions"}}}),
        ("misspelled-name", {SETTINGS: {"permission": {"defaultMode": "bypassPermissions"}}}),
        (
            "misspelled-name",
            {".codex/config.toml": '[[hooks.stop]]\n[[hooks.stop.hooks]]\ntype = "command"\ncommand = "x"\n'},
        ),
        ("misplaced-file", {"docs/a.md": BODY, ".claude/skills/deploy.md": "Follow @../../docs/a.md\n"}),
        (
            "dead-link",
            {"AGENTS.md": "[a](app/pear/base.rb)", "app/pear/quick.rb": "", "app/apple/base.rb": ""},
        ),
        ("dead-link", {"AGENTS.md": "[a](src/get_user.py)", "src/set_user.py": ""}),
        ("dead-link", {"AGENTS.md": "[a](docs/plan-2025.md)", "docs/plan-2026.md": ""}),
        ("dead-link", {"AGENTS.md": "[a](src/menu.ts)", "src/menu.css": ""}),
        ("dead-link", {"AGENTS.md": "- [a](src/user.py)\n- [b](src/users.py)", "src/users.py": ""}),
        (
            "dead-path",
            {"AGENTS.md": "`src/old/ink.py` vs `src/ink.py`", "src/ink.py": "", "src/old/pen.py": ""},
        ),
        ("dead-link", {"AGENTS.md": "[a](src/scan.h)", "src/scan.c": "", "src/a.c": "", "src/b.c": ""}),
        ("dead-link", {"AGENTS.md": "[a](src/pay.ts)", "src/__mocks__/pay.ts": ""}),
        ("dead-command", {"AGENTS.md": "`make db-to-csv`", "Makefile": "csv-to-db:\n"}),
        (
            "stale-version",
            {
                "AGENTS.md": "Built with Flask 1.",
                "a/requirements.txt": "flask==2",
                "b/requirements.txt": "flask==3",
            },
        ),
        ("dead-anchor", {"AGENTS.md": "## Install\n\n[a](#uninstall)"}),
        (
            "dead-command",
            {"AGENTS.md": "`npm run test:node18`", "package.json": {"scripts": {"test:node20": "x"}}},
        ),
        ("dead-command", {"AGENTS.md": "`make db-uninstall`", "Makefile": "db-install:\n"}),
        ("ignored-frontmatter-key", subagent("allowedTools: [list_trees]")),
        ("never-attached", {".cursor/rules/frost.mdc": f"---\nalwaysApply: false\n---\n{BODY}"}),
        (
            "skill-name-mismatch",
            {"skills/Old Barn/SKILL.md": f"---\nname: notes\ndescription: Use it.\n---\n{BODY}"},
        ),
        (
            "personal-path",
            {"AGENTS.md": '```python\nread("/home/kim/code/w/docs/a.md")\n```', "docs/a.md": ""},
        ),
        (
            "personal-path",
            {"AGENTS.md": "Pass the absolute path `/home/kim/code/w/docs/a.md`.", "docs/a.md": ""},
        ),
        (
            "duplicate-instruction",
            dict.fromkeys(["AGENTS.md", "api/AGENTS.md"], f"Be brief.\n\n{BODY.strip() * 3}\n"),
        ),
    ],
)
def test_a_finding_has_no_fix_where_one_would_do_harm(tmp_path, rule, files):
    findings = findings_of(write(tmp_path, files), rule)
    assert findings
    assert [finding.fix for finding in findings if finding.fix] == []


@pytest.mark.parametrize("value", ["> Ships it", "Ships it license: MIT", "&id When: ready"])
def test_quoting_needs_a_look_when_the_value_has_another_reading(tmp_path, value):
    [finding] = findings_of(
        write(tmp_path, skill(f"name: deploy\ndescription: {value}")), "invalid-frontmatter"
    )
    assert not finding.fix.safe


@pytest.mark.parametrize(
    "text", ["metadata:\n  note: |\n    - *.ts", "compatibility: |\n  Files:\n\n  - *.ts"]
)
def test_quoting_leaves_a_list_inside_a_text_alone(tmp_path, text):
    root = write(tmp_path, skill(f"name: deploy\ndescription: When: ready\n{text}"))
    fix_all(root, "invalid-frontmatter")
    assert (root / SKILL).read_text() == skill(f"name: deploy\ndescription: 'When: ready'\n{text}")[SKILL]


def test_quoting_a_glob_keeps_its_comment(tmp_path):
    path = ".claude/rules/a.md"
    root = write(tmp_path, {path: f"---\npaths:\n  - *.md # prose\n---\n{BODY}"})
    fix_all(root, "invalid-frontmatter")
    assert (root / path).read_text() == f"---\npaths:\n  - '*.md' # prose\n---\n{BODY}"


def test_half_of_a_description_is_not_lifted(tmp_path):
    path, body = ".cursor/rules/a.mdc", "description: For the server\n  and its tests\n"
    root = write(tmp_path, {path: f"---\ndescription:\n---\n{body}"})
    fix_all(root, "never-attached")
    assert (root / path).read_text().endswith(f"---\n{body}")


def test_a_rule_with_globs_is_attached_by_them(tmp_path):
    path, rest = ".windsurf/rules/a.md", f"globs: src/**\n---\ndescription: For the server\n{BODY}"
    root = write(tmp_path, {"src/a.ts": "", path: f"---\ntrigger: model_decision\n{rest}"})
    fix_all(root, "never-attached")
    assert (root / path).read_text() == f"---\ntrigger: glob\n{rest}"


def test_names_parted_by_spaces_become_one_item_each(tmp_path):
    path = ".gemini/agents/helper.md"
    root = write(tmp_path, subagent("tools: read_file glob", path))
    fix_all(root, "invalid-frontmatter-value")
    assert (root / path).read_text() == subagent("tools: ['read_file', 'glob']", path)[path]


def test_a_foreign_type_is_replaced_by_the_one_that_the_url_speaks(tmp_path):
    root = write(tmp_path, server(type="remote", url="https://docs.example.com/sse"))
    fix_all(root, "invalid-mcp-server")
    assert '"type": "sse"' in (root / ".mcp.json").read_text()
