import pytest

from groundrules.engine.ide.why import why_json
from groundrules.engine.references.evidence.case import SIGNALS
from groundrules.engine.references.evidence.weighing import rows
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Workspace
from support import commit, git, write

PROJECT = {
    "src/main.py": "",
    "src/parser.py": "",
    "src/tools/shell.py": "",
    "docs/guide.md": "# Install\n",
    "web/package.json": {"scripts": {"serve": "x"}},
    "package.json": {"scripts": {"test:unit": "x"}, "dependencies": {"react": "^19.0.0"}},
    ".gitignore": "*.log\n",
    ".claude/skills/ship-it/SKILL.md": "---\nname: ship-it\ndescription: Ships.\n---\nShip.\n",
}
TRUE = "`src/main.py`, `src/parser.py` and `docs/guide.md` matter.\n\n"
TREE = "```\nsrc/\n├── main.py\n├── parser.py\n└── {}\n```"
# The text of CLAUDE.md, the evidence that its last mention has, and whether that is reported.
CASES = [
    ("It is in `src/tools/` or `src/parts/`.", "folder-exists", True),
    ("Edit `docs/guide.md` or `src/guide.md`.", "one-of-two", False),
    ("See `src/lexer.py`.", "folder-exists", True),
    ("- `main.py`\n- `parser.py`\n- `lexer.py`", "neighbours-resolve", True),
    (TRUE + "Read `NOTES.md`.", "familiar-form", True),
    (TRUE + "`packages/billing` holds the rest.", "text-otherwise-true", True),
    (TREE.format("lexer.py"), "tree-fits", True),
    (TREE.format("dist/"), "tool-output", False),
    ("[a](docs/intro.md)", "local-link", True),
    ("[a](~/intro.md)", "not-a-path", False),
    ("@docs/intro.md", "file-import", True),
    ("See @docs/guide.md、too.", "run-on", True),
    ("`npm run deploy`", "not-in-manifest", True),
    ("`npm run serve`", "defined-elsewhere", False),
    ("`npm run env`", "needs-no-script", False),
    ("`yarn prettier`", "may-be-a-program", False),
    ("`cd nowhere && npm run deploy`", "unknown-folder", False),
    ("`npm run test:units`", "mistyped", True),
    ("[a](docs/guide.md#usage)", "no-such-heading", True),
    ("Built with React 18.", "manifest-differs", True),
    ("Built with React 18.", "stack-entry", True),
    ("Use the `ship-its` skill.", "near-skill", True),
    ("See `src/Main.py`.", "other-spelling", True),
    ("See `src/Main.py`.", "names-the-file", True),
    ("For example [this](docs/Guide.md).", "links-the-file", True),
    ("For example [this](docs/intro.md).", "local-link", False),
    ("See `src/shell/parsers.py` or `src/parsers.py`.", "one-reading", True),
    ("See `src/foo.py`.", "placeholder", False),
    ("See `src/run.log`.", "ignored-by-git", False),
    ("See `src/parser`.", "names-a-module", False),
    ("`wc src/lexer.py`", "argument", False),
    ("`echo x > src/lexer.py`\n\nSee `src/lexer.py`.", "made-here", False),
    ("Name the branch `docs/topic`.", "branch-or-route", False),
]


def last_mention(root):
    workspace = Workspace(root)
    result = Analysis(workspace).update("CLAUDE.md")
    lines = range(1, workspace.document("CLAUDE.md").lines.count + 1)
    return [one for line in lines for one in why_json(workspace, result, line)["mentions"]][-1]


def names(mention):
    return [one["name"] for one in mention["evidence"]]


def test_rows_and_functions_match():
    assert {name for name, row in rows().items() if row.forms} == SIGNALS.keys()


def test_a_row_is_voided_only_by_one_that_is_asked_before_it():
    order = list(rows())
    voided = [row for row in rows().values() if row.unless]
    assert voided
    assert all(order.index(row.unless) < order.index(row.name) for row in voided)


def test_support_stands_below_the_grounds_that_it_needs():
    asked = [row for row in rows().values() if row.forms and row.role in ("", "ground")]
    roles = [row.role for row in asked if row.strength != "doubt"]
    assert roles == sorted(roles, reverse=True)


@pytest.mark.parametrize(("text", "name", "is_reported"), CASES)
def test_evidence(make, text, name, is_reported):
    mention = last_mention(make(PROJECT | {"CLAUDE.md": text + "\n"}))
    assert name in names(mention)
    assert mention["decision"]["reported"] == is_reported


def test_a_list_that_may_be_the_wrong_one_proves_nothing(make):
    mention = last_mention(make(PROJECT | {"CLAUDE.md": "`npm run serve`\n"}))
    assert [one["strength"] for one in mention["evidence"]] == ["support", "doubt"]


def test_evidence_from_git(make):
    root = make(PROJECT | {"CLAUDE.md": "See `src/core.py`.\n", "src/core.py": "core\n"}, in_git=True)
    commit(root)
    (root / "src/core.py").unlink()
    assert "still-tracked" in names(last_mention(root))
    git(write(root, {"src/heart.py": "core\n"}), "add", "-A")
    assert last_mention(root)["evidence"][-1]["text"] == "git saw it become `src/heart.py`"
