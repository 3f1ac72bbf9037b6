import json

import pytest
from lsp.editor import Editor, pattern_rule

from support import Symlink, run_cli

RULE = pattern_rule()


def test_closed_files_get_diagnostics_and_other_markdown_none(editor, project):
    root = project(RULE | {"CLAUDE.md": "# Notes\n\nTODO\n", "README.md": "TODO\n"})
    assert editor.diagnostics(root / "CLAUDE.md") == [
        {
            "range": {"start": {"line": 2, "character": 0}, "end": {"line": 2, "character": 4}},
            "message": "found `TODO`",
            "severity": 2,
            "code": "no-todo",
            "source": "groundrules",
        }
    ]
    editor.open(root / "README.md")
    assert editor.published[(root / "README.md").as_uri()]["diagnostics"] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_positions_count_in_the_clients_encoding(make, encoding):
    root = make(RULE | {"CLAUDE.md": "\ufeff😀 TODO\r\n\x0c漢\u2028😀 é TODO\r\n"})
    with Editor(encoding=encoding, rootUri=root.as_uri()) as editor:
        file = editor.open(root / "CLAUDE.md")
        assert editor.capabilities["positionEncoding"] == encoding
        assert editor.flagged(file) == ["TODO", "TODO"]
        assert "no-todo" in editor.hover(file, "ODO\r\n\x0c")
        assert "no-todo" not in (editor.hover(file, "漢") or "")


def test_unsaved_text_counts_until_the_file_is_closed(editor, project):
    file = editor.open(project(RULE | {"CLAUDE.md": "TODO\n"}) / "CLAUDE.md")
    editor.type(file, "Done.\n")
    assert editor.flagged(file) == []
    editor.type(file, "Done.\n")
    editor.close(file)
    assert editor.until(lambda: editor.flagged(file)) == ["TODO"]


def test_a_file_that_was_never_saved_is_checked_and_then_forgotten(editor, project):
    file = editor.open(project(RULE) / "AGENTS.md", "TODO\n")
    assert editor.flagged(file) == ["TODO"]
    editor.close(file)
    editor.until(lambda: not editor.diagnostics(file))


def test_a_burst_of_keystrokes_is_checked_once(editor, project):
    file = editor.open(project(RULE | {"CLAUDE.md": "x\n"}) / "CLAUDE.md")
    editor.send(*(editor.change_message(file, "TODO " * count) for count in range(1, 10)))
    editor.await_version(file)
    versions = {params.get("version") for params in editor.heard("textDocument/publishDiagnostics")}
    assert versions - {None} == {1, 10}
    assert len(editor.flagged(file)) == 9


def test_a_symlinked_file_shows_findings_at_the_path_that_is_open(editor, project):
    root = project(RULE | {"AGENTS.md": "TODO\n", "CLAUDE.md": Symlink("AGENTS.md")})
    real, link = root / "AGENTS.md", root / "CLAUDE.md"
    assert (editor.flagged(real), editor.flagged(link)) == (["TODO"], [])
    editor.open(link)
    assert (editor.flagged(real), editor.flagged(link)) == ([], ["TODO"])
    editor.open(real)
    assert (editor.flagged(real), editor.flagged(link)) == (["TODO"], ["TODO"])
    editor.close(link)
    editor.until(lambda: not editor.flagged(link))
    assert editor.flagged(real) == ["TODO"]


def test_the_config_is_checked_and_takes_effect_as_it_is_typed(editor, project):
    root = project(RULE | {"CLAUDE.md": "TODO\n", ".groundrules/config.yml": "ignroe: [no-todo]\n"})
    config = editor.open(root / ".groundrules/config.yml")
    assert editor.flagged(config, "invalid-setup") == ["ignroe"]
    editor.type(config, "ignore: [no-todo]\n")
    editor.report(root)
    assert editor.flagged(config, "invalid-setup") == editor.flagged(root / "CLAUDE.md") == []


@pytest.mark.parametrize(("severity", "shown_as"), [("critical", 1), ("high", 1), ("medium", 2), ("low", 3)])
def test_severities(editor, project, severity, shown_as):
    root = project(pattern_rule(severity=severity) | {"CLAUDE.md": "TODO\n"})
    assert editor.diagnostics(root / "CLAUDE.md")[0]["severity"] == shown_as


def test_a_baselined_finding_is_a_hint(editor, make):
    root = make(RULE | {"CLAUDE.md": "a TODO\n"})
    run_cli(root, "check", "--write-baseline")
    editor.add_folder(root)
    assert editor.diagnostics(root / "CLAUDE.md")[0]["severity"] == 4


def test_awkward_characters_in_paths(editor, project):
    path = "a b#c%20d;e 漢字/CLAUDE.md"
    file = project(RULE | {path: "TODO\n", "CLAUDE.md": "Notes.\n"}) / path
    assert editor.flagged(file) == ["TODO"]
    editor.open(file, "TODO TODO\n")
    assert editor.flagged(file) == ["TODO", "TODO"]


def test_half_typed_text_raises_no_popup(editor, project):
    skill = '---\nname: "x"\npaths: [a/**, {b]\n---\n# T\n[a](b#c) `npm run x` @y\n```sh\n\ud83d\n```\n'
    settings = json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "./x"}]}]}})
    root = project({"CLAUDE.md": "Notes.\n"})
    for path, text in {".claude/skills/x/SKILL.md": skill, ".claude/settings.json": settings}.items():
        file = editor.open(root / path, "")
        for end in range(len(text)):
            editor.type(file, text[:end])
    editor.report(root)
    assert editor.heard("window/showMessage") == editor.heard("window/logMessage") == []


def test_a_file_that_is_reopened_at_once_gets_its_diagnostics_again(editor, project):
    """Neovim does this on `:edit`, with the same version, and forgets what it was told before."""
    file = editor.open(project(RULE | {"CLAUDE.md": "TODO\n"}) / "CLAUDE.md")
    item = {"uri": file.as_uri(), "languageId": "markdown", "version": 1, "text": "TODO\n"}
    editor.published.clear()
    editor.send(
        {"method": "textDocument/didClose", "params": {"textDocument": {"uri": file.as_uri()}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": item}},
    )
    assert editor.until(lambda: editor.flagged(file)) == ["TODO"]
