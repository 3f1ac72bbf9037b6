"""A report is printed again only while all that it rested on stands."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

from groundrules.engine.registry.bundled import registry_folder
from support import (
    GROUNDRULES,
    Symlink,
    banning,
    change,
    check_json,
    evolve,
    git,
    rule_file,
    run_cli,
    symlink,
    write,
)

FILES = {
    ".gitignore": "CLAUDE.local.md\nbuild/\n",
    "CLAUDE.md": "# Shop\n\nRun `npm run lint`. `sum_prices` is in `src/cart.py`.\n\n"
    "See [the guide](docs/guide.md#prices), and keep to it.\n\n@build/notes.md\n",
    "docs/guide.md": "# Prices\n",
    "src/cart.py": "def sum_prices():\n    pass\n",
    "package.json": {"scripts": {"lint": "eslint ."}},
    ".groundrules/config.yml": "version: 1\npacks: [../pack]\n",
    ".claude/settings.json": {
        "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "$CLAUDE_PROJECT_DIR/stop.sh"}]}]}
    },
    "stop.sh": "#!/bin/sh\n",
    "lib/inner/unnamed.py": "",
}
_TELLING = """
import sys
from groundrules.cli.main import main
status = main(sys.argv[1:])
print(status, "groundrules.engine.run.analysis" in sys.modules)
"""


def run(root, *arguments, **environment):
    """What it printed with its exit status, and whether it checked anything."""
    command = [sys.executable, "-c", _TELLING, "check", *arguments]
    done = subprocess.run(command, cwd=root, env=os.environ | environment, capture_output=True, check=False)
    output, has_checked = done.stdout.rsplit(maxsplit=1)
    return (output, done.stderr), has_checked == b"True"


@pytest.fixture
def shop(make, tmp_path, monkeypatch):
    monkeypatch.setenv("GROUNDRULES_CACHE_DIR", str(tmp_path / "cache"))
    write(tmp_path / "pack", pack_banning("never-written"))
    root = make(FILES)
    (root / "stop.sh").chmod(0o755)
    evolve(root)
    return aged(root)


def aged(root):
    """A coarse clock could not tell a file that was just saved from its next version."""
    for path in FILES:
        os.utime(root / path, (1e9, 1e9))
    return root


def pack_banning(word):
    [text] = banning(word).values()
    return {"rule.md": text}


@pytest.mark.parametrize("form", ["text", "concise", "json", "sarif"])
def test_with_nothing_changed_the_same_is_printed_without_a_check(shop, form):
    aged(change(shop, {"package.json": {"scripts": {}}}))
    first, again = (run(shop, "--format", form, "--min-score", "10") for _ in range(2))
    assert b"lint" in first[0][0]
    assert b"--min-score" in first[0][1]
    assert (again[0], first[1], again[1]) == (first[0], True, False)


def test_an_edit_to_source_that_no_instruction_is_about_needs_no_check(shop):
    evolve(shop, {"src/other.py": "a = 1\n"})
    first, _ = run(shop)
    change(shop, {"src/other.py": "a = 2\n"})
    assert run(shop) == (first, False)


def same_size_and_time(root):
    before = (root / "CLAUDE.md").stat()
    change(root, {"CLAUDE.md": FILES["CLAUDE.md"].replace("lint", "lnit")})
    os.utime(root / "CLAUDE.md", ns=(before.st_atime_ns, before.st_mtime_ns))


def losing_the_execute_bit(root):
    if os.name != "posix":
        pytest.skip("Windows has no execute bit")
    (root / "stop.sh").chmod(0o644)


def becoming_a_link_to_outside(root):
    (root / "CLAUDE.md").rename(root.parent / "moved.md")
    symlink(root / "CLAUDE.md", "../moved.md")


def becoming_shallow(root):
    (root / ".git/shallow").write_bytes(git(root, "rev-parse", "HEAD").encode())


CHANGES = {
    "an edit of the same size and time": same_size_and_time,
    "a manifest": lambda root: change(root, {"package.json": {"scripts": {}}}),
    "a linked heading": lambda root: change(root, {"docs/guide.md": "# Costs\n"}),
    "a deleted file": lambda root: change(root, {"src/cart.py": None}),
    "a name in the source": lambda root: change(root, {"src/cart.py": "def add_up():\n    pass\n"}),
    "an ignored agent file": lambda root: change(root, {"CLAUDE.local.md": "Read [it](gone.md).\n"}),
    "an ignored import": lambda root: change(root, {"build/notes.md": "Read [it](gone.md).\n"}),
    "a new agent file": lambda root: change(root, {"lib/inner/CLAUDE.md": "Read [it](gone.md).\n"}),
    "the ignore file": lambda root: change(root, {".gitignore": ""}),
    "a pack outside": lambda root: write(root.parent / "pack", pack_banning("keep")),
    "the config": lambda root: change(
        root, {".groundrules/config.yml": "version: 1\nignore: [references]\n"}
    ),
    "the execute bit": losing_the_execute_bit,
    "a link": becoming_a_link_to_outside,
    "history": becoming_shallow,
}
TOLD_BY_HISTORY = ("a name in the source", "history")


@pytest.mark.parametrize("name", CHANGES)
def test_after_a_change_it_answers_as_with_no_cache(shop, tmp_path, name):
    if name not in TOLD_BY_HISTORY:  # it would notice most of the others too, and hide a fault
        (shop / ".git").rename(tmp_path / "no repository")
    before = check_json(shop)
    CHANGES[name](shop)
    after = check_json(shop)
    shutil.rmtree(tmp_path / "cache")
    assert before != after == check_json(shop)


def test_a_link_that_is_turned_elsewhere(make):
    root = make({"a/guide.md": "Be brief.\n", "b/guide.md": "Read [it](gone.md).\n", "now": Symlink("a")})
    write(root, {"CLAUDE.md": "@now/guide.md\n"})
    assert "dead-link" not in json.dumps(check_json(root)["findings"])
    (root / "now").unlink()
    symlink(root / "now", "b")
    assert "dead-link" in json.dumps(check_json(root)["findings"])


def test_two_spellings_of_a_file_that_become_two_files(make, tmp_path, monkeypatch):
    monkeypatch.setenv("GROUNDRULES_CACHE_DIR", str(tmp_path / "cache"))
    text = "Read [it](gone.md).\n"
    root = make({".gitignore": "/guide.md\n", "Guide.md": text, "CLAUDE.md": Symlink("guide.md")})
    if (root / "guide.md").exists():
        pytest.skip("this file system takes them for one name")
    os.link(root / "Guide.md", root / "guide.md")
    before = check_json(root)
    (root / "guide.md").unlink()
    write(root, {"guide.md": text})
    after = check_json(root)
    shutil.rmtree(tmp_path / "cache")
    assert before != after == check_json(root)


def test_what_only_a_worker_process_has_read_counts_too(make):
    rules = {
        f".claude/rules/r{number}.md": f"Read [it](../../docs/d{number}.md#top-part).\n"
        for number in range(40)
    }
    root = make(rules | {f"docs/d{number}.md": "# Top part\n" for number in range(40)})
    check_json(root, "--select", "dead-anchor")
    for count, number in enumerate(range(20, 24), 1):
        change(root, {f"docs/d{number}.md": "# Other\n"})
        assert len(check_json(root, "--select", "dead-anchor")["findings"]) == count


def test_other_flags_or_another_environment_get_their_own_report(shop):
    plain, _ = run(shop)
    assert run(shop, "--details")[0] != plain != run(shop, COLUMNS="50")[0]


@pytest.mark.parametrize("arguments", [["--fix"], ["--format", "github"], ["--since", "HEAD"], ["CLAUDE.md"]])
def test_a_run_that_does_more_or_less_always_checks(shop, arguments):
    assert [run(shop, *arguments)[1] for _ in range(2)] == [True, True]


@pytest.mark.parametrize("damage", [lambda old: old[:-9], lambda old: old.replace(b"findings", b"fundings")])
def test_a_damaged_copy_is_not_printed(shop, tmp_path, damage):
    first, _ = run(shop, "--format", "json")
    [kept] = (tmp_path / "cache/reports").iterdir()
    kept.write_bytes(damage(kept.read_bytes()))
    assert run(shop, "--format", "json") == (first, True)


def test_a_cache_that_cannot_be_written_costs_only_time(shop):
    done = run_cli(shop, "check", env={"GROUNDRULES_CACHE_DIR": str(shop / "CLAUDE.md")})
    usual = run_cli(shop, "check")
    assert (done.returncode, done.stdout, done.stderr) == (usual.returncode, usual.stdout, usual.stderr)


@pytest.mark.parametrize("folder", [".cache/groundrules", "."])
def test_a_cache_inside_the_workspace_keeps_no_name_alive(shop, monkeypatch, folder):
    """Some CI services can only keep a folder of the checkout."""
    evolve(shop, {"src/cart.py": "def add_up():\n    pass\n"})
    aged(write(shop, {"reports/own.md": "", "CLAUDE.local.md": "Read [it](reports/own.md).\n"}))
    usual, _ = run(shop, "--format", "concise")
    assert b"dead-name" in usual[0]
    monkeypatch.setenv("GROUNDRULES_CACHE_DIR", folder)
    assert [run(shop, "--format", "concise")[0] for _ in range(2)] == [usual, usual]


def test_a_run_that_could_not_finish_is_tried_again(shop):
    check = {"type": "mechanical", "check": "content_absent", "args": {"pattern": "^(a|aa)+$"}}
    write(shop, rule_file("runaway", check) | {"CLAUDE.md": "a" * 80 + "b\n"})
    outcomes = [run(shop) for _ in range(2)]
    assert [(output.split()[-1], has_checked) for (output, _), has_checked in outcomes] == [(b"2", True)] * 2


@pytest.mark.parametrize("form", ["text", "concise", "json"])
def test_in_one_log_the_reasons_follow_the_report(shop, monkeypatch, form):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    aged(change(shop, {"package.json": {"scripts": {}}}))
    command = [*GROUNDRULES, "check", "--format", form, "--min-score", "10"]
    first, again = (
        subprocess.run(
            command, cwd=shop, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
        ).stdout
        for _ in range(2)
    )
    assert first == again
    assert first.rstrip().endswith(b"--min-score 10")


def test_a_reader_that_has_left_never_reads_as_findings(shop):
    reader, writer = os.pipe()
    os.close(reader)
    statuses = [
        subprocess.run(
            [*GROUNDRULES, "check", "--fail-on", "never"], cwd=shop, stdout=to, check=False
        ).returncode
        for to in (writer, subprocess.DEVNULL, writer)
    ]
    os.close(writer)
    assert statuses == [2, 0, 2]


def on_a_terminal(root, columns):
    termios = pytest.importorskip("termios", reason="Windows, and so Wine, has no `os.openpty`")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (40, columns))
    environment = {"TERM": "xterm", "NO_COLOR": "", "COLUMNS": "", "LINES": ""}
    pieces = []
    with subprocess.Popen(
        [*GROUNDRULES, "check"], cwd=root, env=os.environ | environment, stdin=theirs, stdout=theirs
    ):
        os.close(theirs)
        with suppress(OSError):  # how Linux tells that the other side has closed
            while piece := os.read(ours, 4096):
                pieces.append(piece)
    os.close(ours)
    return b"".join(pieces)


def test_a_terminal_gets_its_colours_and_its_new_width(shop):
    wide, again, narrow = (on_a_terminal(shop, columns) for columns in (100, 100, 50))
    assert b"\x1b[" in wide
    assert wide == again != narrow


def test_a_folder_gets_its_own_part_of_the_report(shop):
    aged(change(shop, {"package.json": {"scripts": {}}}))
    assert [bool(check_json(folder, ".")["findings"]) for folder in (shop, shop / "docs")] == [True, False]


def test_sarif_follows_the_top_of_the_repository(make):
    root = make({".gitignore": "*\n", "app/.groundrules/": "", "app/AGENTS.md": "Read [it](gone.md).\n"})
    assert b'"AGENTS.md"' in run(root / "app", "--format", "sarif")[0][0]
    git(root, "init", "-q")
    assert b'"app/AGENTS.md"' in run(root / "app", "--format", "sarif")[0][0]


def test_an_upgrade_of_our_own_or_of_a_library_needs_a_check(shop, tmp_path):
    ours, site = tmp_path / "ours/groundrules", tmp_path / "site-packages"
    shutil.copytree(registry_folder().with_name("cli"), ours / "cli")
    for name in ("engine", "registry", "rules"):
        shutil.copytree(registry_folder().with_name(name), ours / name)
    os.utime(write(site, {"rich-1.dist-info/": ""}), (1e9, 1e9))

    def has_checked():
        return run(shop, PYTHONPATH=f"{ours.parent}{os.pathsep}{site}")[1]

    assert [has_checked(), has_checked()] == [True, False]
    write(ours, {"engine/base/added.py": ""})
    assert has_checked()
    (site / "rich-1.dist-info").rename(site / "rich-2.dist-info")
    assert has_checked()


def test_the_comparison_reads_nothing_through_a_new_link(make):
    script = """
import os, sys
from groundrules.cli.main import main
sys.addaudithook(lambda event, what: event == "open" and str(what[0]).endswith("-part.md") and os._exit(99))
main(["check"])
"""
    parts = {f"docs/{number}-part.md": "Be brief.\n" for number in range(20)}
    root = make(parts | {"CLAUDE.md": "".join(f"@{path}\n" for path in parts)})
    run_cli(root, "check")
    (root / "docs").rename(root.parent / "elsewhere")
    symlink(root / "docs", "../elsewhere")
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, cwd=root, env=os.environ, capture_output=True, check=False)
    assert done.returncode == 0
