import pytest

from groundrules.engine.report.building import build_report
from groundrules.engine.rules.checking import CHECKS
from groundrules.engine.rules.rule import CheckFunction
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Options, Workspace
from support import banning, flagged, report_of, rule_file, underlined, write

CONFIG = ".groundrules/config.yml"
FILES = (
    {"AGENTS.md": "a b\n", "web/AGENTS.md": "a\n"}
    | banning("a", targets=["root", "nested"])
    | banning("b", default="off")
)
ROOT, WEB, OFF = ("no-a", "AGENTS.md"), ("no-a", "web/AGENTS.md"), ("no-b", "AGENTS.md")


def house(root, **options):
    return sorted(
        (one.rule, one.file) for one in report_of(root, **options).findings if one.category == "house"
    )


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ("", [ROOT, WEB]),
        ("# only a comment\nignore:\n", [ROOT, WEB]),
        ("ignore: [no-a]", []),
        ("ignore: [house]", []),
        ("select: [house]", [ROOT, WEB]),
        ("select: [no-b]", [OFF]),
        ("rules: {no-a: off, no-b: on}", [OFF]),
        ("exclude: [web/]", [ROOT]),
        ("exclude: [web]", [ROOT]),
        ("exclude: [/AGENTS.md]", [WEB]),
        ("overrides: [{paths: [web/**], ignore: [no-a]}]", [ROOT]),
        ("overrides: [{paths: [/AGENTS.md], rules: {no-a: off, no-b: on}}]", [WEB, OFF]),
        ("\ufeffignore:\r\n  - no-a  \r\n\r\n", []),
    ],
)
def test_config_chooses_rules_and_files(make, config, expected):
    root = make(FILES | {CONFIG: config})
    assert house(root) == expected
    assert not [finding for finding in report_of(root).findings if finding.rule == "invalid-setup"]


def test_a_rule_named_by_the_caller_runs_though_the_config_ignores_it(make):
    assert house(make(FILES | {CONFIG: "ignore: [no-a]"}), select=("no-a",)) == [ROOT, WEB]


def test_severity_and_options_by_rule_and_by_path(make):
    rule = rule_file(
        "short", {"type": "mechanical", "check": "line_count", "args": {"max": 9}}, targets=["root", "nested"]
    )
    config = "rules: {short: {severity: high, options: {max: 1}}}\noverrides: [{paths: [web/], rules: {short: {options: {max: 2}}}}]"
    findings = report_of(
        make({"AGENTS.md": "1\n2\n3\n", "web/AGENTS.md": "1\n2\n3\n", CONFIG: config} | rule),
        select=("short",),
    ).findings
    assert [(one.file, one.start.line, one.severity) for one in findings] == [
        ("AGENTS.md", 2, "high"),
        ("web/AGENTS.md", 3, "high"),
    ]


@pytest.mark.parametrize(
    ("line", "offending", "said"),
    [
        ("ignor: [no-a]", "ignor", "did you mean `ignore`"),
        ("ignore: [empty-fiel]", "empty-fiel", "did you mean `empty-file`"),
        ("ignore: no-a", "no-a", "must be a list"),
        ("agents: [cloude]", "cloude", "did you mean `claude`"),
        ("rules: {no-aa: off}", "no-aa", "did you mean `no-a`"),
        ("rules: {no-a: {severity: hihg}}", "hihg", "did you mean `high`"),
        ("rules: {no-a: {options: {patern: x}}}", "patern", "did you mean `pattern`"),
        ("rules: {oversized-file: {options: {max: many}}}", "max", "a whole number"),
        ("overrides: [{ignore: [no-a]}]", "ignore", "`paths` must be set"),
        ("escalate: [{rule: no-a, to: illegal}]", "illegal", "did you mean `legal`"),
        ("packs: [nowhere]", "nowhere", "holds no rule files"),
        ("version: 2", "2", "must be 1"),
    ],
)
def test_a_broken_part_of_the_config_is_told_in_place_and_the_rest_holds(make, line, offending, said):
    root = make(FILES | {CONFIG: f"exclude: [web/]\n{line}\n"})
    [problem] = [finding for finding in report_of(root).findings if finding.file == CONFIG]
    assert (problem.start.line, underlined(root, problem)) == (2, offending)
    assert said in problem.message
    assert house(root) == [ROOT]


@pytest.mark.parametrize(
    ("content", "line"), [("ignore: []\nselect: [a\n", 2), (b"ignore: [caf\xe9]", 1), ("- a\n", 1)]
)
def test_an_unreadable_config_is_one_finding(make, content, line):
    root = make(FILES | {CONFIG: content})
    assert [finding.start.line for finding in report_of(root).findings if finding.file == CONFIG] == [line]
    assert house(root) == [ROOT, WEB]


@pytest.mark.parametrize(
    ("rule", "line", "said"),
    [
        (rule_file("x", {"type": "mechanical", "check": "line_cont"}), 9, "did you mean `line_count`"),
        (rule_file("x", {"type": "mechanical", "check": "file_exists"}), 9, "needs `path`"),
        (
            rule_file("x", {"type": "mechanical", "check": "content_absent", "args": {"pattern": "("}}),
            9,
            "does not compile",
        ),
        (rule_file("x", {"type": "deterministic", "patterns": "gone.yml"}), 9, "cannot be read"),
        (
            rule_file("x", {"type": "mechanical", "check": "git_tracked"}, severity="huge"),
            7,
            "`huge` is not valid",
        ),
        (
            rule_file("x", {"type": "mechanical", "check": "git_tracked"}, targets=["skills"]),
            8,
            "did you mean `skill`",
        ),
        (rule_file("x", type="semantic"), 4, "must set `question`"),
        ({".groundrules/rules/x.md": "No frontmatter.\n"}, 1, "starts with frontmatter"),
    ],
)
def test_a_broken_rule_file_is_told_at_its_line_and_the_others_run(make, rule, line, said):
    root = make(FILES | rule)
    [problem] = [finding for finding in report_of(root).findings if finding.rule == "invalid-setup"]
    assert (problem.file, problem.start.line) == (".groundrules/rules/x.md", line)
    assert said in problem.message
    assert house(root) == [ROOT, WEB]


def test_a_pack_is_shared_by_its_folder(make, tmp_path):
    write(tmp_path / "pack", {"no-a.md": next(iter(banning("a").values())), "README.md": "About the pack.\n"})
    assert house(make({"AGENTS.md": "a\n", CONFIG: "packs: [../pack]"})) == [ROOT]


def test_a_crashing_rule_is_named_once_and_the_others_finish(make, monkeypatch):
    monkeypatch.setitem(CHECKS, "explode", CheckFunction(lambda target: 1 / 0, False, True, False, ""))
    root = make(
        FILES | rule_file("boom", {"type": "mechanical", "check": "explode"}, targets=["root", "nested"])
    )
    report = build_report(Analysis(Workspace(root, Options(select=("house",)))))
    assert report.warnings == ("rule boom crashed on AGENTS.md: ZeroDivisionError: division by zero",)
    assert len(report.findings) == 2


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("a <!-- groundrules: ignore no-a -->\na\n", 1),
        ("<!-- groundrules: ignore no-a -->\na\na\n", 1),
        ("<!-- groundrules: ignore other, no-a -- why -->\n\na\n", 0),
        ("<!-- groundrules: ignore house -->\n```\nb\na\n```\n", 0),
        ("- b\n  <!-- groundrules: ignore no-a -->\n- a\n", 0),
        ("a\n\n<!-- groundrules: ignore-file no-a -->\n\nb\na\n", 0),
        ("<!-- groundrules: ignore no-b -->\na\n", 1),
        ("`<!-- groundrules: ignore-file house -->`\na\n", 1),
    ],
)
def test_inline_suppressions(make, text, left):
    assert flagged(make({"AGENTS.md": text} | banning("a")), "no-a") == ["a"] * left


@pytest.mark.parametrize(("limit", "expected"), [(5, []), (50, [("total", "AGENTS.md")])])
def test_a_negated_check_of_all_targets_answers_once(make, limit, expected):
    check = {"type": "mechanical", "check": "aggregate_byte_size", "args": {"max": limit}, "negate": True}
    assert house(make({"AGENTS.md": "One.\n", "GEMINI.md": "Two.\n"} | rule_file("total", check))) == expected
