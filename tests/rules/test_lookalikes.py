"""Files that look faulty and serve their purpose, each beside the fault that it resembles."""

import pytest

from support import Symlink, findings_of

BODY = "Store dates in UTC.\n"
RULE = "- Give every migration a way back, and try that way before you merge it.\n"
GUIDE = "".join(f"- Keep part {number} small.\n" for number in range(20))
ROLE = 'developer_instructions = "Check the sums."\n'
STAMP = "**Last updated**: the first Monday of October, at half past nine in the morning\n\n"


def keyed(keys, body=BODY):
    return f"---\n{keys}\n---\n{body}"


def hook(command):
    return {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}}


HOOK = hook("./tools/tidy.sh")
BLANK = keyed("name: [its name]\ndescription: Tidies.")
UNNAMED, NAMED = keyed("description: Tidies."), keyed("name: tidy\ndescription: Tidies.")
STARTER = keyed("name: a\ndescription: TODO")
MANUAL = keyed("alwaysApply: false")

# The rule, the files in which it finds a fault, and their lookalike.
PAIRS = [
    (
        "missing-frontmatter-key",
        {".agents/rules/a.md": BODY, ".agents/rules/b.md": keyed("trigger: manual")},
        {".agents/rules/a.md": BODY, ".agents/rules/b.md": keyed("paths: [src]")},
    ),
    (
        "ignored-frontmatter-key",
        {".agents/rules/a.md": keyed("alwaysApply: true"), ".agents/hooks.json": {}},
        {
            ".agents/rules/a.md": keyed("alwaysApply: true"),
            ".cursor/rules/a.mdc": Symlink("../../.agents/rules/a.md"),
        },
    ),
    (
        "missing-frontmatter-key",
        {".codex/agents/a.toml": ROLE, ".codex/config.toml": '[agents.a]\nconfig_file = "agents/b.toml"\n'},
        {".codex/agents/a.toml": ROLE, ".codex/config.toml": '[agents.a]\nconfig_file = "./agents/a.toml"\n'},
    ),
    ("missing-frontmatter-key", {"skills/tidy/SKILL.md": UNNAMED}, {".sync/skills/tidy/SKILL.md": UNNAMED}),
    ("missing-frontmatter-key", {"skills/tidy/SKILL.md": BODY}, {"src/prompts/SKILL.md": BODY}),
    ("missing-frontmatter-key", {".claude/agents/tidy.md": BODY}, {".claude/agents/OVERVIEW.md": BODY}),
    (
        "missing-frontmatter-key",
        {".claude/agents/dates.md": BODY, "CLAUDE.md": BODY},
        {".claude/agents/dates.md": BODY, "CLAUDE.md": "Read `.claude/agents/dates.md` first.\n"},
    ),
    ("skill-name-mismatch", {"skills/sort/SKILL.md": NAMED}, {"bundled/sort/SKILL.md": NAMED}),
    ("skill-name-mismatch", {"skills/sort/SKILL.md": NAMED}, {".sync/skills/sort/SKILL.md": NAMED}),
    ("missing-frontmatter-key", {"x/skills/a/SKILL.md": UNNAMED}, {"evals/skills/a/SKILL.md": UNNAMED}),
    ("missing-frontmatter-key", {"x/skills/a/SKILL.md": UNNAMED}, {"x/skills-retired/a/SKILL.md": UNNAMED}),
    ("missing-frontmatter-key", {"docs/skills/a/SKILL.md": BODY}, {"docs/zh-CN/skills/a/SKILL.md": BODY}),
    ("missing-frontmatter-key", {".claude/agents/db/a.md": BODY}, {".claude/agents/shared/a.md": BODY}),
    ("invalid-frontmatter-value", {".claude/agents/a.md": BLANK}, {".claude/agents/_template.md": BLANK}),
    (
        "missing-frontmatter-key",
        {".cursor/skills/a/form/SKILL.md": UNNAMED},
        {".cursor/skills/a/form/SKILL.md": UNNAMED, ".cursor/skills/a/SKILL.md": NAMED},
    ),
    ("invalid-config", {"a/.claude/settings.json": "{% a %}"}, {"{{name}}/.claude/settings.json": "{% a %}"}),
    ("legacy-file", {".agent/rules/a.md": keyed("trigger: manual")}, {".agent/rules/a.md": BODY}),
    ("misplaced-file", {".cursor/rules/db/a.md": BODY}, {".cursor/rules/references/a.md": BODY}),
    (
        "dead-script",
        {".claude/settings.json": hook("./a.sh")},
        {".claude/settings.json": hook("./a.sh || true")},
    ),
    ("template-leftover", {"skills/a/SKILL.md": STARTER}, {"skills/_template/SKILL.md": STARTER}),
    ("misplaced-file", {".claude/skills/tidy.md": BODY}, {".claude/skills/OVERVIEW.md": BODY}),
    (
        "empty-file",
        {".github/prompts/a.prompt.md": keyed("name: a", "")},
        {".github/prompts/a.prompt.md": keyed("agent: planner", "")},
    ),
    ("empty-file", {"api/AGENTS.md": ""}, {"assets/AGENTS.md": ""}),
    ("never-attached", {".cursor/rules/a.mdc": MANUAL}, {".cursor/rules/a.mdc": MANUAL + "Type `@a`.\n"}),
    ("never-attached", {".cursor/rules/x/a.mdc": MANUAL}, {".cursor/rules/workflows/a.mdc": MANUAL}),
    ("never-attached", {".cursor/rules/a.mdc": BODY}, {".cursor/rules/README.mdc": BODY}),
    (
        "shadowed-file",
        {"CLAUDE.md": RULE, "api/AGENTS.md": BODY},
        {"CLAUDE.md": RULE, "assets/AGENTS.md": BODY, "examples/shop/AGENTS.md": BODY},
    ),
    (
        "shadowed-file",
        {"CLAUDE.md": GUIDE + "Read AGENTS.md too.\n", "AGENTS.md": BODY},
        {"CLAUDE.md": GUIDE + "These came from AGENTS.md.\n", "AGENTS.md": BODY},
    ),
    (
        "shadowed-file",
        {"CLAUDE.md": "All is in AGENTS.md.\n", "AGENTS.md": BODY},
        {"CLAUDE.md": "AGENTS.md is for other agents.\n", "AGENTS.md": BODY},
    ),
    (
        "dead-glob",
        {".claude/rules/a.md": keyed("paths: [lib/**/*.py]"), "src/lib/a.py": ""},
        {".claude/rules/a.md": keyed("paths: [lib/**]"), "src/lib/a.py": ""},
    ),
    (
        "dead-glob",
        {"api/.claude/rules/a.md": keyed("paths: [lib/**]")},
        {"starter/.claude/rules/a.md": keyed("paths: [lib/**]")},
    ),
    ("dead-script", {"api/.claude/settings.json": HOOK}, {"assets/.claude/settings.json": HOOK}),
    (
        "dead-import",
        {"CLAUDE.md": "Follow @docs/naming.md.\n", "docs/a.md": BODY},
        {"CLAUDE.md": "Follow @docs/a.md. Yes (see @docs/a.md), do.\n", "docs/a.md": BODY},
    ),
    (
        "personal-path",
        {"AGENTS.md": "```\ncd /Users/kestrel/shop\n```\n"},
        {"AGENTS.md": "```\nCloned into /Users/kestrel/shop\n```\n"},
    ),
    (
        "personal-path",
        {"AGENTS.md": "Open `/Users/kestrel/shop/a`.\n"},
        {"AGENTS.md": "Open `/Users/kestrel/my-app/a`.\n"},
    ),
    (
        "personal-path",
        {"AGENTS.md": "# Shop\n\n## Keys\n\nThey are in `/home/shop/.keys`.\n"},
        {"AGENTS.md": "# Shop\n\n## The server\n\nKeys are in `/home/shop/.keys`.\n"},
    ),
    (
        "duplicate-instruction",
        {"CLAUDE.md": STAMP + RULE, "a/CLAUDE.md": STAMP + RULE},
        {"CLAUDE.md": STAMP + RULE, "a/CLAUDE.md": STAMP + BODY},
    ),
    (
        "duplicate-instruction",
        {"AGENTS.md": RULE + "\n" + BODY, ".kiro/steering/db.md": BODY + "\n" + RULE},
        {
            "AGENTS.md": RULE + "\n" + BODY,
            ".kiro/steering/db.md": BODY + "\n" + RULE,
            ".clinerules/db.md": BODY + "\n" + RULE,
        },
    ),
    (
        "drifted-copies",
        {"AGENTS.md": BODY + GUIDE, "GEMINI.md": GUIDE},
        {"AGENTS.md": BODY + GUIDE, "GEMINI.md": "<!-- Generated by sync -->\n" + GUIDE},
    ),
]


@pytest.mark.parametrize(("rule", "faulty", "lookalike"), PAIRS)
def test_the_fault_is_found_and_its_lookalike_is_not(make, rule, faulty, lookalike):
    assert len(findings_of(make(faulty), rule)) == 1
    assert findings_of(make(lookalike), rule) == []


def test_a_limit_with_no_documented_effect_is_not_told_as_a_loss(make):
    [finding] = findings_of(make({".github/agents/a.md": UNNAMED + BODY * 1600}), "truncated-file")
    assert (finding.severity, finding.message.endswith("may be lost")) == ("medium", True)
