"""What only looks like a proven move, or like a loss that the text relies on."""

import pytest

from support import change, commit, evolve, findings_of, flagged, git

CODE = "".join(f"rate_{number} = {number}\n" for number in range(10))
DEFINED = "def price_of(item):\n    return 1\n"
PAGE = "export default function Page() {\n  return (\n    <NAME />\n  )\n}\n"


def story(make, text, files, *steps):
    return evolve(make({"AGENTS.md": text + "\n", "src/app.py": "run()\n"} | files), *steps)


@pytest.mark.parametrize(
    ("named", "files", "steps"),
    [
        ("app/a/page.tsx", {"app/a/page.tsx": PAGE}, [{"app/b/page.tsx": PAGE.replace("NAME", "B")}]),
        (
            "src/a/index.ts",
            {"src/a/index.ts": "export * from './b'\n"},
            [{"src/b/index.ts": "export * from './b'\n"}],
        ),
        (
            "till/src/index.ts",
            {"till/src/index.ts": "export * from './b'\n", "till/src/tax.ts": CODE},
            [{"map/src/index.ts": "export * from './b'\n", "map/src/pin.ts": "pin()\n"}],
        ),
        (
            "src/till/",
            {"src/till/LICENSE": "Free.\n", "src/till/a.js": "pay()\n", "src/till/b.js": "tax()\n"},
            [{"src/map/LICENSE": "Free.\n", "src/map/a.js": "pin()\n", "src/map/b.js": "zoom()\n"}],
        ),
        ("src/flags.json", {"src/flags.json": "{}\n"}, [{"texts/fr.json": "{}\n"}]),
        ("src/files/", {"src/files/.gitkeep": ""}, [{"notes/.gitkeep": ""}]),
        ("pkg/wild/", {"pkg/wild/a.py": CODE}, [{"pkg/a.py": CODE}]),
        (
            "src/a.py",
            {"src/a.py": CODE},
            [{"src/b.py": CODE}, {"src/b.py": None}, {"src/b.py": CODE + "b = 1\n"}],
        ),
        ("src/a.py", {"src/a.py": CODE}, [{"src/b.py": CODE}, {"src/b.py": "other()\n", "src/c.py": CODE}]),
        ("src/keys.yml", {"src/keys.yml": CODE}, [{"src/keys.example.yml": CODE}]),
        ("src/a.py", {"src/a.py": CODE}, [{"deprecated/a.py": CODE}]),
    ],
)
def test_no_safe_fix_leads_to_a_stranger(make, named, files, steps):
    root = story(make, f"See `{named}`.", files, dict.fromkeys(files) | steps[0], *steps[1:])
    [finding] = findings_of(root, "dead-path")
    assert not (finding.fix and finding.fix.safe)


def test_a_usual_name_moves_with_its_folder(make):
    files = {"src/a/index.ts": "export * from './tax'\n", "src/a/tax.ts": CODE}
    moved = {path.replace("/a/", "/b/"): code for path, code in files.items()}
    [finding] = findings_of(
        story(make, "See `src/a/index.ts`.", files, dict.fromkeys(files) | moved), "dead-path"
    )
    assert (finding.fix.edits[0].text, finding.fix.safe) == ("src/b/index.ts", True)


def test_no_fix_drops_a_wildcard(make):
    root = story(make, "See `src/a/*.py`.", {"src/a/b.py": CODE}, {"src/a/b.py": None, "src/c/b.py": CODE})
    assert [one.fix for one in findings_of(root, "dead-path")] == [None]


@pytest.mark.parametrize("later", ["## Entfernt\n\n- `price_of()`\n", "- ~~Ask `price_of()` for it.~~\n"])
def test_a_later_item_does_not_take_the_age_of_an_earlier_mention(make, later):
    root = story(make, "- Ask `price_of()` for it.", {"a.py": DEFINED}, {"a.py": "\n"}, {"AGENTS.md": later})
    assert flagged(root, "dead-name") == []


def test_a_copy_is_as_old_as_its_model(make):
    text = "Ask `price_of()` for each price."
    root = story(make, text, {"a.py": DEFINED}, {"a.py": "\n"}, {"GEMINI.md": text})
    assert [one.file for one in findings_of(root, "dead-name")] == ["AGENTS.md", "GEMINI.md"]


@pytest.mark.parametrize(
    ("on_side", "on_main", "expected"),
    [
        ([{"AGENTS.md": "Frag `price_of()`.\n"}, {"a.py": "\n"}], {"b.txt": ""}, ["price_of"]),
        ([{"AGENTS.md": "Frag `price_of()`.\n"}], {"a.py": "\n"}, ["price_of"]),
        ([{"a.py": "\n"}, {"AGENTS.md": "`price_of()` ist weg.\n"}], {"b.txt": ""}, []),
    ],
)
def test_what_a_merged_branch_wrote(make, on_side, on_main, expected):
    root = story(make, "Hallo.", {"a.py": DEFINED})
    git(root, "switch", "-qc", "side")
    for step in on_side:
        commit(change(root, step))
    git(root, "switch", "-q", "-")
    commit(change(root, on_main))
    git(root, "merge", "-q", "side", "-m", "Merge")
    assert flagged(root, "dead-name") == expected


@pytest.mark.parametrize(
    ("text", "code", "later"),
    [
        ("Branch from `trunk`.", "def trunk(): ...", ""),
        ("Clients talk over WebSocket.", "class WebSocket: ...", ""),
        ("Use snake_case, as in `price_of`.", DEFINED, ""),
        ("Verwende kein `price_of()`.", DEFINED, ""),
        ("`price_of()` は使わないこと。", DEFINED, ""),
        ("# Shop\n\n## Anti-patterns\n\n- Calling `price_of()` twice.", DEFINED, ""),
        ("Set `SHOP_PORT`.", "os.getenv('SHOP_PORT')", "Settings(env_prefix='SHOP_')"),
        ("Pass `--dry-run` to terraform.", "parser.add_argument('--dry-run')", ""),
        ("Run `a.py --no-cache`.", "parser.add_argument('--no-cache')", "add_switch('cache')"),
    ],
)
def test_a_namesake_or_a_warning(make, text, code, later):
    root = story(make, text, {"a.py": code + "\n"}, {"a.py": later + "\n"})
    assert flagged(root, "dead-name", "dead-command") == []


@pytest.mark.parametrize(
    ("name", "text", "later"),
    [
        ("@github/copilot", "CI runs on GitHub.", {}),
        ("postgres", "The database is Postgres.", {}),
        ("prettier", "Format with Prettier.", {".prettierrc": "{}\n"}),
        ("prettier", "Run `npx prettier .`.", {}),
        ("moment", "Prefer date-fns over Moment.", {}),
    ],
)
def test_a_dropped_package_that_the_text_does_not_mean(make, name, text, later):
    root = story(make, text, {"package.json": {"dependencies": {name: "1"}}}, {"package.json": {}} | later)
    assert flagged(root, "dead-dependency") == []


@pytest.mark.parametrize(("pointer", "expected"), [("", []), ("See `src/app.py`.\n", ["price_of"])])
def test_a_long_skill_must_show_that_it_is_about_this_project(make, pointer, expected):
    skill = "---\nname: tips\ndescription: Tips.\n---\nAsk `price_of()`.\n\n" + pointer + "\nA tip.\n" * 30
    root = story(make, "Hello.", {"a.py": DEFINED, ".claude/skills/tips/SKILL.md": skill}, {"a.py": "\n"})
    assert flagged(root, "dead-name") == expected


def test_a_folder_keeps_a_name_that_moved_within_it(make):
    text = "`price_of` is in `src/`.\n\nSee `price_of` in `src/a.py`."
    root = story(make, text, {"src/a.py": DEFINED}, {"src/a.py": "x = 1\n", "src/b.py": DEFINED})
    assert [one.start.line for one in findings_of(root, "dead-name")] == [3]


@pytest.mark.parametrize("text", ["Call `Shop.price_of/1`.", "Call **price_of** first."])
def test_these_are_names_after_all(make, text):
    assert flagged(story(make, text, {"a.py": DEFINED}, {"a.py": "\n"}), "dead-name") == ["price_of"]


@pytest.mark.parametrize(
    ("text", "severities"),
    [
        ("Keep helpers short, e.g. `price_of()`.", ["low"]),
        ("An example:\n\n```python\nprice_of(1)\n```", ["medium"]),
        ("- `cost (renamed to price_of)`", []),
    ],
)
def test_a_name_that_only_illustrates(make, text, severities):
    root = story(make, text, {"a.py": DEFINED}, {"a.py": "\n"})
    assert [one.severity for one in findings_of(root, "dead-name")] == severities


def test_a_script_that_the_text_runs_in_another_package(make):
    files = {path: {"scripts": {"test": "x"}} for path in ("package.json", "web/package.json")}
    root = story(make, "Run `npm run test` from `web/`.", files, {"package.json": {"scripts": {"a": "x"}}})
    assert flagged(root, "dead-command") == []


@pytest.mark.parametrize(
    ("text", "severities"),
    [
        ("Keep files short, e.g. `src/tax.py`.", ["low"]),
        ("Write a subject, e.g. `fix: round in src/tax.py`.", []),
        ("Examples:\n\n```text\nPlease review src/tax.py for me.\n```", []),
        ("For example:\n\n```sh\npytest src/tax.py\n```", ["medium"]),
    ],
)
def test_a_path_that_only_illustrates(make, text, severities):
    root = story(make, text, {"src/tax.py": CODE}, {"src/tax.py": None})
    assert [one.severity for one in findings_of(root, "dead-path")] == severities


@pytest.mark.parametrize(
    ("text", "file", "name"),
    [
        ("Use the `save_file` tool.", "tests/aid.rb", "save_file"),
        ("It may use `method_missing`.", "a.rb", "method_missing"),
    ],
)
def test_a_name_that_others_define_too(make, text, file, name):
    assert flagged(story(make, text, {file: f"def {name}\nend\n"}, {file: "\n"}), "dead-name") == []


def test_a_far_file_of_the_same_frame_is_no_successor(make):
    other = CODE[:70] + "a = 1\nb = 2\nc = 3\n"
    root = story(make, "See `src/tax.py`.", {"src/tax.py": CODE}, {"src/tax.py": None, "lib/cart.py": other})
    [finding] = findings_of(root, "dead-path")
    assert ("(removed in" in finding.message, finding.fix) == (True, None)


PROGRAM = {"shop/__main__.py": "parser.add_argument('--skip-tax')\ncommands.add_parser('close-till')\n"}
GETTER = "class A {\n    public int getRate() { return rate; }\n}\n"


@pytest.mark.parametrize(
    ("text", "files", "later", "word"),
    [
        ("Pass `--skip-tax` in tests.", PROGRAM, {"shop/__main__.py": "\n"}, "--skip-tax"),
        ("Run `poetry run shop -- --skip-tax`.", PROGRAM, {"shop/__main__.py": "\n"}, "--skip-tax"),
        ("Run `python -m shop close-till`.", PROGRAM, {"shop/__main__.py": "\n"}, "close-till"),
        (
            "Calls use `requests`.",
            {"requirements.txt": "requests\n"},
            {"requirements.txt": "httpx\n"},
            "requests",
        ),
        ("Nose runs the tests.", {"requirements.txt": "nose\n"}, {"requirements.txt": "ward\n"}, "Nose"),
        (
            "Set `SHOP_DB_URL`.",
            {"a.py": "os.getenv('SHOP_DB_URL')\n"},
            {"a.py": "db_url = 1\n"},
            "SHOP_DB_URL",
        ),
        ("Ask `getRate()`.", {"A.java": GETTER}, {"A.java": GETTER.replace("get", "find")}, "getRate"),
        ("Ask `getRate()`.", {"A.java": GETTER}, {"A.java": "@lombok.Getter class A { int rate; }\n"}, None),
    ],
)
def test_plain_faults_beside_those_lookalikes(make, text, files, later, word):
    root = story(make, text, files, later)
    assert flagged(root, "dead-name", "dead-command", "dead-dependency") == [word] * bool(word)


@pytest.mark.parametrize(
    ("old", "new", "content"),
    [
        ("src/utils.py", "src/core/utils.py", DEFINED),
        ("src/config.py", "lib/settings.py", DEFINED),
        ("docs/tax.md", "docs/law/tax.md", "# Tax\n"),
    ],
)
def test_a_small_file_that_moved_unchanged(make, old, new, content):
    [finding] = findings_of(
        story(make, f"See `{old}`.", {old: content}, {old: None, new: content}), "dead-path"
    )
    assert (finding.fix.edits[0].text, finding.fix.safe) == (new, True)


@pytest.mark.parametrize(("left", "expected"), [("__pycache__/a.pyc", ["src/tax/"]), ("local.db", [])])
def test_what_is_left_on_disk_of_a_folder_that_went(make, left, expected):
    files = {"src/tax/a.py": CODE, ".gitignore": "*.pyc\n*.db\n"}
    root = change(story(make, "See `src/tax/`.", files, {"src/tax/a.py": None}), {f"src/tax/{left}": ""})
    assert flagged(root, "dead-path") == expected


def test_a_long_path_alone_takes_no_age_from_another_document(make):
    path = "src/shop/till/tax_rate.py"
    fence = f"```text\n{path}\n```\n"
    files = {"docs/AGENTS.md": fence, path: CODE}
    move, later = {path: None, "src/shop/till/vat.py": CODE}, {"AGENTS.md": f"Old traces show:\n\n{fence}"}
    findings = findings_of(story(make, "Hello.", files, move, later), "dead-path")
    assert [one.file for one in findings if one.fix and one.fix.safe] == ["docs/AGENTS.md"]


CLI = {"pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nshop = "cli:main"\n'}


@pytest.mark.parametrize(
    ("text", "files", "later"),
    [
        ("Run `uv run -- pytest --loud`.", {"gen.py": 'p.add_argument("--loud")\n'}, {"gen.py": "\n"}),
        (
            "Run `shop sync`.",
            CLI | {"cli.py": 'sub.add_parser("init")\nsub.add_parser("sync")\n'},
            {"cli.py": 'sub.add_parser("init")\nfor verb in ("sync", "push"):\n    sub.add_parser(verb)\n'},
        ),
        (
            "## CLI commands\n\n- `docker compose up` starts it",
            CLI | {"cli.py": 'sub.add_parser("init")\nsub.add_parser("docker")\n'},
            {"cli.py": 'sub.add_parser("init")\n'},
        ),
        (
            "```sh\nuv run uvicorn a:app\n```",
            {"requirements.txt": "uvicorn\n", "uv.lock": 'name = "uvicorn"\n'},
            {"requirements.txt": "fastapi[standard]\n"},
        ),
        (
            "It is served by `uvicorn`.",
            {"requirements.txt": "uvicorn\n"},
            {
                "requirements.txt": "fastapi[standard]\n",
                "uv.lock": '[[package]]\n[package.optional-dependencies]\nstandard = [{ name = "uvicorn" }]\n',
            },
        ),
        ("Set `MAILER_TOKEN`.", {".env.example": "MAILER_TOKEN=\n"}, {".env.example": None}),
        ("We deploy on Netlify.", {"requirements.txt": "netlify-cli\n"}, {"requirements.txt": "flask\n"}),
        (
            "```python\nfrom django import forms\n```",
            {"shop/__init__.py": "", "shop/django/a.py": "a = 1\n", "shop/django/forms.py": CODE},
            {"shop/django/forms.py": None},
        ),
        (
            "```c\n#include <ssl/rand.h>\n```",
            {"shim/ssl/rand.h": "int a;\n", "shim/ssl/b.h": "int b;\n"},
            {"shim/ssl/rand.h": None},
        ),
        ("Open it as `Draft`.", {"a.rs": "enum State {\n    Draft,\n}\n"}, {"a.rs": "\n"}),
        (
            "Set `SHOP_DB_HOST`.",
            {"a.go": 'var a = os.Getenv("SHOP_DB_HOST")\n'},
            {"a.go": 'const app = "shop"\nfunc init() { viper.SetEnvPrefix(app) }\n'},
        ),
    ],
)
def test_what_is_lost_was_only_a_namesake(make, text, files, later):
    root = story(make, text, files, later)
    assert [flagged(root, rule) for rule in ("dead-name", "dead-command", "dead-dependency")] == [[], [], []]


@pytest.mark.parametrize(("lead", "words"), [("**CLI commands**:", ["top-up"]), ("Labels:", [])])
def test_a_subcommand_as_an_item_of_their_list(make, lead, words):
    files = CLI | {"cli.py": 'sub.add_parser("init")\nsub.add_parser("top-up")\n'}
    root = story(
        make, f"{lead}\n\n- `init`: start\n- `top-up`: pay", files, {"cli.py": 'sub.add_parser("init")\n'}
    )
    assert flagged(root, "dead-command") == words


def test_of_two_equal_files_the_later_loss_is_the_cause(make):
    root = story(make, "Ask `price_of()`.", {"a/b.py": DEFINED, "c/b.py": DEFINED}, {"a/b.py": None})
    [finding] = findings_of(change(root, {"c/b.py": "\n"}), "dead-name")
    assert (finding.cause.file, finding.cause.commit) == ("c/b.py", None)


def test_a_glob_that_its_own_package_has_a_folder_for(make):
    files = {"web/AGENTS.md": "Edit `src/[lang]/*.md`.\n", "web/site/src/en/a.md": "A\n"}
    assert flagged(story(make, "Hello.", files, {"src/app.py": None}), "dead-path") == []


def test_a_file_that_shares_the_name_of_a_workflow(make):
    files = {".github/workflows/config.yml": "on: push\n"}
    assert (
        flagged(story(make, "It reads `config.yml` at its start.", files, dict.fromkeys(files)), "dead-path")
        == []
    )


def test_no_fix_gives_npm_a_name_that_needs_run(make):
    scripts = [{"package.json": {"scripts": {name: "node a.js"}}} for name in ("start", "serve")]
    assert [one.fix for one in findings_of(story(make, "Run `npm start`.", *scripts), "dead-command")] == [
        None
    ]


@pytest.mark.parametrize(
    ("heading", "expected"), [("Case study", []), ("案例分析", []), ("Edge cases", ["price_of"])]
)
def test_a_case_study_tells_of_the_past(make, heading, expected):
    root = story(make, f"# Shop\n\n## {heading}\n\nSlimming `price_of()`.", {"a.py": DEFINED}, {"a.py": "\n"})
    assert flagged(root, "dead-name") == expected


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("between", ["", "```sh\nls\n```\n\n"])
def test_each_of_several_samples_with_inner_fences(make, count, between):
    sample = "```\nSplit price_of up.\n\n```python\nprice_of(1)\n```\n\nDone.\n```\n\n"
    text = f"# Shop\n\n## Examples\n\n{sample.replace('price_of', 'it')}{between}"
    text += (
        sample.replace("price_of(1)", "run(1)") * count + "```sh\nls\n```\n\n## Rules\n\nAsk `price_of()`."
    )
    root = story(make, text, {"a.py": DEFINED}, {"a.py": "\n"})
    assert [one.start.line for one in findings_of(root, "dead-name")] == [text.count("\n") + 1]
