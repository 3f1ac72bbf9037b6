import json
import stat
import sys

import pytest

from groundrules.engine.base import limits
from groundrules.engine.history import answering
from groundrules.engine.report.building import build_report
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace import git as git_module
from groundrules.engine.workspace.workspace import Workspace
from support import change, check_json, evolve, git, made_up_token, report_of, run_cli, symlink

FILES = {
    "AGENTS.md": "Ask `price_of()`. See `src/cart.py`.\n",
    "src/till.py": "def price_of(item):\n    return 1\n",
}
RENAME = {"src/till.py": "def cost(item):\n    return 1\n"}


@pytest.fixture
def shop(make):
    return evolve(make(FILES), RENAME)


def outcome(root):
    report = report_of(root)
    return (
        report.history,
        len(report.notes),
        sorted(one.rule for one in report.findings if one.category == "references"),
    )


def clone(shop, *options):
    git(shop, "config", "uploadpack.allowFilter", "true")
    git(shop.parent, "clone", "-q", *options, shop.as_uri(), "copy")
    return shop.parent / "copy"


def test_a_whole_history(shop):
    assert outcome(shop) == ("full", 0, ["dead-name", "dead-path"])


@pytest.mark.parametrize("in_git", [False, True])
def test_no_repository_or_no_commit(make, in_git):
    assert outcome(make(FILES | RENAME, in_git)) == ("none", 1, ["dead-path"])


def test_a_shallow_clone_until_it_is_deepened(shop):
    copy = clone(shop, "--depth=1")
    assert outcome(copy) == ("partial", 1, ["dead-path"])
    git(copy, "fetch", "-q", "--unshallow")
    assert outcome(copy) == ("full", 0, ["dead-name", "dead-path"])


def test_a_partial_clone_fetches_nothing(shop):
    copy = clone(shop, "--filter=blob:none")
    before = sorted((copy / ".git/objects").rglob("*"))
    assert outcome(copy) == ("partial", 1, ["dead-path"])
    assert sorted((copy / ".git/objects").rglob("*")) == before


@pytest.mark.parametrize("lacking", ["blob:none", "tree:0"])
def test_a_partial_clones_answer_is_kept_until_it_fetches(shop, monkeypatch, lacking):
    copy = clone(shop, f"--filter={lacking}")
    first = outcome(copy)
    with monkeypatch.context() as patch:
        patch.setattr(answering, "research", None)
        assert outcome(copy) == first
    git(copy, "fetch", "-q", "--refetch", "--no-filter")
    assert outcome(copy) == ("partial", 1, ["dead-name", "dead-path"])


@pytest.mark.parametrize("name", ["HEAD~:src/till.py", "HEAD~^{tree}", "HEAD~"])
def test_a_missing_object_until_it_is_back(shop, name):
    number = git(shop, "rev-parse", name).strip()
    file = shop / ".git/objects" / number[:2] / number[2:]
    file.chmod(stat.S_IWRITE)
    away = file.rename(shop.parent / "object")
    assert outcome(shop) == ("partial", 1, ["dead-path"])
    away.rename(file)
    assert outcome(shop) == ("full", 0, ["dead-name", "dead-path"])


@pytest.mark.parametrize("is_partial", [False, True])
@pytest.mark.parametrize("command", ["log", "cat-file"])
def test_what_git_broke_off_is_read_again(shop, monkeypatch, command, is_partial):
    start, shop = git_module.start_git, clone(shop, "--filter=blob:limit=1m") if is_partial else shop

    def stopped(root, words, *more, **named):
        return start(root, ["no-such-command"] if words[0] == command else words, *more, **named)

    with monkeypatch.context() as patch:
        patch.setattr(git_module, "start_git", stopped)
        assert outcome(shop) == ("partial", 1, ["dead-path"])
    assert outcome(shop)[2] == ["dead-name", "dead-path"]


def test_a_replaced_commit_is_read_as_it_was_made(shop):
    git(shop, "replace", "--graft", "HEAD")
    assert outcome(shop) == ("full", 0, ["dead-name", "dead-path"])


def test_more_commits_than_are_read(shop, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_COMMITS", 2)
    evolve(shop, {"a.txt": ""})
    assert outcome(shop) == ("partial", 1, ["dead-path"])


@pytest.mark.parametrize(
    "damage", [lambda old: old[:-9], lambda old: old.replace(b"price_of", b"price_on"), lambda _: b"\xff"]
)
def test_a_damaged_cache_is_made_anew(shop, tmp_path, monkeypatch, damage):
    monkeypatch.setenv("GROUNDRULES_CACHE_DIR", str(tmp_path / "cache"))
    before = report_of(shop).findings
    [file] = (tmp_path / "cache/history").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert report_of(shop).findings == before


def test_a_cache_that_cannot_be_written(shop, monkeypatch):
    monkeypatch.setenv("GROUNDRULES_CACHE_DIR", str(shop / "AGENTS.md"))
    assert outcome(shop) == ("full", 0, ["dead-name", "dead-path"])


def test_the_cache_is_used_and_follows_each_change(shop, monkeypatch):
    asked, research = [], answering.research
    monkeypatch.setattr(answering, "research", lambda *given: asked.append(1) or research(*given))
    assert outcome(shop) == outcome(shop)
    assert len(asked) == 1
    for files, is_gone in [
        ({"src/new.py": FILES["src/till.py"]}, False),
        ({"src/new.py": "\n"}, True),
        (FILES, False),
    ]:
        assert ("dead-name" in outcome(change(shop, files))[2]) == is_gone


def test_a_crash_is_no_pass(shop, monkeypatch):
    monkeypatch.setattr(answering, "research", None)
    report = build_report(Analysis(Workspace(shop)))
    assert report.warnings[0].startswith("the reading of history crashed")
    assert "dead-path" in {one.rule for one in report.findings}


def test_a_shallow_clone_drops_no_baseline_entry_and_no_suppression(shop):
    run_cli(shop, "check", "--write-baseline")
    evolve(shop, {"CLAUDE.md": "<!-- groundrules: ignore dead-name -->\nAsk `cost()`.\n"})
    report = check_json(clone(shop, "--depth=1"))
    assert (report["history"], report["stale_baseline"]) == ("partial", [])
    assert "unused-suppression" not in {one["rule"] for one in report["findings"]}


@pytest.mark.skipif(sys.platform == "win32", reason="the trap is a shell script, and Wine has no shell")
def test_nothing_in_the_config_or_the_attributes_runs(shop, tmp_path):
    trap = tmp_path / "trap"
    trap.write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\ncat\n")
    trap.chmod(0o755)
    git(shop, "switch", "-qc", "side", "HEAD~")
    evolve(shop, {"src/till.py": "x = 1\n"})
    git(shop, "switch", "-qc", "merged", "HEAD~")
    git(shop, "merge", "-q", "--no-ff", "side", "-m", "Merge")
    change(shop, {".gitattributes": "* diff=x filter=x merge=x\n", "src/till.py": "x = 2\n"})
    keys = "diff.external diff.x.textconv diff.x.command filter.x.clean filter.x.smudge merge.x.driver core.pager"
    for key in [*keys.split(), "core.fsmonitor", "gpg.program", "core.alternateRefsCommand"]:
        git(shop, "config", key, str(trap))
    git(shop, "config", "log.diffMerges", "remerge")
    git(shop, "config", "log.showSignature", "true")
    assert outcome(shop) == ("full", 0, ["dead-name", "dead-path"])
    assert not (tmp_path / "ran").exists()


def test_a_subject_stays_text_in_every_output(make):
    root, token = evolve(make(FILES)), made_up_token()
    git(change(root, RENAME), "commit", "-qam", f"Use \x1b[31m[a](b) {token}")
    [finding] = [one for one in check_json(root)["findings"] if one["cause"]]
    assert finding["cause"].keys() == {"commit", "date", "subject", "file", "line"}
    shown = {
        form: run_cli(root, "check", "--format", form).stdout for form in ("text", "json", "sarif", "github")
    }
    assert not any(token in text or "\x1b" in text for text in shown.values())
    [result] = [
        one for one in json.loads(shown["sarif"])["runs"][0]["results"] if one["ruleId"] == "dead-name"
    ]
    [related] = result["relatedLocations"]
    assert related["physicalLocation"]["artifactLocation"]["uri"] == "src/till.py"
    assert "\\[a\\](b)" in related["message"]["text"]


def test_nothing_outside_the_workspace_is_read_into_a_message(shop, tmp_path):
    git(shop, "reset", "-q", "--hard", "HEAD~")
    outside = tmp_path / "outside"
    (shop / "src").rename(outside)
    (outside / "till.py").write_text("def hidden_word(item):\n    return 1\n")
    symlink(shop / "src", outside)
    assert "hidden_word" not in json.dumps(check_json(shop))
