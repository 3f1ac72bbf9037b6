import pytest

FILES = {
    "CLAUDE.md": "Notes.\n",
    "package.json": {"scripts": {"build": "tsc", "test:unit": "vitest"}},
    "web/package.json": {"scripts": {"dev": "vite"}},
    "Makefile": "lint:\n\truff check\n",
    "src/app.ts": "",
    "src/api/routes.ts": "",
    "docs/style guide.md": "# Style\n\n## File names\n",
}
AGENT, RULE, SETTINGS = ".claude/agents/a.md", ".cursor/rules/a.mdc", ".claude/settings.json"


def offers(editor, root, path, typed):
    """By label, with the cursor at `|`."""
    file = editor.open(root / path, typed)
    position = editor.position(file, "|", 0)
    editor.type(file, typed.replace("|", ""))
    found = editor.ask("completion", file, position=position)
    return {item["label"]: item for item in found["items"]} if found else {}


@pytest.mark.parametrize(
    ("path", "typed", "label", "result"),
    [
        ("CLAUDE.md", "😀 See `sr|`", "src/", "😀 See `src/`"),
        ("CLAUDE.md", "See `src/ap|", "app.ts", "See `src/app.ts"),
        ("CLAUDE.md", "See src/api/|", "routes.ts", "See src/api/routes.ts"),
        ("CLAUDE.md", "@docs/|", "style guide.md", "@docs/style\\ guide.md"),
        ("web/CLAUDE.md", "[a](../docs/s|)", "style guide.md", "[a](../docs/style%20guide.md)"),
        ("CLAUDE.md", "[a](docs/style%20guide.md#|)", "file-names", "[a](docs/style%20guide.md#file-names)"),
        ("CLAUDE.md", "`npm run test:|`", "test:unit", "`npm run test:unit`"),
        ("CLAUDE.md", "```sh\nmake |\n```\n", "lint", "```sh\nmake lint\n```\n"),
        ("CLAUDE.md", "`cd web && pnpm |`", "dev", "`cd web && pnpm dev`"),
        ("CLAUDE.md", "<!-- groundrules: |", "ignore-file", "<!-- groundrules: ignore-file"),
        (
            "CLAUDE.md",
            "<!-- groundrules: ignore a, em| -->",
            "empty-file",
            "<!-- groundrules: ignore a, empty-file -->",
        ),
        (RULE, "---\nalw|\n---\n", "alwaysApply", "---\nalwaysApply: \n---\n"),
        (RULE, "---\nalwaysApply: |", "true", "---\nalwaysApply: true"),
        (RULE, "---\nglobs: *.md,src/|\n---\n", "api/", "---\nglobs: *.md,src/api/\n---\n"),
        (AGENT, "---\nmodel: so|\n---\n", "sonnet", "---\nmodel: sonnet\n---\n"),
        (AGENT, "---\ntools: Read, |\n---\n", "Grep", "---\ntools: Read, Grep\n---\n"),
        (AGENT, "---\npermissionMode: |\n---\n", "plan", "---\npermissionMode: plan\n---\n"),
        (AGENT, "---\nhooks:\n  Pre|\n---\n", "PreToolUse", "---\nhooks:\n  PreToolUse:\n---\n"),
        (
            SETTINGS,
            '{"hooks": {"Stop": [{}], "Pre|"}}',
            "PreToolUse",
            '{"hooks": {"Stop": [{}], "PreToolUse"}}',
        ),
        (SETTINGS, '{"hooks": {|', "Stop", '{"hooks": {"Stop"'),
    ],
)
def test_what_is_offered_and_how_it_is_written(editor, project, path, typed, label, result):
    root = project(FILES)
    editor.edit(root / path, [offers(editor, root, path, typed)[label]["textEdit"]])
    assert editor.text(root / path) == result


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("CLAUDE.md", "Always make |"),
        ("CLAUDE.md", "See https://example.com/|"),
        ("CLAUDE.md", "Write to me@|"),
        ("CLAUDE.md", "`../../|`"),
        ("CLAUDE.md", "<!-- groundrules: ignore a -- because |"),
        ("README.md", "`src/|`"),
        (RULE, "---\ndescription: For |\n---\n"),
        (SETTINGS, '{"hooks": {"Stop": [{"|'),
        (SETTINGS, '{"env": {"|'),
    ],
)
def test_nothing_is_offered_elsewhere(editor, project, path, typed):
    assert offers(editor, project(FILES), path, typed) == {}


def test_only_that_runners_scripts_and_only_unused_keys(editor, project):
    root = project(FILES)
    scripts = offers(editor, root, "CLAUDE.md", "`npm run |`")
    assert {label: item["detail"] for label, item in scripts.items()} == {
        "build": "tsc",
        "test:unit": "vitest",
    }
    keys = offers(editor, root, RULE, "---\n|\nglobs: a\n---\n")
    assert ("description" in keys, "globs" in keys) == (True, False)


def test_a_huge_folder_is_narrowed_by_what_is_typed(editor, project):
    root = project(FILES | {f"data/{number:03}.csv": "" for number in range(300)})
    assert list(offers(editor, root, "CLAUDE.md", "`data/29|`")) == [f"29{digit}.csv" for digit in range(10)]


@pytest.mark.parametrize(
    ("path", "text", "opens"),
    [
        (".claude/rules/a.md", '---\npaths:\n  - "src/**/*.ts"', False),
        (".claude/rules/a.md", '---\npaths: ["src/**"] ', False),
        (".claude/rules/a.md", "---\npaths: ", False),
        (".claude/rules/a.md", "---\npaths:\n  - src/", False),
        (".claude/rules/a.md", '---\npaths:\n  - "src/', True),
        (".claude/skills/a/SKILL.md", "---\nallowed-tools: Bash(git ", False),
        (".claude/skills/a/SKILL.md", "---\nallowed-tools: [Read, ", True),
        (".cursor/rules/a.mdc", "---\nalwaysApply: ", True),
        (".cursor/rules/a.mdc", "---\nalwaysApply: true ", False),
        (".cursor/rules/a.mdc", "---\nalwaysApply: true\n\nSome words ", False),
        (".claude/settings.json", '{"hooks": {"Stop"', False),
        (".claude/settings.json", '{"hooks": {"', True),
        ("CLAUDE.md", "```\nsrc/", False),
        ("CLAUDE.md", "See `src/", True),
    ],
)
def test_a_typed_character_opens_no_list_where_enter_may_come_next(editor, project, path, text, opens):
    file = editor.open(project({path: text, "src/a.ts": ""}) / path)
    context = {"triggerKind": 2, "triggerCharacter": text[-1]}
    found = editor.ask("completion", file, position=editor.position(file, text, len(text)), context=context)
    assert bool(found and found["items"]) == opens
