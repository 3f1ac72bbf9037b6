"""Ownership is partly earned by keeping the main file up with the code."""

import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from support import git, report_of, write

TEXT = "".join(f"- Step {n} of a release needs the consent of whoever is on call.\n" for n in range(20))
OWNED = f"Owner: the platform team\n\nStart at [the entry point](main.py).\n\n{TEXT}"
START = datetime(2020, 1, 1, 12, tzinfo=UTC)


def committed(root, commits):
    """Each commit is its day and the files that it writes."""
    stream = ""
    for day, files in commits:
        stamp = int((START + timedelta(days=day)).timestamp())
        stream += f"commit refs/heads/main\ncommitter A <a@example.com> {stamp} +0000\ndata 0\n"
        stream += "".join(f"M 644 inline {at}\ndata {len(text)}\n{text}\n" for at, text in files.items())
    git(root, "init", "-b", "main")
    subprocess.run(["git", "fast-import", "--quiet"], cwd=root, input=stream.encode(), check=True)
    git(root, "reset", "--hard")
    return root


def work(day, count=25):
    return [(day, {"main.py": f"step = {day}, {n}\n"}) for n in range(count)]


def ownership(root):
    community = report_of(root).breakdown["score_breakdown"]["community"]
    return community["ownership"], community["details"]


@pytest.mark.parametrize(
    ("text", "days", "points"),
    [(TEXT, 30, 2), (TEXT, 105, 1), (TEXT, 180, 0), (TEXT, -400, 2), (OWNED, 30, 3), (OWNED, 400, 1)],
)
def test_a_file_that_the_code_has_passed_by_loses_ownership(tmp_path, text, days, points):
    root = committed(tmp_path, [(0, {"AGENTS.md": text}), *work(days)])
    found, details = ownership(root)
    assert found == points
    assert (f"`AGENTS.md` has not changed in 25 commits and {days} days" in details) == (days > 30)
    assert ownership(root) == (found, details)  # from the cache


def test_a_repository_at_rest_has_nothing_to_keep_up_with(tmp_path):
    assert ownership(committed(tmp_path, [*work(0), (0, {"AGENTS.md": OWNED}), *work(900, 3)]))[0] == 3


@pytest.mark.parametrize(("edited", "points"), [("AGENTS.md", 2), ("CLAUDE.md", 0)])
def test_only_a_change_to_the_main_file_renews_it(tmp_path, edited, points):
    files = {"AGENTS.md": TEXT, "CLAUDE.md": "@AGENTS.md\n"}
    commits = [(0, files), *work(200), (200, {edited: files[edited] + "\nAsk first.\n"})]
    assert ownership(committed(tmp_path, commits))[0] == points


def test_an_edit_that_is_not_committed_renews_nothing(tmp_path):
    root = committed(tmp_path, [(0, {"AGENTS.md": TEXT}), *work(200)])
    assert ownership(write(root, {"AGENTS.md": TEXT + "\nAsk first.\n"}))[0] == 0


@pytest.mark.parametrize(("text", "points"), [(TEXT, 0), (OWNED, 3)])
@pytest.mark.parametrize("history", ["none", "young", "untracked", "depth 1", "depth 22"])
def test_where_history_cannot_tell_the_owner_decides(tmp_path, history, text, points):
    root = tmp_path
    if history == "young":
        committed(root, [(0, {"AGENTS.md": text}), *work(1, 3)])
    elif history == "untracked":
        committed(root, work(0))
    elif history.startswith("depth"):
        committed(root, [(0, {"AGENTS.md": text}), *work(200)])
        git(root, "clone", "--depth", history.split()[1], root.as_uri(), "clone")
        root /= "clone"
    assert ownership(write(root, {"AGENTS.md": text, "main.py": ""}))[0] == points
