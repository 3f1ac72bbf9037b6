"""`groundrules judge`, through the real CLI."""

import json

import pytest

from support import Symlink, check_json, made_up_token, run_cli

FILES = {"AGENTS.md": "# Rules\n\n- Squash every branch.\n- Never squash a branch.\n- Write clean code.\n"}
VERDICTS = ".groundrules/verdicts.jsonl"
PASS_ALL = (
    "print(json.dumps([{'id': one['id'], 'verdict': 'pass', 'reason': 'fine'} for one in task['requests']]))"
)
FAIL_CONTRADICTION = """
    fail = {'verdict': 'fail', 'reason': 'The line above says to squash.', 'quote': 'Never squash a branch'}
    print('```json')
    print(json.dumps({'responses': [
        {'id': one['id'], **(fail if one['rule'] == 'contradiction' else {'verdict': 'pass', 'reason': ''})}
        for one in task['requests']
    ]}))
    print('```')
"""


def test_from_pending_to_a_finding_and_back(make, judge):
    root = make(FILES)
    assert check_json(root)["pending_judgments"] == 2
    done = run_cli(root, "judge", "--judge", judge(FAIL_CONTRADICTION))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("2 requests in 1 call: 1 passed, 1 failed, 0 pending")
    report = check_json(root)
    [finding] = [one for one in report["findings"] if one["type"] == "semantic"]
    assert (finding["rule"], finding["line"], finding["column"], finding["end_column"]) == (
        "contradiction",
        4,
        3,
        24,
    )
    assert (finding["message"], report["pending_judgments"]) == ("the line above says to squash", 0)
    assert [file.name for file in (root / ".groundrules").iterdir()] == ["verdicts.jsonl"]
    assert run_cli(root, "judge", "--judge", judge("sys.exit(1)")).stdout == "no semantic rule is pending\n"

    (root / "AGENTS.md").write_text(FILES["AGENTS.md"].replace("Never squash", "Then delete"))
    assert check_json(root)["pending_judgments"] == 1
    assert run_cli(root, "judge", "--prune").stdout == "1 verdict dropped\n"
    assert json.loads((root / VERDICTS).read_text())["rule"] == "unactionable"


def test_a_failing_verdict_under_another_rules_name_is_asked_again(make, judge):
    root = make(FILES)
    run_cli(root, "judge", "--judge", judge(PASS_ALL.replace("'pass'", "'fail'")))
    stored = (root / VERDICTS).read_text()
    (root / VERDICTS).write_text(stored.replace("unactionable", "other"))
    assert check_json(root)["pending_judgments"] == 1


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("sys.exit(3)", "exit status 3"),
        ("print('no')", "not JSON"),
        ("time.sleep(300)", "timed out"),
        ("print([])", ""),
    ],
)
def test_a_judge_that_fails_leaves_its_requests_pending(make, judge, code, said):
    root = make(FILES)
    done = run_cli(root, "judge", "--judge", judge(code), "--timeout", 0.3 if "sleep" in code else 60)
    assert (done.returncode, done.stdout.endswith("2 pending\n")) == (1, True)
    assert said in done.stderr
    assert not (root / ".groundrules").exists()


def test_no_judge_is_paid_for_verdicts_that_could_not_be_stored(make, judge, tmp_path):
    root = make(FILES | {VERDICTS: {"format_version": 1, "id": "a", "verdict": "pass"}})
    done = run_cli(root, "judge", "--judge", judge("(scratch / 'asked').touch()"))
    assert (done.returncode, f"{VERDICTS}:4: " in done.stderr) == (2, True)
    assert not (tmp_path / "asked").exists()


def test_a_judge_that_is_not_installed_is_named(make):
    done = run_cli(make(FILES), "judge", "--judge", "no-such-judge --flag")
    assert done.returncode == 1
    assert "`no-such-judge` did not start" in done.stderr


def test_content_that_changes_during_the_call_is_refused_and_the_rest_kept(make, judge):
    root = make(FILES)
    code = f"open('AGENTS.md', 'a').write('- Rebase first.\\n')\n{PASS_ALL}"
    done = run_cli(root, "judge", "--judge", judge(code))
    assert done.stderr.count("the content has changed") == 1
    assert (done.returncode, json.loads((root / VERDICTS).read_text())["rule"]) == (1, "unactionable")


def test_hundreds_of_skills_take_a_few_calls(make, judge):
    skills = {
        f"skills/s{n}/SKILL.md": f"---\nname: s{n}\ndescription: Does job {n}.\n---\nSteps.\n"
        for n in range(300)
    }
    done = run_cli(make(skills), "judge", env={"GROUNDRULES_JUDGE": judge(PASS_ALL)})
    assert done.stdout == "300 requests in 4 calls: 300 passed, 0 failed, 0 pending\n"


def test_dry_run_shows_what_would_be_sent_for_the_paths_named(make):
    root = make(FILES | {"web/AGENTS.md": f"Log in with {made_up_token()} first.\n"}, in_git=True)
    done = run_cli(root, "judge", "web", "--dry-run")
    assert done.stderr == "1 request in 1 call\n"
    assert "Log in with" in done.stdout
    assert made_up_token() not in done.stdout


@pytest.mark.parametrize(
    "link",
    [
        {".groundrules": Symlink("../elsewhere")},
        {VERDICTS: Symlink("../../elsewhere/v.jsonl")},
        {VERDICTS: Symlink("../AGENTS.md")},
    ],
)
def test_nothing_is_written_through_a_symlink_to_another_place(make, judge, tmp_path, link):
    (tmp_path / "elsewhere").mkdir()
    root = make(FILES | link)
    done = run_cli(root, "judge", "--judge", judge(PASS_ALL))
    assert (done.returncode, "is not written" in done.stderr) == (2, True)
    assert list((tmp_path / "elsewhere").iterdir()) == []
    assert (root / "AGENTS.md").read_text() == FILES["AGENTS.md"]
