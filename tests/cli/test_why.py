import json

import pytest

from support import Symlink, check_json, made_up_token, run_cli

PROJECT = {"src/main.py": "", "package.json": {"scripts": {"test:unit": "x"}}}
LINE = "See `src/main.py` and `src/lexer.py`. Run `npm run test:units`, on files such as `src/old.py`."


def why(root, place):
    done = run_cli(root, "why", place, "--format", "json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def decisions(told):
    return [(one["text"], one["decision"]["rule"]) for one in told["mentions"]]


@pytest.mark.parametrize("text", [f"# T\n{LINE}\n", f"\ufeff# T\r\n{LINE}"])
def test_each_mention_is_explained_and_agrees_with_check(make, text):
    root = make(PROJECT | {"AGENTS.md": text})
    told = why(root, "AGENTS.md:2:7")
    assert decisions(told) == [
        ("src/main.py", None),
        ("src/lexer.py", "dead-path"),
        ("test:units", "dead-command"),
        ("src/old.py", None),
    ]
    assert [one["resolved"] for one in told["mentions"]] == ["src/main.py", None, None, None]
    assert told["mentions"][3]["stance"]["cue"] == "such as"
    reported = {one["column"]: one["evidence"] for one in told["mentions"] if one["decision"]["reported"]}
    assert reported == {one["column"]: one["evidence"] for one in check_json(root)["findings"]}


def test_the_text_gives_each_step(make):
    assert run_cli(make(PROJECT | {"AGENTS.md": "See `src/Main.py`.\n"}), "why", "AGENTS.md:1").stdout == (
        "AGENTS.md:1:6: path `src/Main.py`\n"
        "  stance    asserts: the text says that it is there\n"
        "  resolves  to nothing\n"
        "  evidence  support folder-exists: its first folders exist\n"
        "            proof   other-spelling: the repository spells it `src/main.py`\n"
        "            support names-the-file: with its folder and extension, it can only mean that file\n"
        "  decision  reported as medium[path-case]\n"
        "  fix       Change to `src/main.py` (safe): the repair is proven, and the text only points\n"
    )


def test_an_ignored_fault_is_said_to_be_one(make):
    root = make(PROJECT | {"AGENTS.md": "See `src/lexer.py`. <!-- groundrules: ignore dead-path -->\n"})
    [mention] = why(root, "AGENTS.md:1")["mentions"]
    assert not mention["decision"]["reported"]
    assert "ignored here" in mention["decision"]["reason"]


def test_globs_scripts_and_personal_paths(make):
    hook = {"type": "command", "command": "python src/main.py && ./src/gone.sh"}
    files = {
        ".cursor/rules/a.mdc": "---\nglobs: src/*.py, src/ui/*.ts\n---\nRead /Users/maria/code/app/notes.md.\n",
        ".claude/settings.json": json.dumps({"hooks": {"Stop": [{"hooks": [hook]}]}}),
    }
    root = make(PROJECT | files)
    assert decisions(why(root, ".cursor/rules/a.mdc:2")) == [("src/*.py", None), ("src/ui/*.ts", "dead-glob")]
    assert decisions(why(root, ".cursor/rules/a.mdc:4")) == [
        ("/Users/maria/code/app/notes.md", "personal-path")
    ]
    assert decisions(why(root, ".claude/settings.json:1")) == [
        ("src/main.py", None),
        ("./src/gone.sh", "dead-script"),
    ]


def test_a_symlink_is_followed_and_a_plain_line_is_no_error(make):
    root = make({"AGENTS.md": "Be brief.\n", "CLAUDE.md": Symlink("AGENTS.md")})
    assert why(root, "CLAUDE.md:1")["file"] == "AGENTS.md"
    assert run_cli(root, "why", "CLAUDE.md:1").stdout.startswith("This line names no path")


def test_what_was_not_checked_is_named(make):
    root = make({"package.json": "{", "AGENTS.md": "`npm run deploy`\n"})
    assert "Not checked: `package.json` is not valid JSON" in run_cli(root, "why", "AGENTS.md:1").stdout


@pytest.mark.parametrize("form", ["text", "json"])
def test_no_secret_or_escape_is_printed(make, form):
    token = made_up_token()
    root = make(PROJECT | {"AGENTS.md": f"See `src/{token}.py` and [a](<docs/\x1b[2J.md>).\n"})
    printed = run_cli(root, "why", "AGENTS.md:1", "--format", form).stdout
    assert "src/****" in printed
    assert token not in printed
    assert "\x1b" not in printed


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("AGENTS.md", "FILE:LINE"),
        ("AGENTS.md:0", "has 1 line"),
        ("AGENTS.md:2", "has 1 line"),
        ("gone.md:1", "no such file"),
        ("src/main.py:1", "no agent file"),
        ("CLAUDE.md:1", "cannot be read"),
    ],
)
def test_a_bad_place_is_refused(make, place, cause):
    done = run_cli(make(PROJECT | {"AGENTS.md": "Hi.\n", "CLAUDE.md": b"\xff\xfe"}), "why", place)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_secret_in_a_cue_is_masked(make):
    token = made_up_token()
    root = make(PROJECT | {"AGENTS.md": f"Fetch https://acme.dev/a?key={token} and read `src/lexer.py`.\n"})
    stance = why(root, "AGENTS.md:1")["mentions"][0]["stance"]
    assert (stance["name"], set(stance["cue"])) == ("elsewhere", {"*"})


def test_a_place_that_check_prints_works_in_a_subfolder(make):
    root = make({"AGENTS.md": "Hi.\n", "CLAUDE.md": "Hi.\n", "web/AGENTS.md": "Hi.\n"}, in_git=True)
    files = [why(root / "web", f"{name}:1")["file"] for name in ("web/AGENTS.md", "CLAUDE.md", "AGENTS.md")]
    assert files == ["web/AGENTS.md", "CLAUDE.md", "web/AGENTS.md"]


def test_a_glob_in_the_text_is_not_said_to_match(make):
    [glob] = why(make(PROJECT | {"AGENTS.md": "See `src/**/*.rs`.\n"}), "AGENTS.md:1")["mentions"]
    assert "up to its first wildcard" in glob["decision"]["reason"]
