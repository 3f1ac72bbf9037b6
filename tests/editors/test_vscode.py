"""The packaged extension and the real server, in one VS Code session."""

import json
import re

import pytest
from editors.tools import SERVER_FOLDER, eventually
from editors.workbench import workbench

from editors import project

pytestmark = pytest.mark.editor

SCORE_AND_LEVEL = re.compile(r"\d+\.\d/10 L\d")


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    root = project.create(tmp_path_factory.mktemp("project"))
    with workbench(root, tmp_path_factory.mktemp("home"), {"groundrules.fixOnSave": True}) as session:
        session.expect(session.status).to_contain_text(SCORE_AND_LEVEL)
        yield session


@pytest.fixture(autouse=True)
def after_each(code, tmp_path):
    """Leaves a picture of the last screen in the test's folder, and no unsaved file to block the next test."""
    yield
    code.page.screenshot(path=tmp_path / "screen.png")
    if code.page.locator(".tab.dirty").count():
        code.run("File: Save All Files")
        code.expect(code.page.locator(".tab.dirty")).to_have_count(0)


def save(code, path):
    code.page.keyboard.press("Control+s")
    code.expect(code.editor.locator(".tab.dirty")).to_have_count(0)
    return (code.root / path).read_text()


def open_report(code):
    code.open("CLAUDE.md")
    code.status.click()
    return code.webview()


def test_a_finding_has_a_squiggle_and_a_hover(code):
    code.open("CLAUDE.md")
    code.expect(code.squiggles).to_have_count(1)
    code.point_at(code.squiggles)
    code.run("Show or Focus Hover")
    hover = code.page.locator(".monaco-hover:visible")
    code.expect(hover).to_contain_text("src/labels.py")
    code.expect(hover).to_contain_text("Why it matters")
    assert hover.inner_text().count("src/labels.py") == 1


def test_the_status_has_the_colour_of_the_worst_that_it_names(code):
    """These findings are enough for high friction."""
    code.expect(code.status).to_contain_text(re.compile(r"\d+ findings: \d+ medium"))
    code.expect(code.status).to_have_class(re.compile("warning-kind"))
    config = code.root / ".groundrules/config.yml"
    try:
        for severity, colour in (("high", "error-kind"), ("low", "^(?!.*(error|warning)-kind)")):
            rules = {rule: {"severity": severity} for rule in ("dead-path", "path-case")}
            config.write_text(json.dumps({"select": list(rules), "rules": rules}))
            code.expect(code.status).to_contain_text(f"findings of {severity} severity")
            code.expect(code.status).to_have_class(re.compile(colour))
    finally:
        config.unlink()
    code.expect(code.status).to_contain_text("medium")


def test_a_lens_opens_the_report(code):
    code.open("CLAUDE.md")
    code.expect(code.lenses).to_have_text(
        [re.compile(r"^\d+\sfindings.*score\s\d\.\d/10\s·\sL\d"), re.compile(r"tokens.*Claude")]
    )
    code.lenses.first.click()
    code.expect(code.webview().locator(".score")).to_have_text(re.compile(r"\d\.\d/10"))


def test_the_report_has_every_part(code):
    report = open_report(code)
    code.expect(report.locator("h2")).to_contain_text(
        ["Do first", "All findings", "What agents load", "Breakdown", "Level", "Risk"]
    )
    code.expect(report.locator(".steps li").first).to_contain_text("medium")
    assert not re.search("must do|needs", report.locator("body").inner_text())
    for summary in report.locator(".fold > summary").all():
        summary.click()
    code.expect(report.locator("#level li")).to_have_count(7)
    code.expect(report.locator("#level")).to_contain_text(re.compile(r"L\d \w+: needs \w"))
    code.expect(report.locator("#pending")).to_contain_text("only a model can judge")
    loads = report.locator("#contexts")
    code.expect(loads.locator("h3")).to_contain_text(["Claude Code", "Cursor"])
    assert int(loads.locator("progress").first.get_attribute("value")) > 0
    assert not re.search("undefined|NaN|null", report.locator("body").inner_text())


def test_the_report_links_to_a_finding_and_keeps_markup_as_text(code):
    report = open_report(code)
    report.locator("#findings > summary").click()
    finding = report.locator(".findings li", has_text="no-markup")
    code.expect(finding).to_contain_text(project.MARKUP)
    assert report.locator("img").count() == 0
    finding.get_by_text("50% <b>.md:3").click()
    code.expect(code.editor.locator(".tab.active")).to_contain_text("50% <b>.md")
    code.expect(code.page.locator('[id="status.editor.selection"]')).to_contain_text("Ln 3, Col 12")


def test_explain_a_rule(code):
    code.open("CLAUDE.md")
    code.run("groundrules: Explain a Rule")
    code.page.get_by_placeholder("Rule to explain").wait_for()
    code.pick("no-markup", "no-markup")
    code.expect(code.webview().locator("h1")).to_contain_text("Raw markup")
    code.expect(code.webview().locator("article")).to_contain_text("<img src=x")


def test_a_quick_fix(code):
    code.open(".claude/rules/quick-fix.md")
    code.point_at(code.squiggles.first)
    code.expect(code.quick_fixes().locator(".focused")).to_contain_text("src/routes.py")
    code.page.keyboard.press("Enter")
    eventually(lambda: "src/routes.py" in code.text(), code.text)
    assert save(code, ".claude/rules/quick-fix.md") == project.CORRECTED


def test_fix_all(code):
    code.open(".claude/rules/fix-all.md")
    code.squiggles.first.wait_for()
    code.run("groundrules: Fix All in This File")
    eventually(lambda: "src/routes.py" in code.text(), code.text)
    assert save(code, ".claude/rules/fix-all.md") == project.CORRECTED.replace("Routing", "Dispatch")


def test_fix_on_save(code):
    code.open(".claude/rules/on-save.md")
    code.squiggles.first.wait_for()

    def is_fixed_by_saving():
        # VS Code drops the edits of a save that takes over 1.5 s, which a busy machine can cause.
        code.page.keyboard.press("Control+s")
        return "src/routes.py" in (code.root / ".claude/rules/on-save.md").read_text()

    eventually(is_fixed_by_saving, code.text)


def test_deleting_a_file_on_disk_brings_a_finding_to_the_editor_and_the_open_report(code):
    code.open(".claude/rules/prices.md")
    code.run("groundrules: Show Report")
    findings = code.webview().locator(".findings")
    code.expect(findings).to_contain_text("labels")
    assert code.squiggles.count() == 0
    (code.root / "src/prices.py").unlink()
    code.expect(code.squiggles).to_have_count(1)
    code.expect(findings).to_contain_text("src/prices.py")


def test_renaming_a_file_updates_the_instructions(code):
    code.open("src/depots.py")
    code.run("File: Reveal Active File in Explorer View")
    code.expect(code.page.locator(".explorer-folders-view .focused")).to_contain_text("depots.py")
    code.page.keyboard.press("F2")
    code.page.locator(".explorer-folders-view input").fill("hubs.py")
    code.page.keyboard.press("Enter")
    code.page.locator(".monaco-dialog-box").get_by_role("button", name="OK").click()
    code.editor.locator(".tab.dirty", has_text="depots.md").click()
    eventually(lambda: "`src/hubs.py`" in code.text(), code.text)
    assert "`src/hubs.py`" in save(code, ".claude/rules/depots.md")


@pytest.mark.parametrize("path", [".claude/skills/ship/SKILL.md", ".cursor/rules/style.mdc", ".cursorrules"])
def test_any_language_id_is_served(code, path):
    code.open(path)
    code.expect(code.lenses).to_have_count(2)


def test_unsaved_json_is_checked(code):
    code.open(".claude/settings.json")
    code.page.keyboard.press("Control+a")
    code.page.keyboard.insert_text('{"hooks": {"PreToolUs": []}}')
    code.run("groundrules: Show Report")
    code.expect(code.webview().locator(".findings")).to_contain_text("PreToolUs")
    assert (code.root / ".claude/settings.json").read_text() == "{}\n"


def test_settings_reach_the_running_server(code):
    code.open("CLAUDE.md")
    code.expect(code.squiggles).to_have_count(1)
    code.change_settings({"groundrules.ignore": ["dead-path"], "groundrules.codeLens": False})
    code.expect(code.squiggles).to_have_count(0)
    code.expect(code.lenses).to_have_count(0)
    code.change_settings({})
    code.expect(code.squiggles).to_have_count(1)


def test_a_missing_server_is_explained_and_can_be_restarted(code):
    code.open("CLAUDE.md")
    program = code.root.parent / "later" / "groundrules"
    code.change_settings({"groundrules.path": str(program)})
    code.expect(code.notifications).to_contain_text("which is not a program")
    code.expect(code.squiggles).to_have_count(0)
    code.notifications.get_by_role("button", name="Open Setting").click()
    settings = code.page.locator(".settings-editor")
    code.expect(settings.locator(".settings-tabs-widget .checked")).to_have_text("Workspace")
    code.expect(settings.locator(".setting-item-control input").first).to_have_value(str(program))
    code.page.keyboard.press("Escape")
    program.parent.symlink_to(SERVER_FOLDER)
    code.run("groundrules: Restart Server")
    code.expect(code.status).to_contain_text(SCORE_AND_LEVEL)
    code.open("CLAUDE.md")
    code.expect(code.squiggles).to_have_count(1)
