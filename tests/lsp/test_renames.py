import json

import pytest

FILES = {"src/app.ts": "", "src/api/routes.ts": "", "docs/guide.md": "# Setup\n", "scripts/run.sh": ""}


def rename(editor, root, old, new):
    files = [{"oldUri": (root / old).as_uri(), "newUri": (root / new).as_uri()}]
    edit = editor.request("workspace/willRenameFiles", {"files": files})
    editor.apply(edit or {})
    return edit


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        (
            "😀 `src/app.ts:12`\r\nsee src/app.ts.\r\n",
            "src/app.ts",
            "src/main.ts",
            "😀 `src/main.ts:12`\r\nsee src/main.ts.\r\n",
        ),
        (
            "`./src/api/` `src/app.ts` `src/**/*.ts`",
            "src",
            "lib/core",
            "`./lib/core/api/` `lib/core/app.ts` `lib/core/**/*.ts`",
        ),
        ("[a](docs/guide.md#setup)", "docs/guide.md", "docs/a (漢).md", "[a](docs/a%20%28漢%29.md#setup)"),
        ("[a] [b][a]\n\n[a]: /docs/guide.md\n", "docs", "help", "[a] [b][a]\n\n[a]: /help/guide.md\n"),
        ("@docs/guide.md\n", "docs", "my docs", "@my\\ docs/guide.md\n"),
        ("`bash scripts/run.sh -v`", "scripts", "my bin", "`bash 'my bin/run.sh' -v`"),
        ("`routes.ts`", "src/api/routes.ts", "src/urls.ts", "`urls.ts`"),
        ("`api/routes.ts`", "src/api", "api2", "`api2/routes.ts`"),
        ("```\nsrc/\n├── app.ts\n└── api/\n```\n", "src", "lib", "```\nlib/\n├── app.ts\n└── api/\n```\n"),
        (
            "[docs/guide.md](docs/guide.md) [`guide.md`](docs/guide.md) [guide](docs/guide.md)",
            "docs/guide.md",
            "docs/all.md",
            "[docs/all.md](docs/all.md) [`all.md`](docs/all.md) [guide](docs/all.md)",
        ),
        (
            "[docs/guide.md](docs/guide.md#setup) [guide.md](docs/guide.md)",
            "docs",
            "help",
            "[help/guide.md](help/guide.md#setup) [guide.md](help/guide.md)",
        ),
        (
            "[docs/guide.md][g]\n\n[g]: docs/guide.md\n",
            "docs",
            "help",
            "[help/guide.md][g]\n\n[g]: help/guide.md\n",
        ),
        (
            "`src/**/*.{ts,tsx}` `{src,docs}/**` `src/{api,web}/`",
            "src",
            "lib",
            "`lib/**/*.{ts,tsx}` `{lib,docs}/**` `lib/{api,web}/`",
        ),
        ("`src/{api,web}/*.ts`", "src/api", "src/http", "`src/{http,web}/*.ts`"),
        (
            "[`docs/guide.md`][]\n\n[`docs/guide.md`]: docs/guide.md",
            "docs",
            "h",
            "[`docs/guide.md`][]\n\n[`docs/guide.md`]: h/guide.md",
        ),
        ("`src/{api,web}/*.ts`", "src/api", "http", "`{http,src/web}/*.ts`"),
        ("`src/{app,cli}.ts`", "src/app.ts", "src/main.ts", "`src/{main,cli}.ts`"),
        (
            "---\nx: 1\n---\n`src/<name>/a.ts` `src/{name}.ts` `src/$NAME` `src/[id]/a.ts` and src/{a}.ts.",
            "src",
            "lib",
            "---\nx: 1\n---\n`lib/<name>/a.ts` `lib/{name}.ts` `lib/$NAME` `lib/[id]/a.ts` and lib/{a}.ts.",
        ),
        (
            '`cat "src/app.ts"`\n```sh\nlint \'src/**/*.ts\' --to="src/api" -m "src"\n```\n',
            "src",
            "my lib",
            '`cat "my lib/app.ts"`\n```sh\nlint \'my lib/**/*.ts\' --to="my lib/api" -m "src"\n```\n',
        ),
    ],
)
def test_each_kind_of_reference_follows(editor, project, before, old, new, after):
    root = project(FILES | {"CLAUDE.md": before})
    rename(editor, root, old, new)
    assert editor.text(root / "CLAUDE.md") == after


def test_every_instruction_file_follows_saved_or_not_and_no_other(editor, project):
    rule = "---\npaths:\n  - src/api/**\n  - '**/src/*'\n---\nSee [it](../../src/app.ts).\n"
    root = project(FILES | {".claude/rules/a.md": rule, "README.md": "`src/app.ts`", "AGENTS.md": ""})
    unsaved = editor.open(root / "AGENTS.md", "\n`src/app.ts`")
    rename(editor, root, "src", "lib")
    assert editor.text(unsaved) == "\n`lib/app.ts`"
    assert editor.text(root / ".claude/rules/a.md") == rule.replace("src/a", "lib/a")
    assert editor.text(root / "README.md") == "`src/app.ts`"


def test_a_moved_file_keeps_its_own_links_and_imports(editor, project):
    root = project(FILES | {"CLAUDE.md": "[a](docs/guide.md) @docs/guide.md `src/app.ts` [b](#top)\n"})
    rename(editor, root, "CLAUDE.md", ".claude/CLAUDE.md")
    assert (
        editor.text(root / "CLAUDE.md") == "[a](../docs/guide.md) @../docs/guide.md `src/app.ts` [b](#top)\n"
    )


@pytest.mark.parametrize(
    ("files", "old", "new"),
    [
        ({"CLAUDE.md": "The src of `src2/app.ts`, `other/src/x.ts`", "src2/app.ts": ""}, "src", "lib"),
        ({"CLAUDE.md": "`routes.ts`"}, "src/api/routes.ts", "src/routes.ts"),
        ({"CLAUDE.md": "`app.ts`", "web/app.ts": ""}, "src/app.ts", "src/main.ts"),
        ({"src/CLAUDE.md": "[a](api/routes.ts) `app.ts`"}, "src", "lib"),
        ({"CLAUDE.md": "`src/app.ts`"}, "src", "../elsewhere"),
        ({"CLAUDE.md": '`cd web && lint "src/**/*.{ts,tsx}"`', "web/src/a.ts": ""}, "src", "lib"),
        (
            {"CLAUDE.md": 'Name branches `docs/<topic>`.\n\n`tag "docs/v1"` https://a.example/?p=docs/{id}'},
            "docs",
            "help",
        ),
        (
            {".github/instructions/a.instructions.md": "---\napplyTo: src/{api,web}/*.ts\n---\nA.\n"},
            "src/api",
            "http",
        ),
        ({"skills/a/SKILL.md": "Open `src/app.ts`."}, "src", "lib"),
    ],
)
def test_what_stays_true_or_is_unsure_is_left_alone(editor, project, files, old, new):
    assert rename(editor, project(FILES | files), old, new) is None


@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        ('"$CLAUDE_PROJECT_DIR"/scripts/run.sh -v', "bin/go.sh", '"$CLAUDE_PROJECT_DIR"/bin/go.sh -v'),
        ('sh "${CLAUDE_PROJECT_DIR}/scripts/run.sh"', "bin/go.sh", 'sh "${CLAUDE_PROJECT_DIR}/bin/go.sh"'),
        ("scripts/run.sh", "go.sh", "./go.sh"),
        ("scripts/run.sh", "my bin/go.sh", None),
        ("$HOME/scripts/run.sh; ~/scripts/run.sh; /scripts/run.sh", "bin/go.sh", None),
        ("cd web && scripts/run.sh", "bin/go.sh", None),
    ],
)
def test_a_hooks_script_follows_where_that_is_certain(editor, project, before, new, after):
    def settings(command):
        return {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}}

    root = project(FILES | {".claude/settings.json": settings(before)})
    rename(editor, root, "scripts/run.sh", new)
    assert json.loads(editor.text(root / ".claude/settings.json")) == settings(after or before)
