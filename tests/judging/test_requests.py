"""What each semantic rule asks, what keeps a verdict, and where its finding lands."""

import json

import pytest

from groundrules.engine.judging.verdicts import VERDICTS_PATH
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.run.judgments import pending_requests, request_json, submit
from groundrules.engine.workspace.workspace import Options, Workspace
from support import Symlink, findings_of, flagged, made_up_token, report_of, write

PACKAGE = {"package.json": {"dependencies": {"vitest": "^3.0.0"}}}
STEPS = "".join(f"{n}. {'Do the next part of the work with care. ' * 4}\n" for n in range(1, 6))


def asked(root, rule):
    workspace = Workspace(root, Options(select=(rule,)))
    return [request_json(workspace, request) for request in pending_requests(workspace).values()]


def answer(root, rule, *responses, position=0):
    key = asked(root, rule)[position]["id"]
    return submit(
        Workspace(root), [{"id": key, "verdict": "fail", "reason": "wrong"} | one for one in responses]
    )


def skill(frontmatter):
    return {".claude/skills/tidy/SKILL.md": f"---\nname: tidy\n{frontmatter}\n---\nThe body.\n"}


@pytest.mark.parametrize(
    ("rule", "files", "sent", "left_out"),
    [
        (
            "unactionable",
            {"AGENTS.md": "# Code\n\n- Write clean code.\n- Tag releases.\n"},
            "# Code\n- Write clean",
            "Tag",
        ),
        ("unactionable", {"AGENTS.md": "- 遵循最佳实践\n- 发布前打标签\n"}, "最佳实践", "标签"),
        (
            "stale-claim",
            {"AGENTS.md": "## Stack\n\n- Jest\n\n## Git\n\nRebase.\n"} | PACKAGE,
            "vitest",
            "Rebase",
        ),
        (
            "restates-linter",
            {"AGENTS.md": "No semicolons.\n\nRebase.\n", ".prettierrc": "semi: false"},
            "semi: false",
            "Rebase",
        ),
        (
            "restates-linter",
            {
                "AGENTS.md": "Line length 99.\n",
                "pyproject.toml": "[tool.ruff]\nline-length = 99\n[project]\nname = 'zed'\n",
            },
            "line-length = 99",
            "zed",
        ),
        (
            "unclear-trigger",
            skill("description: Tidies.\nmodel: haiku"),
            "name: tidy\ndescription: Tidies.",
            "body",
        ),
        (
            "unclear-trigger",
            {".cursor/rules/a.mdc": "---\ndescription: Stuff\nglobs:\n---\nThe body.\n"},
            "Stuff",
            "body",
        ),
        (
            "belongs-in-skill",
            {"AGENTS.md": f"Rebase.\n\n## Release\n\n{STEPS}"},
            "## Release\n1. Do",
            "Rebase",
        ),
        (
            "needs-enforcement",
            {
                "CLAUDE.md": "Never force-push.\n\nRebase.\n",
                ".claude/settings.json": {"permissions": {"deny": ["Bash(rm *)"]}},
            },
            "Bash(rm *)",
            "Rebase",
        ),
        (
            "contradiction",
            {"CLAUDE.md": "Rebase.\n\n<!-- note -->\n\n@a.md\n", "a.md": "Merge.\n"},
            "=== a.md ===\nMerge.",
            "note",
        ),
    ],
)
def test_only_what_the_question_needs_is_sent(make, rule, files, sent, left_out):
    [request] = asked(make(files), rule)
    assert sent in request["content"]
    assert left_out not in request["content"]
    assert (request["choices"], bool(request["question"]), bool(request["criteria"])) == (
        ["pass", "fail"],
        True,
        True,
    )


@pytest.mark.parametrize(
    ("rule", "files"),
    [
        ("contradiction", {"AGENTS.md": "# Title\n\nRebase.\n"}),
        ("contradiction", {"AGENTS.md": "Rebase.\n", "CLAUDE.md": "@AGENTS.md\n"}),
        ("contradiction", {"AGENTS.md": "Rebase.\n", "CLAUDE.md": Symlink("AGENTS.md")}),
        ("contradiction", {"CLAUDE.md": "Rebase.\n", "GEMINI.md": "Merge.\n"}),
        ("unactionable", {"AGENTS.md": "Run `make clean`.\n\n```\nwrite good code\n```\n"}),
        (
            "unactionable",
            {"AGENTS.md": "<!-- groundrules: ignore-file unactionable -->\n\nWrite good code.\n"},
        ),
        ("unactionable", {"AGENTS.md": "- Handle errors properly\n  - Wrap them\n\nBest practices:\n"}),
        ("unactionable", {"AGENTS.md": "Add an index where appropriate.\n"}),
        ("stale-claim", {"AGENTS.md": "The project uses Jest.\n"}),
        ("stale-claim", {"AGENTS.md": "The project uses Cobra.\n", "go.mod": "module a\ngo 1.24\n"}),
        ("needs-enforcement", {"AGENTS.md": "Do not repeat a remark that was made on an earlier commit.\n"}),
        ("stale-claim", {"AGENTS.md": "Rebase.\n"} | PACKAGE),
        ("restates-linter", {"AGENTS.md": "Use single quotes.\n"}),
        ("unclear-trigger", skill("description: Tidies.\ndisable-model-invocation: true")),
        ("unclear-trigger", skill("description:")),
        ("unclear-trigger", {".cursor/rules/a.mdc": "---\ndescription: Stuff\nglobs: *.ts\n---\nBody.\n"}),
        ("belongs-in-skill", {"AGENTS.md": "## Release\n\n1. Tag.\n2. Push.\n3. Wait.\n"}),
        ("belongs-in-skill", {".claude/rules/a.md": f"---\npaths: ['*.py']\n---\n## Release\n\n{STEPS}"}),
        ("needs-enforcement", {"AGENTS.md": "Never guess. Push often.\n"}),
    ],
)
def test_nothing_to_judge_makes_no_request(make, rule, files):
    assert asked(make(files), rule) == []


TEXT = "# Code\n\n- Write clean code.\n- Tag releases.\n"


@pytest.mark.parametrize(
    ("edited", "is_kept"),
    [
        ("\n\nA new start.\n\n" + TEXT, True),
        ("\ufeff" + TEXT.replace("\n", "\r\n"), True),
        (TEXT.replace("Tag", "Sign"), True),
        (TEXT.replace("code.", "code. <!-- groundrules: ignore dead-path -->"), True),
        (TEXT.replace("clean code", "clean tests"), False),
    ],
)
def test_a_verdict_outlives_edits_elsewhere_only(make, edited, is_kept):
    root = make({"AGENTS.md": TEXT})
    answer(root, "unactionable", {"quote": "clean"})
    write(root, {"AGENTS.md": edited})
    assert (flagged(root, "unactionable"), len(asked(root, "unactionable"))) == (
        (["clean"], 0) if is_kept else ([], 1)
    )


def test_numbered_subheadings_are_one_procedure(make):
    steps = "".join(f"### Step {n}\n\n{'Wait for the lights. ' * 12}\n\n" for n in (1, 2, 3))
    [request] = asked(
        make({"AGENTS.md": f"# Notes\n\n## Restore\n\n{steps}## Git\n\nRebase.\n"}), "belongs-in-skill"
    )
    assert (request["lines"], request["content"][:21]) == ([3, 15], "## Restore\n### Step 1")


@pytest.mark.parametrize("unit", ["a", "never ", "1. good é\n", " "])
def test_a_huge_file_gives_bounded_requests(make, unit):
    root = make({"AGENTS.md": "One.\n\nTwo " + unit * (70_000 // len(unit)) + "x\n"} | PACKAGE)
    rules = ("contradiction", "stale-claim", "unactionable", "belongs-in-skill", "needs-enforcement")
    report_of(root, select=rules)
    assert all(len(request["content"]) < 61_000 for rule in rules for request in asked(root, rule))
    assert asked(root, "contradiction")[0]["content"].endswith("[the rest is left out]")


def test_a_stack_verdict_outlives_a_version_bump_but_not_a_new_dependency(make):
    root = make({"AGENTS.md": "The project uses Jest.\n"} | PACKAGE)
    answer(root, "stale-claim", {"quote": "Jest"})
    write(root, {"package.json": {"dependencies": {"vitest": "^4.0.0"}}})
    assert flagged(root, "stale-claim") == ["Jest"]
    write(root, {"package.json": {"dependencies": {"jest": "^30.0.0"}}})
    assert flagged(root, "stale-claim") == []


def test_contradictions_land_in_the_files_that_hold_their_quotes(make):
    root = make(
        {"CLAUDE.md": "Rebase.\n\nUse tabs.\n", ".claude/rules/git.md": "Always make\nmerge commits.\n"}
    )
    answer(root, "contradiction", {"quote": "make merge commits"}, {"quote": "Use tabs"})
    assert sorted(flagged(root, "contradiction")) == ["Use tabs", "make\nmerge commits"]
    assert {one.file for one in findings_of(root, "contradiction")} == {"CLAUDE.md", ".claude/rules/git.md"}


def test_each_folder_is_judged_with_what_it_inherits_and_a_personal_file_apart(make):
    root = make(
        {
            "CLAUDE.md": "One.\n\nTwo.\n",
            "CLAUDE.local.md": "Mine.\n",
            "a/CLAUDE.md": "A.\n",
            "b/CLAUDE.md": "B.\n",
        }
    )
    contents = {one["file"]: one["content"] for one in asked(root, "contradiction")}
    assert contents["CLAUDE.md"] == "=== CLAUDE.md ===\nOne.\nTwo."
    assert contents["a/CLAUDE.md"] == "=== CLAUDE.md (background) ===\nOne.\nTwo.\n\n=== a/CLAUDE.md ===\nA."
    assert (len(contents), "Mine." in contents["CLAUDE.local.md"]) == (4, True)


def test_typing_or_a_new_verdict_reruns_one_file(make):
    root = make({"AGENTS.md": TEXT, "a/AGENTS.md": "Be careful.\n", "b/AGENTS.md": "Write good tests.\n"})
    answer(root, "unactionable", {}, position=1)  # a rule's first verdict reruns every file, once
    analysis = Analysis(Workspace(root, Options(select=("contradiction", "unactionable"))))
    analysis.update_all()
    analysis.workspace.set_buffer("AGENTS.md", TEXT + "- More.\n")
    assert analysis.outdated() == {"AGENTS.md"}
    analysis.update_all()
    answer(root, "unactionable", {}, position=1)
    analysis.workspace.files_changed([VERDICTS_PATH])
    assert analysis.outdated() == {"b/AGENTS.md"}


def test_bad_responses_are_refused_by_name_and_the_valid_one_is_kept(make):
    root = make({"AGENTS.md": TEXT})
    key = asked(root, "unactionable")[0]["id"]
    responses = [
        {"id": "0123", "verdict": "pass"},
        {"id": key, "verdict": "maybe"},
        {"id": key, "verdict": "fail", "reason": ["x"]},
        "words",
        {"id": key, "verdict": "FAIL", "reason": "API advice says nothing.", "quote": "not there"},
    ]
    receipt = submit(Workspace(root), responses)
    assert [(one.id, one.why.split()[1]) for one in receipt.refused] == [
        ("0123", "id:"), (key, "verdict"), (key, "must"), ("", "is"),
    ]  # fmt: skip
    assert (receipt.accepted, len(receipt.warnings)) == ([key], 1)
    assert flagged(root, "unactionable") == ["- Write clean code."]
    assert findings_of(root, "unactionable")[0].message == "API advice says nothing"


def test_a_secret_is_neither_sent_nor_stored_and_its_line_can_be_quoted(make):
    line = f"Be careful with {made_up_token()} here"
    root = make({"AGENTS.md": line + "\n"})
    [request] = asked(root, "unactionable")
    answer(
        root, "unactionable", {"quote": request["content"], "reason": line}, {"quote": made_up_token()[5:]}
    )
    assert made_up_token()[5:] not in json.dumps(request) + (root / VERDICTS_PATH).read_text()
    assert line in flagged(root, "unactionable")


def test_a_stored_reason_is_untrusted(make):
    root = make({"AGENTS.md": TEXT})
    key = asked(root, "unactionable")[0]["id"]
    reason = "one\n\x1b[2Jtwo\u202e " + "x" * 5000
    write(
        root,
        {VERDICTS_PATH: json.dumps({"format_version": 1, "id": key, "verdict": "fail", "reason": reason})},
    )
    [finding] = findings_of(root, "unactionable")
    assert finding.message.startswith("one [2Jtwo x")
    assert len(finding.message) <= 400


def own_rule(extra=""):
    head = "id: polite\ntitle: Rude\ntype: semantic\ncategory: tone\nclass: advisory\nseverity: low\ntargets: [root]"
    return {
        ".groundrules/rules/polite.md": f"---\n{head}\nquestion: Is it polite?\n{extra}\n---\nPage.\n",
        "AGENTS.md": "---\nowner: docs\n---\n\nDo it.\n\n```sh\nmake it\n```\n",
    }


@pytest.mark.parametrize(
    ("scope", "content"),
    [
        ("all", "Do it.\n```sh\nmake it\n```"),
        ("prose", "Do it."),
        ("code", "make it"),
        ("frontmatter", "owner: docs"),
    ],
)
def test_a_workspace_rule_judges_the_body_in_scope(make, scope, content):
    [request] = asked(make(own_rule(f"checks: [{{type: semantic, scope: {scope}}}]")), "polite")
    assert request["content"] == content


def test_own_choices_count_in_the_score_once_answered_and_a_new_question_is_pending_again(make):
    root = make(own_rule("choices: [yes, no]\npass_value: yes"))
    assert report_of(root, select=("polite",)).status.rules_checked == 0
    assert answer(root, "polite", {"verdict": "no", "reason": ""}).refused == []
    report = report_of(root, select=("polite",))
    assert (report.status.rules_checked, [one.message for one in report.findings]) == (1, ["rude"])
    write(root, own_rule("choices: [yes, no]\npass_value: yes\ncriteria: Say please."))
    assert len(asked(root, "polite")) == 1
