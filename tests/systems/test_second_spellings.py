"""A folder is one workspace, however an editor, an agent or a shell spells it."""

import json
import os
from pathlib import Path

import pytest
from judging.test_mcp import call, over_stdio
from lsp.editor import Editor, pattern_rule
from systems.test_names import COMPOSED, DEAD, DECOMPOSED, respell

from groundrules.engine.base.spelling import canonical
from hook_sessions import HARMLESS, PROJECT, RENAME, claude_event, send
from support import Symlink, change, check_json, commit, git, rename_by_a_detour, run_cli, write

FILES = PROJECT | pattern_rule() | {"Web/CLAUDE.md": "TODO\n"}


@pytest.fixture(params=[("Shop", "shop"), (DECOMPOSED, COMPOSED)], ids=["case", "accents"])
def spellings(request, make, monkeypatch):
    """A repository as the disk spells it, and in another way."""
    root, second = map(make({}).joinpath, request.param)
    commit(write(root, FILES))
    if not second.exists():
        if os.name == "nt":
            pytest.skip("Windows tells composed names from decomposed ones")
        second.symlink_to(root.name)
        monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("like_macos")), prepend=os.pathsep)
    return root, second


def files_with(rule, report):
    return [one["file"] for one in report["findings"] if one["rule"] == rule]


def test_paths_in_both_spellings_are_checked_together(spellings):
    root, second = spellings
    assert files_with("no-todo", check_json(root, root / "AGENTS.md", second / "WEB")) == ["Web/CLAUDE.md"]


async def test_an_agent_may_name_a_file_in_any_spelling(spellings):
    root, second = spellings
    async with over_stdio(root) as client:
        for path in (second / "Web/CLAUDE.md", second / "web/claude.md", second / "WEB"):
            assert files_with("no-todo", await call(client, "check", paths=[str(path)])) == ["Web/CLAUDE.md"]
        context = await call(client, "context", agent="claude", path=str(second / "web/new.js"))
        assert "Web/CLAUDE.md" in [one["path"] for one in context["loaded"]]


async def test_an_agent_finds_a_decomposed_file_under_gits_name(make):
    listed, shown = (f".claude/rules/{name}.md" for name in (COMPOSED, DECOMPOSED))
    root = make({listed: DEAD, "docs/a.md": ""}, in_git=True)
    respell(root, listed, shown)
    async with over_stdio(root) as client:
        assert files_with("dead-link", await call(client, "check", paths=[shown])) == [listed]


def test_a_buffer_in_the_second_spelling_belongs_to_the_open_folder(spellings):
    root, second = spellings
    with Editor(rootUri=root.as_uri()) as editor:
        editor.report(root)
        assert editor.flagged(root / "Web/CLAUDE.md") == ["TODO"]
        editor.open(second / "Web/CLAUDE.md", "Done.\n")
        editor.until(lambda: not editor.diagnostics(root / "Web/CLAUDE.md"))
        editor.report(root)
        assert len({status["root"] for status in editor.heard("groundrules/status")}) == 1


def test_the_watcher_follows_a_folder_that_is_opened_in_the_second_spelling(spellings):
    root, second = spellings
    with Editor(rootUri=second.as_uri()) as editor:
        editor.report(second)
        for count in (2, 3):  # a watch starts by looking for what it missed, which may find the first
            write(root, {"Web/CLAUDE.md": "TODO " * count})
            editor.until(lambda: len(editor.diagnostics(second / "Web/CLAUDE.md")) == count)  # noqa: B023


def test_a_session_keeps_its_start_when_its_folder_is_spelled_anew(spellings):
    root, second = spellings
    change(root, RENAME)
    assert not send(root, claude_event(root, "SessionStart", source="startup")).stdout
    change(root, HARMLESS)
    assert not send(root, claude_event(second, "Stop", permission_mode="default")).stdout
    change(root, {"AGENTS.md": PROJECT["AGENTS.md"] + "\nSee [the rates](src/gone.py).\n"})
    told = send(root, claude_event(second, "Stop", permission_mode="default")).stdout
    assert "src/gone.py" in told
    assert "fetch_rate" not in told


def test_of_several_folders_the_hook_takes_the_one_that_it_runs_in(spellings, make):
    root, second = spellings
    event = {"conversation_id": "one", "workspace_roots": [str(make({}, in_git=True)), str(second)]}
    send(root, event | {"hook_event_name": "sessionStart"}, "cursor")
    change(root, RENAME)
    done = send(root, event | {"hook_event_name": "stop", "status": "completed"}, "cursor")
    assert "fetch_rate" in json.loads(done.stdout)["followup_message"]


def test_a_cache_in_the_workspace_is_no_source(spellings):
    root, second = spellings
    change(root, RENAME)
    commit(root)
    for _ in range(2):
        done = run_cli(root, "check", "--format", "json", env={"GROUNDRULES_CACHE_DIR": str(second / "kept")})
        assert files_with("dead-name", json.loads(done.stdout)) == ["AGENTS.md"]


def test_a_symlink_may_spell_its_target_in_another_way(spellings):
    root, second = spellings
    write(root, {"Web/AGENTS.md": Symlink("claude.md"), "Web/GEMINI.md": Symlink(second / "Web/CLAUDE.md")})
    git(root, "add", "-A")
    report = check_json(root)
    assert files_with("no-todo", report) == ["Web/CLAUDE.md"]
    assert "Web/GEMINI.md" not in files_with("dangling-symlink", report)


def test_a_file_whose_folder_git_tracks_in_another_case_is_checked_by_either_name(spellings):
    root, _ = spellings
    git(root, "config", "core.ignorecase", "true")
    rename_by_a_detour(root / "Web", root / "web")
    write(root, {"web/new.js": ""} | ({} if (root / "Web").exists() else {"Web": Symlink("web")}))
    if git(root, "ls-files", "--deleted"):
        pytest.skip("Wine's git is that of Linux, which finds no folder in another case")
    [listed] = files_with("no-todo", check_json(root))
    for path in ("Web/CLAUDE.md", "web/CLAUDE.md", listed.partition("/")[0]):
        assert files_with("no-todo", check_json(root, path)) == [listed]


def test_the_home_folder_is_not_indexed_in_the_second_spelling(spellings, monkeypatch):
    root, second = spellings
    (root / ".git").rename(root / "old-git")
    (root / ".groundrules").rename(root / "old-setup")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(second))
    with Editor() as editor:
        editor.open(write(second, {".claude/CLAUDE.md": "Notes.\n"}) / ".claude/CLAUDE.md")
        editor.until(lambda: editor.heard("groundrules/status"))
        assert editor.heard("groundrules/status")[0]["root"].endswith("/.claude")


def test_review_reads_through_no_symlink_that_leaves_the_second_spelling(spellings, make):
    root, second = spellings
    write(root, {"out": Symlink(make({"notes.md": "Private.\n"}))})
    done = run_cli(root, "review", second / "out/notes.md", "--judge", "never-run")
    assert json.loads(done.stdout)["warnings"] == ["the file is a symlink that leaves the workspace"]


def test_two_folders_with_like_names_stay_two(make):
    root = make({"shop/": ""})
    if (root / "SHOP").exists():
        pytest.skip("this file system takes them for one name")
    assert canonical(root / "SHOP") == root / "SHOP"
    write(root, {"SHOP/": ""})
    assert [canonical(root / name).name for name in ("shop", "SHOP")] == ["shop", "SHOP"]
