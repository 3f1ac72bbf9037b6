"""A section moves whole, to where each agent that had it can load it."""

import random
import re
from collections import Counter

import pytest

from groundrules.engine.agents.context import context_json
from groundrules.engine.agents.discovery import agent_file
from groundrules.engine.agents.view import FileView
from groundrules.engine.refactoring.extraction import WAYS, Extraction, Wishes
from groundrules.engine.refactoring.sections import sections_of
from groundrules.engine.refactoring.trial import CannotError
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Workspace
from support import Symlink, apply_fix, git, report_of, run_cli

TOP = "# Shop\n\nNever commit to main.\n\n"
ADVICE = "Validate each request before it reaches the store, and answer with a typed error. " * 4 + "Log it."
API = f"## The API\n\nRoutes are in `api/routes.py`, and models in `api/models.py`.\n\n{ADVICE}\n\n"
END = "## Style\n\nUse four spaces.\n"
PROJECT = {
    "api/routes.py": "",
    "api/models.py": "",
    "web/app.ts": "",
    "docs/dates.md": "# Dates\n\nUse UTC.\n",
}


def extraction(root, path, way, title="The API", **wishes):
    workspace = Workspace(root)
    target = FileView(workspace, agent_file(workspace, path))
    section = next(one for one in sections_of(target.document) if one.title == title)
    return Extraction(target, section, Wishes(**wishes)).to(way)


def extracted(root, path, way, **more):
    """The new files. No finding may come."""
    before = [one.rule for one in report_of(root, every_level=True).findings]
    fix = extraction(root, path, way, **more).fix
    apply_fix(root, fix)
    assert sorted(one.rule for one in report_of(root, every_level=True).findings) == sorted(before)
    return dict(fix.creates)


def text_of(root, path):
    return (root / path).read_bytes().decode()


def loading(root, agent, path=""):
    return {one["path"]: one["when"] for one in context_json(Workspace(root), agent, path)["loaded"]}


@pytest.mark.parametrize(
    ("way", "path", "when"),
    [
        ("skill", ".claude/skills/the-api/SKILL.md", "on demand"),
        ("rule", ".claude/rules/the-api.md", "on touch"),
        ("nested", "api/CLAUDE.md", "on touch"),
    ],
)
def test_the_section_loads_later_and_the_saving_is_real(make, way, path, when):
    root = make(PROJECT | {"CLAUDE.md": TOP + API + END})
    tokens, saves = (
        context_json(Workspace(root), "claude", "")["tokens"],
        extraction(root, "CLAUDE.md", way).saves,
    )
    assert list(extracted(root, "CLAUDE.md", way)) == [path]
    assert text_of(root, path).endswith(API[:-1])
    assert text_of(root, "CLAUDE.md") == TOP + END
    assert loading(root, "claude", "api/routes.py") == {"CLAUDE.md": "always", path: when}
    assert saves == {"claude": tokens - context_json(Workspace(root), "claude", "")["tokens"]}


@pytest.mark.parametrize(
    ("agent", "source", "path", "header"),
    [
        (
            "claude",
            "CLAUDE.md",
            ".claude/rules/the-api.md",
            'paths:\n  - "api/models.py"\n  - "api/routes.py"',
        ),
        ("cursor", ".cursorrules", ".cursor/rules/the-api.mdc", "globs: api/models.py,api/routes.py"),
        (
            "copilot",
            ".github/copilot-instructions.md",
            ".github/instructions/the-api.instructions.md",
            'applyTo: "api/models.py,api/routes.py"',
        ),
        (
            "kiro",
            ".kiro/steering/all.md",
            ".kiro/steering/the-api.md",
            'inclusion: fileMatch\nfileMatchPattern:\n  - "api/models.py"\n  - "api/routes.py"',
        ),
    ],
)
def test_a_rule_is_written_in_its_agents_format(make, agent, source, path, header):
    root = make(PROJECT | {source: TOP + API + END})
    assert extracted(root, source, "rule") == {path: f"---\n{header}\n---\n\n{API[:-1]}"}
    assert path in loading(root, agent, "api/models.py")
    assert path not in loading(root, agent, "web/app.ts")


def test_a_folder_stands_for_several_of_its_files(make):
    section = API.replace("Routes", "See `api/auth.py` and `web/`. Routes")
    root = make(PROJECT | {"CLAUDE.md": TOP + section + END, "api/auth.py": ""})
    assert '  - "api/**"\n  - "web/**"\n' in extracted(root, "CLAUDE.md", "rule")[".claude/rules/the-api.md"]


def test_agents_that_look_in_different_places_share_one_text(make):
    files = PROJECT | {"AGENTS.md": TOP + API + END, "CLAUDE.md": "@AGENTS.md\n"}
    skills = extracted(make(files), "AGENTS.md", "skill")
    assert skills[".agents/skills/the-api/SKILL.md"].endswith(API[:-1])
    assert skills[".claude/skills/the-api/SKILL.md"].endswith(
        "(../../../.agents/skills/the-api/SKILL.md) and follow it.\n"
    )
    root = make(files)
    assert extracted(root, "AGENTS.md", "nested") == {
        "api/AGENTS.md": API[:-1],
        "api/CLAUDE.md": "@AGENTS.md\n",
    }
    assert "read its [AGENTS.md](api/AGENTS.md)" in text_of(root, "AGENTS.md")
    assert loading(root, "claude", "api/routes.py")["api/AGENTS.md"] == "on touch"


def test_a_linked_folder_of_skills_gets_one_file(make):
    other = "---\nname: ship\ndescription: Ships a release. Use when asked to release.\n---\nTag it.\n"
    files = {".agents/skills/ship/SKILL.md": other, ".claude/skills": Symlink("../.agents/skills")}
    root = make(PROJECT | files | {"AGENTS.md": TOP + API + END, "CLAUDE.md": Symlink("AGENTS.md")})
    assert list(extracted(root, "AGENTS.md", "skill")) == [".agents/skills/the-api/SKILL.md"]
    assert loading(root, "claude")[".agents/skills/the-api/SKILL.md"] == "on demand"


def test_a_nested_file_that_exists_keeps_its_text(make):
    root = make(PROJECT | {"CLAUDE.md": TOP + API + END, "api/CLAUDE.md": "# API\r\n\r\nKeep it small."})
    assert extracted(root, "CLAUDE.md", "nested") == {}
    assert text_of(root, "api/CLAUDE.md") == f"# API\n\nKeep it small.\n\n{API[:-1]}".replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("named", "scope"),
    [("`api/*.py`", "api/*.py"), ("`*.ts`", "**/*.ts"), ("`web/[id]/page.ts`", "web/**")],
)
def test_a_rule_covers_all_that_the_section_names(make, named, scope):
    root = make(PROJECT | {"CLAUDE.md": f"{TOP}## The API\n\nIn {named}: {ADVICE}\n", "web/[id]/page.ts": ""})
    assert f'paths:\n  - "{scope}"\n---' in extracted(root, "CLAUDE.md", "rule")[".claude/rules/the-api.md"]


def test_a_path_that_is_named_in_passing_gives_no_scope_unless_it_is_chosen(make):
    root = make(PROJECT | {"CLAUDE.md": f"{TOP}## Git\n\nAs in `api/routes.py`: {ADVICE * 3}\n"})
    with pytest.raises(CannotError, match="only in passing"):
        extraction(root, "CLAUDE.md", "rule", "Git")
    assert "for `web/**`" in run_cli(root, "extract", "CLAUDE.md:5", "--to", "rule", "--paths", "web/").stdout


@pytest.mark.parametrize(("intro", "left"), [("", ""), ("Old.\n\n", "## Legacy only\n\nOld.\n\n")])
def test_the_headings_above_it_go_with_it(make, intro, left):
    root = make(PROJECT | {"CLAUDE.md": f"{TOP}## Legacy only\n\n{intro}#{API}{END}"})
    [skill] = extracted(root, "CLAUDE.md", "skill").values()
    assert "on Legacy only / The API." in skill
    assert skill.endswith(f"---\n\n## Legacy only\n\n#{API[:-1]}")
    assert text_of(root, "CLAUDE.md") == TOP + left + END


def test_a_name_that_is_taken_gets_a_number(make):
    root = make(PROJECT | {"CLAUDE.md": TOP + API + END, ".claude/rules/the-api.md": "Keep it small.\n"})
    assert list(extracted(root, "CLAUDE.md", "rule")) == [".claude/rules/the-api-2.md"]


@pytest.mark.parametrize(
    ("way", "written", "moved"),
    [
        ("skill", "[dates](docs/dates.md#dates)", "[dates](../../../docs/dates.md#dates)"),
        (
            "skill",
            "[a](my%20docs/a.md) ![b](<my docs/a.md>)",
            "[a](../../../my%20docs/a.md) ![b](<../../../my%20docs/a.md>)",
        ),
        ("skill", "[style](#style), [here](#the-api)", "[style](../../../CLAUDE.md#style), [here](#the-api)"),
        ("skill", "[web](web/) [top](/web/app.ts)", "[web](../../../web/) [top](/web/app.ts)"),
        (
            "skill",
            "See @docs/dates.md and ask @ann",
            "See [docs/dates.md](../../../docs/dates.md) and ask @ann",
        ),
        ("skill", '<a href="docs/dates.md">x</a>', '<a href="../../../docs/dates.md">x</a>'),
        ("skill", '<img src="docs/dates.md?raw=1">', '<img src="../../../docs/dates.md?raw=1">'),
        (
            "skill",
            "`[a](docs/dates.md)` [b](https://example.com/a)",
            "`[a](docs/dates.md)` [b](https://example.com/a)",
        ),
        (
            "skill",
            "Run it with src=web, at https://example.com/?src=web",
            "Run it with src=web, at https://example.com/?src=web",
        ),
        ("skill", "See @docs/dates.md#dates", "See [docs/dates.md](../../../docs/dates.md#dates)"),
        ("rule", "Ask @web", "Ask @web"),
        ("rule", '<IMG alt="a > b" SRC="docs/dates.md">', '<IMG alt="a > b" SRC="../../docs/dates.md">'),
        ("rule", "[a]\n\n[a]: <my docs/a.md>", "[a]\n\n[a]: <../../my%20docs/a.md>"),
        ("rule", "[a]\n\n- [a]: docs/dates.md", "[a]\n\n- [a]: ../../docs/dates.md"),
        ("rule", "[a]\n\n-\t[a]: docs/dates.md", "[a]\n\n-\t[a]: ../../docs/dates.md"),
        ("rule", "[a]\n\n- - [a]: docs/dates.md", "[a]\n\n- - [a]: ../../docs/dates.md"),
        *(
            ("rule", f"[a]\n\n{above}[a]: docs/dates.md", f"[a]\n\n{above}[a]: ../../docs/dates.md")
            for above in (
                "- Write it as\n\t[a]: example.md\n\n",
                "- Write it as\n  [b]: b.md\n  [a]: example.md\n\n",
                "- [b]: https://example.com/b\n  ",
                "- Read it.\n\n  ",
                "1.\n   ",
                "- [b]: https://example.com/b\n  'B'\n  ",
                "- Read it.\n  > ",
            )
        ),
        (
            "rule",
            "```\n[a]: example.md\n```\n\n[a]\n\n[a]: docs/dates.md",
            "```\n[a]: example.md\n```\n\n[a]\n\n[a]: ../../docs/dates.md",
        ),
        ("rule", "See @docs/dates.md", "See @../../docs/dates.md"),
        ("nested", "See @docs/dates.md", "See @../docs/dates.md"),
    ],
)
def test_links_and_imports_hold_in_the_new_place(make, way, written, moved):
    root = make(PROJECT | {"CLAUDE.md": f"{TOP}{API}{written}\n\n{END}", "my docs/a.md": "A.\n"})
    [text] = extracted(root, "CLAUDE.md", way).values()
    assert text.endswith(f"\n{moved}\n")


def test_links_to_its_headings_follow_it(make):
    first = "## Errors\n\nSee [the others](#errors-1).\n\n"
    other = "Read [this](../CLAUDE.md#the-api) and [that](../CLAUDE.md#style).\n"
    root = make(
        PROJECT | {"CLAUDE.md": f"{TOP}{first}{API}### Errors\n\nName them.\n\n{END}", "web/CLAUDE.md": other}
    )
    extracted(root, "CLAUDE.md", "nested")
    assert "[the others](api/CLAUDE.md#errors)" in text_of(root, "CLAUDE.md")
    assert text_of(root, "web/CLAUDE.md") == other.replace("../CLAUDE.md#the", "../api/CLAUDE.md#the")


def test_a_definition_is_on_each_side_that_needs_it(make):
    text = f"{TOP}See [app].\n\n{API}See [dates].\n\n[app]: web/app.ts\n\n{END}\n[dates]: docs/dates.md\n"
    root = make(PROJECT | {"CLAUDE.md": text})
    [moved] = extracted(root, "CLAUDE.md", "rule").values()
    assert moved.endswith("[app]: ../../web/app.ts\n\n[dates]: ../../docs/dates.md\n")
    assert f"See [app].\n\n[app]: web/app.ts\n\n{END}" in text_of(root, "CLAUDE.md")


@pytest.mark.parametrize("ending", ["</rules>\n", "<!-- END team -->\n"])
def test_what_closes_the_surroundings_stays(make, ending):
    opening = "<rules>\n\n" if "rules" in ending else ""
    root = make(PROJECT | {"CLAUDE.md": TOP + opening + API + ending})
    assert extracted(root, "CLAUDE.md", "nested") == {"api/CLAUDE.md": API[:-1]}
    assert text_of(root, "CLAUDE.md") == TOP + opening + ending


def test_line_ends_and_a_byte_order_mark_are_kept(make):
    root = make(PROJECT | {"CLAUDE.md": "\ufeff" + (TOP + API).strip().replace("\n", "\r\n")})
    assert extracted(root, "CLAUDE.md", "nested") == {"api/CLAUDE.md": API[:-1].replace("\n", "\r\n")}
    assert text_of(root, "CLAUDE.md") == "\ufeff" + TOP[:-1].replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("files", "way", "why"),
    [
        ({"AGENTS.md": TOP + API}, "rule", "Codex would load no rule"),
        ({"CLAUDE.md": TOP + API.replace("`", "").replace(".py", "")}, "rule", "names no path"),
        ({"CLAUDE.md": TOP + API + "See `web/app.ts`.\n"}, "nested", "not about the files of one subfolder"),
        ({"CLAUDE.md": TOP + API, ".gitignore": ".claude/\n"}, "skill", "git would not track"),
        ({"CLAUDE.md": TOP + API, ".claude": Symlink("..")}, "skill", "leads out of the workspace"),
        ({"CLAUDE.local.md": TOP + API}, "skill", "one developer's own"),
        (
            {"CLAUDE.md": "<!-- Generated by `make docs`. Do not edit. -->\n" + TOP + API},
            "skill",
            "is generated",
        ),
        (
            {"CLAUDE.md": TOP + API, "GEMINI.md": "<!-- Generated from CLAUDE.md. -->\n" + TOP + API},
            "skill",
            "`GEMINI.md` is generated from `CLAUDE.md`, and would lose text",
        ),
        ({"CLAUDE.md": TOP + API, "GEMINI.md": TOP + API}, "skill", "consolidate the files first"),
        ({"CLAUDE.md": TOP + API + "Never write !`git push`.\n"}, "skill", "would run"),
        ({"CLAUDE.md": TOP + API + "@~/mine.md\n"}, "skill", "not in the repository"),
        ({"CLAUDE.md": f"{TOP}<!-- BEGIN tool -->\n{API}<!-- END tool -->\n"}, "skill", "a tool keeps"),
        ({"CLAUDE.md": TOP + API, "api/GEMINI.md": "@../CLAUDE.md\n"}, "rule", "Gemini CLI would load no"),
        ({"CLAUDE.md": TOP + "#" + API, "api/CLAUDE.md": "## Old\n\nNo.\n"}, "nested", "part of another"),
        (
            {"CLAUDE.md": f"{TOP}{API}[a]\n\n[a]: api\n", "api/CLAUDE.md": "[a]\n\n[a]: .\n"},
            "nested",
            "defines",
        ),
        ({"CLAUDE.md": API}, "skill", "the whole file"),
        ({"CLAUDE.md": f"{TOP}## Not !`ls`\n\nOld.\n\n#{API}"}, "skill", "would run"),
        ({"CLAUDE.md": TOP + API, ".claude": "a file"}, "skill", "`.claude` is a file"),
        (
            {"CLAUDE.md": f"{TOP}{API}[a]\n\n{END}\n- [a]: https://example.com\n"},
            "skill",
            "lose its definition",
        ),
        (
            {
                "CLAUDE.md": TOP + API.replace("## The API", "The API\n---"),
                "api/CLAUDE.md": "# A\n\n# Never\n\nNo.\n",
            },
            "nested",
            "part of another",
        ),
        (
            {"CLAUDE.md": TOP + "#" + API, "api/CLAUDE.md": "## Old\n\n### Older\n\nNo.\n"},
            "nested",
            "part of another",
        ),
        (
            {"CLAUDE.md": TOP + API, "api/CLAUDE.md": "<!-- BEGIN tool -->\nOld.\n"},
            "nested",
            "no end mark follows",
        ),
        (
            {"CLAUDE.md": TOP + API, ".rulesync/rules/style.md": END, ".claude/rules/style.md": END},
            "rule",
            "rulesync writes `.claude/rules/`",
        ),
        (
            {"api/all.md": TOP + API, "api/CLAUDE.md": "@all.md\n", "web/CLAUDE.md": "@../api/all.md\n"},
            "skill",
            "Claude Code in `web/` loads this file too",
        ),
        (
            {"api/CLAUDE.md": TOP + API, "web/CLAUDE.md": Symlink("../api/CLAUDE.md")},
            "skill",
            "Claude Code in `web/` loads this file too",
        ),
        (
            {"CLAUDE.md": TOP + API, "web/AGENTS.md": Symlink("../CLAUDE.md")},
            "rule",
            "Codex would load no rule",
        ),
        (
            {
                "GEMINI.md": TOP + API,
                "api/CLAUDE.md": "Old.\n",
                ".groundrules/config.yml": "agents: [antigravity, opencode]\n",
            },
            "nested",
            "OpenCode in `api/` would no longer load `api/CLAUDE.md`",
        ),
        (
            {"AGENTS.md": TOP + API, "api/AGENTS.md": f"{ADVICE}\n\n" * 100},
            "nested",
            "Codex in `api/` would not load all of `api/AGENTS.md`",
        ),
        ({"CLAUDE.md": TOP + API, "api/CLAUDE.md": "Old.\n\n<!-- open\n"}, "nested", "never closed"),
        ({"CLAUDE.md": TOP + "## The API\n\nBe kind.\n"}, "skill", "nothing would be saved"),
        ({"CLAUDE.md": f"{TOP}{API}Why[^a]\n\n{END}\n[^a]: So.\n"}, "skill", "shares a footnote"),
        ({"CLAUDE.md": f"{TOP}{API}<details>\n\nMore.\n\n{END}\n</details>\n"}, "skill", "a tag opens"),
        ({".claude/rules/a.md": f'---\npaths: ["api/**"]\n---\n{TOP}{API}'}, "skill", "no agent loads"),
    ],
)
def test_what_would_lose_or_misplace_text_is_refused(make, files, way, why):
    with pytest.raises(CannotError, match=why):
        extraction(make(PROJECT | files, in_git=True), next(iter(files)), way)


BLOCKS = [
    *[
        "## One",
        "### Two `api/`",
        "# Three",
        "Four\n----",
        "- item `api/routes.py`\n  - deeper",
        "> ## quoted",
    ],
    *[
        "```sh\n# comment\nls\n```",
        "| a | b |\n|---|---|\n| c | d |",
        "<!-- note -->",
        "---",
        "日本語の文。",
        ADVICE,
    ],
]


def test_no_word_is_lost(make):
    chance, done = random.Random(3), 0
    for _ in range(25):
        text = "\n\n".join(f"{block}\n\nword{at}" for at, block in enumerate(chance.choices(BLOCKS, k=14)))
        root = make(PROJECT | {"CLAUDE.md": TOP + text})
        section = chance.choice(sections_of(Workspace(root).document("CLAUDE.md")))
        try:
            fix = extraction(root, "CLAUDE.md", chance.choice(WAYS), section.title).fix
        except CannotError:
            continue
        apply_fix(root, fix)
        moved = re.sub(r"\A---\n(?s:.*?)---\n", "", fix.creates[0].text)
        added = Counter(f"{text_of(root, 'CLAUDE.md')} {moved}".split())
        added.subtract((TOP + text).split())
        assert not -added
        assert set(+added) <= {"#", "##", "###", "One", "Two", "`api/`", "Three", "Four", "----", "Shop"}
        done += 1
    assert done >= 5


def test_the_command_lists_then_shows_then_writes(make):
    root = make(PROJECT | {"CLAUDE.md": TOP + API + END}, in_git=True)
    assert re.search(r"(?m)^ +5 +\d+ +The API$", run_cli(root, "extract", "CLAUDE.md").stdout)
    choices = run_cli(root, "extract", "CLAUDE.md:5").stdout
    assert re.search(
        r"--to nested +Extract to `api/CLAUDE.md`: saves ≈\d+ always-loaded tokens for Claude Code", choices
    )
    command = ("extract", "CLAUDE.md:5", "--to", "skill", "--name", "api", "--description", "Use for: routes")
    (root.parent / "patch").write_text(run_cli(root, *command, "--diff").stdout, "utf-8", newline="")
    git(root, "apply", "--check", root.parent / "patch")
    assert not (root / ".claude").exists()
    assert "wrote .claude/skills/api/SKILL.md" in run_cli(root, *command).stdout
    assert text_of(root, ".claude/skills/api/SKILL.md").startswith(
        '---\nname: api\ndescription: "Use for: routes"\n'
    )


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["CLAUDE.md:6", "--to", "skill"], "line 6 is no heading"),
        (["CLAUDE.md", "--to", "skill"], "name a heading"),
        (["web/app.ts:1"], "no readable instruction file"),
        (["CLAUDE.md:5", "--to", "skill", "--name", "../x"], "lower-case letters"),
        (["CLAUDE.md:5", "--to", "rule", "--folder", "api"], "--folder goes with --to nested"),
        (["CLAUDE.md:1", "--to", "skill"], "nothing was changed: the section is the whole file"),
    ],
)
def test_the_command_says_why_it_changes_nothing(make, words, why):
    root = make(PROJECT | {"CLAUDE.md": TOP + API + END})
    done = run_cli(root, "extract", *words)
    assert (done.returncode, why in done.stderr) == (2, True), done.stderr
    assert text_of(root, "CLAUDE.md") == TOP + API + END


def test_a_comment_that_no_end_mark_follows_is_no_tools(make):
    root = make({**PROJECT, "CLAUDE.md": f"{TOP}<!-- start with the basics -->\n\n{API}{END}"})
    assert list(extracted(root, "CLAUDE.md", "nested")) == ["api/CLAUDE.md"]


@pytest.mark.parametrize(
    "text",
    [
        f"<!-- BEGIN tool -->\n{API}{END}",
        f"<!-- tool:start -->\n{API}{END}",
        f"<!-- start of what is generated by a tool -->\n{API}{END}",
        f"<!-- BEGIN_TF_DOCS -->\n{API}{END}<!-- END_TF_DOCS -->\n",
        f"<!-- BEGIN tool -->\n<!-- on the front-end -->\n{API}{END}<!-- END tool -->\n",
        f"{API}<!-- BEGIN tool -->\nKept.\n<!-- END tool -->\n\n{END}",
        f"{API}<!-- BEGIN tool -->\nKept.\n\n{END}<!-- END tool -->\n",
        f"{API}<!-- BEGIN tool -->\nKept.\n\n{END}",
        f"{API}<!-- BEGIN ignore-lists -->\nKept.\n<!-- END ignore-lists -->\n\n{END}",
        f"<!-- tool-notes v2 -->\n{API}<!-- /tool-notes -->\n{END}",
        f"<!-- tool v2 -->\n{API}{END}\n<!-- tool: keep -->\n<!-- /tool -->\n",
        f"<!-- tool -->\n<!-- tool part -->\nKept.\n<!-- /tool -->\n\n{API}{END}\n<!-- /tool -->\n",
    ],
)
def test_no_part_of_a_tools_block_moves(make, text):
    with pytest.raises(CannotError, match="a tool keeps"):
        extraction(make(PROJECT | {"CLAUDE.md": TOP + text}), "CLAUDE.md", "skill")


@pytest.mark.parametrize("closing", ["", "<!-- END tool -->\n"])
def test_the_section_before_a_tools_block_moves(make, closing):
    block = f"<!-- BEGIN tool -->\n{END}{closing}"
    root = make(PROJECT | {"CLAUDE.md": TOP + API + block})
    assert extracted(root, "CLAUDE.md", "nested") == {"api/CLAUDE.md": API[:-1]}
    assert text_of(root, "CLAUDE.md") == TOP + block


def test_a_formatters_marks_move_together(make):
    section = f"{API}<!-- prettier-ignore-start -->\nA  B\n<!-- prettier-ignore-end -->\n"
    root = make(PROJECT | {"CLAUDE.md": f"{TOP}{section}\n{END}"})
    assert extracted(root, "CLAUDE.md", "nested") == {"api/CLAUDE.md": section}


def test_what_stays_behind_does_not_run_into_the_paragraph_above(make):
    root = make(PROJECT | {"CLAUDE.md": f"# Shop\n\nSee [app].\n{API}[app]: web/app.ts\n\n{END}"})
    extracted(root, "CLAUDE.md", "skill")
    assert text_of(root, "CLAUDE.md") == f"# Shop\n\nSee [app].\n\n[app]: web/app.ts\n\n{END}"


def test_a_definition_goes_whole_and_the_headings_above_keep_their_links(make):
    above, definition = (
        "## [Old][a  b] [dates](docs/dates.md)\n\n",
        "[A b]: https://example.com\n  'Read it'\n",
    )
    root = make(PROJECT | {"CLAUDE.md": f"{TOP}{above}Old.\n\n#{API}{END}\n{definition}"})
    [moved] = extracted(root, "CLAUDE.md", "rule").values()
    assert moved.endswith(f"{above.replace('docs/', '../../docs/')}#{API}{definition}")


def test_two_definitions_of_one_link_are_not_parted(make):
    def project(label):
        first, second = (f"[{label}]: {path}\n\n" for path in ("web/app.ts", "docs/dates.md"))
        return make(PROJECT | {"CLAUDE.md": f"{TOP}See [it].\n\n{API}{first}{END}\n{second}"})

    with pytest.raises(CannotError, match="another definition"):
        extraction(project("it"), "CLAUDE.md", "skill")
    assert extracted(project("//"), "CLAUDE.md", "skill")


def test_a_link_to_a_repeated_title_that_stays_keeps_its_heading(make):
    errors, link = "### Errors\n\nName them.\n\n", "See [the web's](#errors-1).\n\n"
    root = make(
        PROJECT | {"CLAUDE.md": f"{TOP}{API}{link}{errors}## Web\n\n{errors}## Jobs\n\n{errors}{link}"}
    )
    [(_, moved)] = (fix := extraction(root, "CLAUDE.md", "nested").fix).creates
    apply_fix(root, fix)
    assert "[the web's](../CLAUDE.md#errors)" in moved
    assert "[the web's](#errors)" in text_of(root, "CLAUDE.md")


def test_a_skill_does_not_take_the_name_of_a_command(make):
    root = make(PROJECT | {"CLAUDE.md": TOP + API, ".claude/commands/ship.md": "Ship it.\n"})
    with pytest.raises(CannotError, match="one would hide the other"):
        extraction(root, "CLAUDE.md", "skill", name="ship")


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({".ruler/AGENTS.md": TOP + API}, "ruler generates the agents' files from `.ruler/AGENTS.md`"),
        ({".ruler/AGENTS.md": TOP + API, "CLAUDE.md": Symlink(".ruler/AGENTS.md")}, "ruler generates"),
        ({".rulesync/rules/all.md": TOP + API}, "rulesync generates"),
        (
            {"docs/all.md": TOP + API, "CLAUDE.md": "<!-- Generated from docs/all.md. -->\n" + TOP + API},
            "`CLAUDE.md` is generated from `docs/all.md`",
        ),
    ],
)
def test_a_generators_source_shows_its_costs_and_is_refused_with_the_cause(make, files, why):
    root, source = make(PROJECT | files, in_git=True), next(iter(files))
    assert "The API" in run_cli(root, "extract", source).stdout
    done = run_cli(root, "extract", f"{source}:5", "--to", "skill")
    assert (done.returncode, why in done.stderr) == (2, True), done.stderr
    assert text_of(root, source) == TOP + API


@pytest.mark.parametrize("path", [".claude/CLAUDE.md", ".ruler/AGENTS.md"])
def test_outside_git_an_agents_folder_is_not_taken_for_the_project(make, path):
    root = make(PROJECT | {path: TOP + API})
    done = run_cli(root, "extract", f"{path}:5", "--to", "skill")
    assert (done.returncode, "root is not known" in done.stderr) == (2, True), done.stderr
    assert text_of(root, path) == TOP + API


def test_the_unchanged_workspace_is_checked_once_for_all_ways(make, monkeypatch):
    workspace, update, checked = (
        Workspace(make(PROJECT | {"CLAUDE.md": TOP + API + END})),
        Analysis.update,
        [],
    )

    def noting(analysis, path):
        checked.append(analysis.workspace.source(path).text)
        return update(analysis, path)

    monkeypatch.setattr(Analysis, "update", noting)
    target = FileView(workspace, agent_file(workspace, "CLAUDE.md"))
    prepared = Extraction(target, sections_of(target.document)[1])
    for way in WAYS:
        prepared.to(way)
    assert (checked.count(TOP + API + END), checked.count(TOP + END)) == (1, len(WAYS))
