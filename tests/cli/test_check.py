import json
import os
import subprocess

import pytest

from groundrules.cli.errors import UsageError
from groundrules.cli.locate import open_workspace
from groundrules.engine.report.json_form import report_json
from support import GROUNDRULES, Symlink, banning, check_json, made_up_token, report_of, run_cli

FILES = {"AGENTS.md": "# Notes\n\n😀 oops here\n", "GEMINI.md": "Fine.\n"} | banning(
    "oops", help="take it out"
)


def check(root, *arguments, **options):
    return run_cli(root, "check", "--select", "house", *arguments, **options)


def test_text_shows_the_source_line_the_help_and_the_box(make):
    output = check(make(FILES), "--details").stdout
    assert (
        "AGENTS.md:3:3 medium[no-oops] `oops` is not allowed here\n    3 │ 😀 oops here\n      │    ^^^^\n  help: take it out\n"
        in output
    )
    assert all(
        part in output
        for part in (
            "0.0/10",
            "L3 Structured",
            "L4 Abstracted needs",
            "2 root",
            "1 violation, 1 rule checked",
            "small",
        )
    )
    assert "\x1b" not in output


@pytest.mark.skipif(os.name == "nt", reason="Windows, and so Wine, has no `os.openpty`")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_no_color_is_set(make, no_color):
    reader, writer = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    with subprocess.Popen(
        [*GROUNDRULES, "check"], cwd=make(FILES), stdout=writer, env=environment
    ) as process:
        assert (b"\x1b[" in os.read(reader, 200)) == (not no_color)
        process.kill()
    os.close(reader)
    os.close(writer)


def test_json_counts_code_points_from_one(make):
    [finding] = check_json(make(FILES), "--select", "house")["findings"]
    expected = {
        "rule": "no-oops",
        "type": "mechanical",
        "category": "house",
        "class": "advisory",
        "severity": "medium",
    }
    expected |= {"file": "AGENTS.md", "line": 3, "column": 3, "end_line": 3, "end_column": 7, "fix": None}
    assert finding.items() >= expected.items()


def test_concise_is_a_line_a_finding(make):
    assert check(make(FILES), "--format", "concise").stdout.splitlines() == [
        "AGENTS.md:3:3 medium[no-oops] `oops` is not allowed here",
        "0.0/10 · L3 Structured · 1 finding · friction small",
    ]


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ([], 1, ""),
        (["--fail-on", "high"], 0, ""),
        (["--fail-on", "never", "--min-score", "5"], 1, "under --min-score 5"),
        (["--ignore", "no-oops", "--min-score", "10"], 0, ""),
        (["GEMINI.md"], 0, ""),
        (["--agent", "gemini"], 0, ""),
        (["gone.md"], 2, "no such file"),
        (["--ignore", "no-opps"], 2, "did you mean `no-oops`"),
        (["--agent", "cloude"], 2, "did you mean `claude`"),
        (["--min-score", "11"], 2, "from 0 to 10"),
    ],
)
def test_exit_status(make, arguments, status, said):
    done = check(make(FILES), *arguments)
    assert (done.returncode, said in done.stderr) == (status, True)


def test_a_file_in_a_folder_that_may_not_be_read_is_not_called_missing(monkeypatch):
    def refuse(_):
        raise PermissionError

    monkeypatch.setattr("pathlib.Path.lstat", refuse)
    with pytest.raises(UsageError, match=r"locked/AGENTS\.md: permission denied"):
        open_workspace(["locked/AGENTS.md"])


def test_naming_a_symlink_names_its_file_and_keeps_the_workspace_score(make):
    root = make(FILES | {"CLAUDE.md": Symlink("AGENTS.md"), "src/": ""})
    report = check_json(root / "src", "--select", "house", "../CLAUDE.md")
    assert (
        [file["path"] for file in report["files"]]
        == [finding["file"] for finding in report["findings"]]
        == ["AGENTS.md"]
    )
    assert check_json(root, "--select", "house", "GEMINI.md")["score"] == 0


@pytest.mark.parametrize("output", ["text", "concise", "json", "sarif", "github"])
def test_no_format_prints_a_secret_or_lets_text_act(make, output):
    token = made_up_token()
    rule = banning("oops.*here")
    rule = {".groundrules/rules/r.md": next(iter(rule.values())).replace('"no-oops.*here"', '"wide"')}
    done = run_cli(
        make({"AGENTS.md": f"oops \x1b[2J [red] {token} \u202e here\n"} | rule), "check", "--format", output
    )
    assert "wide" in done.stdout
    assert not any(part in done.stdout for part in (token[4:], "\x1b", "\u202e"))


def test_github_annotations_and_summary(make, tmp_path):
    root = make({"app, 100%/" + path: text for path, text in FILES.items()}, in_git=True)
    done = check(
        root / "app, 100%", "--format", "github", env={"GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    )
    assert done.stdout.splitlines()[0] == (
        "::warning file=app%2C 100%25/AGENTS.md,line=3,endLine=3,col=3,endColumn=7,title=groundrules no-oops"
        "::`oops` is not allowed here%0Ahelp: take it out"
    )
    assert r"| medium | AGENTS.md:3:3 | no-oops | \`oops\` is not allowed here |" in (
        tmp_path / "summary"
    ).read_text("utf-8")


def test_sarif_has_help_a_fix_and_a_fingerprint_that_survives_moved_lines(make):
    def run_on(text):
        root = make({"my docs/AGENTS.md": text, "my docs/guide.md": ""})
        return json.loads(run_cli(root, "check", "--format", "sarif", "--select", "path-case").stdout)[
            "runs"
        ][0]

    run, moved = run_on("Read [this](Guide.md).\n"), run_on("# New\n\nFirst read [this](Guide.md).\n")
    [result] = run["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "my%20docs/AGENTS.md"
    assert result["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"] == {
        "text": "guide.md"
    }
    assert result["partialFingerprints"] == moved["results"][0]["partialFingerprints"]
    assert "Why it matters" in run["tool"]["driver"]["rules"][0]["help"]["markdown"]


def test_a_workspace_large_enough_for_several_processes_gives_the_same_report(make):
    skill = "---\nname: s{}\ndescription: Does it.\n---\nSee [the notes](notes.md).\n"
    root = make(FILES | {f".claude/skills/s{number}/SKILL.md": skill.format(number) for number in range(40)})
    report = check_json(root)
    assert len(report["findings"]) == 41
    assert report == report_json(report_of(root))
