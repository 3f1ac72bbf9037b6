"""Editors and watchers on Windows and macOS spell one file in many ways."""

import os
from urllib.parse import quote

import pytest
from lsp.editor import Editor, file_of, pattern_rule

from groundrules.engine.workspace.listing import Listing
from groundrules.server.lsp.disk import listed_spellings
from support import rename_by_a_detour, write

FILES = pattern_rule() | {"CLAUDE.md": "Notes.\n", "wéb/AGENTS.md": "TODO\n"}
WATCHING = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
DRIVES = {
    "vscode": lambda drive: f"{drive.lower()}%3A",
    "lower": lambda drive: f"{drive.lower()}:",
    "upper": "{}:".format,
}


def uri_of(file, style):
    return f"file:///{DRIVES[style](file.drive[0])}{quote(file.as_posix()[2:])}"


def counts(editor, file):
    """Of its findings, under each URI that has some."""
    shown = {
        uri: [one["code"] for one in sent["diagnostics"]].count("no-todo")
        for uri, sent in editor.published.items()
    }
    return {uri: count for uri, count in shown.items() if count and file_of(uri.replace("%3A", ":")) == file}


def open_as(editor, uri, text):
    item = {"uri": uri, "languageId": "markdown", "version": 1, "text": text}
    editor.notify("textDocument/didOpen", {"textDocument": item})


@pytest.mark.skipif(os.name != "nt", reason="only Windows has drives")
@pytest.mark.parametrize(
    ("folder_style", "file_style"), [("vscode", "vscode"), ("upper", "lower"), ("lower", "upper")]
)
def test_a_drive_in_any_spelling_is_one_workspace(make, folder_style, file_style):
    root = make(FILES)
    file, folder = root / "wéb/AGENTS.md", uri_of(root, folder_style)
    with Editor(WATCHING, rootUri=folder) as editor:
        editor.request("groundrules/report", {"root": folder})
        assert list(counts(editor, file).values()) == [1]

        open_as(editor, uri := uri_of(file, file_style), "TODO TODO\n")
        editor.request("groundrules/report", {"root": folder})
        assert counts(editor, file) == {uri: 2}
        # An editor takes all spellings for one file, so a late empty list would wipe the findings.
        sent = editor.heard("textDocument/publishDiagnostics")
        assert [one["uri"] for one in sent if one["uri"].endswith("AGENTS.md")][-1] == uri

        changed = write(root, {"CLAUDE.md": "TODO\n"}) / "CLAUDE.md"
        editor.notify(
            "workspace/didChangeWatchedFiles", {"changes": [{"uri": uri_of(changed, file_style), "type": 2}]}
        )
        editor.until(lambda: counts(editor, changed))
        assert len({status["root"] for status in editor.heard("groundrules/status")}) == 1


@pytest.mark.usefixtures("ignoring_case")
def test_a_file_that_is_opened_in_another_case(editor, project):
    root = project(FILES)
    file = editor.open(root / "WÉB/agents.md", "TODO TODO\n")
    editor.report(root)
    assert editor.flagged(file) == ["TODO", "TODO"]


def test_the_servers_own_watcher_sees_a_change_of_case(editor, project):
    root = project(pattern_rule() | {"claude.md": "TODO\n"})
    assert not editor.diagnostics(root / "CLAUDE.md")
    rename_by_a_detour(root / "claude.md", root / "CLAUDE.md")
    editor.until(lambda: editor.diagnostics(root / "CLAUDE.md"))


@pytest.mark.parametrize("told", ["we\u0301b/AGENTS.md", "wéb/Agents.md"], ids=["decomposed", "case"])
def test_a_deletion_that_is_told_in_another_spelling(make, told):
    root = make(FILES, in_git=True)
    file = root / "wéb/AGENTS.md"
    with Editor(WATCHING, rootUri=root.as_uri()) as editor:
        editor.report(root)
        assert editor.diagnostics(file)
        file.unlink()
        editor.notify(
            "workspace/didChangeWatchedFiles", {"changes": [{"uri": (root / told).as_uri(), "type": 3}]}
        )
        editor.until(lambda: not editor.diagnostics(file))


def test_an_event_finds_its_file_under_either_name_of_a_folder_that_is_listed_twice():
    listing = Listing().but(files={"web/AGENTS.md", "Web/CLAUDE.md"})
    assert set(listed_spellings(listing, ["Web/AGENTS.md", "web/CLAUDE.md"])) == listing.files
