import pytest
from lsp.editor import RefusedError, file_of, pattern_rule

from support import check_json, run_cli, write

FILES = pattern_rule() | {"CLAUDE.md": "# Notes\n\nTODO\n", "README.md": "Hello.\n"}


def test_the_report_is_the_one_that_check_prints(editor, project):
    root = project(FILES)
    report = editor.report(root)
    assert report.pop("root") == root.as_uri()
    assert [(one["agent"], one["loaded"][0]["path"]) for one in report.pop("contexts")] == [
        ("claude", "CLAUDE.md")
    ]
    printed = check_json(root)
    assert report == {key: printed[key] for key in report}


def test_the_report_for_a_document_shows_what_is_loaded_for_it(editor, project):
    root = project(FILES | {"api/CLAUDE.md": "Use REST.\n", "api/app.py": ""})
    [context] = editor.request("groundrules/report", {"uri": (root / "api/app.py").as_uri()})["contexts"]
    assert [one["path"] for one in context["loaded"]] == ["CLAUDE.md", "api/CLAUDE.md"]


def test_status_follows_edits_and_is_sent_only_when_it_changes(editor, project):
    root = project(FILES)
    report, status = editor.report(root), editor.heard("groundrules/status")[-1]
    assert status == {
        "root": root.as_uri(),
        "verdict": report["summary"]["verdict"],
        "brief": "1 finding",
        "accepted": 0,
        "leftOut": "",
        "meanings": report["summary"]["meanings"],
        "score": report["score"],
        "level": report["level"]["display"],
        "label": report["level"]["label"],
        "friction": report["friction"],
        "findings": len(report["findings"]),
        "worst": report["summary"]["severity"],
        "pendingJudgments": report["pending_judgments"],
        "pendingRules": report["pending_rules"],
        "preliminary": False,
    }
    sent = len(editor.heard("groundrules/status"))
    file = editor.open(root / "CLAUDE.md")
    editor.type(file, "# Notes\n\nTODO TODO\n")
    editor.report(root)
    changed = {"findings": 2, "brief": "2 findings", "verdict": "2 findings of medium severity"}
    assert editor.heard("groundrules/status")[sent:] == [status | changed]
    assert editor.heard("workspace/codeLens/refresh")


def test_the_count_of_pending_requests_follows_typing_unasked(editor, project):
    root = project({"AGENTS.md": "# Guide\n"})
    file = editor.open(root / "AGENTS.md")
    for text, count in (("- Squash.\n- Never squash.\n- Write clean code.\n", 2), ("", 0)):
        editor.type(file, f"# Guide\n\n{text}")
        editor.until(lambda count=count: editor.heard("groundrules/status")[-1]["pendingJudgments"] == count)


def test_the_status_and_the_report_agree_on_what_the_baseline_accepts(editor, project, tmp_path):
    accepted = write(tmp_path / "accepted", FILES, in_git=True)
    run_cli(accepted, "check", "--write-baseline")
    baseline = ".groundrules/baseline.json"
    root = project(FILES | {baseline: (accepted / baseline).read_text("utf-8")})
    verdict, status = editor.report(root)["summary"]["verdict"], editor.heard("groundrules/status")[-1]
    assert (verdict, status["verdict"], status["accepted"]) == ("No new findings", "No new findings", 1)
    assert status["worst"] is None


def test_a_narrow_selection_is_told_in_the_status_and_on_the_page(editor, project):
    root = project(FILES | {".groundrules/config.yml": "select: [secret]\n"})
    editor.request(
        "workspace/executeCommand", {"command": "groundrules.showReport", "arguments": [root.as_uri()]}
    )
    status = editor.heard("groundrules/status")[-1]
    assert status["verdict"] == status["brief"] == "No findings in what was checked"
    assert status["leftOut"] == "Left out: every rule but `secret`"
    page = file_of(editor.heard("window/showDocument")[0]["uri"]).read_text(encoding="utf-8")
    assert status["leftOut"] in page
    assert "/100" not in page


def test_an_instruction_file_has_two_lenses(editor, project):
    root = project(FILES)
    workspace, file = (lens["command"] for lens in editor.ask("codeLens", editor.open(root / "CLAUDE.md")))
    report = editor.report(root)
    lead = f"1 finding · score {report['score']}/10 · {report['level']['display']} "
    assert workspace["title"].startswith(lead)
    assert f"friction {report['friction']}" in workspace["title"]
    assert file["title"] == f"this file {report['files'][0]['score']}/10 · ≈4 tokens · loaded by Claude Code"
    for command in (workspace, file):
        assert (command["command"], command["arguments"]) == ("groundrules.showReport", [root.as_uri()])
    assert editor.ask("codeLens", editor.open(root / "README.md")) == []


def test_the_lens_command_opens_a_readable_report(editor, project):
    root = project(FILES)
    editor.request(
        "workspace/executeCommand", {"command": "groundrules.showReport", "arguments": [root.as_uri()]}
    )
    page = file_of(editor.heard("window/showDocument")[0]["uri"])
    assert "- `CLAUDE.md:3:1` found `TODO` (`no-todo`)" in page.read_text(encoding="utf-8")
    assert "## Do first\n\n1. Unfinished text, in `CLAUDE.md` (" in page.read_text(encoding="utf-8")
    assert "## What Claude Code loads" in page.read_text(encoding="utf-8")
    assert not page.is_relative_to(root)


def test_rules_and_their_pages(editor, project):
    root = project(FILES)
    rules = editor.request("groundrules/rules", {"root": root.as_uri()})
    assert {"id": "no-todo", "title": "Unfinished text", "category": "content"} in rules
    assert "## Why it matters" in editor.request("groundrules/explain", {"rule": "empty-file"})["markdown"]
    with pytest.raises(RefusedError, match="did you mean `empty-file`"):
        editor.request("groundrules/explain", {"rule": "emty-file"})


def test_settings_choose_rules_and_turn_lenses_off(editor, project):
    root = project(FILES)
    file = editor.open(root / "CLAUDE.md", "TODO TODO\n")

    def configure(**settings):
        editor.notify(
            "workspace/didChangeConfiguration", {"settings": {"groundrules": settings, "jsonrpc": 1}}
        )
        return editor.report(root)

    configure(ignore=["no-todo"], codeLens=False)
    assert editor.flagged(file) == editor.ask("codeLens", file) == []
    assert configure(select=["no-todo"])["rules_checked"] == 1
    assert editor.flagged(file) == ["TODO", "TODO"]
    assert [one["agent"] for one in configure(agents=["cursor"])["contexts"]] == ["cursor"]
