import os

import pytest

from groundrules.engine.base.edits import compatible
from groundrules.engine.base.findings import Edit, Fix, Move
from groundrules.engine.base.text import Position
from groundrules.engine.edits.fixing import Outcome, plan_fixes, save
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Workspace
from support import Symlink, made_up_token, run_cli

WRONG_CASE = {"AGENTS.md": "Read [this](docs/Guide.md).\n", "docs/guide.md": ""}
MISPLACED = {
    ".cursor/rules/style.md": "---\nalwaysApply: true\n---\nRead [this](mdc:docs/Guide.md).\n",
    "docs/guide.md": "",
}


def test_fix_keeps_the_bom_mixed_line_ends_mode_and_symlink(make):
    text = "\ufeff# é\r\n\nRead [😀](docs/Guide.md) and [this](docs/GUIDE.md).\r\nEnd"
    root = make(WRONG_CASE | {"AGENTS.md": text, "CLAUDE.md": Symlink("AGENTS.md")})
    (root / "AGENTS.md").chmod(0o640)
    mode = (root / "AGENTS.md").stat().st_mode
    done = run_cli(root, "check", "--fix", "CLAUDE.md")
    assert (done.returncode, done.stderr) == (0, "fixed 2 findings in 1 file\n")
    assert (root / "AGENTS.md").read_bytes() == text.replace("Guide", "guide").replace(
        "GUIDE", "guide"
    ).encode()
    assert ((root / "AGENTS.md").stat().st_mode, (root / "CLAUDE.md").is_symlink()) == (mode, True)
    assert sorted(os.listdir(root)) == ["AGENTS.md", "CLAUDE.md", "docs"]


def test_unsafe_fixes_are_opt_in_and_go_on_after_a_move(make):
    root = make(MISPLACED | {"AGENTS.md": "Read [this](docs/guides.md).\n"})
    run_cli(root, "check", "--fix")
    assert "guides.md" in (root / "AGENTS.md").read_text()
    assert run_cli(root, "check", "--fix", "--unsafe-fixes").returncode == 0
    assert "mdc:docs/guide.md" in (root / ".cursor/rules/style.mdc").read_text()


def test_diff_writes_nothing_and_masks_secrets(make):
    text = f"Read [this](docs/Guide.md).\nToken: {made_up_token()}\n"
    root = make(WRONG_CASE | {"AGENTS.md": text})
    done = run_cli(root, "check", "--diff")
    assert "-Read [this](docs/Guide.md).\n+Read [this](docs/guide.md).\n" in done.stdout
    assert made_up_token()[4:] not in done.stdout
    assert (done.returncode, (root / "AGENTS.md").read_text()) == (1, text)


def test_a_file_changed_since_it_was_read_is_left_alone(make):
    root = make(WRONG_CASE)
    workspace, outcome = Workspace(root), Outcome()
    changes = plan_fixes(Analysis(workspace), lambda finding: True)
    (root / "AGENTS.md").write_text("Newer words.\n")
    save(workspace, changes, outcome)
    assert (outcome.applied, outcome.left_alone) == (0, {"AGENTS.md": "it changed on disk after it was read"})
    assert (root / "AGENTS.md").read_text() == "Newer words.\n"


def edit(start, end, path="a/b.md"):
    return Fix("Edit", True, (Edit(path, Position(1, start), Position(1, end), "x"),))


def move(source, destination):
    return Fix("Move", True, moves=(Move(source, destination),))


@pytest.mark.parametrize(
    ("first", "second", "both"),
    [
        (edit(1, 5), edit(4, 8), False),
        (edit(3, 3), edit(3, 3), False),
        (edit(1, 5), edit(6, 8), True),
        (edit(1, 5), move("a", "c"), False),
        (move("a/b.md", "c.md"), edit(1, 5), False),
        (move("a", "c"), move("b", "c"), False),
        (move("ab", "c"), edit(1, 5), True),
    ],
)
def test_overlapping_fixes_are_never_mixed(first, second, both):
    assert compatible([first, second]) == [first, second][: 1 + both]
