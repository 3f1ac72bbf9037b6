"""groundrules' own files behind a symlink, in each kind of checkout."""

import os

import pytest

from groundrules.engine.api import Workspace
from groundrules.engine.judging.store import StoreError
from groundrules.engine.run.judgments import current_requests, submit
from support import Symlink, banning, check_json, commit, findings_of, git, run_cli, write

[RULE] = banning("oops").values()
FILES = {
    "AGENTS.md": "Say oops.\n",
    "shared/rules/no-oops.md": RULE,
    "shared/config.yml": "packs: [shared/rules]\n",
}
UNJUDGED = "# Rules\n\n- Squash every branch.\n- Never squash a branch.\n- Write clean code.\n"
LINKS = {
    ".groundrules": "shared",
    ".groundrules/config.yml": "../shared/config.yml",
    ".groundrules/rules": "../shared/rules",
    ".groundrules/rules/team": "../../shared/rules",
    ".groundrules/rules/no-oops.md": "../../shared/rules/no-oops.md",
}
PROSE = pytest.param(
    "Use tabs. " * 30 + "Always",
    id="prose",
    marks=pytest.mark.skipif(os.name == "nt", reason="Windows may refuse a symlink with such a target"),
)


def answer_all(root):
    workspace = Workspace(root)
    return submit(
        workspace, [{"id": key, "verdict": "pass", "reason": ""} for key in current_requests(workspace)]
    )


def found_in(folder):
    findings = check_json(folder)["findings"]
    return [(one["file"], one["rule"]) for one in findings if one["rule"] in ("no-oops", "invalid-setup")]


@pytest.mark.parametrize("link", LINKS)
def test_rules_behind_a_symlink_apply(linking, link):
    files = FILES | ({"shared/config.yml": ""} if link == ".groundrules" else {})
    assert found_in(linking(files, {link: LINKS[link]})) == [("AGENTS.md", "no-oops")]


def test_a_pack_may_be_a_symlink(linking):
    root = linking(FILES | {".groundrules/config.yml": "packs: [pack]\n"}, {"pack": "shared/rules"})
    assert found_in(root) == [("AGENTS.md", "no-oops")]


@pytest.mark.parametrize("target", ["gone", PROSE])
@pytest.mark.parametrize("link", [*LINKS, ".groundrules/levels.yml"])
def test_a_symlink_to_nothing_is_no_pass(linking, link, target):
    [found] = findings_of(linking(FILES, {link: target}), "invalid-setup")
    assert (found.file, target[:20] in found.message) == (link, True)


@pytest.mark.parametrize("link", LINKS)
def test_a_symlink_that_leaves_the_workspace_is_no_pass(linking, link):
    assert found_in(linking(FILES, {link: "../../../gone"})) == [(link, "invalid-setup")]


def test_a_symlink_in_a_linked_folder_is_followed(linking):
    files = {"AGENTS.md": "Say oops.\n", "common/no-oops.md": RULE}
    root = linking(files, {"shared/rules": "../common", ".groundrules": "shared"})
    assert found_in(root) == [("AGENTS.md", "no-oops")]


def test_a_rule_with_several_paths_is_one_rule(linking):
    links = {f".groundrules/rules/{name}": "v2" for name in ("current", "latest")}
    root = linking(FILES | {".groundrules/rules/v2/no-oops.md": RULE}, links)
    assert found_in(root) == [("AGENTS.md", "no-oops")]


def test_a_symlink_to_what_is_no_rule_is_no_fault(linking):
    links = {".groundrules/rules/a.png": "../../a.png", ".groundrules/rules/README.md": "gone.md"}
    assert found_in(linking(FILES | {"a.png": b"\x89PNG\xff"}, links)) == []


def test_a_symlink_to_nothing_in_a_pack_is_called_that(linking):
    root = linking({".groundrules/config.yml": "packs: [pack]\n"}, {"pack/no-oops.md": "gone.md"})
    assert ["leads to nothing" in one.message for one in findings_of(root, "invalid-setup")] == [True]


@pytest.mark.parametrize("link", [".groundrules", ".groundrules/rules", ".groundrules/rules/team"])
def test_the_examples_of_linked_rules_are_run(linking, link):
    [rule] = banning("oops", body="A rule.\n\n```markdown bad AGENTS.md\nFine.\n```\n").values()
    root = linking({"AGENTS.md": "Notes.\n", "shared/rules/no-oops.md": rule}, {link: LINKS[link]})
    said = run_cli(root, "test-rules", ".").stdout
    assert (said.startswith("FAIL no-oops, bad"), said.splitlines()[-1]) == (True, "0 passed, 1 failed")


def test_a_symlink_that_leads_back_makes_no_rules_of_other_files(linking):
    root = linking(FILES | banning("oops"), {".groundrules/rules/all": "../.."})
    assert run_cli(root, "test-rules", ".").stdout.splitlines()[-1] == "0 passed, 0 failed"


def test_no_examples_are_run_through_a_symlink_that_leaves_the_workspace(linking):
    done = run_cli(linking(FILES, {".groundrules/rules": "../../org"}), "test-rules", ".")
    assert (done.returncode, "leads out of the workspace" in done.stderr) == (2, True)


def test_a_rule_that_is_its_own_readme_applies(linking):
    links = {"shared/rules/README.md": "no-oops.md", ".groundrules/rules/team": "../../shared/rules"}
    assert found_in(linking(FILES, links)) == [("AGENTS.md", "no-oops")]


def test_a_symlink_to_nothing_in_a_linked_folder_is_no_pass(linking):
    root = linking({"AGENTS.md": "Notes.\n"}, {"shared/config.yml": "gone.yml", ".groundrules": "shared"})
    assert found_in(root) == [(".groundrules/config.yml", "invalid-setup")]


def test_a_baseline_is_written_behind_a_symlink(linking):
    root = linking(FILES, {".groundrules": "shared"})
    assert run_cli(root, "check", "--write-baseline").returncode == 0
    assert "no-oops" in (root / "shared/baseline.json").read_text()
    assert run_cli(root, "check", "--select", "no-oops").returncode == 0


def test_a_baseline_may_be_a_symlink_to_another(linking):
    root = linking(FILES | banning("oops"), {".groundrules/baseline.json": "../accepted.json"})
    for _ in range(2):
        assert run_cli(root, "check", "--write-baseline").returncode == 0
    assert "no-oops" in (root / "accepted.json").read_text()


@pytest.mark.parametrize(
    "links", [{".groundrules": "shared"}, {".groundrules/baseline.json": "../shared/baseline.json"}]
)
def test_a_baseline_replaces_no_other_file_through_a_symlink(linking, links):
    root = linking(FILES | {"shared/baseline.json": '{"p95_ms": 120}'}, links)
    done = run_cli(root, "check", "--write-baseline")
    assert (done.returncode, "is no baseline" in done.stderr) == (2, True)
    assert (root / "shared/baseline.json").read_text() == '{"p95_ms": 120}'


@pytest.mark.parametrize(
    "links", [{".groundrules": "shared"}, {".groundrules/verdicts.jsonl": "../shared/verdicts.jsonl"}]
)
def test_verdicts_are_stored_and_pruned_behind_a_symlink(linking, links):
    root = linking({"AGENTS.md": UNJUDGED, "shared/verdicts.jsonl": ""}, links)
    assert (
        len(answer_all(root).accepted) == len((root / "shared/verdicts.jsonl").read_text().splitlines()) > 0
    )
    assert git(root, "diff", "--name-only").split() == ["shared/verdicts.jsonl"]
    write(root, {"AGENTS.md": ""})
    assert run_cli(root, "judge", "--prune").returncode == 0
    assert (root / "shared/verdicts.jsonl").read_text() == ""


def test_verdicts_do_not_hide_a_missing_setup(linking):
    root = linking({"AGENTS.md": UNJUDGED}, {".groundrules": "gone"})
    with pytest.raises(StoreError, match="symlink to nothing"):
        answer_all(root)
    assert run_cli(root, "judge", "--prune").returncode == 2
    assert not (root / "gone").exists()


def test_verdicts_that_a_sparse_checkout_lacks_are_not_replaced(make):
    root = make({"AGENTS.md": UNJUDGED, "docs/a.md": ""})
    answer_all(root)
    commit(root)
    git(root, "sparse-checkout", "set", "docs")
    with pytest.raises(StoreError, match="sparse checkout"):
        answer_all(root)
    assert not (root / ".groundrules").exists()


def test_a_nested_workspace_keeps_its_root_when_its_symlink_breaks(make):
    root = make({"web/AGENTS.md": "Say oops.\n", "web/.groundrules": Symlink("gone")}, in_git=True)
    assert found_in(root / "web") == [(".groundrules", "invalid-setup")]


@pytest.mark.parametrize("link", [".groundrules/baseline.json", ".groundrules/rules/.#no-oops.md"])
def test_a_baseline_that_is_yet_to_be_written_and_an_editors_lock_are_no_faults(make, link):
    assert found_in(make(FILES | {link: Symlink("nothing.json")})) == []


def test_a_baseline_does_not_hide_a_missing_setup(make):
    root = make(FILES | {".groundrules": Symlink("gone")}, in_git=True)
    done = run_cli(root, "check", "--write-baseline")
    assert (done.returncode, "symlink to nothing" in done.stderr) == (2, True)
    assert not (root / "gone").exists()


@pytest.mark.parametrize("link", LINKS)
def test_a_sparse_checkout_names_the_target_that_it_lacks(make, link):
    root = make(FILES | {link: Symlink(LINKS[link])})
    commit(root)
    git(root, "sparse-checkout", "set", "--skip-checks", ".groundrules")
    done = run_cli(root, "check", "--select", "dead-path")
    assert (done.returncode, "this sparse checkout lacks `shared/" in done.stderr) == (0, True)


def test_a_baseline_that_a_sparse_checkout_lacks_is_not_replaced_through_a_symlink(make):
    root = make(FILES | {".groundrules": Symlink("shared")})
    run_cli(root, "check", "--write-baseline")
    commit(root)
    git(root, "sparse-checkout", "set", "docs")
    done = run_cli(root, "check", "--write-baseline")
    assert (done.returncode, (root / "shared").exists()) == (2, False)


def test_a_rule_that_a_sparse_checkout_lacks_is_named_and_not_called_broken(make):
    root = make(FILES | banning("oops"))
    commit(root)
    git(root, "sparse-checkout", "set", "shared")
    done = run_cli(root, "check", "--select", "dead-path")
    assert (done.returncode, "this sparse checkout lacks `.groundrules/rules/" in done.stderr) == (0, True)


@pytest.mark.parametrize("link", [".groundrules/rules", ".groundrules/rules/no-oops.md"])
def test_the_baseline_keeps_the_entries_of_a_rule_that_a_sparse_checkout_lacks(make, link):
    root = make(FILES | {link: Symlink(LINKS[link])})
    run_cli(root, "check", "--write-baseline")
    commit(root)
    git(root, "sparse-checkout", "set", ".groundrules")
    assert run_cli(root, "check", "--write-baseline").returncode == 0
    assert "no-oops" in (root / ".groundrules/baseline.json").read_text()


def test_an_unknown_rule_may_be_one_that_a_sparse_checkout_lacks(make):
    root = make(FILES | banning("oops"))
    commit(root)
    git(root, "sparse-checkout", "set", "shared")
    assert "this sparse checkout lacks" in run_cli(root, "check", "--select", "no-oops").stderr
