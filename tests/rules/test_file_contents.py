"""unreadable-file, empty-file, truncated-file and unclosed-fence."""

import os

import pytest

from groundrules.engine.base import limits
from support import Symlink, findings_of, fix_all

TEXT = "Store dates in UTC.\n"  # 20 bytes


def places(root, *rules):
    return [(finding.file, finding.start.line) for finding in findings_of(root, *rules)]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"CLAUDE.md": TEXT.encode("utf-16")}, "not UTF-8"),
        ({"CLAUDE.md": b"ok\ncaf\xe9\n"}, "first on line 2"),
        ({"CLAUDE.md": "x" * (limits.FILE_BYTES + 1)}, "over 4 MiB"),
        ({"CLAUDE.md/": ""}, "a folder"),
        ({".mcp.json": "[" * 500 + "]" * 500}, "file cannot be read"),
        ({"CLAUDE.md": "---\na: " + "[" * 500 + "]" * 500 + "\n---\n" + TEXT}, "frontmatter cannot be read"),
    ],
    ids=["utf-16", "latin-1", "large", "folder", "deep-json", "deep-yaml"],
)
@pytest.mark.parametrize("in_git", [False, True])
def test_unreadable_file_gets_one_finding(make, files, words, in_git):
    (finding,) = findings_of(make(files, in_git), "loading")
    assert finding.rule == "unreadable-file"
    assert words in finding.message


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_a_pipe_is_reported_without_being_opened(make):
    root = make({})
    os.mkfifo(root / "AGENTS.md")
    assert ["a pipe" in finding.message for finding in findings_of(root, "unreadable-file")] == [True]


def test_denied_permission_is_reported(make, monkeypatch):
    def refuse(*_):
        raise PermissionError

    root = make({"AGENTS.md": TEXT})
    monkeypatch.setattr("groundrules.engine.base.source.source_from_bytes", refuse)
    assert ["denied" in finding.message for finding in findings_of(root, "unreadable-file")] == [True]


def test_readable_and_dangling_files_are_not_unreadable(make):
    files = {"AGENTS.md": "\ufeff日期\r\n", "CLAUDE.md": Symlink("gone"), ".clinerules/": ""}
    found = findings_of(make(files), "unreadable-file", "dangling-symlink")
    assert [one.rule for one in found] == ["dangling-symlink"]


@pytest.mark.parametrize(
    ("path", "text", "is_empty"),
    [
        ("AGENTS.md", "\ufeff \r\n", True),
        (".claude/skills/a/SKILL.md", "---\ndescription: Ships.\n---\n\n", True),
        ("CLAUDE.md", "<!-- to do -->\n", True),
        ("CLAUDE.md", "<!-- for maintainers -->\n" + TEXT, False),
        ("AGENTS.md", "<!-- Store dates in UTC. -->\n", False),
        ("CLAUDE.local.md", "", False),
        (".claude/agents/a.md", "---\nname: a\ndescription: Reads.\ntools: Read\n---\n", False),
        (".claude/skills/a/SKILL.md", "---\nhooks: {Stop: []}\n---\n", False),
    ],
)
def test_empty_file(make, path, text, is_empty):
    assert places(make({path: text}), "empty-file") == [(path, 1)] * is_empty


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"AGENTS.md": TEXT * 1638 + "12345678"}, []),
        ({"AGENTS.md": TEXT * 1638 + "12345678\n\n"}, []),
        ({"AGENTS.md": TEXT * 1638 + "123456789"}, [("AGENTS.md", 1639)]),
        ({"AGENTS.md": "日期时间格\n" * 3000}, [("AGENTS.md", 2049)]),
        ({"AGENTS.md": TEXT.replace("\n", "\r\n") * 1600}, [("AGENTS.md", 1561)]),
        ({"AGENTS.md": TEXT * 1000, "a/AGENTS.md": TEXT * 1000, "b/AGENTS.md": TEXT}, [("a/AGENTS.md", 639)]),
        ({"AGENTS.md": TEXT * 2000, "a/AGENTS.md": TEXT}, [("AGENTS.md", 1639)]),
        ({"a/AGENTS.md": TEXT * 1000, "b/AGENTS.md": TEXT * 1000}, []),
        ({"AGENTS.md": TEXT * 2000, "AGENTS.override.md": TEXT}, []),
        ({"AGENTS.md": TEXT * 2000, ".codex/config.toml": "project_doc_max_bytes = 65536\n"}, []),
        ({"AGENTS.md": TEXT * 2000, ".groundrules/config.yml": "agents: [cursor]\n"}, []),
        ({"CLAUDE.md": TEXT * 2000}, []),
        ({"CLAUDE.md": TEXT * 2000, "AGENTS.md": Symlink("CLAUDE.md")}, [("CLAUDE.md", 1639)]),
        ({"AGENTS.md": TEXT * 1300}, []),
        ({"AGENTS.md": TEXT * 1300, ".agents/hooks.json": {}}, [("AGENTS.md", 1201)]),
        ({"AGENTS.md": TEXT * 1300, ".agents/rules/a.md": TEXT * 1300}, []),
        (
            {
                ".agents/AGENTS.md": TEXT + "@[a](a.md)\n",
                ".agents/a.md": TEXT * 1300,
                ".agents/hooks.json": {},
            },
            [(".agents/AGENTS.md", 2)],
        ),
        ({".windsurf/rules/a.md": TEXT * 700}, [(".windsurf/rules/a.md", 601)]),
        ({".windsurf/rules/a.md": "日期\n" * 3000}, []),
        ({".github/agents/a.md": "---\nname: a\n---\n" + TEXT * 1500}, []),
        ({".github/agents/a.md": "---\nname: a\n---\n" + TEXT * 1501}, [(".github/agents/a.md", 1504)]),
    ],
)
def test_truncated_file(make, files, expected):
    assert places(make(files), "truncated-file") == expected


def test_the_text_past_the_cut_is_marked_unread(make):
    (finding,) = findings_of(make({"AGENTS.md": TEXT * 2000}), "truncated-file")
    assert finding.unread == ((1639, 9), (2001, 1))


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("```sh\nls\n\n## Dates\n\nUTC.\n", "```sh\nls\n```\n\n## Dates\n\nUTC.\n"),
        ("~~~sh\nls", "~~~sh\nls\n~~~"),
        ("```sh\nls\n\n```js\nf()\n```\n", "```sh\nls\n```\n\n```js\nf()\n```\n"),
        ("```md\n```sh\nls\n```\n```\n\nUTC.\n", "````md\n```sh\nls\n```\n````\n\nUTC.\n"),
    ],
)
def test_unclosed_fence_is_mended(make, text, fixed):
    root = make({"AGENTS.md": text})
    assert places(root, "unclosed-fence") == [("AGENTS.md", 1)]
    fix_all(root, "unclosed-fence")
    assert (root / "AGENTS.md").read_text() == fixed


@pytest.mark.parametrize("text", ["```sh\nls\n\nThen wait.\n", "ls\n```\n\nThen:\n\n```sh\nls\n```\n"])
def test_no_fix_when_the_end_of_the_code_is_unclear(make, text):
    assert [finding.fix for finding in findings_of(make({"AGENTS.md": text}), "unclosed-fence")] == [None]


@pytest.mark.parametrize(
    "text",
    [
        "````md\n```sh\nls\n```\n````\n",
        "UTC.\n\n```\n",
        "> ```sh\n> ls\n",
        "<example>\n```py\na = 1\n\nb = 2\n```\n</example>\n\n```sh\nls\n```\n\nUTC.\n",
        "- run:\n  ```sh\n  ls\n  ```\n- wait\n",
        "```markdown\nStart a block with\n```sh\n```\n",
    ],
)
def test_fences_that_hide_nothing(make, text):
    assert findings_of(make({"AGENTS.md": text}), "unclosed-fence") == []
