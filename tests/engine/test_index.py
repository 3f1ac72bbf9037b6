import shutil

import pytest

from groundrules.engine.workspace import index
from groundrules.engine.workspace.git import find_root
from groundrules.engine.workspace.workspace import Workspace
from support import Symlink, git, write

TREE = {
    ".gitignore": "build/\n*.log\n!keep.log\nCLAUDE.local.md\n",
    "CLAUDE.local.md": "Mine.\n",
    "build/out.js": "",
    "src/.gitignore": "/generated\n",
    "src/generated/a.py": "",
    "src/名前 #1%.py": "",
    "run.log": "",
    "keep.log": "",
    "empty/": "",
    "linked": Symlink("src"),
}


@pytest.fixture(params=["no git", "no commit", "committed"])
def workspace(request, make):
    root = make(TREE)
    if request.param != "no git":
        git(root, "init", "-q")
    if request.param == "committed":
        write(root, {"deleted.txt": ""})
        git(root, "add", "-A")
        git(root, "commit", "-qm", "Start")
        (root / "deleted.txt").unlink()
    return Workspace(root)


def test_the_listing_is_the_same_with_and_without_git(workspace):
    listed = {".gitignore", "CLAUDE.local.md", "src/.gitignore", "src/名前 #1%.py", "keep.log", "linked"}
    assert workspace.listing().files == listed


def test_existence_is_exact_and_sees_what_git_does_not_list(workspace):
    paths = ["src", "SRC", "empty", "build/out.js", "linked", "linked/名前 #1%.py", "deleted.txt"]
    assert [index.kind_of(workspace, path) for path in paths] == [
        "folder",
        None,
        "folder",
        "file",
        "folder",
        "file",
        None,
    ]


def test_ignore_rules_hold_for_paths_that_do_not_exist(workspace):
    paths = ["a/build/x", "new.log", "keep.log", "src/generated/new.py", "generated/new.py"]
    assert [index.is_ignored(workspace, path, False) for path in paths] == [True, True, False, True, False]


def test_a_buffer_lies_over_the_disk_until_it_is_closed(workspace):
    workspace.set_buffer("docs/new.md", "\ufeffOne\r\nTwo")
    assert (workspace.source("docs/new.md").text, index.is_folder(workspace, "docs")) == ("One\nTwo", True)
    workspace.set_buffer("docs/new.md", None)
    assert (workspace.source("docs/new.md").problem, index.exists(workspace, "docs")) == ("missing", False)


def test_one_event_for_a_folder_covers_its_files(workspace):
    assert workspace.source("src/.gitignore").text
    shutil.rmtree(workspace.root / "src")
    workspace.files_changed(["src"])
    assert workspace.source("src/.gitignore").problem == "missing"


def test_a_linked_work_tree_and_a_clone_inside_are_other_workspaces(make, tmp_path):
    root = make({"AGENTS.md": "Hello.\n"}, in_git=True)
    git(root, "commit", "-qm", "Start")
    git(root, "worktree", "add", "-q", ".claude/worktrees/one")
    git(root, "worktree", "add", "-q", str(tmp_path / "beside"))
    write(root / "vendor-lib", {"AGENTS.md": "Theirs.\n"}, in_git=True)
    git(root / "vendor-lib", "commit", "-qm", "Start")
    git(root, "add", "vendor-lib")
    assert Workspace(root).listing().files == Workspace(tmp_path / "beside").listing().files == {"AGENTS.md"}
    assert index.in_submodule(Workspace(root), "vendor-lib/src/x.c")


def test_the_root_is_the_nearest_marked_folder(make):
    root = make({"app/.groundrules/": "", "app/src/a.md": "", "lib/b.md": ""}, in_git=True)
    assert (find_root(root / "app/src/a.md"), find_root(root / "lib")) == (root / "app", root)
