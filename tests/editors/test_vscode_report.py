"""The report in a workspace of two folders, and in a narrow pane."""

import re

import pytest
from editors.tools import eventually
from editors.workbench import workbench

from support import write

pytestmark = pytest.mark.editor

LONG = "a-folder-with-a-long-name/and_a_file_whose_name_has_no_place_to_break_at_all"
SHOP = {
    "CLAUDE.md": "# Shop\n\n" + "".join(f"- Read [part {n}](docs/{LONG}{n}.md).\n" for n in range(20)),
    ".claude/rules/tills.md": "# Tills\n\nStart at [the till](../../src/Till.py).\n",
    ".claude/settings.json": {"hooks": {"PreToolUs": []}},
    "src/till.py": "",
    **{f"part{n}/CLAUDE.md": f"Never skip the tests of part {n}.\n" for n in range(6)},
}
DEPOT = {"AGENTS.md": "# Depot\n\nRead [the map](map.md).\n"}
FOLDERS = {"folders": [{"path": "shop"}, {"path": "depot", "name": "The <b> depot"}]}


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("project"), {"both.code-workspace": FOLDERS})
    write(folder / "shop", SHOP, in_git=True)
    write(folder / "depot", DEPOT, in_git=True)
    with workbench(folder / "both.code-workspace", tmp_path_factory.mktemp("home")) as session:
        session.root = folder
        session.status.wait_for()
        yield session


def report_on(code, path):
    code.open(path)
    code.lenses.first.click()
    report = code.webview()
    report.locator(".steps").wait_for()
    return report


def scrolled(report):
    return report.locator("body").evaluate("() => scrollY")


def test_the_report_names_its_folder_and_leads_to_the_other(code):
    report = report_on(code, "depot/AGENTS.md")
    code.expect(report.locator("h1")).to_have_text("The <b> depot")
    code.expect(code.page.locator(".tab", has_text="groundrules: The <b> depot")).to_have_count(1)
    code.expect(report.locator(".steps li").first).to_contain_text("map.md")
    report.locator("nav").get_by_text("shop").click()
    code.expect(code.page.locator(".tab", has_text="groundrules: shop")).to_have_count(1)
    code.expect(report.locator("h1")).to_have_text("shop")
    code.expect(report.locator(".steps")).to_contain_text("20 times in CLAUDE.md")


def test_scroll_and_open_sections_outlast_typing_and_a_hidden_tab(code):
    report = report_on(code, "shop/CLAUDE.md")
    report.locator("#findings > summary").click()
    report.locator("#risk > summary").click()
    report.locator("body").evaluate("() => scrollTo(0, 900)")
    code.editor.locator(".view-line").first.click()
    code.page.keyboard.press("Control+End")
    code.page.keyboard.insert_text("\nSee [more](typed.md).\n")
    code.expect(report.locator(".findings")).to_contain_text("typed.md")

    def open_sections():
        return report.locator("details[open]").evaluate_all("all => all.map((one) => one.id)")

    assert (scrolled(report), open_sections()) == (900, ["findings", "risk"])
    code.run("File: Save All Files")

    tab = code.page.locator(".tab", has_text="groundrules: shop")
    tab.click()
    code.run("File: New Untitled Text File")
    code.expect(code.page.locator("iframe.webview")).to_have_count(0)
    tab.click()
    code.expect(report.locator(".findings")).to_contain_text("typed.md")
    assert (scrolled(report), open_sections()) == (900, ["findings", "risk"])


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_nothing_overflows_a_narrow_pane(code, theme, tmp_path):
    report = report_on(code, "shop/CLAUDE.md")
    settings = {"workbench.colorTheme": f"{theme} Modern"}
    write(code.root, {"both.code-workspace": FOLDERS | {"settings": settings}})
    body = report.locator("body")
    code.expect(body).to_have_class(re.compile(f"vscode-{theme.lower()}"))
    code.set_width(350)
    eventually(lambda: body.evaluate("() => innerWidth") <= 350)
    code.page.screenshot(path=tmp_path / "folded.png")
    report.locator("details").evaluate_all("all => all.forEach((one) => { one.open = true })")
    assert report.locator("html").evaluate("page => page.scrollWidth <= page.clientWidth")
    code.expect(report.locator(".left-out", has_text="in its folder").locator("li")).to_have_count(6)
    for section in ("contexts", "breakdown", "level"):
        report.locator(f"#{section}").evaluate("one => one.scrollIntoView()")
        code.page.screenshot(path=tmp_path / f"{section}.png")


def test_the_status_bar_the_lens_and_the_report_tell_one_story(code):
    report = report_on(code, "depot/AGENTS.md")
    code.expect(report.locator("h1")).to_contain_text("depot")
    verdict, score = (report.locator(part).inner_text() for part in (".verdict", ".score"))
    assert verdict.startswith("1 finding ")
    code.expect(code.status).to_contain_text(f"{verdict} · score {score}")
    code.expect(code.lenses.first).to_contain_text(f"1 finding · score {score}")
    meaning = "how well the files follow the rules"
    code.expect(code.status).to_have_attribute("aria-label", re.compile(f"{meaning}.*out of 100", re.DOTALL))
    code.expect(report.locator(".figures")).to_contain_text(f"Score: {meaning}")


def test_a_narrow_selection_shows_no_total(code):
    report = report_on(code, "depot/AGENTS.md")
    write(code.root, {"both.code-workspace": FOLDERS | {"settings": {"groundrules.select": ["secret"]}}})
    code.expect(report.locator("#left-out")).to_have_text("Left out: every rule but secret")
    code.expect(report.locator("body")).not_to_contain_text("/100")
    code.expect(code.status).to_contain_text("No findings in what was checked")
    write(code.root, {"both.code-workspace": FOLDERS})
    code.expect(report.locator("#breakdown")).to_have_count(1)
