import json
import os
from concurrent.futures import ProcessPoolExecutor

import pytest

from groundrules.engine.judging.store import StoreError, prune_verdicts, save_verdicts
from groundrules.engine.judging.verdicts import VERDICTS_PATH, Verdict, verdicts_for
from groundrules.engine.workspace.workspace import Workspace
from support import findings_of


def verdict(name, value="pass"):
    return Verdict(name, "rule", value)


def line(name, **fields):
    return json.dumps({"format_version": 1, "id": name, "rule": "rule", "verdict": "pass"} | fields)


def stored_ids(root):
    return [json.loads(one)["id"] for one in (root / VERDICTS_PATH).read_text().splitlines()]


def test_writers_at_once_lose_nothing(tmp_path):
    names = [f"{number:03}" for number in range(60)]
    with ProcessPoolExecutor(4) as pool:
        list(pool.map(save_verdicts, [tmp_path] * len(names), [[verdict(name)] for name in names]))
    assert stored_ids(tmp_path) == names
    assert os.listdir(tmp_path / ".groundrules") == ["verdicts.jsonl"]


def test_a_write_that_dies_leaves_the_old_file(tmp_path, monkeypatch):
    save_verdicts(tmp_path, [verdict("a")])

    def die(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", die)
        with pytest.raises(KeyboardInterrupt):
            save_verdicts(tmp_path, [verdict("b")])
    assert stored_ids(tmp_path) == ["a"]


def test_a_conflict_a_torn_line_and_a_dead_writers_lock_lose_no_other_verdict(make):
    newer = line("e", format_version=2)
    lines = [
        "<<<<<<< HEAD",
        line("a"),
        "=======",
        line("b"),
        line("a"),
        ">>>>>>> topic",
        "[]",
        newer,
        line("c")[:30],
        line("c")[:-3],
        line("c")[:-1] + ",}",
    ]
    root = make({VERDICTS_PATH: "\r\n".join(lines), ".groundrules/.verdicts.jsonl.lock": ""})
    workspace = Workspace(root)
    assert [len(verdicts_for(workspace, name)) for name in "abce"] == [1, 1, 0, 0]
    save_verdicts(root, [verdict("d")])
    assert (root / VERDICTS_PATH).read_text().splitlines() == [line("a"), line("b"), line("d"), newer]
    assert os.listdir(root / ".groundrules") == ["verdicts.jsonl"]


def test_answering_again_replaces_the_verdict(tmp_path):
    save_verdicts(tmp_path, [verdict("a", "fail"), verdict("b")])
    save_verdicts(tmp_path, [verdict("a")])
    assert (tmp_path / VERDICTS_PATH).read_text().splitlines() == [line("a"), line("b")]


@pytest.mark.parametrize(
    "saved",
    [
        f"{line('a')}\r{line('b')}\r",
        f"\ufeff{line('a')}\r\n\r\n  {line('b')}  ",
        f"{line('a', reason=None)}\n{line('b')}\n",
    ],
    ids=["old Mac line ends", "Windows", "a null reason"],
)
def test_verdicts_as_people_save_them_are_read_and_kept(make, saved):
    root = make({VERDICTS_PATH: saved})
    assert [len(verdicts_for(Workspace(root), name)) for name in "ab"] == [1, 1]
    assert findings_of(root, "invalid-setup") == []
    save_verdicts(root, [verdict("c")])
    assert stored_ids(root) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("saved", "number", "said"),
    [
        (line("a").encode("utf-16"), 1, "not UTF-8"),
        (line("a", reason="cafe").replace("cafe", "café").encode("cp1252"), 1, "not UTF-8"),
        (f"[{line('a')}, {line('b')}]".encode(), 1, "one line of JSON"),
        (json.dumps(json.loads(line("a")), indent=2).encode(), 5, "one line of JSON"),
        (f"[\n  {line('a')},\n  {line('b')}\n]\n".encode(), 2, "one line of JSON"),
    ],
    ids=["UTF-16", "a code page", "an array", "formatted", "an array by lines"],
)
def test_a_verdict_that_cannot_be_read_is_named_and_never_written_over(make, saved, number, said):
    root = make({VERDICTS_PATH: saved})
    [finding] = findings_of(root, "invalid-setup")
    assert (finding.file, finding.start.line, said in finding.message) == (VERDICTS_PATH, number, True)
    with pytest.raises(StoreError, match=said):
        save_verdicts(root, [verdict("c")])
    with pytest.raises(StoreError, match=said):
        prune_verdicts(root, {"a", "b"})
    assert (root / VERDICTS_PATH).read_bytes() == saved
