"""Source ranges in Markdown, YAML, JSON and TOML."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundrules.engine.base.source import source_from_text
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Markdown

PIECES = [*"[]{}()<>*&!|#`'\":,=.\\-\n\t é😀\x85\u2028\ufeffa1"]
PIECES += ["a: ", "a = ", "\n- ", "\n  ", "---\n", "```", "<!--", "](", "//"]
HALF_TYPED = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)
WORDS = st.text("ab é😀'\"\\", min_size=1, max_size=4)
DATA = st.recursive(
    st.booleans() | st.integers(-9, 9) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


def parsed(path, text):
    return Document(path, source_from_text(text))


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.yml", 'é: 😀\nouter:\n  key: [1, "文"]\n'),
        ("a.md", '\ufeff---\r\né: 😀\r\nouter:\r\n  key: [1, "文"]\r\n---\r\n'),
        ("a.md", '---\nbroken: a: 😀\nouter:\n\n  key: [1, "文"]\n---\n'),
        ("a.json", '{"é": "😀", // note\n "outer": {"key": [1, "文"]}}'),
        ("a.toml", '"é" = "😀"\n[outer]\nkey = [1, "文"]\n'),
    ],
)
def test_keys_and_values_have_their_ranges(path, text):
    document = parsed(path, text)
    node = document.data.root.get("outer", "key")
    assert document.slice(node.key_span).strip('"') == "key"
    assert document.slice(node.span) == '[1, "文"]'
    assert node.plain() == [1, "文"]


def test_markdown_ranges_count_code_points():
    document = parsed(
        "a.md", "---\na: é\n---\n# 😀 Title\n\n文 `code` [é](to.md) <!-- c -->\n\n```sh\nls\n```\n"
    )
    markdown = document.markdown
    parts = [markdown.headings[0].span, markdown.code_spans[0].span, markdown.links[0].span]
    parts += [markdown.comments[0], markdown.code_blocks[0].content]
    assert list(map(document.slice, parts)) == ["# 😀 Title", "code", "to.md", "<!-- c -->", "ls\n"]


@pytest.mark.parametrize("path", ["a.json", "a.yml"])
@given(data=DATA)
def test_each_range_holds_its_value(path, data):
    document = parsed(path, json.dumps(data, ensure_ascii=False))
    assert document.data.root.plain() == data
    assert all(json.loads(document.slice(node.span)) == node.plain() for _, node in document.data.root.walk())


@pytest.mark.parametrize(
    ("path", "frame"),
    [("a.md", "{}"), ("a.md", "---\n{}\n---\n"), ("a.yml", "{}"), ("a.json", "{}"), ("a.toml", "{}")],
)
@settings(max_examples=400)
@given(text=HALF_TYPED)
def test_ranges_of_half_typed_text_lie_inside_it(path, frame, text):
    document = parsed(path, frame.format(text))
    data, markdown = document.data, document.markdown
    nodes = [node for _, node in data.root.walk()] if data.root else []
    parts = [*nodes, *filter(None, [data.error]), *markdown.blocks, *markdown.code_spans, *markdown.links]
    spans = [part.span for part in parts] + [node.label_span for node in nodes] + markdown.comments
    spans += [code.content for code in markdown.code_blocks]
    assert all(0 <= start <= end <= len(document.text) for start, end in spans)
    assert len(markdown.prose) == len(document.text)


@pytest.mark.parametrize("destination", ["\u2028a.md", "a.md#b\x85c", "a\u3000b.md"])
def test_only_ascii_white_space_ends_a_destination(destination):
    for text in (f"[x]({destination})", f"[x]\n\n[x]: {destination}\n"):
        [link] = Markdown(text).links
        assert text[link.span.start : link.span.end] == link.destination == destination


@pytest.mark.parametrize("destination", ["a.md", "a(b).md", "a(b(c)).md", r"a(b\)c).md"])
@pytest.mark.parametrize(
    "link",
    [
        "[x]({})",
        '[x]({} "see [y](b.md)")',
        "[x](<{}> 'y](b.md')",
        '[![y](i(1(2)).png "t")]({} "u")',
        "[x](\n{}\n)",
        "[x]({} (title) )",
        '[x](<{}>"t")',
        '\n> [x]({}\n> "t")',
    ],
)
def test_a_links_span_is_its_whole_destination(link, destination):
    text = f"See {link.format(destination)} (or not)."
    span = Markdown(text).links[0].span
    assert text[span.start : span.end] == destination


@pytest.mark.parametrize(
    "text", ["[x](a(b(c(d))).md)", '[x](a(b(c(d))).md "see [y](b.md)")', ">[x](\n>a.md)", "> [x](\n> (a))"]
)
def test_a_destination_that_cannot_be_placed_gets_no_span_of_its_own(text):
    [link] = Markdown(text).links
    assert link.span == link.outer
