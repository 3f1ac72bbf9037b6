"""Which sections `outdated-section` asks about, what the model is told, and what keeps a verdict."""

import shutil

import pytest

from groundrules.engine.history.sections import sections_in
from groundrules.engine.judging.verdicts import VERDICTS_PATH
from groundrules.engine.report.building import build_report
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.run.judgments import pending_requests, request_json, submit
from groundrules.engine.workspace.workspace import Options, Workspace
from support import Symlink, commit, flagged, git, made_up_token, report_of, run_cli, write

RULE = "outdated-section"
MAIL = "def send_mail(message):\n    return deliver(message, attempts=3)\n"
CHANGED = {"shop/mail.py": MAIL.replace("3", "5")}
TEXT = "# Mail\n\n`shop/mail.py` makes three attempts to deliver.\n\n# Tax\n\n`shop/tax.py` rounds down.\n"
FILES = {"AGENTS.md": TEXT, "shop/mail.py": MAIL, "shop/tax.py": "ROUNDING = 'down'\n"}


def asked(root):
    workspace = Workspace(root, Options(select=(RULE,), every_level=True))
    return [request_json(workspace, request) for request in pending_requests(workspace).values()]


def step(root, files, subject="Try harder"):
    write(root, files, in_git=True)
    git(root, "commit", "-qm", subject)


def fail(root):
    [request] = asked(root)
    response = {"id": request["id"], "verdict": "fail", "reason": "it makes five", "quote": "three attempts"}
    assert submit(Workspace(root), [response]).accepted


@pytest.fixture
def repository(make):
    def made(files=()):
        commit(root := make(FILES | dict(files)))
        return root

    return made


def test_only_a_section_whose_files_changed_is_sent_with_the_change(repository):
    root = repository()
    assert asked(root) == []
    step(root, CHANGED)
    [request] = asked(root)
    assert request["lines"] == [3, 3]
    assert request["content"].startswith("# Mail\n`shop/mail.py` makes three attempts to deliver.\n\n===")
    assert "Try harder" in request["content"]
    assert (
        "@@ shop/mail.py:1\n def send_mail(message):\n-    return deliver(message, attempts=3)\n"
        "+    return deliver(message, attempts=5)"
    ) in request["content"]


@pytest.mark.parametrize(
    ("document", "text", "is_sent"),
    [
        ("AGENTS.md", "See [the mailer](shop/mail.py#L2).\n", True),
        ("AGENTS.md", "It is all in mail.py.\n", True),
        ("AGENTS.md", "Everything in `shop/` retries.\n", True),
        ("AGENTS.md", "`send_mail()` retries.\n", True),
        ("AGENTS.md", "\ufeff# 邮件\r\n\r\n见shop/mail.py。", True),
        ("shop/AGENTS.md", "Delivery is retried.\n", True),
        ("shop/AGENTS.md", "`tax.py` rounds down.\n", False),
        ("AGENTS.md", "The shop retries its mail.\n", False),
        ("AGENTS.md", "See https://example.com/shop/mail.py and `lib/mail.py`.\n", False),
        ("AGENTS.md", "<!-- groundrules: ignore-file outdated-section -->\n`shop/mail.py` retries.\n", False),
    ],
)
def test_what_a_section_is_about(make, document, text, is_sent):
    commit(root := make(FILES | {"AGENTS.md": "Be brief.\n", document: text}))
    step(root, CHANGED)
    assert ["attempts=5" in request["content"] for request in asked(root)] == [True] * is_sent


def test_a_folder_tells_of_added_and_removed_files(repository):
    root = repository({"AGENTS.md": "`shop/` has two modules.\n"})
    (root / "shop/tax.py").unlink()
    step(root, {"shop/cart.py": "ITEMS = []\n"})
    assert "Files added:\n  shop/cart.py\nFiles removed:\n  shop/tax.py\n" in asked(root)[0]["content"]


def test_a_file_that_git_does_not_track_is_not_sent(repository):
    root = repository({"AGENTS.md": "`shop/` has two modules.\n"})
    step(root, {"shop/cart.py": "ITEMS = []\n"})
    write(root, {"shop/modules.py": "MODULES = 'for my eyes only'\n"})
    assert "my eyes" not in asked(root)[0]["content"]


def test_a_section_written_with_the_change_or_after_it_is_not_sent(repository):
    root = repository()
    write(root, CHANGED | {"AGENTS.md": "# Mail\n\nFive times is how often `shop/mail.py` tries.\n"})
    assert asked(root) == []
    commit(root)
    assert asked(root) == []


def test_a_change_that_was_undone_is_none(repository):
    root = repository()
    step(root, CHANGED)
    step(root, {"shop/mail.py": MAIL})
    assert asked(root) == []


def test_a_section_keeps_its_age_when_its_file_is_renamed(repository):
    root = repository()
    step(root, CHANGED)
    git(root, "mv", "AGENTS.md", "CLAUDE.md")
    commit(root)
    assert [request["file"] for request in asked(root)] == ["CLAUDE.md"]


def test_a_verdict_counts_until_the_section_or_its_files_change(repository):
    root = repository()
    write(root, CHANGED)
    fail(root)
    step(root, {"README.md": "A shop.\n", "AGENTS.md": "# Git\n\nRebase.\n\n" + TEXT})
    git(root, "commit", "--amend", "-qm", "Another subject")
    assert (flagged(root, RULE), asked(root)) == (["three attempts"], [])
    write(root, {"shop/mail.py": MAIL.replace("3", "7")})
    assert (flagged(root, RULE), len(asked(root))) == ([], 1)


def test_a_verdict_counts_in_a_shallow_clone_and_is_not_pruned_without_git(repository, tmp_path):
    root, clone = repository(), tmp_path / "clone"
    step(root, CHANGED)
    fail(root)
    commit(root)
    git(tmp_path, "clone", "-q", "--depth=1", root.as_uri(), "clone")
    assert (flagged(clone, RULE), asked(clone)) == (["three attempts"], [])
    (clone / ".git").rename(tmp_path / "set aside")
    assert asked(clone) == []
    assert run_cli(clone, "judge", "--prune").stdout == "0 verdicts dropped\n"
    write(root, {"AGENTS.md": "Be brief.\n"})
    assert run_cli(root, "judge", "--prune").stdout == "1 verdict dropped\n"
    assert (root / VERDICTS_PATH).read_text() == ""


def test_secrets_and_files_outside_are_not_sent(repository, tmp_path):
    token = made_up_token()
    (tmp_path / "outside.py").write_text("attempts = 'from outside'\n")
    text = "`shop/` reads `shop/.env` and `shop/link.py`, and makes three attempts with its token.\n"
    root = repository({"AGENTS.md": text, "shop/mail.py": f"{MAIL}token = '{token}'\n"})
    files = {"shop/.env": "attempts=private\n", "shop/link.py": Symlink(str(tmp_path / "outside.py"))}
    step(root, CHANGED | files, f"Drop {token}")
    content = asked(root)[0]["content"]
    assert "-token = '****" in content
    assert not any(word in content for word in (token, "private", "outside"))


def test_of_a_large_change_the_lines_that_bear_on_the_section_are_sent(repository):
    root = repository()
    filler = "".join(f"def helper_{n}(message):\n    return message + {n}\n" for n in range(1500))
    step(root, {"shop/mail.py": filler + CHANGED["shop/mail.py"] + filler})
    content = asked(root)[0]["content"]
    assert "attempts=5" in content
    assert len(content) < 7000


def test_after_edits_and_commits_the_requests_are_those_of_a_fresh_start(repository, tmp_path):
    root = repository({"AGENTS.md": TEXT + "\n# Sending\n\n`send_mail` blocks.\n"})
    analysis = Analysis(Workspace(root, Options(select=(RULE,), every_level=True)))
    edits = [CHANGED, {"shop/mail.py": MAIL}, {"shop/tax.py": MAIL}, {"shop/mail.py": "\n"}, {}, CHANGED]
    counts = []
    for at, files in enumerate(edits):
        write(root, files) if files else commit(root)
        analysis.workspace.files_changed(files or [".git/HEAD"])
        counts.append(build_report(analysis).status.pending_judgments)
        fresh = shutil.copytree(root, tmp_path / f"copy {at}")
        assert list(pending_requests(analysis.workspace)) == [request["id"] for request in asked(fresh)]
    assert counts == [2, 0, 1, 3, 3, 3]


def test_sections_end_at_headings_outside_code_and_long_ones_come_in_parts():
    text = "Intro.\n# One\n```sh\n# a comment\n```\n## Empty\n## Two\n" + "- A line of a list.\n" * 200
    sections = list(sections_in(text, 0))
    assert [text[slice(*one.heading)] for one in sections] == ["", "# One", "## Two", "## Two"]
    assert sum(text[slice(*one.body)].count("- A line of a list.") for one in sections) == 200


def test_only_the_first_sections_of_a_huge_file_are_watched(repository):
    root = repository({"AGENTS.md": "".join(f"# {n}\n`shop/mail.py` has part {n}.\n" for n in range(600))})
    step(root, CHANGED)
    assert report_of(root, select=(RULE,), every_level=True).status.pending_judgments == 500
