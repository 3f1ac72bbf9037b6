import pytest

from support import change, commit, evolve, findings_of, fix_all, flagged, git

CODE = "".join(f"rate_{number} = {number}\n" for number in range(10))
FILES = {"src/tax.py": CODE, "src/app.py": "run()\n"}
DELETE = {"src/tax.py": None}
MOVE = DELETE | {"src/money/tax.py": CODE}
LINE = "Output is rounded in `src/tax.py` before it is shown.\n"


def shop(make, text, *steps):
    return evolve(make(FILES | {"AGENTS.md": text}), *steps)


def fixes(root):
    return [
        one.fix and (one.fix.edits[-1].text, one.fix.safe)
        for one in findings_of(root, "dead-path", "dead-link")
    ]


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        "Die Steuer steht in tax.py.\n",
        "税率见`tax.py`。\n",
        "Such as `src/tax.py`.\n",
        "```sh\npytest src/tax.py\n```\n",
    ],
)
def test_what_was_there_and_is_gone(make, text):
    [finding] = findings_of(shop(make, text, DELETE), "dead-path")
    assert finding.message.endswith(f"(removed in {finding.cause.commit[:7]}, today)")
    assert finding.cause.subject == "Step"


@pytest.mark.parametrize(
    "steps",
    [
        [DELETE, {"AGENTS.md": "Output is rounded\nin `src/tax.py` before\nit is shown.\n"}],
        [DELETE, {"AGENTS.md": None, "CLAUDE.md": LINE}],
        [DELETE, {"AGENTS.md": "Hello.\n", "src/AGENTS.md": "# Source\n\n- " + LINE}],
        [DELETE, {"AGENTS.md": "\ufeff" + LINE.replace("\n", "\r\n")}],
        [{"src/tax.py": None}, {"src/tax.py": CODE}, DELETE],
    ],
)
def test_a_line_keeps_its_age(make, steps):
    [finding] = findings_of(shop(make, LINE, *steps), "dead-path")
    assert finding.evidence[0].name == "existed-when-written"


@pytest.mark.parametrize(
    "steps",
    [
        [DELETE, {"AGENTS.md": "`src/tax.py` gibt es nicht mehr.\n"}],
        [DELETE | {"AGENTS.md": "`src/tax.py` ya no existe.\n"}],
        [DELETE | {".gitignore": "src/tax.py\n"}],
    ],
)
def test_what_tells_of_the_past_or_is_built_now(make, steps):
    assert flagged(shop(make, LINE, *steps), "dead-path") == []


@pytest.mark.parametrize(
    ("text", "steps", "expected"),
    [
        (LINE, [MOVE], ("src/money/tax.py", True)),
        ("[The rates](src/tax.py) matter.\n", [MOVE], ("src/money/tax.py", True)),
        (LINE, [MOVE, {"src/money/tax.py": None, "lib/vat.py": CODE}], ("lib/vat.py", True)),
        (LINE, [DELETE | {"src/vat.py": CODE + "more = 1\n"}], ("src/vat.py", True)),
        (LINE, [DELETE | {"src/vat.py": CODE[:70] + "a = 1\nb = 2\nc = 3\n"}], ("src/vat.py", False)),
        (LINE, [DELETE | {"src/a.py": CODE, "src/b.py": CODE}], ("src/a.py", False)),
        (LINE, [DELETE | {"src/tax.pyx": CODE}], ("src/tax.pyx", False)),
        (LINE, [DELETE | {"archive/tax.py": CODE}], ("archive/tax.py", False)),
        ("Keep `src/tax.py` beside the app.\n", [MOVE], ("src/money/tax.py", False)),
        ("The name of `src/tax.py` is a typo.\n", [MOVE], None),
        (LINE, [MOVE, {"src/money/tax.py": None}], None),
    ],
)
def test_a_move_is_a_safe_fix_only_when_it_is_proven(make, text, steps, expected):
    assert fixes(shop(make, text, *steps)) == [expected]


@pytest.mark.parametrize(("neighbour", "is_safe"), [({}, True), ({"lib/other.py": "x = 1\n"}, False)])
def test_a_whole_folder_is_followed(make, neighbour, is_safe):
    root = make(FILES | neighbour | {"AGENTS.md": "The code is in `src/`.\n"})
    evolve(root, dict.fromkeys(FILES) | {path.replace("src", "lib"): code for path, code in FILES.items()})
    assert fixes(root) == [("lib/", is_safe)]


def test_a_move_that_is_not_even_staged(make):
    root = change(shop(make, LINE), MOVE)
    assert findings_of(root, "dead-path")[0].cause.commit is None
    fix_all(root, "dead-path")
    assert (root / "AGENTS.md").read_text() == LINE.replace("src/", "src/money/")


def test_only_the_topmost_entry_of_a_tree(make):
    root = make(
        {"AGENTS.md": "```\nsrc/\n├── app.py\n└── old/\n    └── a.py\n```\n", "src/old/a.py": CODE} | FILES
    )
    assert flagged(evolve(root, {"src/old/a.py": None}), "dead-path") == ["old/"]


def test_a_usual_name_in_a_skill_may_be_any_projects(make):
    skill = "---\nname: audit\ndescription: Audits.\n---\nRead `requirements.txt` and `tools/audit.py`.\n"
    gone = {"requirements.txt": "a\n", "tools/audit.py": CODE}
    root = evolve(make(gone | {".claude/skills/audit/SKILL.md": skill}), dict.fromkeys(gone))
    assert flagged(root, "dead-path") == ["tools/audit.py"]


def test_the_cause_is_a_branchs_own_commit(make):
    root = shop(make, LINE)
    git(root, "switch", "-qc", "side")
    git(change(root, DELETE), "commit", "-qam", "Drop the tax")
    git(root, "switch", "-q", "-")
    commit(change(root, {"a.txt": ""}))
    git(root, "merge", "-q", "side", "-m", "Merge")
    assert findings_of(root, "dead-path")[0].cause.subject == "Drop the tax"


def test_a_workspace_below_the_top_of_its_repository(make):
    root = make({f"web/{path}": text for path, text in (FILES | {"AGENTS.md": LINE}).items()})
    evolve(root, {"web/src/tax.py": None, "web/src/vat.py": CODE})
    assert fixes(root / "web") == [("src/vat.py", True)]


@pytest.mark.parametrize("text", ["```sh\ngit clone $URL\ncd shop\n```\n", "Save each plan to `shop/`.\n"])
def test_a_folder_that_the_text_makes(make, text):
    root = evolve(make(FILES | {"AGENTS.md": text, "shop/a.md": "A plan.\n"}), {"shop/a.md": None})
    assert flagged(root, "dead-path") == []
