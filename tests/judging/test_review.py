"""`groundrules review`, through the real CLI and the example rubric."""

import copy
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from support import GROUNDRULES, Symlink, made_up_token, run_cli

EXAMPLE = Path(__file__).parents[2] / "docs/examples/kernel-commits"
DIMENSIONS = ("technical", "impact", "quality", "community")
REPLY = {
    "primary_category": "FIX-BUG",
    "score_breakdown": {
        "technical": {"code_volume": 9, "subsystem_criticality": 10, "cross_subsystem": 3, "subtotal": 22},
        "impact": {"category_base": 11, "stable_lts": 4, "user_impact": 5, "novelty": 1, "subtotal": 21},
        "quality": {"review_chain": 7, "message_quality": 5, "testing": 2, "atomicity": 2, "subtotal": 16},
        "community": {
            "cross_org": 3,
            "maintainer": 3,
            "response": 2,
            "subtotal": 8,
            "details": "three firms",
        },
    },
    "score_total": 67,
    "reasoning": "a reviewed fix",
}
PRINT_REPLY = f"print({json.dumps(REPLY)!r})"


def review(command, *arguments, files=("0001-sample.patch",), root=EXAMPLE):
    done = run_cli(root, "review", *files, "--rubric", EXAMPLE / "rubric.yml", "--judge", command, *arguments)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def printing(reply):
    return f"print({reply if isinstance(reply, str) else json.dumps(reply)!r})"


def changed(dimension, **values):
    reply = copy.deepcopy(REPLY)
    reply["score_breakdown"][dimension].update(values)
    return reply


@pytest.mark.parametrize(
    ("category", "subtotals", "total"),
    [("FIX-BUG", [22, 21, 16, 8], 67), ("TRIV-TYPO", [2, 0, 3, 0], 5), ("MAINT-WARN", [7, 4, 8, 4], 23)],
)
def test_worked_example(judge, category, subtotals, total):
    status, [line] = review(judge(printing(REPLY | {"primary_category": category})))
    assert (status, line["file"], line["fallback"], line["score_total"]) == (
        0,
        "0001-sample.patch",
        False,
        total,
    )
    assert [line[f"score_{name}"] for name in DIMENSIONS] == subtotals
    assert [line["score_breakdown"][name]["subtotal"] for name in DIMENSIONS] == subtotals
    assert line["score_breakdown"]["community"]["details"] == "three firms"
    assert (line["warnings"] == []) == (total == 67)


def test_reply_in_a_fence_with_words_around_it(judge):
    status, [line] = review(
        judge(printing(f"Here it is:\n```json\n{json.dumps(REPLY, indent=1)}\n```\nDone."))
    )
    assert (status, line["score_total"]) == (0, 67)


@pytest.mark.parametrize(
    ("reply", "total", "warning"),
    [
        (changed("technical", subtotal=30), 67, "technical.subtotal was 30, corrected to 22"),
        (REPLY | {"score_total": 70}, 67, "score_total was 70, corrected to 67"),
        (changed("impact", novelty=50), 71, "impact.novelty was 50, corrected to 5"),
        (changed("impact", novelty=-3), 66, "impact.novelty was -3, corrected to 0"),
        (
            changed("impact", novelty=float("nan")),
            66,
            "impact.novelty is missing or not a number, and counts as 0",
        ),
        (changed("impact", charm=4), 67, "impact has no component `charm`, which is left out"),
    ],
)
def test_corrections_are_named(judge, reply, total, warning):
    status, [line] = review(judge(printing(reply)))
    assert (status, line["fallback"], line["score_total"]) == (0, False, total)
    assert warning in line["warnings"]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (printing({"score_technical": 22, "score_total": 67}), "no `score_breakdown`"),
        (printing(REPLY["score_breakdown"]), "no `score_breakdown`"),
        (printing({"score_breakdown": dict.fromkeys(DIMENSIONS, 5)}), "`technical` is not an object"),
        (printing(changed("quality", subtotal="16")), "`quality` is not an object"),
        (printing({"score_breakdown": {name: {"subtotal": 0} for name in DIMENSIONS}}), "above zero"),
        (printing([REPLY]), "no `score_breakdown`"),
        (printing("I would rather not."), "not JSON"),
        ("", "printed nothing"),
        (f"{PRINT_REPLY}; sys.exit('out of credit')", "exit status 1: `out of credit`"),
        ("while True: print('y' * 100_000)", "over 8 MiB"),
    ],
)
def test_invalid_reply_gives_the_whole_structure_at_zero(judge, code, cause):
    status, [line] = review(judge(code))
    assert (status, line["fallback"], line["score_total"]) == (1, True, 0)
    assert cause in line["warnings"][0]
    assert line["score_breakdown"]["technical"] == {
        "code_volume": 0, "subsystem_criticality": 0, "cross_subsystem": 0, "subtotal": 0, "details": "",
    }  # fmt: skip


def test_files_run_together_print_in_order_and_outlive_a_failure(make, judge):
    root = make({"a": "x", "b": "x", "c": "x", "binary": b"\xff\xfe"})
    meet = f"""
        (scratch / ('started-' + task['file'])).touch()
        while len(list(scratch.glob('started-*'))) < 3: time.sleep(0.01)
        if task['file'] != 'b': {PRINT_REPLY}
    """
    status, lines = review(
        judge(meet), "--jobs", 3, "--timeout", 60, files=("a", "binary", "b", "c"), root=root
    )
    assert status == 1
    assert [(line["file"], line["score_total"]) for line in lines] == [
        ("a", 67),
        ("binary", 0),
        ("b", 0),
        ("c", 67),
    ]


HANGING = """
    child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(300)'], start_new_session=True)
    (scratch / 'draft').write_text(f'{os.getpid()} {child.pid}')
    (scratch / 'draft').rename(scratch / 'pids')
    time.sleep(300)
"""


def assert_ended(pids):
    for pid in map(int, pids.read_text().split()):
        try:
            while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                assert time.time() - pids.stat().st_mtime < 60, "a process of the judge still runs"
        except psutil.NoSuchProcess:
            pass


def test_time_out_ends_the_whole_process_tree(judge, tmp_path):
    status, [line] = review(judge(HANGING), "--timeout", 3)
    assert (status, line["warnings"]) == (1, ["the judge timed out after 3 s"])
    assert_ended(tmp_path / "pids")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal that a process can catch")
def test_terminating_groundrules_ends_the_judge(judge, tmp_path):
    command = [*GROUNDRULES, "review", "README.md", "--judge", judge(HANGING)]
    with subprocess.Popen(command, cwd=EXAMPLE) as process:
        while not (tmp_path / "pids").exists() and process.poll() is None:
            time.sleep(0.02)
        process.terminate()
    assert_ended(tmp_path / "pids")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows, and so Wine, has no `os.openpty`")
def test_progress_bar_is_drawn_on_a_terminal_only(judge):
    command = [*GROUNDRULES, "review", "README.md", "--rubric", "rubric.yml", "--judge", judge(PRINT_REPLY)]
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm"}
    done = subprocess.run(
        command, cwd=EXAMPLE, env=environment, stdout=subprocess.PIPE, stderr=theirs, check=True
    )
    drawn = os.read(ours, 65536).decode(errors="replace")
    os.close(ours)
    os.close(theirs)
    assert "asking the judge" in drawn
    assert json.loads(done.stdout)["score_total"] == 67
    assert subprocess.run(command, cwd=EXAMPLE, capture_output=True, check=True).stderr == b""


def test_prompt_masks_secrets_and_no_link_is_followed_out(make, judge, tmp_path):
    (tmp_path / "private.md").write_text("private words")
    root = make({"AGENTS.md": f"Use {made_up_token()}\n", "CLAUDE.md": Symlink("../private.md")})
    command = judge("(scratch / 'prompts').open('a').write(prompt)")
    done = run_cli(root, "review", "AGENTS.md", "CLAUDE.md", env={"GROUNDRULES_JUDGE": command})
    sent = (tmp_path / "prompts").read_text()
    assert "actionability" in sent
    assert made_up_token() not in sent
    assert "private words" not in sent
    assert "leaves the workspace" in done.stdout.splitlines()[1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["README.md"], "no judge"),
        (["README.md", "--judge", "'open"], "cannot be split"),
        (["absent.md", "--judge", "x"], "absent.md: no such file"),
        (["README.md", "--judge", "x", "--rubric", "instruction"], "did you mean `instructions`"),
        (["README.md", "--judge", "x", "--jobs", "0"], "above 0"),
        (["README.md", "--judge", "x", "--timeout", "nan"], "above 0"),
    ],
)
def test_cannot_run(arguments, said):
    done = run_cli(EXAMPLE, "review", *arguments, env={"GROUNDRULES_JUDGE": ""})
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr
