"""A safe fix keeps the meaning, and no fix changes the structure of the text around it."""

import random
import re
from collections import Counter

import pytest
from markdown_it import MarkdownIt

from groundrules.engine.base.edits import apply_edits
from groundrules.engine.base.text import Span
from groundrules.engine.edits.fixing import plan_fixes
from groundrules.engine.edits.soundness import is_sound, sound_together
from groundrules.engine.report.building import build_report
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Workspace
from support import findings_of

RULE = "Always run the whole suite before you push."
STEP = "If it fails, mend the errors and retry"
COMMENT = "<!-- groundrules: ignore dead-link -->"
PROJECT = {"src/button.tsx": "", "docs/a.md": "Be brief.\n", "docs/b.md": "Be kind.\n"}


def grades(make, text, rule):
    findings = findings_of(make(PROJECT | {"CLAUDE.md": text}), rule, "dead-link")
    return [one.fix and ("safe" if one.fix.safe else "unsafe") for one in findings if one.rule == rule]


@pytest.mark.parametrize(
    ("text", "grade"),
    [
        ("See `src/Button.tsx` for the style.", "safe"),
        ("- `src/Button.tsx`: the button", "safe"),
        ("[the button](src/Button.tsx)", "safe"),
        ("Rename `src/Button.tsx` to `src/button.tsx`.", None),
        ("| was | is |\n|-|-|\n| `src/Button.tsx` | `src/button.tsx` |", None),
        ("Imports of `src/Button.tsx` fail on Linux.", None),
        ("Not `src/button.tsx`. [That](src/Button.tsx) one.", None),
        ("Some clones have one at `src/Button.tsx`. Delete it.", None),
        ("Change all imports from `src/Button.tsx` to lower-case.", None),
        ("Never link to [the button](src/Button.tsx).", "unsafe"),
        ("It used to live in `src/Button.tsx`.", "unsafe"),
        ("`src/Button.tsx` ist die alte Schreibweise.", "unsafe"),
    ],
)
def test_the_case_of_a_path_is_safe_to_change_only_where_the_text_points_at_it(make, text, grade):
    assert grades(make, text, "path-case") == [grade]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"5. Validate\n   - Run: `a`\n   - {STEP}\n   - Run: `b`\n   - {STEP}\n", []),
        (f"- Run: `a`\n- {STEP}\n- Run: `b`\n- {STEP}\n", []),
        (f"## Steps\n\n- {RULE}\n- Tag.\n- {RULE}\n", []),
        (f"- {RULE}\n- Then tag.\n- {RULE}\n", []),
        ("- Run the migration against staging\n- Deploy\n- Run the migration against staging\n", [None]),
        (
            "- Run all the tests with `npm test`\n- Rebase it all.\n- Run all the tests with `npm test`\n",
            [None],
        ),
        (f"- **Web**\n- {RULE}\n- **API**\n- {RULE}\n", [None]),
        ("- Press the reset button on the board\n" * 2, ["unsafe"]),
        (f"- {RULE}\n" * 2, ["safe"]),
    ],
)
def test_a_repeat_may_be_a_step(make, text, expected):
    assert grades(make, text, "duplicate-instruction") == expected


@pytest.mark.parametrize(
    ("text", "grade"),
    [
        ("@docs/a.md\n@docs/b.md\n@docs/a.md\n", "safe"),
        ("For the API:\n@docs/a.md\n\nFor the UI:\n@docs/a.md\n", None),
        ("@docs/a.md\n\nThe UI follows this.\n\n@docs/a.md\n", "unsafe"),
        ("- @docs/a.md\n- @docs/b.md\n- @docs/a.md\n  - on style\n", None),
    ],
)
def test_a_repeated_import_may_complete_a_sentence(make, text, grade):
    assert grades(make, text, "duplicate-import") == [grade]


@pytest.mark.parametrize(
    "text",
    [
        f"Words\n{COMMENT}\n---\nmore\n",
        f"One paragraph\n{COMMENT}\nAnother\n",
        f"1. a\n\n{COMMENT}\n\n1. b\n",
        f"- a\n\n{COMMENT}\n\n    code\n",
        f"> a\n{COMMENT}\n> b\n",
        f"| a |\n|---|\n{COMMENT}\nWords\n",
    ],
)
def test_a_comment_that_keeps_blocks_apart_stays(make, text):
    assert grades(make, text, "unused-suppression") == [None]


@pytest.mark.parametrize("reason", ["built for security reviews", "security team builds it"])
def test_a_word_of_a_reason_is_not_taken_for_a_name(make, reason):
    root = make({"CLAUDE.md": f"[a](gone.md) <!-- groundrules: ignore dead-link {reason} -->\n"})
    assert findings_of(root, "unused-suppression", "dead-link", "security") == []


@pytest.mark.parametrize(
    ("path", "text", "old", "new"),
    [
        (".mcp.json", '{"a": 1}', "1", "'x'"),
        (".mcp.json", '{"a": 1, "b": 2}', "b", "a"),
        (".codex/config.toml", "a = 1\n", "1", "x y"),
        (".github/skills/a/SKILL.md", "---\nname: a\n---\nText.\n", "a\n", "a: b\n"),
        ("AGENTS.md", "Use `a` and `b`.\n", "a`", "a"),
    ],
)
def test_the_guard_refuses_a_fix_that_breaks_its_file(make, path, text, old, new):
    workspace = Workspace(make({path: text}))
    span = Span(text.index(old), text.index(old) + len(old))
    document = workspace.document(path)
    assert not is_sound(workspace, document.replace(span, new, "Break", safe=False))
    assert is_sound(workspace, document.replace(span, old, "Keep", safe=False))


def test_fixes_that_are_harmless_alone_are_not_applied_together(make):
    workspace = Workspace(make({"AGENTS.md": "Words\n<!-- a -->\n<!-- b -->\n<!-- c -->\n---\n"}))
    document = workspace.document("AGENTS.md")
    spans = [Span(6, 17), Span(18, 39)]
    first, second = (
        document.replace(span, text, "Cut", safe=True) for span, text in zip(spans, ["", "-"], strict=True)
    )
    assert sound_together(workspace, [first, second]) == [first]


LINES = [
    RULE,
    RULE,
    STEP,
    COMMENT,
    COMMENT,
    f"Words {COMMENT}",
    "See `src/Button.tsx`.",
    "[b](src/Button.tsx)",
]
LINES += ["@docs/a.md", "@docs/a.md", "Plain words", "---", "===", "", "", "## Part"]


def generated(draw, depth=0):
    """Lines of Markdown, with blocks set close together, as that is where a removal does harm."""
    lines = []
    for _ in range(draw.randint(1, 4 if depth else 9)):
        kind = draw.choice(["line"] * 4 + ["list", "list", "quote", "table", "fence"] * (depth < 3))
        if kind == "line":
            lines.append(draw.choice(LINES))
        elif kind == "list":
            marker, items = (
                draw.choice(["- ", "- ", "* ", "1. "]),
                [generated(draw, depth + 1), [draw.choice(LINES)]],
            )
            for first, *rest in draw.choices(items, k=draw.randint(1, 3)):
                lines += [marker + first, *(" " * len(marker) + line for line in rest)]
        elif kind == "quote":
            lines += [f"> {line}" for line in generated(draw, depth + 1)]
        elif kind == "table":
            lines += ["| a | b |", "|---|---|", f"| c | {draw.choice(LINES)} |"]
        else:
            lines += ["```", *draw.choices(LINES, k=2), "```"]
    return lines


def reading(text):
    """By another parser than the guard's: each line of content, with the blocks around it and its place there."""
    found, around = [], []
    for token in MarkdownIt("commonmark").enable("table").parse(text):
        if token.nesting:
            around = [*around, token.tag] if token.nesting > 0 else around[:-1]
            continue
        content = re.sub(r"<!--.*?-->", "", token.content) if token.type != "fence" else token.content
        lines = [line.strip().lower() for line in content.split("\n") if line.strip()] or [token.tag] * (
            token.tag == "hr"
        )
        found += [(tuple(around), token.type, line, at == 0) for at, line in enumerate(lines)]
    return found


def assert_nothing_is_lost(before, after):
    old, new = reading(before), reading(after)
    remaining = iter(one[:3] for one in old)
    assert all(one[:3] in remaining for one in new), before
    assert {one[2] for one in old} == {one[2] for one in new}, before
    assert after.count(STEP) == before.count(STEP), before
    # An import that goes may have been the first line of its paragraph.
    assert not Counter(new) - Counter(old) or after.count("@") < before.count("@"), before


def test_every_safe_fix_keeps_generated_markdown_as_it_reads(make):
    draw, rules = random.Random(1), set()
    analysis = Analysis(Workspace(make(PROJECT | {"CLAUDE.md": ""})))
    for _ in range(600):
        text = "# Notes\n\n" + draw.choice(["\n", "\r\n"]).join(generated(draw)) + draw.choice(["\n", ""])
        analysis.workspace.set_buffer("CLAUDE.md", text)
        for finding in build_report(analysis).findings:
            if finding.fix and finding.fix.safe:
                rules.add(finding.rule)
                assert_nothing_is_lost(text, apply_edits(text, finding.fix.edits))
        changes = plan_fixes(analysis, lambda finding: finding.fix.safe)
        assert_nothing_is_lost(text, changes.after.get("CLAUDE.md", text))
    assert rules == {"duplicate-import", "duplicate-instruction", "path-case", "unused-suppression"}
