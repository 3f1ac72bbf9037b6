from itertools import pairwise

import pytest

from support import Symlink, findings_of, fix_all, flagged

DOCS = {"docs/naming.md": "Name tables in the plural.\n", ".gitignore": "mine.md\n"}


def chain(first, length):
    names = [first, *(f"part{number}.md" for number in range(1, length + 1))]
    return {name: f"@{following}\n" for name, following in pairwise(names)} | {names[-1]: "End"}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("CLAUDE.md", "@docs/gone.md"),
        ("CLAUDE.md", "@docs/gone"),
        ("CLAUDE.md", "@config/gone.json"),
        ("GEMINI.md", "@./docs/gone.md"),
        (".kiro/steering/a.md", "#[[file:docs/gone.md]]"),
        (".agents/rules/a.md", "@[notes](../../docs/gone.md)"),
    ],
)
def test_dead_import_is_told_once(make, file, text):
    assert [one.rule for one in findings_of(make(DOCS | {file: text}), "references")] == ["dead-import"]


@pytest.mark.parametrize(
    "text",
    [
        "Ask @kestrel about @types/node, @docs/core and @three.js, or write to a@shop.md.",
        "@mine.md @CLAUDE.local.md @~/notes.md @/etc/notes.md @../outside.md @docs/<topic>.md",
        "@kestrel\n\n@tanstack/query\n\n@types/node",
        "`@docs/gone.md`\n\n```\n@docs/gone.md\n```",
        "@docs/naming.md#tables and **read @docs/naming.md**",
    ],
)
def test_lookalike(make, text):
    assert flagged(make(DOCS | {"CLAUDE.md": text}), "dead-import") == []


@pytest.mark.parametrize(
    ("file", "before", "after"),
    [
        (".claude/CLAUDE.md", "@docs/naming.md", "@../docs/naming.md"),
        ("CLAUDE.md", "@naming.md#tables", "@docs/naming.md#tables"),
        ("GEMINI.md", "Keep to @docs/naming.md, always", "Keep to @docs/naming.md , always"),
        ("CLAUDE.md", "@docs/naming.mdを参照", "@docs/naming.md を参照"),
        (".kiro/steering/a.md", "#[[file:naming.md]]", "#[[file:docs/naming.md]]"),
    ],
)
def test_fix(make, file, before, after):
    root = make(DOCS | {file: before})
    fix_all(root, "dead-import")
    assert (root / file).read_bytes().decode() == after


def test_a_cycle_is_told_once_where_it_closes(make):
    root = make({"CLAUDE.md": "@b.md", "b.md": "@a.md", "a.md": "@b.md"})
    assert [finding.file for finding in findings_of(root, "import-cycle")] == ["a.md"]


def test_a_file_that_imports_itself_through_a_symlink(make):
    root = make({"AGENTS.md": "@AGENTS.md", "CLAUDE.md": Symlink("AGENTS.md")})
    assert flagged(root, "import-cycle") == ["AGENTS.md"]


def test_two_ways_to_one_file_are_no_cycle(make):
    assert flagged(make({"CLAUDE.md": "@a.md @b.md", "a.md": "@b.md", "b.md": "End"}), "import-cycle") == []


@pytest.mark.parametrize(
    ("first", "length", "expected"),
    [
        ("CLAUDE.md", 4, []),
        ("CLAUDE.md", 7, ["part5.md"]),
        ("GEMINI.md", 5, []),
        ("GEMINI.md", 6, ["part6.md"]),
    ],
)
def test_import_too_deep(make, first, length, expected):
    assert flagged(make(chain(first, length)), "import-too-deep") == expected


def test_a_shorter_way_loads_the_file(make):
    assert (
        flagged(make(chain("CLAUDE.md", 5) | {"CLAUDE.md": "@part1.md @part5.md"}), "import-too-deep") == []
    )


@pytest.mark.parametrize(
    ("checks", "text", "expected"),
    [
        (["extract_imports"], "Ask @kestrel", ["this file imports nothing"]),
        (["extract_imports, negate: true"], "@part1.md", ["this file has an import"]),
        (["extract_imports", "path_resolves"], "@gone.md [a](lost.md)", ["`gone.md` does not exist"]),
        (["path_resolves"], "@part1.md [a](lost.md)", ["`lost.md` does not exist"]),
        (["import_depth, args: {max: 2}"], "@part1.md", []),
        (
            ["import_depth, args: {max: 1}"],
            "@part1.md",
            ["this chain has more than 1 import: `CLAUDE.md` → `part1.md` → `part2.md`"],
        ),
    ],
)
def test_general_checks(make, checks, text, expected):
    rule = (
        "---\nid: ours\ntitle: Ours\ntype: mechanical\ncategory: content\nclass: advisory\nseverity: low\n"
        "level: L1\ntargets: [root]\nchecks:\n"
        + "".join(f"  - {{type: mechanical, check: {one}}}\n" for one in checks)
        + "---\nOurs.\n"
    )
    root = make(chain("CLAUDE.md", 2) | {"CLAUDE.md": text, ".groundrules/rules/ours.md": rule})
    assert [finding.message for finding in findings_of(root, "ours")] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Point at a page with the @page.md syntax.",
        "Name a page, for example @docs/tone.md",
        "@docs/tone.md (if it exists)",
        "Do not use @docs/tone.md here.",
        "@types/shop.d.ts",
    ],
)
def test_an_import_that_is_only_shown(make, text):
    assert flagged(make(DOCS | {"types/a.ts": "", "CLAUDE.md": text}), "references") == []


def test_an_imported_settings_file(make):
    assert flagged(make({"CLAUDE.md": "Scripts: @package.json"}), "dead-import") == ["package.json"]
