import re

import pytest

from groundrules.engine.base.source import source_from_text
from groundrules.engine.references.extract.mentions import mentions
from groundrules.engine.references.stance import around_mention, stance_in, wording_of
from groundrules.engine.registry.bundled import registry_files
from groundrules.engine.registry.cues import cue_data, pattern
from groundrules.engine.syntax.document import Document


def surroundings(text):
    document = Document("AGENTS.md", source_from_text(text.format("`src/a.py`")))
    [mention] = mentions(document).paths
    return around_mention(document, mention), mention


@pytest.mark.parametrize(
    ("text", "name", "cue"),
    [
        ("See {}.", "asserts", ""),
        ("Give an example. Then see {}.", "asserts", ""),
        ("Never edit {}.", "asserts", ""),
        ("Modules such as {}.", "example", "such as"),
        ("例如 {}", "example", "例"),
        ("Do not use {}.", "forbids", "not"),
        ("{} was removed.", "past", "was"),
        ("{} is generated.", "built", "generated"),
        ("Create these:\n\n- {}", "planned", "create"),
        ("Read {} if it exists.", "hedged", "if it exists"),
        ("# T\n## Roadmap\n\n{}", "hedged", "roadmap"),
        ("In the upstream repo, see {}.", "elsewhere", "upstream repo"),
    ],
)
def test_the_stance_and_its_cue(text, name, cue):
    assert stance_in(surroundings(text)[0], "path") == (name, cue)


@pytest.mark.parametrize(
    ("text", "wording"),
    [("See {}.", "points"), ("Rename {}.", "about-the-name"), ("We like it {} ok.", "asserts")],
)
def test_what_a_fix_may_do(text, wording):
    assert wording_of(*surroundings(text)) == wording


def test_every_cue_compiles_and_needs_some_text():
    assert {cue for cue in cue_data("cues") if re.compile(pattern(cue)).search("")} == {
        "described",
        "stack-entry",
        "states-a-minimum",
        "placed",
        "general-heading",
    }


def test_no_file_of_cues_overrides_another():
    names = [(section, name) for file in registry_files("cues") for section in file for name in file[section]]
    assert len(names) == len(set(names))
