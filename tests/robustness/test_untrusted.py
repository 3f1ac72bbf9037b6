"""A cloned repository cannot make groundrules run a program, reach the network, or show what is outside."""

import os
import socket
import sys

import pytest
from mcp.server.mcpserver.exceptions import ToolError

from groundrules.engine.api import Workspace
from groundrules.engine.judging.store import StoreError, ensure_writable
from groundrules.server.lsp.folders import root_for_file
from groundrules.server.mcp.session import Session
from support import Symlink, git, made_up_token, report_of, rule_file, run_cli, write

PRIVATE = "zebra-private-words"


@pytest.mark.skipif(os.name == "nt", reason="the trap is a shell script, and Wine has no shell")
def test_nothing_in_the_repository_is_run(make, tmp_path):
    marker, trap = tmp_path / "ran", tmp_path / "trap"
    trap.write_text(f"#!/bin/sh\ntouch '{marker}'\n")
    trap.chmod(0o755)
    hook = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": str(trap)}]}]}}
    root = make(
        {
            "AGENTS.md": "See `src/tides.py`, then run `make gone`.\n",
            "src/tides.py": "print(1)\n" * 9,
            "Makefile": f"X := $(shell {trap})\nall:\n\ttrue\n",
            ".gitattributes": "* filter=x diff=x\n",
            ".claude/settings.json": hook,
            ".mcp.json": {"mcpServers": {"a": {"command": str(trap)}}},
            ".groundrules/config.yml": f"judge: {trap}\nignore: !!python/object/apply:os.system ['{trap}']\n",
            "git": Symlink(str(trap)),
        },
        in_git=True,
    )
    git(root, "commit", "-qm", "Start")
    git(root, "mv", "src/tides.py", "src/heights.py")
    git(root, "commit", "-qm", "Rename")
    for key in (
        "core.fsmonitor",
        "core.pager",
        "filter.x.clean",
        "diff.x.textconv",
        "diff.x.command",
        "diff.external",
        "gpg.program",
    ):
        git(root, "config", key, str(trap))
    git(root, "config", "log.showSignature", "true")
    write(root, {"src/heights.py": "print(2)\n" * 9})
    environment = {"PATH": f".{os.pathsep}{os.environ['PATH']}", "GROUNDRULES_JUDGE": ""}
    assert "src/heights.py" in run_cli(root, "check", env=environment).stdout
    assert run_cli(root, "judge", env=environment).returncode == 2
    assert not marker.exists()


def test_no_socket_is_opened(make, monkeypatch):
    def refuse(*_):
        raise AssertionError("a socket was opened")

    monkeypatch.setattr(socket, "socket", refuse)
    files = {"CLAUDE.md": "@http://localhost/a.md\n[Gone](gone.md) [Site](http://localhost/)\n"}
    files[".groundrules/config.yml"] = "$ref: http://localhost/schema.json\n"
    assert {finding.rule for finding in report_of(make(files)).findings} >= {"dead-link", "invalid-setup"}


@pytest.fixture
def reaching_out(make, tmp_path):
    text = f"---\nname: {PRIVATE}\n---\n# {PRIVATE}\n\nTODO [{PRIVATE}]({PRIVATE}.md) {made_up_token()}\n"
    write(
        tmp_path / "outside",
        {"notes.md": text, "SKILL.md": text, f"{PRIVATE}.txt": "", "p.yml": f"{PRIVATE}: ["},
    )
    return make(
        {
            "CLAUDE.md": f"@../outside/notes.md\n@linked/notes.md\n@{tmp_path}/outside/notes.md\n"
            "[A](linked/notes.md#zebra-private-word) [B](linked/zebra-private-word.txt)\n",
            "AGENTS.md": Symlink("../outside/notes.md"),
            "linked": Symlink("../outside"),
            ".claude/skills/one": Symlink("../../../outside"),
            ".groundrules/rules/linked.md": Symlink("../../../outside/notes.md"),
            ".groundrules/levels.yml": Symlink("../../outside/p.yml"),
            ".groundrules/config.yml": "packs: [../outside]\n",
        }
        | rule_file("a", {"type": "deterministic", "patterns": "../../../outside/p.yml"})
        | rule_file(
            "b",
            {"type": "mechanical", "check": "content_absent", "args": {"pattern": ".+words.*"}},
            targets=["linked/notes.md", "../outside/notes.md", "**/*.md"],
        )
    )


@pytest.mark.parametrize(
    "command",
    [
        ["check"],
        ["check", "--format", "json"],
        ["check", "--diff", "--unsafe-fixes"],
        ["context", "--agent", "claude"],
    ],
)
def test_nothing_outside_is_shown(reaching_out, command):
    done = run_cli(reaching_out, *command)
    assert done.returncode in (0, 1)
    assert PRIVATE not in done.stdout + done.stderr


def test_nothing_outside_is_sent_to_a_judge(reaching_out, tmp_path):
    write(reaching_out, {"GEMINI.md": f"Always write clean code.\nThe token is {made_up_token()}\n"})
    judge = (
        write(tmp_path, {"judge.py": "import sys\nopen(sys.argv[1], 'ab').write(sys.stdin.buffer.read())\n"})
        / "judge.py"
    )
    run_cli(reaching_out, "judge", "--judge", f'"{sys.executable}" "{judge}" "{tmp_path / "sent"}"')
    sent = (tmp_path / "sent").read_text("utf-8")
    assert "clean code" in sent
    assert PRIVATE not in sent
    assert made_up_token()[4:] not in sent


@pytest.mark.parametrize(
    "command", [["init"], ["check", "--write-baseline"], ["check", "--fix", "--unsafe-fixes"]]
)
def test_nothing_outside_is_written(make, tmp_path, command):
    outside = write(
        tmp_path / "outside",
        {"rules/a.md": "---\nalwaysApply: true\n---\nHello.\n", "x.md": "[A](Readme.md)\n"},
    )
    before = {file: file.read_bytes() for file in outside.rglob("*.*")}
    links = {".groundrules": "../outside", ".cursor": "../outside", "CLAUDE.md": "../outside/x.md"}
    run_cli(
        make(
            {"AGENTS.md": "[A](gone.md)\n", "README.md": ""}
            | {name: Symlink(to) for name, to in links.items()}
        ),
        *command,
    )
    assert {file: file.read_bytes() for file in outside.rglob("*.*")} == before


@pytest.mark.skipif(os.name == "nt", reason="Windows drops `loop/..` before it follows a link")
@pytest.mark.parametrize("hops", [0, 1, 2])
def test_a_loop_of_symlinks_opens_no_way_out(make, hops):
    outside = make({"notes.md": PRIVATE})
    links = {"loop": "loop", "out": str(outside), "hop0": "loop/../out"}
    links |= {f"hop{number + 1}": f"loop/../hop{number}" for number in range(hops)}
    links |= {"CLAUDE.md": f"hop{hops}/notes.md", ".groundrules": f"hop{hops}"}
    root = make({path: Symlink(target) for path, target in links.items()}, in_git=True)
    assert not Workspace(root).source("CLAUDE.md").text
    assert "dangling-symlink" in run_cli(root, "check", "--format", "concise").stdout
    with pytest.raises(StoreError, match="leads out of the workspace"):
        ensure_writable(root)


@pytest.mark.skipif(os.name == "nt", reason="Windows resolves a link itself, at any length")
def test_a_symlink_too_deep_to_name_opens_no_way_out(make, monkeypatch):
    outside = make({"rules/": ""})
    root = make({".claude/rule/style.md": "Use tabs.\n", "AGENTS.md": "Notes.\n"}, in_git=True)
    room = os.pathconf(root, "PC_PATH_MAX") - len(os.fsencode(root)) - 20
    deep = "/".join(["d" * 9] * (room // 10))
    monkeypatch.chdir(write(root, {f"{deep}/": ""}) / deep)
    os.symlink("/", up := "u" * 50)
    back = "../" * (deep.count("/") + 2)
    write(root, {"deep": Symlink(deep), "back": Symlink(f"deep/{up}/{back}")})
    write(root, {".claude/rules": Symlink(f"../back{outside}/rules")})
    assert (root / ".claude/rules").samefile(outside / "rules")
    assert Workspace(root).real_path(".claude/rules/style.md") is None
    run_cli(root, "check", "--fix", "--unsafe-fixes")
    assert not list((outside / "rules").iterdir())


@pytest.mark.parametrize(
    "links",
    [
        {"CLAUDE.md": "CLAUDE.md/x"},
        {"CLAUDE.md": "0"} | {str(number): str(number + 1) for number in range(1200)},
        {"CLAUDE.md": "Use tabs. " * 30 + "Always"},
    ],
    ids=["growing", "long", "prose"],
)
def test_a_symlink_with_no_end_dangles(make, links):
    root = make({path: Symlink(target) for path, target in links.items()}, in_git=True)
    for named in ((), ("CLAUDE.md",)):
        assert "dangling-symlink" in run_cli(root, "check", "--format", "concise", *named).stdout
    assert Session(root).inside("CLAUDE.md") == "CLAUDE.md"


@pytest.mark.skipif(os.name == "nt", reason="Windows resolves a link itself")
def test_a_path_behind_an_endless_symlink_is_in_no_workspace(make):
    root = make({"docs": Symlink("docs/more")}, in_git=True)
    assert root_for_file(root / "docs/AGENTS.md", [root]) is None
    with pytest.raises(ToolError, match="leads nowhere"):
        Session(root).inside("docs/AGENTS.md")
