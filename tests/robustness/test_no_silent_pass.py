"""A check that did not run is named in every front end, and the process ends quietly."""

import json
import os
import subprocess
import sys

import pytest
import yaml
from lsp.editor import Editor, pattern_rule

from groundrules.server.mcp.tools import Tools
from support import GROUNDRULES, Symlink, check_json, run_cli
from workspace_rules import PATTERN_FILE, RULE_ID, pattern_rule_files, regex

RUNAWAY = pattern_rule("runaway", "(a+)+$") | {"AGENTS.md": "a" * 40 + "!\n"}
BROKEN = {"AGENTS.md": "Run `npm run lint`.\n", "package.json": '{\n"scripts": {,}}'}
GAPS = [(RUNAWAY, "rule runaway", 2), (BROKEN, "`package.json` is not valid JSON at line 2", 1)]


@pytest.mark.parametrize(("files", "named", "status"), GAPS)
@pytest.mark.parametrize("form", ["text", "concise", "json", "sarif", "github"])
def test_each_format_names_it(make, files, named, status, form):
    done = run_cli(make(files), "check", "--format", form, "--min-score", "10")
    assert (done.returncode, named in done.stdout, named in done.stderr) == (status, True, True)
    if form == "sarif":
        assert json.loads(done.stdout)["runs"][0]["invocations"][0]["executionSuccessful"] is False
    else:
        assert "incomplete" in done.stdout or json.loads(done.stdout)["complete"] is False


@pytest.mark.parametrize(("files", "named", "status"), GAPS)
def test_the_diff_the_mcp_tool_and_the_editor_name_it(make, files, named, status):
    root = make(files)
    done = run_cli(root, "check", "--diff")
    assert (done.returncode, named in done.stderr) == (status, True)
    assert named in Tools(root).check()["next_step"]
    with Editor(rootUri=root.as_uri()) as editor:
        editor.report(root)
        [shown] = editor.diagnostics(root / "AGENTS.md", "not-checked")
        assert named in shown["message"]
        assert editor.heard("groundrules/status")[-1]["unchecked"] == 1


@pytest.mark.parametrize(
    ("text", "path", "content"),
    [
        ("`poe lint`", "pyproject.toml", "[tool.poe.tasks\n"),
        ("`task lint`", "Taskfile.yml", "tasks: [\n"),
        ("`composer run lint`", "composer.json", "{"),
        ("`make lint`", "Makefile", "all:\n".encode("utf-16-le")),
        ("`pnpm --filter web run lint`", "apps/web/package.json", '{"name": "web",'),
        ("Built with React 17.", "package.json", "{"),
    ],
)
def test_any_manifest_that_a_check_needs_is_named(make, text, path, content):
    [warning] = check_json(make({"AGENTS.md": text, path: content}))["warnings"]
    assert warning.startswith(f"`{path}` is not")


def test_a_broken_manifest_that_governs_no_command_is_no_gap_and_hides_nothing(make):
    report = check_json(make(BROKEN | {"package.json": {"scripts": {}}, "fixtures/package.json": "{"}))
    assert ([one["rule"] for one in report["findings"]], report["complete"]) == (["dead-command"], True)


@pytest.mark.parametrize("before", [200, 1000])
def test_a_broken_manifest_is_named_after_the_last_finding_shown(make, before):
    text = "```sh\ncd web\n" + "npm run build\n" * before + "```\n\n```sh\ncd api\nnpm install\n```\n"
    files = {
        "web/package.json": {"scripts": {"build": "tsc"}},
        "web/pnpm-lock.yaml": "",
        "api/package.json": "{",
    }
    report = check_json(make(files | {"AGENTS.md": text}), "--select", "wrong-package-manager")
    [warning] = report["warnings"]
    assert (len(report["findings"]), warning.startswith("`api/package.json` is not")) == (200, True)


@pytest.mark.parametrize("before", [200, 1000])
def test_a_runaway_pattern_is_named_after_the_last_finding_shown(make, before):
    common = {"message": "found $0", "languages": ["regex"]}
    patterns = [{"id": "one", **common, **regex(r"w\d+")}, {"id": "two", **common, **regex("(a+)+$")}]
    files = pattern_rule_files({}) | {PATTERN_FILE: yaml.safe_dump({"rules": patterns})}
    files["AGENTS.md"] = "".join(f"w{number}\n" for number in range(before)) + "a" * 40 + "!\n"
    done = run_cli(make(files), "check", "--select", RULE_ID)
    assert (done.returncode, f"rule {RULE_ID}" in done.stderr) == (2, True)


def test_a_gap_can_be_ignored_and_its_comment_is_then_in_use(make):
    report = check_json(
        make(BROKEN | {"AGENTS.md": "`npm run lint` <!-- groundrules: ignore dead-command -->\n"})
    )
    assert (report["findings"], report["complete"]) == ([], True)


def test_ignoring_one_gap_leaves_the_next_of_its_cause(make):
    text = "`npm run lint` <!-- groundrules: ignore dead-command -->\n\n`npm run docs`\n\n`npm run build`\n"
    report = check_json(make(BROKEN | {"AGENTS.md": text}))
    assert (report["complete"], ["`docs`" in one for one in report["warnings"]]) == (False, [True])


def test_a_gap_in_another_file_does_not_fail_a_named_one(make):
    assert run_cli(make(BROKEN | {"GEMINI.md": "Be brief.\n"}), "check", "GEMINI.md").returncode == 0


def test_a_path_that_is_no_agent_file_is_named(make):
    root = make({"AGENTS.md": "Be brief.\n", "justfile": "test:\n", "AGENT-NOTES.md": "Be kind.\n"})
    answer = Tools(root).check(["AGENT-NOTES.md"])
    assert "`AGENT-NOTES.md` is no agent file" in answer["next_step"]
    assert not answer["complete"]
    assert "`justfile` is no agent file" in run_cli(root, "check", "AGENTS.md", "justfile").stdout


def test_an_unknown_name_in_the_editors_selection_is_told_and_selects_nothing_away(make):
    root = make({"AGENTS.md": "[a](gone.md)\n"})
    with Editor(rootUri=root.as_uri(), initializationOptions={"select": ["dead-lnik"]}) as editor:
        report = editor.report(root)
        [told] = editor.heard("window/showMessage")
    assert "`dead-lnik`; did you mean `dead-link`?" in told["message"]
    assert ([one["rule"] for one in report["findings"]], report["complete"]) == (["dead-link"], False)


@pytest.mark.skipif(os.name == "nt", reason="Windows, and so Wine, has no `preexec_fn` to close a stream")
@pytest.mark.parametrize("is_a_pipe", [False, True], ids=["closed", "no-reader"])
@pytest.mark.parametrize("lost", [1, 2], ids=["stdout", "stderr"])
def test_a_lost_stream_ends_quietly(make, lost, is_a_pipe):
    def lose():
        reader, writer = os.pipe()
        os.dup2(writer, lost)
        for descriptor in (reader, writer) if is_a_pipe else (reader, writer, lost):
            os.close(descriptor)

    command = [*GROUNDRULES, "check", "--fix", "--format", "json"]
    root = make({"AGENTS.md": "Be brief.\n"})
    done = subprocess.run(command, cwd=root, capture_output=True, preexec_fn=lose, check=False)
    if lost == 1:
        assert (done.returncode, done.stderr) == (2 * is_a_pipe, b"fixed 0 findings in 0 files\n")
    else:
        assert (done.returncode, json.loads(done.stdout)["score"]) == (0, 10)


def test_ctrl_c_inside_an_import_ends_quietly(make):
    script = """import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
from groundrules.cli.main import main
sys.addaudithook(lambda event, _: event == "import" and signal.raise_signal(signal.SIGINT))
main(["check"])"""
    done = subprocess.run([sys.executable, "-c", script], cwd=make({}), capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_broken_config_is_named_beside_a_named_file(make):
    root = make({"AGENTS.md": "Be brief.\n", ".groundrules/config.yml": "ignore: [path-case"})
    done = run_cli(root, "check", "AGENTS.md")
    assert (done.returncode, "config.yml` is not used in full" in done.stderr) == (1, True)


def test_a_named_symlink_that_leads_nowhere_is_checked_itself(make):
    root = make({"CLAUDE.md": Symlink("docs/gone.md")})
    for report in (check_json(root, "CLAUDE.md"), Tools(root).check(["CLAUDE.md"])):
        assert ([one["rule"] for one in report["findings"]], report["complete"]) == (
            ["dangling-symlink"],
            True,
        )
