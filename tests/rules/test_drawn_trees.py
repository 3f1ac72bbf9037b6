"""A tree is held against the repository only where it describes it."""

import pytest

from support import findings_of, flagged, underlined

PROJECT = dict.fromkeys(
    [
        "Cargo.toml",
        "src/main.rs",
        "src/lib.rs",
        "src/routes/mod.rs",
        "src/kiln/firing.rs",
        "src/kiln/glaze.rs",
        "src/kiln/cooling/mod.rs",
        "src/clay/wedge_table.rs",
    ],
    "",
)
STOCK = "├── src/\n│   ├── main.rs\n│   ├── lib.rs\n│   ├── slip.rs\n│   └── routes/\n└── Cargo.toml"
OWN = "src/\n├── main.rs\n└── kiln/\n    ├── firing.rs\n    ├── glaze.rs\n    └── {}"


def fenced(tree, lead=""):
    return f"# Pottery\n\n{lead}\n\n```\n{tree}\n```\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (fenced(OWN.format("bisque.rs")), [("bisque.rs", "medium")]),
        (fenced(OWN.format("bisque.rs"), "The code is organised so:"), [("bisque.rs", "medium")]),
        (fenced(OWN.format("stm32f4xx/")), [("stm32f4xx/", "medium")]),
        (fenced(f"pottery/\n{STOCK}"), [("slip.rs", "low")]),
        (fenced(OWN.format("cooling/\n        └── vent_fan.rs")), [("vent_fan.rs", "low")]),
        (
            fenced("src/\n├── kiln_firing.rs\n├── clay_wedge_table.rs\n└── bisque.rs"),
            [("kiln_firing.rs", "medium"), ("clay_wedge_table.rs", "medium"), ("bisque.rs", "low")],
        ),
    ],
)
def test_a_tree_of_this_repository(make, text, expected):
    root = make(PROJECT | {"AGENTS.md": text})
    assert [(underlined(root, one), one.severity) for one in findings_of(root, "dead-path")] == expected


@pytest.mark.parametrize(
    "lead",
    [
        "Here is a layout to consider:",
        "Every crate looks so:",
        "Organise the code this way:",
        "After building you have:",
        "## Typical layout",
        "推荐的目录：",
        "Estructura recomendada:",
    ],
)
def test_a_layout_that_the_text_offers(make, lead):
    assert flagged(make(PROJECT | {"AGENTS.md": fenced(OWN.format("bisque.rs"), lead)}), "dead-path") == []


@pytest.mark.parametrize(
    "tree",
    [
        f"my-app/\n{STOCK}",
        f"project-root/\n{STOCK}",
        f"~/.pottery/\n{STOCK}",
        f".cache/\n{STOCK}",
        f"# Suggested\npottery/\n{STOCK}",
        "src/\n├── main.rs\n├── lib.rs\n├── routes/\n├── models/\n└── services/",
        OWN.format("uploads/"),
        OWN.format("state.json"),
        OWN.format("bisque/  # a submodule"),
        OWN.format("cooling/\n        ├── user.rs\n        └── order.rs"),
        OWN.format("cooling/\n        ├── vent_fan.rs\n        └── ..."),
        OWN.format("cooling/  # one file per stage\n        ├── mod.rs\n        └── vent_fan.rs"),
        OWN.format("bisque.rs\n    ├── raku.rs\n    ├── soda.rs"),
    ],
)
def test_a_tree_that_claims_nothing(make, tree):
    assert flagged(make(PROJECT | {"AGENTS.md": fenced(tree)}), "dead-path") == []


@pytest.mark.parametrize("file", [".cursor/rules/rust.mdc", ".claude/commands/tidy.md"])
def test_a_stock_tree_in_a_file_that_may_be_borrowed(make, file):
    assert flagged(make(PROJECT | {file: fenced(f"pottery/\n{STOCK}")}), "dead-path") == []


@pytest.mark.parametrize(("note", "expected"), [("vents", ["flue.rs"]), ("coming soon", []), ("计划中", [])])
def test_an_entry_that_is_still_to_come(make, note, expected):
    root = make(PROJECT | {"AGENTS.md": fenced(OWN.format(f"flue.rs  # {note}"))})
    assert flagged(root, "dead-path") == expected
