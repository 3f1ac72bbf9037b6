"""Paths that were never true, and what only looks like one."""

import pytest

from support import findings_of, flagged, underlined

PROJECT = dict.fromkeys(
    [
        "src/kiln/firing.ts",
        "src/kiln/glaze/index.ts",
        "src/clay/wedge-table.ts",
        "src/models/index.ts",
        "text/de/menu.json",
        "bin/fire/main.ts",
        "bin/cool/main.ts",
        "lib/core.fnl",
        "lib/seq.fnl",
        ".kiln/settings.yml",
    ],
    "",
)
TRUE = "`src/kiln/firing.ts` uses `src/clay/wedge-table.ts` and `text/de/menu.json`.\n\n"
SKILL = "---\nname: fire\ndescription: Fires.\n---\n"


@pytest.mark.parametrize(
    ("text", "expected", "severity"),
    [
        ("Menus are in `text/{de,fr}/menu.json`.", "fr", "medium"),
        ("Drivers are in `src/kiln/drivers/<maker>/`.", "src/kiln/drivers/", "medium"),
        ("It heats through `kiln-firing.ts`.", "kiln-firing.ts", "medium"),
        ("It writes labels using `glaze.ts`.", "glaze.ts", "medium"),
        ("It kneads on `wedge-steel-table.ts`.", "wedge-steel-table.ts", "medium"),
        ("```\nstart\n  → Glazer (kiln/glaze.ts)\n```", "kiln/glaze.ts", "medium"),
        ("- **bin/fire**: heats\n- **bin/dry**: waits\n- **bin/cool**: cools", "bin/dry", "medium"),
        ("| File |\n|---|\n| `core.fnl` |\n| `seq.fnl` |\n| `text.fnl` |", "text.fnl", "medium"),
        (
            "`src/kiln/` heats.\n\nRead the page for the part you touch:\n- `parts/lid.md`",
            "parts/lid.md",
            "low",
        ),
        (TRUE + "Browser checks live in `e2e/`.", "e2e/", "low"),
        ("Curves are in `.kiln/curves.yml`.", ".kiln/curves.yml", "low"),
        ("Don't forget to edit `src/kiln/timer.ts`.", "src/kiln/timer.ts", "medium"),
        ("Never forget `src/kiln/timer.ts`.", "src/kiln/timer.ts", "medium"),
        ("Never push without reading `src/kiln/timer.ts`.", "src/kiln/timer.ts", "medium"),
        ("Do not guess; the limits are in `src/kiln/timer.ts`.", "src/kiln/timer.ts", "medium"),
        ("不要忘记更新 `src/kiln/timer.ts`。", "src/kiln/timer.ts", "medium"),
        ("`src/kiln/timer.ts` → `src/clay/wedge-table.ts`", "src/kiln/timer.ts", "medium"),
    ],
)
def test_dead(make, text, expected, severity):
    root = make(PROJECT | {"AGENTS.md": text})
    assert [(underlined(root, one), one.severity) for one in findings_of(root, "dead-path")] == [
        (expected, severity)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Menus are in `text/{fr,it}/menu.json`, or `{text,locales}/de/`.",
        "Notes are in `text/notes/<day>.md` and `src/drafts/<name>/`.",
        "Naming is by kebab-case: `kiln-firing.ts`.",
        "Tables are declared in `models.ts`, and tried in `wedge-table-spec.ts`.",
        "The job resumes from `src/kiln/firing_progress.json` and `.kiln/memory.md`.",
        "Your own curves are in `src/kiln/curves.local.yml`.",
        "`src/kiln/heat/` → `src/kiln/glaze/`",
        "It was all moved here from `src/oven/`.",
        "| `src/kiln/timer.ts` | New: counts down |\n|---|---|\n\n- `src/kiln/vent.ts` (new)",
        "It mirrors upstream `src/kiln/timer.ts`. Keep `src/kiln/vent.ts` in your project.",
        "Folders like these grow. `models/` and `misc/` say nothing.",
        "It watches the src/lib folders.",
        "## Changelog\n\n- Tuned `src/kiln/timer.ts`",
        TRUE + "`tests/rig.ts` runs from a bench-tools checkout.\n\n## More\n\n`tests/probe.ts` measures.",
        TRUE + "Failures are shown in `tests/summary.html`.",
        "```md\n# Page\n\n```sh\nls\n```\n\nSee `src/kiln/timer.ts` and [all](../all.md), [it](it.md).\n```",
    ],
)
def test_lookalike(make, text):
    assert flagged(make(PROJECT | {"AGENTS.md": text}), "dead-path", "dead-link") == []


def test_text_after_a_sample_with_inner_fences_is_judged(make):
    text = "```md\n```sh\nls\n```\n[a](lid.md)\n```sh\nls\n```\n```\n\n```\n\n[b](door.md)"
    assert flagged(make({"AGENTS.md": text}), "dead-link") == ["door.md"]


def test_a_file_listed_among_ignored_ones_is_made_with_them(make):
    text = "- `.kiln/a.pid`\n- `.kiln/b.sock`\n- `.kiln/queue.yml`"
    assert flagged(make(PROJECT | {"AGENTS.md": text, ".gitignore": "*.pid\n*.sock\n"}), "dead-path") == []


def test_a_name_is_dead_with_the_entry_that_draws_it(make):
    text = "It waits in `soak-timer.ts`.\n\n```\nsrc/kiln/\n├── firing.ts\n├── glaze/\n└── soak-timer.ts\n```"
    assert flagged(make(PROJECT | {"AGENTS.md": text}), "dead-path") == ["soak-timer.ts"] * 2


def test_one_branch_of_a_pattern_gets_no_fix(make):
    files = {"text/french/menu.json": "", "AGENTS.md": "`text/{de,frenhc}/menu.json`"}
    [finding] = findings_of(make(PROJECT | files), "dead-path")
    assert (finding.help, finding.fix) == ("did you mean `text/french/menu.json`?", None)


@pytest.mark.parametrize("folder", ["skills", ".claude/skills"])
@pytest.mark.parametrize(
    ("text", "is_flagged"),
    [
        ("For the curves, see `references/cones.md`.", True),
        ("## Resources\n\n- `references/cones.md`: the curves", True),
        ("A skill can keep its tables in `references/cones.md`.", False),
        ("In the other skill, see `references/cones.md`.", False),
    ],
)
def test_a_skill_without_its_references(make, folder, text, is_flagged):
    root = make({f"{folder}/fire/SKILL.md": SKILL + text})
    assert flagged(root, "dead-path") == ["references/cones.md"] * is_flagged


@pytest.mark.parametrize(
    ("folder", "expected"),
    [("skills", ["did you mean `../../references/cones.md`?"]), (".claude/skills", [])],
)
def test_only_in_its_own_project_does_a_skill_find_a_reference_at_the_root(make, folder, expected):
    files = {
        f"{folder}/fire/SKILL.md": SKILL + "Curves are in `references/cones.md`.",
        "references/cones.md": "",
    }
    assert [one.help for one in findings_of(make(files), "dead-path")] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See [the cones](/guide/cones) first.", ["low"]),
        ("For the curves, read [this](/curves#slow).", ["low"]),
        ("See [the cones](guide/cones.md) first.", ["medium"]),
        ("The [shop](/shop) lists the pots.", []),
        ("End a page with: See [the cones](/guide/cones).", []),
    ],
)
def test_a_route_of_a_site(make, text, expected):
    assert [one.severity for one in findings_of(make({"AGENTS.md": text}), "dead-link")] == expected
