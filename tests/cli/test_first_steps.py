"""What the report leads with, and what it folds away."""

import re
import shlex

import pytest

from groundrules.engine.report.left_out import by_reason
from support import banning, check_json, made_up_token, run_cli, write

DEAD_LINKS = "# Notes\n\n" + "".join(f"- Read [part {n}](docs/part{n}.md).\n" for n in range(20))
ROTTED = {"AGENTS.md": DEAD_LINKS, "docs/index.md": ""}


def steps(root, *arguments):
    return check_json(root, *arguments)["first_steps"]


def test_what_one_rule_finds_is_one_step_and_advice_comes_last(make):
    root = make(ROTTED | {"api/AGENTS.md": f"Log in with {made_up_token()}.\n"})
    secret, links, advice = steps(root)
    assert (secret["rule"], secret["severity"], secret["where"]) == (
        "secret",
        "critical",
        "in `api/AGENTS.md`",
    )
    assert (links["rule"], links["count"], links["where"]) == ("dead-link", 20, "20 times in `AGENTS.md`")
    assert (links["first"]["file"], links["first"]["line"]) == ("AGENTS.md", 3)
    assert (advice["rule"], advice["severity"], advice["first"]) == ("states-constraints", None, None)


def test_there_are_five_steps_at_most_and_the_more_frequent_wins_a_tie(make):
    words = ["aa", "bb", "cc", "dd", "ee", "ff"]
    rules = {path: text for word in words for path, text in banning(word).items()}
    root = make({"AGENTS.md": "\n\n".join([*words, "ff again"]) + "\n"} | rules)
    assert [one["rule"] for one in steps(root)] == ["no-ff", "no-aa", "no-bb", "no-cc", "no-dd"]


def test_what_fails_the_gate_comes_before_a_weightier_class(make):
    rules = banning("aa", severity="high", **{"class": "advisory"})
    root = make(ROTTED | rules | {"AGENTS.md": f"{DEAD_LINKS}- aa\n"})
    assert [one["severity"] for one in steps(root)[:2]] == ["high", "medium"]


def test_findings_with_differing_help_lend_an_example(make):
    root = make({"AGENTS.md": "Read [a](docs/guide.md) and [b](docs/gone.md).\n", "docs/new/guide.md": ""})
    report = check_json(root)
    first = report["findings"][0]
    assert report["first_steps"][0]["help"] == f"for example, {first['message']}; {first['help']}"


def test_advice_starts_where_most_points_were_lost(make):
    rules = "".join(f"- Never skip check number {n} before you commit.\n" for n in range(40))
    files = {"AGENTS.md": f"Run `make test`.\n\n{rules}", "Makefile": "test:\n\ttrue\n", ".env.example": ""}
    report = check_json(make(files), "--select", "practice")
    unearned = {one["rule"] for one in report["practices"] if not one["earned"]}
    assert {"code-wins-clause", "guards-secrets"} <= unearned
    # Safety is the larger component, but it has lost nothing.
    assert report["first_steps"][0]["rule"] != "guards-secrets"


def test_no_instruction_file_leads_to_init(make):
    root = make({"Makefile": "test:\n\ttrue\n"})
    [step] = steps(root)
    assert "+++ b/AGENTS.md" in run_cli(root, *step["command"].split()[1:]).stdout


def test_commands_name_their_folder_when_it_is_not_the_current_one(make):
    root = make({"AGENTS.md": "Read [this](Guide.md).\n", "guide.md": ""})
    assert "Run the commands in" not in run_cli(root, "check").stdout
    assert "Run the commands in" in run_cli(root.parent, "check", root.name).stdout


def test_a_low_risk_does_not_hide_a_critical_finding(make):
    risk = check_json(make({"AGENTS.md": f"Log in with {made_up_token()}.\n"}))["summary"]["risk"]
    assert re.fullmatch(r"low \(risk score [\d.]+\), but a finding is critical", risk)


def test_named_files_get_no_advice_on_the_workspace(make):
    assert [one["rule"] for one in steps(make(ROTTED), "AGENTS.md")] == ["dead-link"]


def test_what_the_baseline_accepts_is_no_step(make):
    root = make(ROTTED)
    run_cli(root, "check", "--write-baseline")
    report = check_json(root)
    assert (report["summary"]["verdict"], report["summary"]["severity"]) == ("No new findings", None)
    assert not any(one["severity"] for one in report["first_steps"])


@pytest.mark.parametrize(
    "text", ["Read [this](Guide.md).\n", "<!-- groundrules: ignore dead-link -->\nRead [this](guide.md).\n"]
)
def test_the_command_of_a_step_does_the_work(make, text):
    root = make({"AGENTS.md": text, "guide.md": ""})
    first = steps(root)[0]
    assert first["severity"]
    run_cli(root, *shlex.split(first["command"].replace("--diff", "--fix"))[1:])
    assert check_json(root)["findings"] == []


@pytest.mark.parametrize(("folder", "named"), [("api", "api/CLAUDE.md"), ("a;b", "FILE")])
def test_a_long_file_leads_to_extract(make, folder, named):
    long = "# API\n\n" + "".join(f"- Check case {n}.\n" for n in range(600))
    root = make({"CLAUDE.md": "Never push.\n", f"{folder}/CLAUDE.md": long})
    assert steps(root, "--select", "oversized-file")[0]["command"] == f"groundrules extract {named}"


def test_text_that_is_cut_off_leads_to_extract_unless_it_is_generated(make):
    long = "# Shop\n\n" + "".join(
        f"- Never skip check number {n} {'of the till ' * 4}.\n" for n in range(700)
    )
    root, flags = make({"AGENTS.md": long}), ("--select", "truncated-file,oversized-file")
    assert [one["command"] for one in steps(root, *flags)] == ["groundrules extract AGENTS.md"] * 2
    write(root, {".ruler/AGENTS.md": long, "AGENTS.md": f"<!-- Source: .ruler/AGENTS.md -->\n\n{long}"})
    assert [(one["first"]["file"], one["command"], one["in_editor"]) for one in steps(root, *flags)] == [
        ("AGENTS.md", "", ""),
        (".ruler/AGENTS.md", "", ""),
    ]


def test_no_refactoring_is_offered_for_a_personal_file(make):
    root = make({"CLAUDE.local.md": "".join(f"- Never skip check number {n}.\n" for n in range(700))})
    assert [one["command"] for one in steps(root, "--select", "oversized-file")] == [""]


@pytest.mark.parametrize("copy", ["GEMINI.md", ".claude/CLAUDE.md"])
def test_drifted_copies_lead_to_consolidate(make, copy):
    text = "# Shop\n\n" + "".join(f"- Never skip check number {n} before you commit.\n" for n in range(20))
    root = make({"AGENTS.md": text, copy: f"{text}- Store each date in UTC.\n"})
    command = steps(root, "--select", "drifted-copies")[0]["command"]
    assert command == "groundrules consolidate --diff"
    assert "+@" in run_cli(root, *command.split()[1:]).stdout


def test_text_names_every_finding_and_keeps_the_rest_for_details(make):
    root = make(ROTTED)
    short, full = (run_cli(root, "check", *flags).stdout for flags in ([], ["--details"]))
    assert short.startswith("1. Link to a missing file, 20 times in `AGENTS.md`\n")
    assert short.count("[dead-link]") == full.count("[dead-link]") == 20
    assert (short.count("│ - Read"), full.count("│ - Read")) == (3, 20)
    assert re.search(r"20 findings of medium severity.*Do first.*Overall.*Score.*Level", short, re.DOTALL)
    for folded in ("Next level", "Breakdown", "risk score"):
        assert (folded in short, folded in full) == (False, True)
    assert "only a model can judge" in short
    assert not re.search(r"must do|Risk.*/100", full, re.IGNORECASE)


def test_the_job_summary_has_the_same_steps(make, tmp_path):
    run_cli(make(ROTTED), "check", "--format", "github", env={"GITHUB_STEP_SUMMARY": str(tmp_path / "page")})
    page = (tmp_path / "page").read_text("utf-8")
    assert "### Do first\n\n1. **medium** Link to a missing file, 20 times in AGENTS.md" in page
    assert re.search(r"Risk low \(risk score [\d.]+\)", page)


def test_context_groups_reasons_that_differ_only_by_folder(make):
    root = make({"CLAUDE.md": "Hi.\n"} | {f"part {n}/CLAUDE.md": f"Part {n}.\n" for n in range(9)})
    short, full = (
        run_cli(root, "context", "--agent", "claude", *more).stdout for more in ([], ["--details"])
    )
    assert short.partition("Not loaded\n")[2].splitlines() == [
        "  9 files  loads only when Claude Code works on a file in its folder",
        *(f"    part {n}/CLAUDE.md" for n in range(3)),
        "    and 6 more; --details names them",
    ]
    assert len(re.findall(r"part \d/CLAUDE.md", full)) == 9


def test_a_reason_keeps_a_folder_that_is_not_the_files_own_or_that_all_share():
    reasons = {
        "a/AGENTS.md": "takes `a/CLAUDE.md` instead",
        "b/AGENTS.md": "takes `b/CLAUDE.md` instead",
        "c/AGENTS.md": "has the same text from `a/AGENTS.md`",
        "d/one.md": "loads in `d/`",
        "d/two.md": "loads in `d/`",
    }
    assert by_reason({"path": path, "reason": reason} for path, reason in reasons.items()) == [
        {"reason": "has the same text from `a/AGENTS.md`", "paths": ["c/AGENTS.md"]},
        {"reason": "takes its folder's `CLAUDE.md` instead", "paths": ["a/AGENTS.md", "b/AGENTS.md"]},
        {"reason": "loads in `d/`", "paths": ["d/one.md", "d/two.md"]},
    ]


def test_files_of_other_agents_are_one_group():
    reasons = {path: f"Codex does not look here; it is for {path}" for path in ("Cursor", "Kiro")}
    [group] = by_reason({"path": path, "reason": reason} for path, reason in reasons.items())
    assert group == {"reason": "Codex does not look here", "paths": ["Cursor", "Kiro"]}
