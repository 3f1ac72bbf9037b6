"""A clone as git makes it on Windows."""

import subprocess

import pytest

from support import check_json, commit, evolve, findings_of, git, report_of, run_cli, write

TEXT = "# Café\n\nRates are in `src/rates.py`.\nRun `make lint`.\n"
FILES = {"AGENTS.md": TEXT, "src/rates.py": "RATE = 1\n", "src/app.py": "", "Makefile": "lint:\n\tx\n"}
MOVED = {"src/rates.py": None, "src/prices.py": "RATE = 1\n"}


def cloned(source, *settings):
    clone = source.with_name("clone")
    git(source, "clone", "-q", *(f"--config={one}" for one in settings), ".", str(clone))
    return clone


@pytest.fixture
def crlf(make):
    return cloned(evolve(make(FILES), MOVED), "core.autocrlf=true")


def test_crlf_gives_the_findings_and_causes_of_other_clones(make):
    source = evolve(make(FILES), MOVED)
    findings = check_json(source)["findings"]
    assert [one["cause"]["subject"] for one in findings if one["rule"] == "dead-path"] == ["Step"]
    assert check_json(cloned(source, "core.autocrlf=true"))["findings"] == findings


def test_crlf_is_no_change(crlf):
    report = check_json(crlf, "--since", "HEAD")
    assert (report["findings"], report["touched"]) == ([], [])


def test_a_fix_keeps_crlf(crlf):
    run_cli(crlf, "check", "--fix")
    assert (crlf / "AGENTS.md").read_bytes() == TEXT.replace("rates.py", "prices.py").replace(
        "\n", "\r\n"
    ).encode()


def test_a_symlink_that_is_checked_out_as_text(make):
    source = make(FILES | {"CLAUDE.md": "AGENTS.md"})
    evolve(source, MOVED)
    blob = git(source, "rev-parse", "HEAD:CLAUDE.md").strip()
    git(source, "update-index", "--cacheinfo", f"120000,{blob},CLAUDE.md")
    git(source, "commit", "-qm", "Link")
    root = cloned(source, "core.symlinks=false")
    assert [(one.file, one.rule) for one in report_of(root, select=("references",)).findings] == [
        ("AGENTS.md", "dead-path")
    ]
    assert "AGENTS.md" in run_cli(root, "context", "--agent", "claude").stdout
    run_cli(root, "check", "--fix")
    assert (root / "CLAUDE.md").read_bytes() == b"AGENTS.md"
    assert b"prices.py" in (root / "AGENTS.md").read_bytes()


def test_git_may_print_a_name_that_is_not_utf8(make):
    root = make(FILES)
    commit(root)
    entry = b"100644 %b\tcaf\xe9.txt\n" % git(root, "rev-parse", "HEAD:Makefile").strip().encode()
    subprocess.run(["git", "update-index", "--index-info"], cwd=root, input=entry, check=True)
    git(root, "commit", "-qm", "Old name")
    (root / "src/rates.py").unlink()
    write(root, {"src/other.py": ""})
    [finding] = report_of(root, select=("dead-path",)).findings
    assert finding.cause.file == "src/rates.py"


@pytest.mark.parametrize(("target", "count"), [("../generated/api.md", 0), ("../gone/api.md", 1)])
def test_a_symlink_in_a_linked_folder_counts_from_where_it_really_is(linking, target, count):
    root = linking({".gitignore": "/generated/\n"}, {"rules/api.md": target, ".claude/rules": "../rules"})
    assert len(findings_of(root, "dangling-symlink")) == count


def test_history_tells_where_the_target_of_such_a_symlink_went(linking):
    text = "".join(f"Rule {number} of the API.\n" for number in range(20))
    root = linking({"docs/api.md": text}, {"rules/api.md": "../docs/api.md", ".claude/rules": "../rules"})
    evolve(root, {"docs/api.md": None, "docs/http.md": text + "One more.\n"})
    assert [one.help for one in findings_of(root, "dangling-symlink")] == ["point it at `../docs/http.md`"]


@pytest.mark.parametrize(("end", "count"), [("generated/a.md", 0), ("gone/a.md", 2)])
def test_a_chain_of_symlinks_is_judged_by_its_end(linking, end, count):
    root = linking({".gitignore": "/generated/\n"}, {"AGENTS.md": end, "CLAUDE.md": "AGENTS.md"})
    advice = [one.help for one in findings_of(root, "dangling-symlink")]
    assert advice == ["point it at a file that exists, or remove it"] * count
