import pytest

from support import findings_of, fix_all, flagged

PROJECT = {
    "package.json": {"scripts": {"build": "tsc", "test:unit": "vitest"}, "devDependencies": {"vitest": "^3"}},
    "web/package.json": {"name": "@shop/web", "scripts": {"serve": "vite"}},
    "Makefile": "NAME := till\nall check: deps\n\ttrue\n$(NAME):\n\ttrue\nimage-%:\n\ttrue\ninclude more.mk\n",
    "more.mk": "deps:\n\ttrue\n",
    "justfile": "alias b := bake\nmod db\nbake flavour='plain':\n  true\n",
    "Taskfile.yml": "includes:\n  docs: ./docs\ntasks:\n  ship:\n    aliases: [s]\n    cmds: [echo]\n",
    "pyproject.toml": "[tool.poe.tasks]\nsort = 'isort'\n[tool.pdm.scripts]\nfmt = 'black'\n",
    "composer.json": {"scripts": {"sniff": "phpcs"}},
    "tools/lint.sh": "",
}
SKILL = "---\nname: {}\ndescription: Packs.\n---\n"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("npm run deploy", "deploy"),
        ("npm test", "test"),
        ("CI=1 pnpm lint --fix", "lint"),
        ("yarn db:reset", "db:reset"),
        ("bun run dev", "dev"),
        ("pnpm --filter @shop/web test:e2e", "test:e2e"),
        ("make check && make -j 4 publish", "publish"),
        ("just fry", "fry"),
        ("task sail", "sail"),
        ("uv run poe tidy", "tidy"),
        ("pdm run lint", "lint"),
        ("composer test", "test"),
        ("./tools/ship.sh --now", "./tools/ship.sh"),
        ("bash tools/ship.sh", "tools/ship.sh"),
    ],
)
@pytest.mark.parametrize("form", ["Run `{}`.", "```sh\n$ {}  # first\n```"])
def test_dead_command(make, form, command, expected):
    assert flagged(make(PROJECT | {"AGENTS.md": form.format(command)}), "references") == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "`npm run build`, `pnpm vitest`, `pnpm tsc`, `pnpm outdated`, `bun test`, `composer install`",
        "`cd web && npm run serve`, `npm run serve`, `pnpm -C web serve`, `cd ../other && make publish`",
        "`make till`, `make image-arm`, `make deps`, `make -f other.mk publish`, `make check V=1`",
        "`just b`, `just db reset`, `task s`, `task docs:serve`, `poe sort`, `pdm run pytest`",
        "`npm run <script>`, `npm run test:*`, `npm run deploy --if-present`",
        "Never run `npm run deploy`.",
        "Look in `tools/Old Scripts/`.",
        "Run the linter (e.g. `npm run lint`).",
        "Run `make publish` if it exists.",
        "```\nmake sure that it works\njust do it\n```",
        "```python\nmake publish\n```",
        "```sh\n# make publish\necho 'a; make publish'\ncat <<EOF\nmake publish\nEOF\n```",
    ],
)
def test_lookalike(make, text):
    assert flagged(make(PROJECT | {"AGENTS.md": text}), "dead-command") == []


@pytest.mark.parametrize(
    "makefile",
    ["include $(SDK)/rules.mk\na:\n", "include gone.mk\na:\n", "%:\n\tninja $@\n", "$(shell ls):\n", ""],
)
def test_a_makefile_that_cannot_be_followed_proves_nothing(make, makefile):
    assert flagged(make({"Makefile": makefile, "AGENTS.md": "`make publish`"}), "dead-command") == []


def test_a_catch_all_that_swallows_arguments_defines_nothing(make):
    root = make({"Makefile": "logs:\n\ttail\n%:\n\t@:\n", "AGENTS.md": "`make logs web`, `make publish`"})
    assert flagged(root, "dead-command") == ["publish"]


def test_a_missing_manifest_proves_nothing(make):
    assert flagged(make({"AGENTS.md": "`npm run deploy`"}), "dead-command") == []


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ("dead-command", "`pnpm test:units`", "`pnpm test:unit`"),
        ("dead-command", "`pnpm run unit-test`", "`pnpm run test:unit`"),
        ("dead-command", "`./tools/lints.sh -v`", "`./tools/lint.sh -v`"),
        ("wrong-package-manager", "`npm install`", "`pnpm install`"),
        ("wrong-package-manager", "`yarn build`", "`pnpm run build`"),
    ],
)
def test_fix(make, rule, before, after):
    root = make(PROJECT | {"pnpm-lock.yaml": "", "AGENTS.md": before})
    fix_all(root, rule)
    assert (root / "AGENTS.md").read_text() == after


@pytest.mark.parametrize(
    ("files", "text"),
    [
        ({}, "`npm install -g pnpm`, then `npm publish`"),
        ({}, "Users run `npm install shop`."),
        ({}, "Never run `npm install`."),
        ({}, "`npm install` or `pnpm install`"),
        ({"package-lock.json": "{}"}, "`npm install`"),
        ({"web/yarn.lock": ""}, "`yarn install`"),
    ],
)
def test_other_package_manager_with_a_reason(make, files, text):
    root = make(PROJECT | files | {"pnpm-lock.yaml": "", "AGENTS.md": text})
    assert flagged(root, "wrong-package-manager") == []


def test_running_a_script_with_another_manager_is_milder_than_installing(make):
    root = make(PROJECT | {"pnpm-lock.yaml": "", "AGENTS.md": "`npm ci`\n\n`npm run build`"})
    assert [finding.severity for finding in findings_of(root, "wrong-package-manager")] == ["medium", "low"]


VERSIONS = {
    "package.json": {"dependencies": {"react": "^19.1.0", "level": "^8.0.0", "vue": "^3.0.0"}},
    "old/package.json": {"dependencies": {"vue": "^2.7.0"}},
    "pyproject.toml": "[project]\nrequires-python = '>=3.11'\n",
    "go.mod": "module shop\n\ngo 1.24.2\n",
    ".nvmrc": "v22.3.0\n",
}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Built with React 18.", "Built with React 19."),
        ("- **React**: v18.2", "- **React**: v19.1"),
        ("Needs Python 3.9+", "Needs Python 3.11+"),
        ("Needs Go 1.21 or later", "Needs Go 1.24 or later"),
        ("Runs on Node.js 20", "Runs on Node.js 22"),
    ],
)
def test_stale_version(make, before, after):
    root = make(VERSIONS | {"AGENTS.md": before})
    fix_all(root, "stale-version")
    assert (root / "AGENTS.md").read_text() == after


@pytest.mark.parametrize(
    "text",
    [
        "React 19.0, Vue 2, Python 3, Python 3.13, Node 18+, React 18+",
        "We migrated from React 17.",
        "React 18 | React 19",
        "Generics came in Go 1.18.",
        "Level 3 is the last, so go 2 steps back.",
        "```\nReact 17\n```",
    ],
)
def test_version_that_no_manifest_contradicts(make, text):
    assert flagged(make(VERSIONS | {"AGENTS.md": text}), "stale-version") == []


@pytest.mark.parametrize(
    ("file", "text", "fixed"),
    [
        ("CLAUDE.md", "Use the `boxes-pack` skill.", "Use the `pack-boxes` skill."),
        (
            ".claude/agents/a.md",
            "---\nskills: [pack-boxs]\n---\nPack.",
            "---\nskills: [pack-boxes]\n---\nPack.",
        ),
    ],
)
def test_dead_skill_reference(make, file, text, fixed):
    root = make({".claude/skills/pack-boxes/SKILL.md": SKILL.format("pack-boxes"), file: text})
    fix_all(root, "dead-skill-reference")
    assert (root / file).read_text() == fixed


def test_a_skill_that_may_be_personal_is_left_alone(make):
    text = "Use the `pack-boxes` skill, the `sort-mail` skill, the `kit:pack-boxes` skill and `pack-box`."
    root = make({".claude/skills/pack-boxes/SKILL.md": SKILL.format("pack-boxes"), "CLAUDE.md": text})
    assert flagged(root, "dead-skill-reference") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- `npm run build`\n- `npm run ship`\n- `npm run lint`", ["lint"]),
        ("- `npm run build`\n- `npm run ship`\n- `npm run lint` for the kiosk", []),
        ("- `npm run build`\n- `npm run test`\n- `npm run lint`", []),
        ("`npm run lint`", []),
    ],
)
def test_the_commands_listed_with_a_script_show_which_package_is_meant(make, text, expected):
    files = {
        "package.json": {"scripts": {"build": "a", "test": "b", "ship": "c"}},
        "kiosk/package.json": {"scripts": {"build": "a", "test": "b", "lint": "c"}},
    }
    assert flagged(make(files | {"AGENTS.md": text}), "dead-command") == expected


@pytest.mark.parametrize(
    ("makefile", "dead"),
    [
        ("gen docs&: src\n\tbuild\ndeploy:\n", []),
        ("docs:\ndefine HELP\ndeploy: ships it\nendef\n", ["deploy"]),
        ("docs:\ndefine RULES\ndeploy: docs\nendef\n$(eval $(RULES))\n", []),
        ("docs:\ndefine HELP\n$(eval x)\nendef\n", ["deploy"]),
    ],
)
def test_grouped_targets_count_and_the_text_of_a_variable_does_not(make, makefile, dead):
    assert (
        flagged(make({"Makefile": makefile, "AGENTS.md": "`make docs`, `make deploy`"}), "dead-command")
        == dead
    )
