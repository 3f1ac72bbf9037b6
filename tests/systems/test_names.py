"""One file under several spellings, as Windows and macOS have them."""

import os
from pathlib import PurePosixPath, PureWindowsPath
from unicodedata import normalize

import pytest

from groundrules.engine.api import Workspace
from groundrules.engine.base import paths
from support import (
    check_json,
    commit,
    findings_of,
    fix_all,
    flagged,
    rename_by_a_detour,
    report_of,
    run_cli,
    write,
)

DEAD = "Read [the guide](docs/gone.md).\n"
COMPOSED, DECOMPOSED = (normalize(form, "café") for form in ("NFC", "NFD"))
on_windows = pytest.mark.skipif(os.name != "nt", reason="only Windows has drives and backslashes")


def respell(root, listed, spelling):
    """git knows the one spelling, and the disk shows the other. Where they are two names, a hard link stands in."""
    if (root / spelling).exists():
        rename_by_a_detour(root / listed, root / spelling)
    else:
        (root / spelling).parent.mkdir(parents=True, exist_ok=True)
        os.link(root / listed, root / spelling)
        write(root, {".git/info/exclude": f"/{spelling}\n"})


def test_a_decomposed_name_is_the_file_that_git_lists_composed(make):
    listed, shown = (f".claude/rules/{name}.md" for name in (COMPOSED, DECOMPOSED))
    root = make({listed: DEAD, "docs/a.md": ""}, in_git=True)
    respell(root, listed, shown)
    assert [(one.file, one.rule) for one in report_of(root).findings if "caf" in one.file] == [
        (listed, "dead-link")
    ]
    assert Workspace(root).relative(root / shown) == listed
    assert [one["file"] for one in check_json(root, shown, "--select", "dead-link")["findings"]] == [listed]


def test_a_change_of_case_that_git_has_missed_leaves_one_file(make):
    root = make({".claude/rules/style.md": DEAD, "docs/a.md": ""}, in_git=True)
    respell(root, ".claude/rules/style.md", ".claude/rules/Style.md")
    assert [one.file for one in findings_of(root, "dead-link")] == [".claude/rules/Style.md"]


def test_two_files_with_like_names_stay_two(make):
    first, second = (f".claude/rules/{name}.md" for name in (COMPOSED, DECOMPOSED))
    root = make({first: DEAD, "docs/a.md": ""}, in_git=True)
    if (root / second).exists():
        pytest.skip("this file system takes them for one name")
    write(root, {second: DEAD, ".git/info/exclude": f"/{second}\n"})
    assert {one.file for one in findings_of(root, "dead-link")} == {first, second}


@pytest.mark.parametrize("in_git", [False, True])
def test_a_link_to_a_decomposed_name_is_not_dead(make, in_git):
    root = make({"AGENTS.md": f"Read [this](docs/{COMPOSED}.md).\n", f"docs/{DECOMPOSED}.md": ""}, in_git)
    assert flagged(root, "dead-link", "dead-path") == []


@pytest.mark.parametrize("in_git", [False, True])
def test_the_wrong_case_is_reported_though_the_system_may_open_it(make, in_git):
    root = make({"AGENTS.md": "Read [the guide](Docs/guide.md).\n", "docs/Guide.md": ""}, in_git)
    assert flagged(root, "path-case") == ["Docs/guide.md"]
    assert run_cli(root, "check", "--fix").returncode == 0
    assert (root / "AGENTS.md").read_bytes() == b"Read [the guide](docs/Guide.md).\n"


@pytest.mark.usefixtures("renames_by_case")
def test_a_fix_changes_only_the_case_of_a_name(make):
    root = make({"claude.md": "Use tabs.\n"})
    fix_all(root, "loading")
    assert os.listdir(root) == ["CLAUDE.md"]


@pytest.mark.usefixtures("ignoring_case")
@pytest.mark.parametrize("in_git", [False, True])
def test_a_path_that_is_typed_in_another_case_is_checked(make, in_git):
    root = make({"web/AGENTS.md": DEAD, "web/docs/a.md": "", ".groundrules/": ""}, in_git)
    found = check_json(root, "WEB/agents.md", "--select", "dead-link")["findings"]
    assert [one["file"] for one in found] == ["web/AGENTS.md"]


@on_windows
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_path_with_a_drive_and_backslashes(make, case):
    root = make({"web/AGENTS.md": DEAD, "web/docs/a.md": ""})
    commit(root)
    whole = case(root.drive) + str(root / "web/AGENTS.md")[2:]
    for given in (whole, r".\web\AGENTS.md"):
        found = check_json(root, given, "--select", "dead-link")["findings"]
        assert [one["file"] for one in found] == ["web/AGENTS.md"]
    assert "docs/gone.md" in run_cli(root, "why", f"{whole}:1").stdout


@pytest.mark.parametrize("written", [r"docs\a.md", r".\docs\a.md"])
def test_a_path_that_is_written_with_backslashes_is_not_dead(make, written):
    assert flagged(make({"AGENTS.md": f"Read `{written}`.\n", "docs/a.md": ""}), "dead-path") == []


@pytest.mark.parametrize("written", [r"..\secret.md", r"docs\..\..\secret.md", "{outside}"])
def test_no_spelling_reads_outside_the_workspace(make, tmp_path, written):
    write(tmp_path, {"secret.md": "Hidden.\n"})
    workspace = Workspace(make({"docs/a.md": ""}))
    assert workspace.source(written.format(outside=tmp_path / "secret.md")).text == ""


@pytest.mark.parametrize(
    "written", ["//host/share/a", r"\\host\share\a", r"\\?\UNC\host\share\a", r"\\.\pipe\a"]
)
def test_a_path_in_a_file_leads_to_no_other_host(written):
    root = PureWindowsPath("C:/shop")
    assert paths.on_disk(root, written).parent == root


@pytest.mark.parametrize(
    ("root", "written"),
    [
        (PureWindowsPath("C:/shop"), "D:/packs"),
        (PureWindowsPath("//host/share/shop"), "docs/a.md"),
        (PureWindowsPath("//host/share/shop"), "//HOST/share/packs"),
        (PurePosixPath("/shop"), "//packs/a"),
    ],
)
def test_other_paths_lead_where_they_say(root, written):
    assert paths.on_disk(root, written) == root / written
