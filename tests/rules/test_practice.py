import pytest

from groundrules.engine.run.practices import practices
from groundrules.engine.workspace.workspace import Options, Workspace
from support import Symlink, findings_of

PLAIN = "This service takes orders from the shop and hands them to the warehouse.\n"


@pytest.mark.parametrize(
    ("rule", "files", "earned"),
    [
        ("states-test-command", {"AGENTS.md": "```sh\npnpm --filter api run test:unit\n```\n"}, True),
        ("states-test-command", {"api/AGENTS.md": "Run `uv run pytest -q`."}, True),
        ("states-test-command", {"AGENTS.md": "We make tests with pytest; see `pytest.ini`."}, False),
        ("states-constraints", {"AGENTS.md": "禁止直接推送。"}, True),
        ("states-constraints", {"AGENTS.md": "The type is `never`."}, False),
        ("code-wins-clause", {"AGENTS.md": "If the docs are out of date,\nfollow the code."}, True),
        ("code-wins-clause", {"AGENTS.md": "On a conflict, follow the code style."}, False),
        ("scoped-rules", {"api/AGENTS.md": PLAIN}, True),
        ("scoped-rules", {".cursor/rules/a.mdc": "---\nglobs: *.ts\n---\nBe brief."}, True),
        ("scoped-rules", {".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\nBe brief."}, False),
        ("one-source-for-agents", {}, True),
        (
            "one-source-for-agents",
            {"CLAUDE.md": Symlink("AGENTS.md"), ".cursorrules": "Read AGENTS.md."},
            True,
        ),
        ("one-source-for-agents", {"CLAUDE.md": "Read AGENTS.md."}, False),
        ("one-source-for-agents", {"CLAUDE.md": PLAIN}, False),
        ("guards-secrets", {".cursorignore": ".env*\n"}, True),
        ("guards-secrets", {"opencode.json": {"permission": {"read": {"*.env": "deny"}}}}, True),
        ("guards-secrets", {"AGENTS.md": "**Never** commit API keys."}, True),
        ("guards-secrets", {".claude/settings.json": {"permissions": {"allow": ["Read(.env)"]}}}, False),
        ("has-owner", {"CODEOWNERS": "* @example/all\n"}, True),
        ("has-owner", {"AGENTS.md": "**Owner:** the platform team"}, True),
        ("has-owner", {"CODEOWNERS": "* @example/all\n*.md\n"}, False),
        ("has-backbone", {".reporails/backbone.yml": "components: {}\n"}, True),
        ("has-backbone", {"backbone.yml": "components: {}\n"}, False),
    ],
)
def test_a_practice_is_earned_or_not_and_never_a_finding(make, rule, files, earned):
    root = make({"AGENTS.md": PLAIN, **files})
    [practice] = practices(Workspace(root, Options(select=(rule,), every_level=True)))
    assert (practice.earned, practice.crash) == (earned, None)
    assert practice.rule.frontmatter["help"]
    assert findings_of(root, rule) == []
