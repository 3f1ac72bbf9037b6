"""A run that leaves something out says so, and its figures claim no more than it saw."""

import re

import pytest

from support import Symlink, check_json, run_cli

FILES = {
    "AGENTS.md": "# Notes\n\nRead [the map](docs/map.md).\n",
    "GEMINI.md": "Never push to main.\n",
    "docs/index.md": "",
}
CONFIG = ".groundrules/config.yml"
NOT_UTF8 = "# Café\n\nNever push to main.\n".encode("latin-1")


def test_a_whole_run_names_what_each_figure_answers(make):
    root = make(FILES | {CONFIG: "agents: [codex, gemini]\nignore: [vague-wording]\n"})
    summary, text = check_json(root)["summary"], run_cli(root, "check").stdout
    assert (summary["left_out"], summary["no_total"], summary["scope"]) == ("", "", "")
    for name, meaning in summary["meanings"].items():
        assert re.search(rf"{name.capitalize()} .*\n. +{meaning}", text)


@pytest.mark.parametrize(
    ("flags", "config", "left_out"),
    [
        (["--select", "secret"], "", "every rule but `secret`"),
        (["--select", "loading", "--ignore", "empty-file"], "", "every rule but `loading`; `empty-file`"),
        (["--class", "legal"], "", "every class but `legal`"),
        (["--ignore", "references"], "", "`references`"),
        ([], "select: [secret]", "every rule but `secret`"),
    ],
)
def test_a_narrow_run_shows_no_total(make, tmp_path, flags, config, left_out):
    root = make(FILES | {CONFIG: config})
    report, text = check_json(root, *flags), run_cli(root, "check", "--details", *flags).stdout
    assert report["summary"]["verdict"] == "No findings in what was checked"
    assert report["summary"]["left_out"] == f"Left out: {left_out}"
    assert isinstance(report["score_total"], int)
    run_cli(root, "check", "--format", "github", *flags, env={"GITHUB_STEP_SUMMARY": str(tmp_path / "page")})
    for shown in (text, (tmp_path / "page").read_text("utf-8").replace("\\", "")):
        assert f"Left out: {left_out}" in shown
        assert re.search("Overall +none: this run leaves out", shown)
        assert not re.search("/100|Breakdown|points lost", shown)
    assert f"left out: {left_out}" in run_cli(root, "check", "--format", "concise", *flags).stderr


@pytest.mark.parametrize(
    ("flags", "config", "left_out"),
    [
        (["--ignore", "dead-link"], "", "`dead-link`"),
        (["--agent", "gemini"], "", "files that Gemini CLI does not read"),
        ([], "rules: {dead-link: off}", "`dead-link`"),
        ([], "exclude: [AGENTS.md]", "the files `AGENTS.md`"),
    ],
)
def test_a_total_that_lacks_a_few_rules_or_files_says_so(make, flags, config, left_out):
    text = run_cli(make(FILES | {CONFIG: config}), "check", *flags).stdout
    assert f"Left out: {left_out} " in text
    assert re.search(r"The figures are for what was checked.*\n. Overall .*\d+/100", text)


def test_a_clean_file_is_not_taken_for_a_clean_workspace(make):
    root, scope = make(FILES), "figures are for the whole workspace, which has 1 finding"
    text = run_cli(root, "check", "GEMINI.md").stdout
    assert "No findings in what was checked" in text
    assert scope in text
    assert scope in run_cli(root, "check", "--format", "concise", "GEMINI.md").stderr


def test_the_cap_of_an_unreadable_file_names_the_cause(make):
    root = make({"CLAUDE.md": ""})
    (root / "AGENTS.md").write_bytes(NOT_UTF8)
    report = check_json(root)
    assert (report["primary_category"], report["score_total"] <= 5) == ("TRIV-UNREADABLE", True)
    assert report["summary"]["losses"] == "capped, as `AGENTS.md` is not UTF-8"
    assert report["complete"]


def test_an_unreadable_file_does_not_pass_a_narrow_run(make):
    root = make(FILES)
    (root / "AGENTS.md").write_bytes(NOT_UTF8)
    report = check_json(root, "--select", "dead-link")
    assert report["warnings"] == ["`AGENTS.md` is not UTF-8, so its text was not checked"]


@pytest.mark.parametrize(("to", "is_told"), [("gone.md", True), ("build/agents.md", False)])
def test_a_narrow_run_names_a_link_to_nothing_unless_its_file_is_built(make, to, is_told):
    report = check_json(make({"AGENTS.md": Symlink(to), ".gitignore": "build/\n"}), "--select", "dead-link")
    told = ["`AGENTS.md` is a link to nothing, so its text was not checked"] * is_told
    assert (report["warnings"], report["complete"]) == (told, not is_told)
