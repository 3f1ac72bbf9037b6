from lsp.editor import CAPABLE, Editor

API = (
    "## 😀 API\n\nRoutes are in `api/routes.py`. " + "Validate each request before it is stored. " * 8 + "\n"
)
TOP = "# Shop\n\nNever commit to main.\n\nStore each date in UTC.\n"
FILES = {"CLAUDE.md": TOP, "api/routes.py": ""}
ALL = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}


def test_each_heading_shows_its_tokens_until_the_setting_is_off(editor, project):
    root = project(FILES | {"docs/a.md": "word" * 50})
    file = editor.open(root / "CLAUDE.md", f"{TOP}\n@docs/a.md\n\n{API}")
    hints = [(*one["position"].values(), one["label"]) for one in editor.ask("inlayHint", file, range=ALL)]
    assert hints == [(0, 6, "≈115 tokens + 50 imported"), (8, 9, "≈98 tokens")]
    editor.notify("workspace/didChangeConfiguration", {"settings": {"groundrules": {"inlayHints": False}}})
    assert editor.ask("inlayHint", file, range=ALL) == []
    editor.notify("workspace/didChangeConfiguration", {"settings": {"groundrules": {}}})


def test_a_heading_of_unsaved_text_is_extracted(editor, project):
    root = project(FILES)
    file = editor.open(root / "CLAUDE.md", f"{TOP}\n{API}")
    actions = editor.actions(file, "## 😀", ["refactor.extract"])
    titles = [
        "Extract to a skill, `api`",
        "Extract to a rule for `api/routes.py`",
        "Extract to `api/CLAUDE.md`",
    ]
    assert [title.partition(": saves")[0] for title in actions] == titles
    editor.apply([*actions.values()][2]["edit"])
    assert (editor.text(file), (root / "api/CLAUDE.md").read_text("utf-8")) == (TOP, API)


def test_nothing_is_tried_off_a_heading_or_as_the_cursor_moves(editor, project):
    file = editor.open(project(FILES) / "CLAUDE.md", f"{TOP}\n{API}")
    assert editor.actions(file, "Routes", ["refactor"]) == {}
    at = editor.position(file, "## 😀")
    context = {"diagnostics": [], "triggerKind": 2}
    assert editor.ask("codeAction", file, range={"start": at, "end": at}, context=context) == []


def test_one_that_is_not_possible_says_why(make):
    root = make({"AGENTS.md": f"{TOP}\n{API}", "api/routes.py": ""})
    with Editor(CAPABLE | {"textDocument": {"codeAction": {"disabledSupport": True}}}) as editor:
        file = editor.open(editor.add_folder(root) / "AGENTS.md")
        rule = editor.actions(file, "## 😀", ["refactor"])["Extract to a rule"]
        assert "Codex would load no rule" in rule["disabled"]["reason"]
        assert "Extract to a rule" not in editor.actions(file, "## 😀")


def test_a_generators_source_promises_no_refactoring_and_says_why(make):
    root = make({".ruler/AGENTS.md": f"{TOP}\n{API}", "api/routes.py": ""})
    with Editor(CAPABLE | {"textDocument": {"codeAction": {"disabledSupport": True}}}) as editor:
        file = editor.open(editor.add_folder(root) / ".ruler/AGENTS.md")
        skill = editor.actions(file, "## 😀", ["refactor"])["Extract to a skill"]
        assert "ruler generates" in skill["disabled"]["reason"]
        assert "refactoring" not in editor.ask("inlayHint", file, range=ALL)[0]["tooltip"]


def test_copies_are_consolidated_from_the_first_line(editor, project):
    file = editor.open(project(FILES | {"AGENTS.md": TOP}) / "CLAUDE.md")
    [action] = editor.actions(file, "# Shop", ["refactor.rewrite"]).values()
    editor.apply(action["edit"])
    assert editor.text(file) == "@AGENTS.md\n"
