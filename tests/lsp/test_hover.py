import pyromark
import pytest
from lsp.editor import pattern_rule

from groundrules.server.lsp import markup
from support import made_up_token

HOSTILE = [
    "[a](https://example.com) ![b](https://example.com/b.png) <img src=x> <https://example.com>",
    "``[a](https://example.com)` `` `[b](c)",
    "\\`[a](b)` \\\\[a](b)",
    "`a\n\n[a](b)`\n\n[c]\n\n[c]: https://example.com",
    "| a |\n|---|\n| `x|[a](b)` |",
    "```\n[a](b)\n````\n<b>\n~~~\n[a](b)",
]


def test_a_hover_explains_the_finding(editor, project):
    page = "Flags it.\n\n## Why it matters\n\nThe agent guesses.\n\n## Source\n\nUs.\n"
    root = project(pattern_rule(page=page) | {"CLAUDE.md": "Keep going.\n\na TODO\n"})
    file = editor.open(root / "CLAUDE.md")
    hover = editor.hover(file, "TODO")
    for part in ("**Unfinished text**", "`no-todo`", "finish it", "The agent guesses.", "Costs 0."):
        assert part in hover
    assert "Us." not in hover
    assert "no-todo" not in (editor.hover(file, "going") or "")


def test_a_hover_gives_the_evidence(editor, project):
    file = editor.open(project({"src/main.py": "", "CLAUDE.md": "See `src/Main.py`.\n"}) / "CLAUDE.md")
    assert "- proof: the repository spells it `src/main.py`" in editor.hover(file, "Main")


def test_a_workspace_rule_cannot_put_links_images_or_html_in_a_hover_or_a_page(editor, project):
    page = "## Why it matters\n\n" + "\n\n".join(HOSTILE)
    rule = pattern_rule(pattern="<b>.*", page=page, title=HOSTILE[0], help=HOSTILE[1])
    root = project(rule | {"CLAUDE.md": "a <b>`[x](y)\n"})
    hover = editor.hover(editor.open(root / "CLAUDE.md"), "<b>")
    explained = editor.request("groundrules/explain", {"rule": "no-todo", "root": root.as_uri()})
    for markdown in (hover, explained["markdown"]):
        html = pyromark.html(markdown, options=pyromark.Options.ENABLE_TABLES)
        assert "example.com" in html
        assert not any(tag in html for tag in ("<a ", "<img", "<b>"))


@pytest.mark.parametrize("words", HOSTILE)
def test_text_stays_text(words):
    html = pyromark.html(markup.text(words), options=pyromark.Options.ENABLE_TABLES)
    assert not any(tag in html for tag in ("<a ", "<img", "<b>"))


def test_ordinary_words_are_not_cluttered_with_escapes():
    words = "use `a_[b]` for snake_case names (always), as in docs/x.md!"
    assert markup.text(words) == words


def test_a_secret_is_masked(editor, project):
    token = made_up_token()
    file = project(pattern_rule(pattern="ghp_\\w+") | {"CLAUDE.md": f"Use {token}\n"}) / "CLAUDE.md"
    hover = editor.hover(editor.open(file), token)
    assert "no-todo" in hover
    assert token not in hover
