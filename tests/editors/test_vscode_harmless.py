"""Ordinary steps in VS Code, none of which may harm the text or end in an error."""

import re
import shlex

import psutil
import pytest
from editors.tools import SERVER_FOLDER, eventually
from editors.workbench import workbench

from support import Symlink, write

pytestmark = pytest.mark.editor

SCORE = re.compile(r"\d+\.\d/10 L\d")
CONFIG = ".groundrules/config.yml"
NAMING = """---
paths:
  - "{web,src}/**/*.{ts,tsx}"
---
# Web

See [web/start.ts](../../web/start.ts) and `web/**/*.{ts,tsx}`.
Pages are `web/<name>/page.ts`. Run `cat "web/start.ts"`.
"""
FILES = {
    "CLAUDE.md": "# Parcel\n\nRead [the guide](docs/guide.md).\n",
    ".claude/rules/typed.md": "",
    ".claude/rules/naming.md": NAMING,
    ".claude/rules/dead.md": "# Dead\n\nRead [the plan](../../docs/plan.md).\n",
    ".claude/rules/dangling.md": "# Links\n\n[notes](../../docs/notes.md)\n\n`docs/notes.md`\n\n`docs/live.md`\n",
    ".claude/skills/ship/SKILL.md": "",
    ".vscode/settings.json": "{}\n",
    "docs/guide.md": "# Guide\n",
    "docs/live.md": "# Live\n",
    "docs/notes.md": Symlink("gone.md"),
    "src/app.ts": "",
    "web/start.ts": "",
}


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    root = write(tmp_path_factory.mktemp("project"), FILES, in_git=True)
    with workbench(root, tmp_path_factory.mktemp("home"), {"editor.autoIndent": "none"}) as code:
        code.expect(code.status).to_contain_text(SCORE)
        yield code


@pytest.fixture
def code(session, tmp_path):
    yield session
    session.page.screenshot(path=tmp_path / "screen.png")
    errors = session.notifications.locator(".notification-list-item:has(.codicon-error)").all_inner_texts()
    session.run("Notifications: Clear All Notifications")
    if session.page.locator(".tab.dirty").count():
        session.run("File: Save All Files")
        session.expect(session.page.locator(".tab.dirty")).to_have_count(0)
    assert errors == []


def saved(code, path):
    code.run("File: Save All Files")
    code.expect(code.page.locator(".tab.dirty")).to_have_count(0)
    return (code.root / path).read_text()


def is_live_server(process):
    try:
        is_live, words = process.status() != psutil.STATUS_ZOMBIE, process.cmdline()
    except psutil.NoSuchProcess:  # it ended after it was listed
        return False
    return is_live and words[-1:] == ["server"] and "groundrules" in " ".join(words)


def servers(code):
    return list(filter(is_live_server, psutil.Process().children(recursive=True)))


def log_of(code):
    return "".join(file.read_text() for file in code.home.rglob("groundrules.log"))


@pytest.mark.parametrize(
    ("path", "above", "typed", "below"),
    [
        (".claude/rules/typed.md", "---\npaths:\n", '- "src/**/*.ts"', "\n---\n"),
        (".claude/rules/typed.md", "---\npaths:\n", '- "src/**/*.ts"', ""),
        (".claude/skills/ship/SKILL.md", "---\n", "allowed-tools: Bash(git ", "\n---\n"),
    ],
)
def test_enter_after_a_value_starts_a_line(code, path, above, typed, below):
    write(code.root, {path: above + below})
    code.open(path)
    code.expect(code.lenses).to_have_count(2)
    code.page.keyboard.press("Control+Home")
    for _ in range(above.count("\n")):
        code.page.keyboard.press("ArrowDown")
    code.page.keyboard.type(typed, delay=60)
    code.page.wait_for_timeout(1500)  # no event says that a list will not open
    code.page.keyboard.press("Enter")
    assert saved(code, path) == f"{above}{typed}\n{below}"


def test_a_list_still_opens_inside_quotes(code):
    write(code.root, {".claude/rules/typed.md": "---\npaths:\n"})
    code.open(".claude/rules/typed.md")
    code.expect(code.lenses).to_have_count(2)
    code.page.keyboard.press("Control+End")
    code.page.keyboard.type('- "src/', delay=60)
    code.expect(code.page.locator(".suggest-widget.visible")).to_contain_text("app.ts")
    code.page.keyboard.press("Escape")


def test_the_tab_of_a_deleted_file_is_no_file(code):
    code.open("docs/guide.md")
    code.open("CLAUDE.md", alone=False)
    code.expect(code.lenses).to_have_count(2)
    (code.root / "docs/guide.md").unlink()
    code.expect(code.squiggles).to_have_count(1)
    code.expect(code.page.locator(".tab", has_text="guide.md")).to_have_count(1)
    write(code.root, {"docs/guide.md": "# Guide\n"})
    code.expect(code.squiggles).to_have_count(0)


def test_labels_braces_placeholders_and_quoted_words_follow_a_rename(code):
    code.open("web/start.ts")
    code.run("File: Reveal Active File in Explorer View")
    code.expect(code.page.locator(".explorer-folders-view .focused")).to_contain_text("start.ts")
    code.page.keyboard.press("ArrowUp")
    code.page.keyboard.press("F2")
    code.page.locator(".explorer-folders-view input").fill("site")
    code.page.keyboard.press("Enter")
    code.page.locator(".monaco-dialog-box").get_by_role("button", name="OK").click()
    code.editor.locator(".tab.dirty", has_text="naming.md").wait_for()
    assert saved(code, ".claude/rules/naming.md") == NAMING.replace("web", "site")


@pytest.mark.parametrize("config", [None, "ignore:\n  - empty-file\n"], ids=["new", "existing"])
def test_ignoring_in_the_workspace_is_shown_and_can_be_undone(code, config):
    if config:
        write(code.root, {CONFIG: config})
    code.open(".claude/rules/dead.md")
    code.point_at(code.squiggles.first)
    chosen = code.quick_fixes().locator(".focused")
    while "Ignore dead-link in this workspace" not in chosen.inner_text():
        code.page.keyboard.press("ArrowDown")
    code.page.keyboard.press("Enter")
    code.expect(code.notifications).to_contain_text(re.compile(f"dead-link.* to {CONFIG}"))
    code.expect(code.editor.locator(".tab.active")).to_contain_text("config.yml")
    eventually(lambda: "dead-link" in code.text(), code.text)
    code.page.keyboard.press("Control+z")
    if config is None:
        eventually(lambda: not (code.root / CONFIG).exists())
    else:
        eventually(lambda: "dead-link" not in code.text(), code.text)
        assert saved(code, CONFIG) == config
    code.editor.locator(".tab", has_text="dead.md").click()
    code.expect(code.squiggles).to_have_count(1)


def test_a_dangling_symlink_is_a_finding_and_no_link(code):
    code.open(".claude/rules/dangling.md")
    code.expect(code.squiggles).to_have_count(2)
    for line, opened in ((5, "dangling.md"), (7, "live.md")):
        code.page.keyboard.press("Control+g")
        code.page.keyboard.type(f"{line}:4\n")
        code.run("Open Link")
        code.page.wait_for_timeout(1000)
        code.expect(code.editor.locator(".tab.active")).to_contain_text(opened)


def test_an_unknown_rule_in_the_settings_is_named(code):
    code.open(".claude/rules/dead.md")
    code.change_settings({"groundrules.select": ["dead-lnik"]})
    code.expect(code.notifications).to_contain_text("dead-lnik")
    code.expect(code.status).to_contain_text("incomplete")
    code.expect(code.squiggles).to_have_count(1)
    code.change_settings({})
    code.expect(code.status).not_to_contain_text("incomplete")


def test_a_new_path_restarts_the_server_cleanly(code):
    code.open(".claude/rules/dead.md")
    [old] = servers(code)
    code.change_settings({"groundrules.path": str(SERVER_FOLDER / "groundrules")})
    eventually(lambda: (running := servers(code)) and old not in running)
    code.expect(code.status).to_contain_text(SCORE)
    code.expect(code.squiggles).to_have_count(1)
    assert log_of(code).count("Starting") >= 2
    assert not re.search(r"\[error\]|\n\s+at ", log_of(code))


def test_a_restart_ends_a_server_that_hangs(code):
    code.open(".claude/rules/dead.md")
    [old] = servers(code)
    old.suspend()
    code.run("groundrules: Restart Server")
    eventually(lambda: (running := servers(code)) and old not in running)
    code.expect(code.status).to_contain_text(SCORE)
    code.expect(code.squiggles).to_have_count(1)


def test_a_restart_ends_a_server_that_hangs_as_it_starts(code):
    launcher, marker = code.home / "groundrules", code.home / "has-hung"
    real, mark = (shlex.quote(str(path)) for path in (SERVER_FOLDER / "groundrules", marker))
    launcher.write_text(f'#!/bin/sh\n[ -e {mark} ] && exec {real} "$@"\necho $$ > {mark}\nsleep 1000\n')
    launcher.chmod(0o755)
    code.change_settings({"groundrules.path": str(launcher)})
    hung = psutil.Process(int(eventually(lambda: marker.exists() and marker.read_text())))
    code.run("groundrules: Restart Server")
    code.expect(code.status).to_contain_text(SCORE)
    eventually(lambda: not hung.is_running())
