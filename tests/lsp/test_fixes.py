import pytest
from lsp.editor import Editor, pattern_rule, server_after

from support import Symlink

# One of each shape of fix, so that these tests rest on no bundled rule.
CHECK = r"""import re
from groundrules.engine.rules.checking import check
from groundrules.engine.base.findings import Create
from groundrules.engine.base.findings import Fix
from groundrules.engine.base.findings import Issue
from groundrules.engine.base.findings import Move
from groundrules.engine.base.findings import Related
from groundrules.engine.base.text import Span
@check()
def shapes(target):
    document = target.document
    for match in re.finditer("SAFE|UNSAFE|MOVE", document.text):
        span = Span(*match.span())
        if match[0] == "MOVE":
            edits = (document.edit(span, "moved"),)
            fix = Fix("Move", True, edits, (Create("new/a.md", "A\n"),), (Move("old.md", "docs/old.md"),))
            rest = Span(span.end, len(document.text))
            yield Issue(span, "m", fix=fix, related=(Related("old.md", "this one"),), unread=rest)
        else:
            yield Issue(span, "m", fix=document.replace(span, "a\nb", match[0], safe=match[0] == "SAFE"))
"""
RULE = pattern_rule(type="mechanical", checks=[{"type": "mechanical", "check": "shapes"}], fix="safe")


@pytest.fixture(scope="module")
def shared_editor():
    with Editor(command=server_after(CHECK)) as editor:
        yield editor


def test_a_quick_fix_edits_the_unsaved_text_with_its_line_ends(editor, project):
    file = editor.open(project(RULE | {"CLAUDE.md": "Saved.\n"}) / "CLAUDE.md", "\ufeff😀 SAFE UNSAFE\r\n")
    action = editor.actions(file, "SAFE")["SAFE"]
    assert (action["kind"], action["isPreferred"]) == ("quickfix", True)
    assert action["diagnostics"] == editor.diagnostics(file)[:1]
    assert action["edit"]["documentChanges"][0]["textDocument"] == {"uri": file.as_uri(), "version": 1}
    editor.apply(action["edit"])
    assert editor.text(file) == "\ufeff😀 a\r\nb UNSAFE\r\n"
    assert "isPreferred" not in editor.actions(file, "UNSAFE")["UNSAFE"]


def test_the_cursor_need_only_be_on_the_line(editor, project):
    file = editor.open(project(RULE | {"CLAUDE.md": "Some SAFE\nOther\n"}) / "CLAUDE.md")
    assert "SAFE" in editor.actions(file, "Some")
    assert "SAFE" not in editor.actions(file, "Other")


def test_a_fix_can_create_and_move_files(editor, project):
    root = project(RULE | {"CLAUDE.md": "MOVE\n", "old.md": "Old\n"})
    editor.apply(editor.actions(editor.open(root / "CLAUDE.md"), "MOVE")["Move"]["edit"])
    texts = [editor.text(root / path) for path in ("CLAUDE.md", "new/a.md", "docs/old.md")]
    assert texts == ["moved\n", "A\n", "Old\n"]


def test_fix_all_applies_the_safe_fixes_to_this_files_text(editor, project):
    file = editor.open(project(RULE | {"CLAUDE.md": "SAFE UNSAFE MOVE SAFE\n"}) / "CLAUDE.md")
    [action] = editor.actions(file, "MOVE", only=["source.fixAll"]).values()
    assert action["kind"] == "source.fixAll.groundrules"
    editor.apply(action["edit"])
    assert editor.text(file) == "a\nb UNSAFE MOVE a\nb\n"
    assert editor.actions(file, "MOVE", only=["source.fixAll.groundrules"]) == {}


def test_a_fix_goes_to_the_path_that_is_open(editor, project):
    root = project(RULE | {"AGENTS.md": "SAFE\n", "CLAUDE.md": Symlink("AGENTS.md")})
    link = editor.open(root / "CLAUDE.md")
    editor.apply(editor.actions(link, "SAFE")["SAFE"]["edit"])
    assert (editor.text(link), editor.text(root / "AGENTS.md")) == ("a\nb\n", "SAFE\n")


def test_unread_text_is_faded_and_related_files_are_linked(editor, project):
    root = project(RULE | {"CLAUDE.md": "MOVE rest\nof it\n", "old.md": ""})
    finding, faded = editor.diagnostics(root / "CLAUDE.md")
    [related] = finding["relatedInformation"]
    assert (related["location"]["uri"], related["message"]) == ((root / "old.md").as_uri(), "this one")
    assert (faded["severity"], faded["tags"]) == (4, [1])
    assert editor.slice(root / "CLAUDE.md", faded["range"]) == " rest\nof it\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("SAFESAFESAFE", "a\nba\nba\nb"),
        ("\ufeffSAFESAFE\r\nkept\n😀 SAFE\r\n", "\ufeffa\r\nba\r\nb\r\nkept\n😀 a\r\nb\r\n"),
    ],
)
def test_fix_all_goes_on_until_no_safe_fix_is_left(editor, project, before, after):
    root = project(RULE | {"CLAUDE.md": "Saved.\n"})
    file = editor.open(root / "CLAUDE.md", before)
    findings, published = editor.report(root)["findings"], editor.heard("textDocument/publishDiagnostics")
    [action] = editor.actions(file, "SAFE", only=["source.fixAll"]).values()
    assert editor.report(root)["findings"] == findings
    assert editor.heard("textDocument/publishDiagnostics") == published
    editor.apply(action["edit"])
    assert editor.text(file) == after
