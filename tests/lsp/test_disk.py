import shutil
import time

import pytest
from lsp.editor import CAPABLE, Editor, pattern_rule, server_after

from support import Symlink, commit, git, write

RULE = pattern_rule()
WATCHING = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}


def test_the_servers_own_watcher_sees_files_come_change_and_go(editor, project):
    root = project(RULE | {"CLAUDE.md": "Notes.\n"}, in_git=True)
    write(root, {"CLAUDE.md": "TODO\n"})
    editor.until(lambda: editor.diagnostics(root / "CLAUDE.md"))
    nested = write(root, {"a/b/CLAUDE.md": "TODO\n"}) / "a/b/CLAUDE.md"
    editor.until(lambda: editor.diagnostics(nested))
    nested.write_text("TODO TODO\n")
    editor.until(lambda: len(editor.diagnostics(nested)) == 2)
    for _ in range(100):  # Windows keeps a folder while the server is reading a file in it
        shutil.rmtree(root / "a", ignore_errors=True)
        if not (root / "a").exists():
            break
        time.sleep(0.1)
    editor.until(lambda: not editor.diagnostics(nested))


def test_an_edited_config_rule_or_outside_pack_takes_effect(editor, project, make):
    pack = make(pattern_rule("no-later", "LATER", folder="."))
    root = project(RULE | {"CLAUDE.md": "TODO LATER SOON\n", ".gitignore": ".groundrules/\n"}, in_git=True)
    file = root / "CLAUDE.md"
    write(root, pattern_rule(pattern="SOON"))
    editor.until(lambda: editor.flagged(file) == ["SOON"])
    write(root, {".groundrules/config.yml": {"packs": [str(pack)]}})
    editor.until(lambda: editor.flagged(file, "no-later") == ["LATER"])
    write(pack, pattern_rule("no-later", "TODO", folder="."))
    editor.until(lambda: editor.flagged(file, "no-later") == ["TODO"])


def test_an_extended_config_takes_effect_inside_and_above_the_workspace(editor, project, tmp_path):
    git(tmp_path, "init", "-q")
    own = {".groundrules/config.yml": "extend: [../../above.yml, ../inside.yml]\n", "inside.yml": ""}
    root = project(RULE | own | {"CLAUDE.md": "TODO\n"})
    file = root / "CLAUDE.md"
    editor.until(lambda: editor.flagged(file) == ["TODO"])
    write(root, {"inside.yml": "exclude: [CLAUDE.md]\n"})
    editor.until(lambda: not editor.flagged(file))
    write(root, {"inside.yml": ""})
    editor.until(lambda: editor.flagged(file) == ["TODO"])
    write(root.parent, {"above.yml": "exclude: [CLAUDE.md]\n"})
    editor.until(lambda: not editor.flagged(file))


def test_a_generators_source_is_checked_as_it_is_typed(editor, project):
    root = project(
        {".ruler/a.md": "Notes.\n", "CLAUDE.md": "<!-- Source: .ruler/a.md -->\nNotes.\n", "A.md": ""}
    )
    source = editor.open(root / ".ruler/a.md", "See [it](a.md).\n")
    editor.until(lambda: editor.flagged(source, "path-case") == ["a.md"])
    editor.until(lambda: editor.flagged(root / "CLAUDE.md", "drifted-output") == ["Notes."])
    editor.type(source, "See [it](A.md).\n")
    assert [one["target"] for one in editor.ask("documentLink", source)] == [(root / "A.md").as_uri()]


def test_a_change_to_gits_index_is_seen(editor, project):
    tracked = pattern_rule(type="mechanical", checks=[{"type": "mechanical", "check": "git_tracked"}])
    root = project(tracked | {"CLAUDE.md": "Notes.\n"}, in_git=True)
    assert not editor.diagnostics(root / "CLAUDE.md")
    git(root, "rm", "-q", "--cached", "CLAUDE.md")
    editor.until(lambda: editor.diagnostics(root / "CLAUDE.md"))


def test_an_open_symlink_that_now_leads_elsewhere(editor, project):
    root = project(RULE | {"AGENTS.md": "Notes.\n", "CLAUDE.md": Symlink("AGENTS.md")})
    link = editor.open(root / "CLAUDE.md", "TODO\n")
    link.unlink()
    write(root, {"CLAUDE.md": "TODO\n", "AGENTS.md": "TODO TODO\n"})
    editor.until(lambda: len(editor.diagnostics(root / "AGENTS.md")) == 2)
    editor.report(root)
    assert editor.flagged(link) == ["TODO"]


def test_the_clients_watcher_a_checkout_is_one_scan_and_churn_is_none(make):
    probe = "import groundrules.server.lsp.disk as d\nscan = d.scan\n"
    probe += "d.scan = lambda root: (open(root.parent / 'scans', 'a').write('x'), scan(root))[1]"
    root = make(
        RULE | {"CLAUDE.md": "Notes.\n", ".gitignore": "dist/\n*.log\n", "a.log": "", "dist/": ""}, True
    )

    def tell(files):
        changes = [{"uri": (root / path).as_uri(), "type": 1} for path in files]
        editor.notify("workspace/didChangeWatchedFiles", {"changes": changes})

    with Editor(WATCHING, command=server_after(probe), rootUri=root.as_uri()) as editor:
        editor.report(root)
        assert editor.heard("client/registerCapability")
        churn = {"node_modules/x/CLAUDE.md": "TODO", "dist/a.js": "", "a.log": "x", ".git/FETCH_HEAD": ""}
        write(root, churn | {"CLAUDE.md": "TODO\n"})
        tell([*churn, "gone.tmp", "CLAUDE.md"])
        editor.until(lambda: editor.diagnostics(root / "CLAUDE.md"))
        assert not (root.parent / "scans").exists()
        checkout = {f"src/{number}.py": "" for number in range(2000)} | {"src/CLAUDE.md": "TODO\n"}
        write(root, checkout)
        tell(checkout)
        editor.until(lambda: editor.diagnostics(root / "src/CLAUDE.md"))
        assert (root.parent / "scans").read_text() == "x"


def test_with_the_client_refusing_and_no_watches_left_the_server_polls(make):
    fault = """import watchfiles
def limited(*folders, **options):
    raise OSError("OS file watch limit reached")
watchfiles.watch = limited"""
    root = make(RULE | {"CLAUDE.md": "Notes.\n", "a/x": ""})
    options = {
        "command": server_after(fault),
        "refuses": ["client/registerCapability"],
        "rootUri": root.as_uri(),
    }
    with Editor(WATCHING, **options) as editor:
        editor.report(root)
        for path in ("a/CLAUDE.md", "CLAUDE.md"):
            write(root, {path: "TODO\n"})
            editor.until(lambda: editor.diagnostics(root / path))  # noqa: B023


def test_a_crashed_rule_is_logged_once_and_the_others_run(make):
    fault = """from groundrules.engine.rules.checking import check
@check()
def broken(target):
    raise KeyError("oops")"""
    crashing = pattern_rule("crashes", type="mechanical", checks=[{"type": "mechanical", "check": "broken"}])
    root = make(RULE | crashing | {"CLAUDE.md": "TODO\n", "a/CLAUDE.md": "TODO\n"})
    with Editor(CAPABLE, command=server_after(fault), rootUri=root.as_uri()) as editor:
        editor.type(editor.open(root / "CLAUDE.md"), "a TODO\n")
        editor.report(root)
        assert editor.flagged(root / "CLAUDE.md") == ["TODO"]
        [logged] = editor.heard("window/logMessage")
        assert logged["message"] == "rule crashes crashed on CLAUDE.md: KeyError: 'oops'"
        assert editor.heard("window/showMessage") == []


def test_a_fault_of_the_engine_on_one_file_is_logged_and_the_rest_are_checked(make):
    fault = """from groundrules.engine.analysis import Analysis
update = Analysis.update
Analysis.update = lambda self, path, *rest: 1 / 0 if path.startswith("a/") else update(self, path, *rest)"""
    root = make(RULE | {"a/CLAUDE.md": "TODO\n", "b/CLAUDE.md": "TODO\n"})
    with Editor(command=server_after(fault), rootUri=root.as_uri()) as editor:
        editor.until(lambda: [one for one in editor.heard("groundrules/status") if not one["preliminary"]])
        assert editor.flagged(root / "b/CLAUDE.md") == ["TODO"]
        [logged] = editor.heard("window/logMessage")
        assert "ZeroDivisionError" in logged["message"]


def test_the_index_of_a_linked_worktree_is_watched(editor, make, tmp_path_factory):
    tracked = pattern_rule(type="mechanical", checks=[{"type": "mechanical", "check": "git_tracked"}])
    main, root = make(tracked | {"CLAUDE.md": "Notes.\n"}, in_git=True), tmp_path_factory.mktemp("linked")
    git(main, "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-qm", "a", "--allow-empty")
    git(main, "worktree", "add", "-q", str(root))
    editor.add_folder(root)
    assert not editor.diagnostics(root / "CLAUDE.md")
    git(root, "rm", "-q", "--cached", "CLAUDE.md")
    editor.until(lambda: editor.diagnostics(root / "CLAUDE.md"))


def test_the_servers_watcher_follows_a_folder_that_takes_the_roots_place(make):
    root = make(RULE | {"CLAUDE.md": "Notes.\n"})
    with Editor(CAPABLE, rootUri=root.as_uri()) as editor:
        editor.report(root)
        write(root, {"CLAUDE.md": "TODO\n"})
        editor.until(lambda: editor.diagnostics(root / "CLAUDE.md"))
        other = make(RULE | {"CLAUDE.md": "Notes.\n"})
        root.rename(root.with_name("aside"))
        other.rename(root)
        editor.until(lambda: not editor.diagnostics(root / "CLAUDE.md"))
        write(root, {"CLAUDE.md": "a TODO\n"})
        editor.until(lambda: editor.diagnostics(root / "CLAUDE.md"))
        assert editor.flagged(root / "CLAUDE.md") == ["TODO"]


def test_an_open_tab_is_no_file(editor, project):
    root = project({"CLAUDE.md": "[a](guide.md) [b](plan.md)\n", "guide.md": "Text.\n"})
    for file in (root / "guide.md", root / "plan.md"):
        editor.open(file, "Text.\n")
    (root / "guide.md").unlink()
    editor.until(lambda: len(editor.diagnostics(root / "CLAUDE.md", "dead-link")) == 2)
    assert editor.flagged(root / "CLAUDE.md", "dead-link") == ["guide.md", "plan.md"]


@pytest.mark.parametrize("is_linked", [False, True], ids=["clone", "linked-work-tree"])
def test_the_server_sees_head_move(make, is_linked):
    root = make({"AGENTS.md": "[a](docs/first.md)\n", "docs/first.md": "A text for git to follow.\n"})
    commit(root)
    git(root, "mv", "docs/first.md", "docs/second.md")
    commit(root)
    renamed = git(root, "rev-parse", "HEAD").strip()
    if is_linked:
        git(root, "worktree", "add", "-q", str(root := root.with_name("linked")))
    git(root, "checkout", "-q", "--orphan", "bare")
    commit(root)
    with Editor(CAPABLE, rootUri=root.as_uri()) as editor:
        assert [finding["fix"] for finding in editor.report(root)["findings"]] == [None]
        git(root, "reset", "-q", "--soft", renamed)
        for _ in range(600):
            if fix := editor.report(root)["findings"][0]["fix"]:
                break
            time.sleep(0.1)  # the finding's message stays, so nothing is published
        assert fix["title"] == "Change to `docs/second.md`"


@pytest.mark.parametrize(
    ("line", "rule", "path", "text"),
    [
        ("Run `make deploy`.", "dead-command", "local.mk", "deploy:\n\tx\n"),
        ("Read [the notes](notes/me.md#usage).", "dead-anchor", "notes/me.md", "# Usage\n"),
    ],
)
def test_an_edit_to_an_ignored_file_that_a_finding_rests_on_is_seen(make, line, rule, path, text):
    ignored = {".gitignore": "local.mk\nnotes/\n", "local.mk": "other:\n\tx\n", "notes/me.md": "# Install\n"}
    root = make(ignored | {"AGENTS.md": f"{line}\n", "Makefile": "include local.mk\nlint:\n\tx\n"}, True)
    with Editor(WATCHING, rootUri=root.as_uri()) as editor:
        editor.until(lambda: editor.diagnostics(root / "AGENTS.md", rule))
        write(root, {path: text})
        changes = [{"uri": (root / path).as_uri(), "type": 2}]
        editor.notify("workspace/didChangeWatchedFiles", {"changes": changes})
        editor.until(lambda: not editor.diagnostics(root / "AGENTS.md", rule))
