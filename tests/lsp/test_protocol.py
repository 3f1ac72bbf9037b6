import subprocess
import sys

import pytest
from editors.tools import eventually
from lsp.editor import PATIENCE_SECONDS, Editor, RefusedError, pattern_rule, server_after

FILES = pattern_rule() | {"CLAUDE.md": "a TODO\n"}


def test_a_client_with_no_optional_capability(make):
    root = make(FILES)
    settings = {"groundrules": {"select": ["no-todo"], "agents": ["clade"]}}
    with Editor({}, rootUri=root.as_uri(), initializationOptions=settings) as editor:
        file = editor.open(root / "CLAUDE.md")
        assert editor.capabilities["textDocumentSync"]["change"] == 1
        assert "diagnosticProvider" not in editor.capabilities
        assert editor.report(root)["rules_checked"] == 1
        assert len(editor.ask("codeLens", file)) == 2
        actions = editor.actions(file, "TODO")
        assert list(actions) == ["Ignore no-todo on this line", "Ignore no-todo in this file"]
        assert list(actions["Ignore no-todo on this line"]["edit"]) == ["changes"]
        editor.request("workspace/executeCommand", {"command": "groundrules.showReport"})
        warning, report = (params["message"] for params in editor.heard("window/showMessage"))
        assert "unknown agent `clade`" in warning
        assert "1 finding" in report
        assert not [message for message in editor.received if "id" in message and "method" in message]
        editor.request("shutdown")
        editor.notify("exit", None)
        assert editor.process.wait(PATIENCE_SECONDS) == 0


def test_the_server_exits_when_its_client_dies(make):
    with Editor(rootUri=make(FILES).as_uri()) as editor:
        editor.process.stdin.close()
        assert editor.process.wait(PATIENCE_SECONDS) == 1


def test_requests_on_a_closed_document_get_empty_answers(editor, project):
    file = project(FILES) / "CLAUDE.md"
    assert editor.hover(file, "TODO") is None
    assert editor.actions(file, "TODO") == {}
    assert editor.ask("codeLens", file) == []
    for feature in ("definition", "completion", "documentLink"):
        assert not editor.ask(feature, file, position=editor.position(file, "TODO"))


def test_a_position_past_the_end_is_no_error(editor, project):
    file = editor.open(project(FILES) / "CLAUDE.md")
    assert editor.ask("hover", file, position={"line": 99, "character": 99}) is None


def test_a_request_can_be_cancelled(editor, project):
    project(FILES)
    editor.send(
        {"id": "slow", "method": "groundrules/report"},
        {"method": "$/cancelRequest", "params": {"id": "slow"}},
    )
    assert editor.reply_to("slow")["error"]["code"] == -32800


def test_malformed_messages_are_answered_and_survived(editor):
    editor.write(b"{not json", b"[]")
    assert editor.reply_to(None)["error"]["code"] == -32700
    with pytest.raises(RefusedError, match="-32602"):
        editor.request("textDocument/hover", {"position": "here"})
    with pytest.raises(RefusedError, match="-32601"):
        editor.request("groundrules/nothing")
    assert editor.request("groundrules/rules")


def test_indexing_reports_progress_and_starts_with_the_open_file(editor, make):
    root = make(FILES | {f"{number}/CLAUDE.md": "TODO\n" for number in range(50)})
    file = root / "7/CLAUDE.md"
    item = {"uri": file.as_uri(), "languageId": "markdown", "version": 1, "text": "TODO\n"}
    editor.texts[file.as_uri()] = item["text"]
    editor.notify("textDocument/didOpen", {"textDocument": item})
    editor.add_folder(root)
    published = editor.heard("textDocument/publishDiagnostics")
    assert (published[0]["uri"], len(editor.published)) == (file.as_uri(), 51)
    token = editor.heard("window/workDoneProgress/create")[0]["token"]

    def kinds():
        return [one["value"]["kind"] for one in editor.heard("$/progress") if one["token"] == token]

    editor.until(lambda: "end" in kinds())
    assert kinds()[0] == "begin"


def test_the_server_exits_with_the_editors_process_although_its_input_stays_open(tmp_path):
    waiting, found = [sys.executable, "-c", "input()"], tmp_path / "found"
    # The process must end only once the server has found it, as one that it never saw is passed over.
    telling = f"""import os, psutil
wait = psutil.Process.wait
psutil.Process.wait = lambda self: (os.mkdir({str(found)!r}), wait(self))"""
    with (
        subprocess.Popen(waiting, stdin=subprocess.PIPE) as parent,
        Editor(command=server_after(telling), processId=parent.pid) as editor,
    ):
        eventually(found.exists)
        assert editor.request("groundrules/rules")
        parent.kill()
        parent.wait(PATIENCE_SECONDS)
        assert editor.process.wait(PATIENCE_SECONDS) == 1
