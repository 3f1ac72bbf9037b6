import pytest

from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Options, Workspace
from support import Symlink, commit, findings_of, fix_all, flagged, git

PROJECT = {
    ".gitignore": "src/built/\nsrc/logs/*\n",
    "src/shop/cart.ts": "",
    "src/shop/till.ts": "",
    "src/shop/stock/count.ts": "",
    "src/boot.ts": "",
    "tools/lint.sh": "",
    "docs/Guide.md": "# Guide\n",
}
SKILL = "---\nname: pack\ndescription: Packs.\n---\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Prices live in `src/shop/price.ts`.", "src/shop/price.ts"),
        ("Prices live in `src/shop/price.ts:12`.", "src/shop/price.ts"),
        ("Prices live in src/shop/price.ts.", "src/shop/price.ts"),
        ("价格逻辑：`src/shop/price.ts`。", "src/shop/price.ts"),
        ("Prices live in `src/pricing`.", "src/pricing"),
        ("Never edit `src/shop/price.ts` by hand.", "src/shop/price.ts"),
        ("Counting (src/stock) is slow.", "src/stock"),
        ("Read @src/shop/price.ts first.", "src/shop/price.ts"),
        ("Prices live in `src/shop/price*.ts`.", "src/shop/price*.ts"),
        ("Never guess. Prices live in `src/shop/price.ts`.", "src/shop/price.ts"),
        ("## `src/shop/`\n\nAudits are in `stock/audit.ts`.", "stock/audit.ts"),
        ("- `cart.ts`: baskets\n- `till.ts`: money\n- `price.ts`: prices", "price.ts"),
        ("The code is in `src/`, `tools/` and `plugins/`.", "plugins/"),
        ("`src/boot.ts` starts `src/shop/cart.ts`. See `DESIGN.md`.", "DESIGN.md"),
        ("```sh\ncd src/admin\n```", "src/admin"),
        ("```\nsrc/\n├── boot.ts\n├── admin/\n│   └── users.ts\n└── shop/\n    └── cart.ts\n```", "admin/"),
        ("```\nstore/\n  src/\n    boot.ts\n    stop.ts\n  tools/\n```", "stop.ts"),
        ("```\nshop/\n├── cart.ts\n├── till.ts\n├── stock/\n└── price.ts\n```", "price.ts"),
    ],
)
def test_dead_path(make, text, expected):
    assert flagged(make(PROJECT | {"AGENTS.md": text}), "dead-path") == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "See `stock/count.ts`, `cart.ts` and `src/shop/*.ts`.",
        "Bundles are in `src/built/app.js` and `src/logs/`.",
        "Load `src/shop/cart`, `src/shop/cart.js` or `src/shop/cart.Basket`.",
        "Pages are `src/<page>.ts`, `src/foo.ts`, `src/myWidget.ts` and `src/NNNN_change.sql`.",
        "Create `src/shop/price.ts`. Then fill `src/shop/price.ts` in.",
        "One file for each subject, for example\n`src/shop/price.ts`.",
        "Do not bring back\n`src/shop/price.ts`.",
        "`src/shop/price.ts` has been removed.",
        "Read `src/shop/price.ts` if it exists.",
        "每个主题一个文件，例如 `src/shop/price.ts`。",
        "Write these:\n\n- `src/shop/price.ts`",
        "## Planned\n\n`src/shop/price.ts` holds prices.",
        "The server answers `tools/list` and handles src/dest pairs.",
        "Use `@shop/ui`, `owner/repo`, `shop.dev/docs/a.md`, `/src/list` and `parse/2`.",
        "Work on the branch `src/cleanup`.",
        "```python\nopen('src/shop/price.ts')\n```",
        "```sh\ncd elsewhere\ncat src/shop/price.ts\n```",
        "```\nplugin/\n├── src/\n├── index.ts\n├── hooks.ts\n└── view.ts\n```",
        "```\nsrc/\n├── boot.ts\n├── count.ts\n├── api.ts  # generated\n└── shop/\n```",
    ],
)
def test_lookalike(make, text):
    assert flagged(make(PROJECT | {"AGENTS.md": text}), "dead-path") == []


def test_a_nested_file_speaks_from_its_own_folder(make):
    root = make(PROJECT | {"src/AGENTS.md": "`shop/cart.ts`, `tools/lint.sh`, `shop/price.ts`"})
    assert flagged(root, "dead-path") == ["shop/price.ts"]


def test_a_published_skill_answers_only_for_the_folders_that_it_ships(make):
    text = SKILL + "Open `src/shop/price.ts` and `references/sizes.md`."
    root = make(PROJECT | {"skills/pack/SKILL.md": text, "skills/pack/references/boxes.md": "Boxes"})
    assert flagged(root, "dead-path") == ["references/sizes.md"]


@pytest.mark.parametrize("text", ["`src/app.py`, `src/views.py`, `src/urls.py`", "`.claude/hooks/guard.sh`"])
def test_a_rule_copied_from_another_project_is_left_alone(make, text):
    assert flagged(make(PROJECT | {".claude/rules/web.md": text}), "dead-path") == []


def test_a_skill_for_any_project_is_left_alone(make):
    root = make(PROJECT | {".claude/skills/pack/SKILL.md": SKILL + "Open `src/app.py` and `src/views.py`."})
    assert flagged(root, "dead-path") == []


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ("dead-path", "`./src/cart.ts:3`", "`./src/shop/cart.ts:3`"),
        ("dead-path", "`src/stock/`", "`src/shop/stock/`"),
        ("dead-path", "`src/shop/till.js5`", "`src/shop/till.ts`"),
        ("dead-link", "[g](docs/Guides.md#guide)", "[g](docs/Guide.md#guide)"),
        ("dead-link", "[c](mdc:src/cart.ts)", "[c](mdc:src/shop/cart.ts)"),
        ("dead-link", "[c]\n\n[c]: src/cart.ts", "[c]\n\n[c]: src/shop/cart.ts"),
        ("dead-anchor", "[g](docs/Guide.md#guides)", "[g](docs/Guide.md#guide)"),
        ("path-case", "`src/Shop/cart.ts`", "`src/shop/cart.ts`"),
        ("path-case", "Add a new step to `src/Boot.ts`", "Add a new step to `src/boot.ts`"),
        ("path-case", "@docs/guide.md", "@docs/Guide.md"),
        ("personal-path", "`/Users/kestrel/store/src/boot.ts`", "`src/boot.ts`"),
        ("personal-path", "[g](file:///home/kestrel/s/docs/Guide.md#guide)", "[g](docs/Guide.md#guide)"),
    ],
)
def test_fix(make, rule, before, after):
    root = make(PROJECT | {"CLAUDE.md": before})
    [fix] = fix_all(root, rule)
    assert (root / "CLAUDE.md").read_text() == after
    assert fix.safe == (rule == "path-case")


def test_a_wrong_case_is_told_once(make):
    root = make(PROJECT | {"CLAUDE.md": "[`docs/guide.md`](docs/guide.md)"})
    assert [finding.rule for finding in findings_of(root, "references")] == ["path-case"]


@pytest.mark.parametrize("committed", [False, True])
@pytest.mark.parametrize(
    ("old", "new"), [("src/shop/sums.ts", "src/money.ts"), ("src/shop/tax/", "src/duty/")]
)
def test_fix_follows_a_rename_in_git(make, old, new, committed):
    files = {"src/shop/sums.ts": "export const one = 1;\n", "src/shop/tax/vat.ts": "export const vat = 2;\n"}
    root = make(PROJECT | files | {"AGENTS.md": f"`{old}`"}, in_git=True)
    git(root, "commit", "-qm", "first")
    git(root, "mv", old.rstrip("/"), new.rstrip("/"))
    if committed:
        git(root, "commit", "-qm", "second")
    fix_all(root, "dead-path")
    assert (root / "AGENTS.md").read_text() == f"`{new}`"


def test_renames_are_read_again_after_a_scan(make):
    root = make(
        PROJECT | {"src/sums.ts": "export const one = 1;\n", "AGENTS.md": "`src/sums.ts`"}, in_git=True
    )
    git(root, "commit", "-qm", "first")
    (root / "src/sums.ts").unlink()
    analysis = Analysis(Workspace(root, Options(select=("dead-path",))))
    assert analysis.update("AGENTS.md").findings[0].fix is None
    (root / "src/money.ts").write_bytes(b"export const one = 1;\n")
    analysis.workspace.files_changed(["src/money.ts"])
    assert analysis.update("AGENTS.md").findings[0].fix.edits[0].text == "src/money.ts"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[a](notes/tone.md) ![b](logo.png)", ["notes/tone.md", "logo.png"]),
        ("[a](https://shop.dev/a.md) [b](mailto:a@shop.dev) [c](url) [d](/pricing)", []),
        ("[a](../../../../issues) [b](src/built/a.md) [c]({page}.md) [d](path/to/file.md)", []),
        ("[a](docs/Guide.md) [b](../../../docs/Guide.md?plain=1) [c](/docs/Guide.md)", []),
        ("Link pages by name, e.g. [tone](notes/tone.md).", []),
    ],
)
@pytest.mark.parametrize("file", ["SKILL.md", "more.md"])
def test_dead_link(make, file, text, expected):
    skill = {".claude/skills/pack/SKILL.md": SKILL} | {f".claude/skills/pack/{file}": SKILL + text}
    assert flagged(make(PROJECT | skill), "dead-link") == expected


def test_dead_anchor(make):
    text = (
        "# 🚀 Set `up` & run\n# Notes\n# Notes\n# 测试\n<a id='end'></a>\n\n"
        "[a](#-set-up--run) [b](#notes-1) [c](#%E6%B5%8B%E8%AF%95) [d](#end) [e](src/boot.ts#main)\n"
        "[f](docs/Guide.md#L3) [g](#notes-2) [h](docs/Guide.md#billing)"
    )
    assert flagged(make(PROJECT | {"AGENTS.md": text}), "dead-anchor") == ["#notes-2", "#billing"]


@pytest.mark.parametrize(
    ("text", "is_flagged"),
    [
        ("Keys are in `/Users/kestrel/keys`.", True),
        ("Keys are in `C:\\Users\\kestrel\\keys`.", True),
        ("```sh\ncd /home/kestrel/projects/store\n```", True),
        ("Keys are in `/Users/yourname/keys`, `/home/runner/work/x` or `~/keys`.", False),
        ("The page is `/home/orders/latest`, at https://shop.dev/Users/kestrel/keys.", False),
        ("Never write `/Users/kestrel/keys`.", False),
    ],
)
def test_personal_path(make, text, is_flagged):
    assert bool(flagged(make({"AGENTS.md": text}), "personal-path")) == is_flagged


def test_a_personal_file_may_hold_a_personal_path(make):
    files = {
        "CLAUDE.local.md": "`/Users/kestrel/keys`",
        ".claude/settings.local.json": {"a": "/Users/kestrel/k"},
    }
    assert flagged(make(files), "personal-path") == []


def test_dangling_symlink_names_the_file_that_was_meant(make):
    [finding] = findings_of(make(PROJECT | {"CLAUDE.md": Symlink("docs/Guides.md")}), "dangling-symlink")
    assert finding.help == "point it at `docs/Guide.md`"


@pytest.mark.parametrize("to", ["docs/Guide.md", "src/built/rules.md"])
def test_symlink_to_a_file_or_to_an_ignored_place(make, to):
    assert findings_of(make(PROJECT | {"CLAUDE.md": Symlink(to)}), "dangling-symlink") == []


TRUE_MAP = "`src/boot.ts` starts `src/shop/cart.ts` and `src/shop/till.ts`.\n\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mail goes through `worker/mailer.ts`.", "worker/mailer.ts"),
        ("`mailer.ts` sends the receipts.", "mailer.ts"),
        ("Browser checks live in `e2e/`.", "e2e/"),
        ("Receipts come from `packages/mailer`.", "packages/mailer"),
        ("The steps are in the `Makefile`.", "Makefile"),
    ],
)
def test_a_lone_path_counts_only_in_a_text_that_is_otherwise_right(make, text, expected):
    root = make(PROJECT | {"AGENTS.md": TRUE_MAP + text, "GEMINI.md": text})
    assert [one.file for one in findings_of(root, "dead-path")] == ["AGENTS.md"]
    assert flagged(root, "dead-path") == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Navigate with `context.go`, on `Node.js`.",
        "Each feature has a `reducer.ts`.",
        "Orders are kept in `state/orders.json`.",
        "Plugins sit in `~/.shop/`:\n\n- `greeter.ts` says hello",
        "The schema mirrors `warehouse/src/schema.ts`.",
        "The schema mirrors `src/schema.ts` in the warehouse repo.",
        "The schema mirrors `src/schema.ts` in `warehouse/`.",
        "Start a branch for each change. Ours begin with `fix/` or `tests/`.",
        "Por exemplo, `src/shop/price.ts`.",
    ],
)
def test_lookalike_in_a_text_that_is_otherwise_right(make, text):
    assert flagged(make(PROJECT | {"AGENTS.md": TRUE_MAP + text}), "dead-path") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("When writing a page, keep to `docs/tone.md`.", "docs/tone.md"),
        ("## Before you push\n\nGo through `docs/tone.md`.", "docs/tone.md"),
        ("`src/shop/price.ts` is used to add up.", "src/shop/price.ts"),
        ("Forms are in `src/forms/**/*.ts`.", "src/forms/**/*.ts"),
        ("```sh\n# Generate the client\nbash tools/client.sh\n```", "tools/client.sh"),
    ],
)
def test_words_about_something_else_excuse_nothing(make, text, expected):
    assert flagged(make(PROJECT | {"AGENTS.md": text}), "references") == [expected]


@pytest.mark.parametrize("file", [".claude/commands/web.md", ".claude/agents/web.md"])
@pytest.mark.parametrize(("path", "is_flagged"), [("src/views.py", False), ("src/shop/price.ts", True)])
def test_a_file_with_one_path_needs_a_sign_of_this_project(make, file, path, is_flagged):
    root = make(PROJECT | {file: SKILL + f"Look at `{path}`."})
    assert flagged(root, "dead-path") == [path] * is_flagged


@pytest.mark.parametrize(("files", "expected"), [({}, [".env.example"]), ({"src/.env.example": ""}, [])])
def test_the_model_that_a_setup_step_copies(make, files, expected):
    text = TRUE_MAP + "```sh\n# Copy the settings\ncp .env.example .env\n```"
    assert flagged(make(PROJECT | files | {"AGENTS.md": text}), "dead-path") == expected


@pytest.mark.parametrize(
    ("project", "expected"), [("corner-shop", ["src/app.py", "src/views.py"]), ("a site", [])]
)
def test_a_subagent_that_names_the_project_speaks_of_it(make, project, expected):
    text = SKILL + f"You review {project}. Open `src/app.py` and `src/views.py`."
    root = make(PROJECT | {"package.json": {"name": "corner-shop"}, ".claude/agents/pack.md": text})
    assert flagged(root, "dead-path") == expected


@pytest.mark.parametrize(("padding", "expected"), [(0, ["src/tides.py"]), (60, [])])
def test_the_one_path_of_a_short_rule_is_this_projects(make, padding, expected):
    rule = "Heights are computed in `src/tides.py`.\n" + "\nKeep it simple.\n" * padding
    assert flagged(make({".claude/rules/a.md": rule, "src/main.py": ""}), "dead-path") == expected


@pytest.mark.parametrize(
    "file", [".claude/skills/a/SKILL.md", ".claude/commands/a.md", ".claude/agents/a.md"]
)
def test_a_file_that_git_tracks_and_was_just_deleted_is_dead_in_any_kind_of_file(make, file):
    root = make(
        {file: "Heights are computed in `src/tides.py`.\n", "src/main.py": "", "src/tides.py": ""},
        in_git=True,
    )
    (root / "src/tides.py").unlink()
    assert flagged(root, "dead-path") == ["src/tides.py"]


@pytest.mark.parametrize(
    ("written", "expected"), [("#set-up\u3000x", ["#set-up\u3000x"]), ("#set-up(x)", [])]
)
def test_an_anchor_is_underlined_whole_or_not_at_all(make, written, expected):
    assert flagged(make({"AGENTS.md": f"# Set-up\n\nSee [above]({written}).\n"}), "dead-anchor") == expected


@pytest.mark.parametrize("form", ["[a]({})", "See `{}`."])
@pytest.mark.parametrize(("written", "saved"), [("caf\u00e9", "cafe\u0301"), ("cafe\u0301", "caf\u00e9")])
def test_a_name_in_another_unicode_form_gets_the_repositorys(make, form, written, saved):
    root = make({"AGENTS.md": form.format(f"docs/{written}.md"), f"docs/{saved}.md": ""})
    fix_all(root, "path-case")
    assert (root / "AGENTS.md").read_text("utf-8") == form.format(f"docs/{saved}.md")


def test_only_the_folder_node_modules_excuses_a_path(make):
    root = make(PROJECT | {"AGENTS.md": "[a](docs/node_modules-policy.md) [b](node_modules/x/a.md)"})
    assert flagged(root, "dead-link") == ["docs/node_modules-policy.md"]


def test_a_label_that_spells_the_path_is_fixed_with_it(make):
    root = make(PROJECT | {"AGENTS.md": "[`src/cart.ts`](src/cart.ts)"})
    fix_all(root, "dead-link")
    assert (root / "AGENTS.md").read_text() == "[`src/shop/cart.ts`](src/shop/cart.ts)"


@pytest.mark.parametrize("source", ["exclude", "excludesFile", "above"])
def test_whatever_makes_git_ignore_a_path_excuses_it(make, tmp_path, source):
    root = make({"app/AGENTS.md": "[a](notes.local.md)", "app/.groundrules/config.yml": ""})
    commit(root)
    git(root, "worktree", "add", "-q", str(linked := tmp_path / "linked"))
    assert flagged(linked / "app", "dead-link") == ["notes.local.md"]
    file = {"exclude": root / ".git/info/exclude", "above": linked / ".gitignore"}.get(
        source, tmp_path / "mine"
    )
    file.write_text("/app/*.local.md\n")
    git(root, "config", "core.excludesFile", str(tmp_path / "mine"))
    assert flagged(linked / "app", "dead-link") == []
