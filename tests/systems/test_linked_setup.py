"""groundrules' own files behind a symlink, in each kind of checkout."""

import os

import pytest
from systems.test_checkouts import cloned

from support import Symlink, banning, check_json, commit, findings_of, git, run_cli

[RULE] = banning("oops").values()
FILES = {
    "AGENTS.md": "Say oops.\n",
    "shared/rules/no-oops.md": RULE,
    "shared/config.yml": "packs: [shared/rules]\n",
}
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


def as_text(source, link):
    """A clone in which that file is a symlink to what it holds, checked out as on Windows."""
    commit(source)
    git(
        source,
        "update-index",
        "--cacheinfo",
        f"120000,{git(source, 'rev-parse', f'HEAD:{link}').strip()},{link}",
    )
    git(source, "commit", "-qm", "Link")
    return cloned(source, "core.symlinks=false")


@pytest.fixture(params=["real", "text"])
def linking(request, make):
    def made(files, link, target):
        if request.param == "text":
            return as_text(make(files | {link: target}), link)
        return make(files | {link: Symlink(target)}, in_git=True)

    return made


def found_in(folder):
    findings = check_json(folder)["findings"]
    return [(one["file"], one["rule"]) for one in findings if one["rule"] in ("no-oops", "invalid-setup")]


@pytest.mark.parametrize("link", LINKS)
def test_rules_behind_a_symlink_apply(linking, link):
    files = FILES | ({"shared/config.yml": ""} if link == ".groundrules" else {})
    assert found_in(linking(files, link, LINKS[link])) == [("AGENTS.md", "no-oops")]


def test_a_pack_may_be_a_symlink(linking):
    root = linking(FILES | {".groundrules/config.yml": "packs: [pack]\n"}, "pack", "shared/rules")
    assert found_in(root) == [("AGENTS.md", "no-oops")]


@pytest.mark.parametrize("target", ["gone", PROSE])
@pytest.mark.parametrize("link", [*LINKS, ".groundrules/levels.yml"])
def test_a_symlink_to_nothing_is_no_pass(linking, link, target):
    [found] = findings_of(linking(FILES, link, target), "invalid-setup")
    assert (found.file, target[:20] in found.message) == (link, True)


@pytest.mark.parametrize("link", LINKS)
def test_a_symlink_that_leaves_the_workspace_is_no_pass(linking, link):
    assert found_in(linking(FILES, link, "../../../gone")) == [(link, "invalid-setup")]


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
