import pytest

from groundrules.engine.base.source import source_from_text
from groundrules.engine.references.extract.anchors import anchors
from groundrules.engine.references.extract.mentions import link_mentions, mentions
from groundrules.engine.references.extract.names import skill_mentions
from groundrules.engine.references.extract.versions import version_mentions
from groundrules.engine.syntax.document import Document


def document(text):
    return Document("AGENTS.md", source_from_text(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("`src/a.py:12` and src/b.py.", [("code", "src/a.py"), ("prose", "src/b.py")]),
        ("`time bash run/x.sh in/a.txt`", [("script", "run/x.sh"), ("operand", "in/a.txt")]),
        ("`https://example.com/a.md` `@scope/pkg` `word`", []),
        ("`(php/-> x)`", []),
        ("```python\nopen('src/a.py')\n```", []),
        ("```sh\ncat <<EOF\ncat src/a.py\nEOF\n```", []),
    ],
)
def test_paths(text, expected):
    read = document(text)
    assert [(one.origin, read.slice(one.span)) for one in mentions(read).paths] == expected


@pytest.mark.parametrize("prefix", ["", "$ ", "time ", "nohup ", "CI=1 ", "true & ", "uv run ", "sudo "])
def test_a_call_is_found_behind_any_prelude(prefix):
    assert [one.text for one in mentions(document(f"`{prefix}make lint`")).calls] == ["lint"]


def test_a_cd_holds_for_the_rest_of_its_block():
    calls = mentions(document("```sh\ncd web\ncd app && make a\n```\n\n`make b`")).calls
    assert {one.text: one.entered for one in calls} == {"a": "web/app", "b": ""}


def test_a_tree_gives_each_entry_its_path():
    [tree] = mentions(document("```\nsrc/\n├── a.py\n└── b/\n    └── c.py\n```")).trees
    assert [one.path for one in tree.entries] == ["src", "src/a.py", "src/b", "src/b/c.py"]


def test_links_and_anchors():
    read = document("# Set up\n# Set up\n[a](a%20b.md#top) [b](https://example.com) [c](mdc:c.md)")
    assert [(one.text, one.fragment, one.is_rooted) for one in link_mentions(read)] == [
        ("a b.md", "top", False),
        ("c.md", "", True),
    ]
    assert list(anchors(read)) == ["set-up", "set-up-1"]


def test_versions_and_skills():
    read = document("Python 3.12+ and Step 2. Use the `ship-it` skill, not `other`.")
    assert [(one.subject, one.text, one.note) for one in version_mentions(read)] == [("Python", "3.12", "+")]
    assert [one.text for one in skill_mentions(read)] == ["ship-it"]
