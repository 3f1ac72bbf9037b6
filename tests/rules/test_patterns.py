"""Pattern rules, through a workspace's rule files."""

import pytest

from groundrules.engine.base.regex import find_all
from groundrules.engine.report.building import build_report
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Options, Workspace
from support import findings_of, flagged, underlined
from workspace_rules import PATTERN_FILE, RULE_ID, either, every, pattern_rule_files, regex, unless


@pytest.mark.parametrize(
    ("formula", "text", "expected"),
    [
        (regex(r"^b\w+$"), "a\nbee\nbat b", ["bee"]),
        (regex("é."), "😀é😀 éa", ["é😀", "éa"]),
        (regex(r"\x{1F600}"), "x{1F600} 😀", ["😀"]),
        (regex("x*"), "axxb", ["xx"]),
        (regex("(?x) a \\  b # a comment"), "a b", ["a b"]),
        (regex(r"\Qa.b"), "aab a.b", ["a.b"]),
        (regex(r"(*UCP)\w+"), "été", ["été"]),
        (regex(r'"[^"]*"(*SKIP)(*FAIL)|\w+'), '"no" yes', ["yes"]),
        (regex(r"\((?:[^()]|(?R))*\)"), "a (b (c)) d", ["(b (c))"]),
        (either(regex("cat"), regex("dog"), regex("c.t")), "dog cat", ["dog", "cat"]),
        (every(regex("todo"), unless(r"todo\(\w+\)")), "todo(me) todo", ["todo"]),
        (every(regex("a b"), unless("b c")), "a b c", ["a b"]),
        (every(regex("^must.*"), regex("now")), "now\nmust go now", ["now"]),
        (every(either(regex("a1"), regex("b1")), unless("b")), "a1 b1", ["a1"]),
        (either(every(regex("a."), unless("ax")), regex("z")), "ax ay z", ["ay", "z"]),
    ],
)
def test_operators(make, formula, text, expected):
    assert flagged(make({"AGENTS.md": text, **pattern_rule_files(formula)}), RULE_ID) == expected


@pytest.mark.parametrize("pattern", ["needle", r"(?<=é)needle\b", "n?", r"(?s)needle.*?needle", "^é|e$"])
def test_strides_change_no_match(pattern):
    text = "\n".join("é" * gap + "needle" for gap in (*range(245, 262), 0, 512, 1000))
    assert list(find_all(pattern, text)) == list(find_all(pattern, text, trusted=True)) != []


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ({"include": ["CLAUDE.md"]}, ["api/CLAUDE.md"]),
        ({"include": ["api/"], "exclude": ["CLAUDE.md"]}, ["api/AGENTS.md"]),
        ({"exclude": ["api/**"]}, ["AGENTS.md"]),
    ],
)
def test_paths(make, paths, expected):
    files = dict.fromkeys(["AGENTS.md", "api/AGENTS.md", "api/CLAUDE.md"], "x")
    root = make(files | pattern_rule_files(regex("x") | {"paths": paths}))
    assert [finding.file for finding in findings_of(root, RULE_ID)] == expected


@pytest.mark.parametrize(
    ("scope", "expected"),
    [("all", "x1 x2 x3 x4 x5"), ("prose", "x2"), ("code", "x3 x4"), ("frontmatter", "x1")],
)
def test_scopes(make, scope, expected):
    text = "---\nkey: x1\n---\nx2 `x3`\n\n```\nx4\n```\n<!-- x5 -->\n"
    assert (
        flagged(make({"AGENTS.md": text, **pattern_rule_files(regex(r"x\d"), scope=scope)}), RULE_ID)
        == expected.split()
    )


@pytest.mark.parametrize(("nested", "expected"), [("x", []), ("y", ["AGENTS.md"])])
def test_a_negated_pattern_passes_when_any_file_matches(make, nested, expected):
    root = make({"AGENTS.md": "y", "api/AGENTS.md": nested, **pattern_rule_files(regex("x"), negate=True)})
    assert [finding.file for finding in findings_of(root, RULE_ID)] == expected


def test_the_message_quotes_the_match(make):
    [finding] = findings_of(make({"AGENTS.md": "a\nb", **pattern_rule_files(regex("a\nb"))}), RULE_ID)
    assert finding.message == "found `a b`"


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ({"pattern": "f(...)"}, "operator `pattern` is not supported"),
        (every(regex("a"), {"pattern-inside": "b"}), "operator `pattern-inside` is not supported"),
        (every(regex("a"), {"metavariable-regex": {}}), "operator `metavariable-regex` is not supported"),
        (regex("a") | {"languages": ["python"]}, "language `python` is not supported"),
        (either(unless("a")), "must stand directly under `patterns`"),
        (every(unless("a")), "at least one pattern that matches"),
        (regex("a") | either(regex("b")), "exactly one pattern operator"),
        (regex("(a"), "does not compile"),
        (regex(["a"]), "must be text"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(make, formula, message):
    root = make({"AGENTS.md": "a", **pattern_rule_files(formula)})
    [finding] = findings_of(root, "empty-file")
    assert (finding.rule, finding.file) == ("invalid-setup", PATTERN_FILE)
    assert message in finding.message
    assert underlined(root, finding)


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("(a+)+$", "a" * 60 + "!"),
        ("(a+)+$", ("a" * 17 + "! ") * 20_000),
        (r"\w+\d{2}", "a" * 1_000_000 + " 11"),
    ],
    ids=["at-one-place", "a-little-everywhere", "quadratic"],
)
def test_a_runaway_pattern_is_stopped_and_named_once(make, pattern, text):
    root = make(
        {
            "AGENTS.md": text,
            "api/AGENTS.md": text,
            "CLAUDE.md": "# [Project name]",
            **pattern_rule_files(regex(pattern)),
        }
    )
    report = build_report(Analysis(Workspace(root, Options(select=(RULE_ID, "template-leftover")))))
    [warning] = report.warnings
    assert RULE_ID in warning
    assert "was stopped" in warning
    assert [finding.rule for finding in report.findings] == ["template-leftover"]


@pytest.mark.parametrize("trusted", [True, False])
def test_a_long_repeated_group_outgrows_no_stack(trusted):
    text = "é <a> <" + "word\n" * 20_000 + "> <b>"
    assert list(find_all(r"<(?:\w|\n)*>", text, trusted=trusted)) == [
        (2, 5),
        (6, len(text) - 4),
        (len(text) - 3, len(text)),
    ]


def test_many_matches_in_a_large_file_keep_their_offsets():
    found = list(find_all("x", ("é" * 19 + "x") * 100_000, trusted=True))
    assert (len(found), found[-1]) == (100_000, (1_999_999, 2_000_000))
