"""Copies give way to one source, and each agent still loads all that it did."""

import os
import random
import re

import pytest

from groundrules.engine.agents.discovery import configured_agents
from groundrules.engine.agents.loading import always_loaded
from groundrules.engine.refactoring.consolidation import consolidate
from groundrules.engine.refactoring.trial import CannotError
from groundrules.engine.workspace.workspace import Workspace
from support import Symlink, apply_fix, findings_of, run_cli

RULES = "## Rules\n\n- Store each date in UTC, and convert it only for display.\n- Never commit to main.\n"
STEPS = "\n## Release\n\nTo release:\n\n1. Raise the version.\n2. Tag the commit.\n"
TEXT = f"# Shop\n\n{RULES}{STEPS}"
COPILOT = ".github/copilot-instructions.md"


def words_loaded(root, agent):
    workspace = Workspace(root)
    return {
        word
        for path in always_loaded(workspace, agent, "")
        for word in re.findall(r"\w+", workspace.source(path).text)
    }


def consolidated(root):
    """The texts afterwards. No agent may lose a word."""
    before = {agent: words_loaded(root, agent) for agent in configured_agents(Workspace(root))}
    fix = consolidate(Workspace(root), "").fix
    apply_fix(root, fix)
    assert all(words <= words_loaded(root, agent) for agent, words in before.items())
    return {one.path: (root / one.path).read_bytes().decode() for one in (*fix.edits, *fix.creates)}


def test_each_copy_gets_the_import_or_the_pointer_that_it_needs(make):
    root = make(dict.fromkeys(["AGENTS.md", "CLAUDE.md", "GEMINI.md", COPILOT], TEXT))
    assert consolidated(root) == {
        "CLAUDE.md": "@AGENTS.md\n",
        "GEMINI.md": "@AGENTS.md\n",
        COPILOT: "Read [AGENTS.md](../AGENTS.md) and follow it.\n",
    }
    assert findings_of(root, "context", "loading", "references") == []


def test_text_that_differs_is_kept_under_its_heading_and_shown(make):
    own = TEXT.replace("- Never commit to main.", "* Never commit\n  to main.\n- Plan first.").replace(
        "Tag", "Sign"
    )
    root = make({"AGENTS.md": TEXT, "CLAUDE.md": "\ufeff" + own.replace("\n", "\r\n")})
    notes = consolidate(Workspace(root), "").kept
    assert [note.partition("differs: ")[2] for note in notes] == [
        "`Plan first.`",
        "`1. Raise the version. 2. Sign the commit.`",
    ]
    kept = "\ufeff# Shop\n\n@AGENTS.md\n\n## Rules\n\n- Plan first.\n" + STEPS.replace("Tag", "Sign")
    assert consolidated(root) == {"CLAUDE.md": kept.replace("\n", "\r\n")}


def test_the_same_words_under_another_heading_differ(make):
    root = make({"AGENTS.md": TEXT, "CLAUDE.md": TEXT.replace("## Release", "## Hotfix")})
    assert consolidated(root)["CLAUDE.md"].endswith(STEPS.replace("## Release", "## Hotfix"))


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("Never run these.\n\n- push\n", "Never run these.\n\n- reset\n"),
        ("Do these.\n\n- push\n", "Never do these.\n\n- push\n"),
        ("**Never**\n\n```\npush a\n```\n", "**Never**\n\n```\npush b\n```\n"),
        ("<bad>\n\none\n\n</bad>\n", "<bad>\n\ntwo\n\n</bad>\n"),
        ("### ✅ Code\n\n- eval\n", "### ❌ Code\n\n- eval\n"),
        ("### Do\n\n- a\n\n### Never\n\n- b\n", "### Do\n\n- b\n\n### Never\n\n- a\n"),
        ("- a\n  - b\n    - c\n", "- a\n  - b\n  - c\n"),
        ("Plan.\n", "<!-- only ours -->\nPlan.\n"),
        ("See [it].\n\n[it]: https://example.com/a\n", "See [it].\n\n[it]: https://example.com/b\n"),
    ],
)
def test_what_gives_kept_text_its_meaning_stays_with_it(make, theirs, ours):
    root = make({"AGENTS.md": f"{TEXT}\n## More\n\n{theirs}", "CLAUDE.md": f"{TEXT}\n## More\n\n{ours}"})
    assert consolidated(root) == {"CLAUDE.md": f"# Shop\n\n@AGENTS.md\n\n## More\n\n{ours}"}


def test_links_of_kept_text_and_of_other_files_still_lead_there(make):
    shared = f"{TEXT}\nRead [it].\n\n[it]: https://example.com/a\n"
    files = {"AGENTS.md": shared, "CLAUDE.md": f"{shared}\n## Ours\n\nSee [it] and [the rules](#rules).\n"}
    after = consolidated(make(files | {"api/CLAUDE.md": "See [this](../CLAUDE.md#release).\n"}))
    assert after["CLAUDE.md"].endswith("[the rules](AGENTS.md#rules).\n\n[it]: https://example.com/a\n")
    assert after["api/CLAUDE.md"] == "See [this](../AGENTS.md#release).\n"


def area(name, note=""):
    return f"\n## {name}\n\n### Notes\n\n{note or f'Keep all of the {name} code in one package.'}\n"


@pytest.mark.parametrize(
    ("source", "copy", "old", "new"),
    [
        (area("API") + area("Web"), area("Web") + area("API"), "#notes", "AGENTS.md#notes-1"),
        (area("API") + area("Web"), area("Web"), "#notes", "AGENTS.md#notes-1"),
        (area("Web"), area("API") + area("Web"), "#notes-1", "AGENTS.md#notes"),
        (area("API"), area("API") + area("Web"), "#notes-1", "CLAUDE.md#notes"),
        (area("API", "A.") + area("API", "B."), area("API", "B."), "#notes", "AGENTS.md#notes-1"),
        (area("Notes"), area("API") + area("Notes"), "#notes-2", "AGENTS.md#notes-1"),
        ('\n<a id="x"></a>Plan.\n', '\n<a id="x"></a>Plan.\n', "#x", "AGENTS.md#x"),
        ("", "", "#shop", "AGENTS.md#shop"),
    ],
)
def test_a_link_follows_its_heading_and_not_its_name(make, source, copy, old, new):
    link = "See [this][a] and [that][a].\n\n[a]: ../{}\n"
    files = {"AGENTS.md": TEXT + source, "CLAUDE.md": TEXT + copy}
    root = make(files | {"api/CLAUDE.md": link.format(f"CLAUDE.md{old}")})
    apply_fix(root, consolidate(Workspace(root), "").fix)
    assert (root / "api/CLAUDE.md").read_text("utf-8") == link.format(new)


def test_one_link_to_two_headings_differs(make):
    top = f"See [the notes](#notes).\n\n{RULES}"
    root = make({"AGENTS.md": top + area("API") + area("Web"), "CLAUDE.md": top + area("Web") + area("API")})
    assert consolidated(root) == {"CLAUDE.md": "@AGENTS.md\n\nSee [the notes](AGENTS.md#notes-1).\n"}


@pytest.mark.parametrize("other", ["CLAUDE.md", ".claude/CLAUDE.md"])
def test_the_links_in_a_new_source_follow_their_headings(make, other):
    def linking(anchor):
        top = f"See [it]({anchor}).\n\n{RULES}"
        files = {path: top + area("API", f"Ask {path}.") + area("Web") for path in (other, ".windsurfrules")}
        return consolidate(Workspace(make(files)), "")

    [source] = linking("#notes-1").fix.creates
    assert source.text.startswith("See [it](#notes).")
    [source] = linking("#notes").fix.creates
    assert source.text.startswith(RULES)


@pytest.mark.parametrize("other", ["AGENTS.md", "GEMINI.md"])
def test_no_copy_gives_up_a_link_to_its_own_text_for_one_to_the_sources(make, other):
    top = f"See [it](#notes).\n\n{RULES}"
    root = make({path: top + area("API", f"Ask {path}.") for path in ("CLAUDE.md", other)})
    assert consolidated(root)["CLAUDE.md"] == (
        "@AGENTS.md\n\nSee [it](#notes).\n" + area("API", "Ask CLAUDE.md.")
    )


def test_a_table_of_contents_leaves_a_copy_the_entry_of_its_own_section(make):
    top = f"## Contents\n\n- [Rules](#rules)\n- [Notes](#notes)\n\n{RULES}"
    root = make({path: top + area("API", f"Ask {path}.") for path in ("CLAUDE.md", "AGENTS.md")})
    assert consolidated(root) == {
        "CLAUDE.md": "@AGENTS.md\n\n## Contents\n\n- [Notes](#notes)\n" + area("API", "Ask CLAUDE.md.")
    }


def test_copies_that_share_only_a_link_to_their_own_text_are_not_joined(make):
    top = "Before you change anything in this repository, read [the notes](#notes).\n"
    root = make({path: top + area("API", f"Ask {path}.") for path in ("CLAUDE.md", "AGENTS.md")})
    with pytest.raises(CannotError, match="`#notes` leads to other text"):
        consolidate(Workspace(root), "")


def test_a_second_run_does_not_join_files_by_the_links_that_they_kept(make):
    top = f"## Contents\n\n- [Rules](#rules)\n- [Notes](#notes)\n\n{RULES}"
    root = make({path: top + area("API", f"Ask {path}.") for path in ("CLAUDE.md", "GEMINI.md")})
    consolidated(root)
    with pytest.raises(CannotError, match="`#notes` leads to other text"):
        consolidate(Workspace(root), "")


def test_a_new_source_takes_no_link_to_the_text_of_one_copy(make):
    text = f"Read [it](#notes), and:\n\n- Plan.\n- Tell NAME.\n\n{RULES}" + area("API", "Ask NAME.")
    root = make({path: text.replace("NAME", path) for path in ("CLAUDE.md", ".windsurfrules")})
    after = consolidated(root)
    assert after["AGENTS.md"] == RULES
    assert "Read [it](#notes), and:\n\n- Plan.\n- Tell CLAUDE.md.\n" in after["CLAUDE.md"]


def test_a_defined_link_counts_where_it_is_used(make):
    def joined(text):
        files = {path: text.format(path) for path in ("CLAUDE.md", ".windsurfrules")}
        return consolidated(make(files))

    after = joined(f"See [it].\n\n{RULES}" + area("API", "Ask {}.") + "\n[it]: #notes\n")
    assert (after["AGENTS.md"], "See [it]." in after["CLAUDE.md"]) == (RULES, True)
    after = joined(f"{RULES}\n[it]: #notes\n" + area("API", "Ask {}, and see [it]."))
    assert after["CLAUDE.md"].endswith("see [it].\n\n[it]: #notes\n")


@pytest.mark.parametrize(
    ("other", "text"),
    [
        (
            ".windsurfrules",
            f"See [it].\n\n{RULES}\n## Ours\n\n- Ask NAME.\n  - [it]: https://example.com/a\n",
        ),
        ("AGENTS.md", f"{RULES}\n> [it]: https://example.com/a\n\n## Ours\n\nAsk NAME, and see [it][].\n"),
    ],
    ids=["in-the-source", "in-a-copy"],
)
def test_no_link_is_parted_from_a_nested_definition(make, other, text):
    root = make({path: text.replace("NAME", path) for path in ("CLAUDE.md", other)})
    with pytest.raises(CannotError, match=r"`\[it\]` would lose its definition"):
        consolidate(Workspace(root), "")


def test_a_link_in_a_dropped_passage_costs_no_word(make):
    text = f"{TEXT}\nSee [the rules](#rules).\n"
    root = make({"AGENTS.md": text, COPILOT: f"{text}\nPlan first.\n"})
    assert consolidated(root) == {COPILOT: "# Shop\n\n## Release\n\nPlan first.\n"}


def test_a_file_that_imports_the_source_loses_only_its_repeats(make):
    root = make({"AGENTS.md": TEXT, "CLAUDE.md": f"@AGENTS.md\n\n{TEXT}"})
    assert consolidated(root) == {"CLAUDE.md": "# Shop\n\n@AGENTS.md\n"}


def test_a_copy_that_another_file_imports_gets_an_import(make):
    root = make({"AGENTS.md": TEXT, COPILOT: TEXT, "api/GEMINI.md": f"@../{COPILOT}\n"})
    assert consolidated(root) == {COPILOT: "@../AGENTS.md\n"}


def test_two_names_of_one_file_are_no_copies(make):
    root = make({"AGENTS.md": TEXT})
    os.link(root / "AGENTS.md", root / "CLAUDE.md")
    assert run_cli(root, "consolidate").returncode == 2
    assert "has a hard link" in run_cli(root, "extract", "AGENTS.md:3", "--to", "skill").stderr
    assert (root / "AGENTS.md").read_text("utf-8") == TEXT


def test_copies_that_contradict_each_other_are_not_joined(make):
    files = {"AGENTS.md": f"Always use tabs for indentation.\n\n{RULES}"}
    root = make(files | {"CLAUDE.md": f"Never use tabs for indentation.\n\n{RULES}"})
    with pytest.raises(CannotError, match="would bring a finding"):
        consolidate(Workspace(root), "")


def test_a_source_is_made_where_an_agent_could_load_no_other(make):
    root = make({"CLAUDE.md": f"# CLAUDE.md\n\n{RULES}{STEPS}", ".windsurfrules": RULES})
    assert consolidated(root) == {
        "AGENTS.md": f"# AGENTS.md\n\n{RULES}",
        "CLAUDE.md": f"# CLAUDE.md\n\n@AGENTS.md\n{STEPS}",
        ".windsurfrules": "Read [AGENTS.md](AGENTS.md) and follow it.\n",
    }


def test_no_new_source_is_made_that_would_hide_another_agents_file(make):
    files = dict.fromkeys(["CLAUDE.md", "GEMINI.md", ".windsurfrules"], TEXT)
    root = make(files | {".junie/guidelines.md": "Answer in French.\n"})
    assert consolidated(root) == {"GEMINI.md": "@CLAUDE.md\n"}


def test_a_copy_stays_if_an_agent_has_it_by_a_symlink_where_the_source_does_not_load(make):
    root = make({"web/AGENTS.md": TEXT, "web/CLAUDE.md": TEXT, "api/AGENTS.md": Symlink("../web/CLAUDE.md")})
    with pytest.raises(CannotError, match="no two files"):
        consolidate(Workspace(root), "web")


def test_the_saving_is_for_the_agent_that_loaded_both(make):
    refactoring = consolidate(Workspace(make({"AGENTS.md": TEXT, COPILOT: TEXT})), "")
    assert refactoring.saving == "saves ≈30 always-loaded tokens for GitHub Copilot"


@pytest.mark.parametrize(
    "files",
    [
        {"AGENTS.md": TEXT, "CLAUDE.md": Symlink("AGENTS.md")},
        {"AGENTS.md": TEXT, "CLAUDE.md": "Plan before you write, and ask when in doubt.\n"},
        {"AGENTS.md": TEXT, "CLAUDE.md": "<!-- Generated from AGENTS.md. Do not edit. -->\n" + TEXT},
        {"AGENTS.md": TEXT, "CLAUDE.local.md": TEXT},
        {"AGENTS.md": TEXT, "CLAUDE.md": f"<!-- BEGIN tool -->\n{TEXT}"},
        {"CLAUDE.md": "Read `docs/all.md` first.\n", "GEMINI.md": "Read `docs/all.md` first.\n"},
        {"AGENTS.md": TEXT, ".rules": TEXT, ".groundrules/config.yml": "agents: [zed, codex]\n"},
    ],
)
def test_what_is_no_copy_or_could_not_load_the_source_stays(make, files):
    with pytest.raises(CannotError, match="no two files"):
        consolidate(Workspace(make(files)), "")


@pytest.mark.parametrize(
    "passage",
    [
        "Never do this:\n\nUse {}.\n",
        "**Never**\n\nUse {}.\n",
        "Never:\n\nOn a server:\n\n- use {}\n",
        "{}:\n\nOn a server:\n\n- use tabs\n",
        "<!-- {} -->\nNever:\n\n- use tabs\n",
        "- Never run this:\n\n```sh\necho {}\n```\n",
        "1. Build\n\n```sh\necho {}\n```\n\n2. Ship\n",
        "<!-- BEGIN tool -->\n\nSame.\n\nUse {}.\n\n<!-- END tool -->\n",
        "<details>\n\n### Never\n\n</details>\n\nUse {}.\n",
        "Use tabs.[^1]\n\n[^1]: Not in {}.\n",
    ],
)
def test_what_differs_keeps_all_that_gives_it_its_meaning(make, passage):
    own = "## Habits\n\n" + passage.format("goto")
    root = make(
        {"AGENTS.md": f"{TEXT}\n## Habits\n\n{passage.format('eval')}", "CLAUDE.md": f"{TEXT}\n{own}"}
    )
    assert consolidated(root) == {"CLAUDE.md": f"# Shop\n\n@AGENTS.md\n\n{own}"}


@pytest.mark.parametrize(
    "definition", ["[//]: # (Rotate the keys)", "[Note]: important", "[a]:\n#shop 'Top'"]
)
def test_a_definition_that_the_source_lacks_stays(make, definition):
    root = make({"AGENTS.md": TEXT, "CLAUDE.md": f"# Shop\n\n{RULES}\n{definition}\n{STEPS}"})
    assert consolidated(root) == {"CLAUDE.md": f"@AGENTS.md\n\n{definition}\n"}


def test_words_that_are_in_no_passage_are_not_dropped(make):
    root = make({"AGENTS.md": TEXT, "CLAUDE.md": f"# Shop\n\n{RULES}\n> [Note]: important\n{STEPS}"})
    with pytest.raises(CannotError, match="would lose the word `important`"):
        consolidate(Workspace(root), "")


BLOCKS = [
    *[
        "## One",
        "### Two",
        "Do this:",
        "- first\n- second\n  - deeper",
        "1. step\n2. next",
        "> quote\n>\n> more",
    ],
    *[
        "```sh\n# comment\n\nls\n```",
        "| a | b |\n|---|---|\n| c | d |",
        "<!-- note -->",
        "日本語の文。",
        RULES,
    ],
]


def test_no_agent_loses_a_word(make):
    chance, done = random.Random(4), 0
    for _ in range(30):
        shared = chance.choices(BLOCKS, k=10)
        files = {
            path: "\n\n".join(
                one if chance.random() < 0.85 else f"{one} {path}{at}"[: len(one) if "`" in one else None]
                for at, one in enumerate(shared)
            )
            for path in chance.sample(["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".windsurfrules", COPILOT], 3)
        }
        try:
            done += bool(consolidated(make(files)))
        except CannotError:
            continue
    assert done >= 15


def test_the_command_shows_then_writes(make):
    root = make({"web/AGENTS.md": TEXT, "web/CLAUDE.md": TEXT + "\nPlan first.\n"}, in_git=True)
    shown = run_cli(root, "consolidate", "web", "--diff")
    assert "+@AGENTS.md" in shown.stdout
    assert "kept from web/CLAUDE.md:15, as it differs: `Plan first.`" in shown.stderr
    assert "changed web/CLAUDE.md" in run_cli(root, "consolidate", "web").stdout
    again = run_cli(root, "consolidate", "web")
    assert (again.returncode, "nothing was changed" in again.stderr) == (2, True)


def test_a_copy_that_defines_a_link_in_two_ways_is_not_thinned(make):
    first, second = "[it]: https://example.com/new\n", "[it]: https://example.com/old\n"
    root = make({"AGENTS.md": TEXT, "CLAUDE.md": f"{TEXT}\n{first}\n## Own\n\nSee [it].\n\n{second}"})
    with pytest.raises(CannotError, match="has two definitions of the link `it`"):
        consolidate(Workspace(root), "", "CLAUDE.md")


def test_indented_code_does_not_become_part_of_a_list(make):
    note = "> Ask before you deploy.\n"
    own = f"- Use the staging key.\n\n{note}\n    deploy --all\n"
    root = make({"AGENTS.md": f"{TEXT}\n## Deploy\n\n{note}", "CLAUDE.md": f"{TEXT}\n## Deploy\n\n{own}"})
    with pytest.raises(CannotError, match="would run together"):
        consolidate(Workspace(root), "")


def test_headings_of_several_lines_differ_by_any_of_them(make):
    def text(verb):
        return f"{TEXT}\nOn a Friday,\n{verb} do this\n---\n\nDeploy.\n"

    root = make({"AGENTS.md": text("always"), "CLAUDE.md": text("never")})
    assert consolidated(root)["CLAUDE.md"].endswith("never do this\n---\n\nDeploy.\n")
