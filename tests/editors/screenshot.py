"""Takes docs/images/screenshot.png in a real VS Code: `make screenshot`."""

import tempfile
from pathlib import Path

from editors.tools import EDITORS
from editors.workbench import workbench

from support import commit, write

CLAUDE_MD = """\
# Tidewater

Books ferry crossings. The API is in `src/api/`; style is in @docs/conventions.md

## Commands

- Run `npm run lint` before each commit, and test with `npm run test:unit`.

## Rules

- Always store times in UTC, and never edit a migration that has shipped.
- Keep the handlers in `src/api/routes.ts` thin.
- Ask before you bring in a new dependency.
- Read [the schema](docs/database.md) before you write a query.
- `src/fares.ts` works out every price. Never round anywhere else.
"""
CONVENTIONS = """\
# Conventions

- Name a file after the one thing that it exports.
- Keep money in whole cents, and put the currency beside it.
- Return a typed error from a handler; never throw a string.
- Give each table a `created_at` column, filled in by the database.
- Write a test for each fare rule, with the date in the test's name.
- Log the booking's id, and never a passenger's name or address.
- Put a query in the module that owns the table, and call it from the handler.
"""
FILES = {
    "CLAUDE.md": CLAUDE_MD,
    "docs/conventions.md": CONVENTIONS,
    "docs/schema.md": "# Schema\n",
    ".claude/skills/release/SKILL.md": (
        "---\nname: release\ndescription: Tags a version and writes its notes. Use when asked to release.\n---\n"
        "Run `npm test`, then tag the commit.\n"
    ),
    "package.json": {"name": "tidewater", "scripts": {"lint": "eslint .", "test": "vitest run"}},
    **dict.fromkeys(("src/api/routes.ts", "src/pricing/fares.ts", "src/main.ts"), "export {};\n"),
}
SETTINGS = {
    "breadcrumbs.enabled": False,
    "editor.fontFamily": "JetBrains Mono, monospace",
    "editor.fontSize": 14,
    "editor.hover.above": False,
    "editor.lightbulb.enabled": "off",
    "editor.lineHeight": 21,
    "editor.matchBrackets": "never",
    "editor.scrollBeyondLastLine": False,
    "editor.occurrencesHighlight": "off",
    "editor.stickyScroll.enabled": False,
    "window.title": "${rootName}",
    "workbench.activityBar.location": "hidden",
    "workbench.colorTheme": "Dark Modern",
    "workbench.layoutControl.enabled": False,
}


def take(folder, picture):
    root, home = folder / "tidewater", folder / "home"
    commit(write(root, FILES, in_git=True))
    with workbench(root, home, SETTINGS, size=(1450, 720), scale=2) as code:
        code.status.wait_for()
        code.run("View: Close Primary Side Bar")
        code.open("CLAUDE.md")
        code.lenses.first.click()
        code.webview().locator(".steps").wait_for()
        code.set_width(440)  # to fit both lenses
        code.page.wait_for_timeout(1000)
        code.point_at(code.squiggles.nth(2))
        code.expect(code.page.locator(".monaco-hover:visible")).to_contain_text("Why it matters")
        code.page.wait_for_timeout(1000)  # for the hover to fade in
        code.page.screenshot(path=picture)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        take(Path(temporary), EDITORS.parent / "docs/images/screenshot.png")
