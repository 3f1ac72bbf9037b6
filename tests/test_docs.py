import re
import runpy
from pathlib import Path

import pytest

from groundrules.engine.syntax.markdown import Markdown
from support import check_json, run_cli

CHECKOUT = Path(__file__).parents[1]
DOCS = CHECKOUT / "docs"


def code_blocks(page):
    markdown = Markdown((DOCS / page).read_text("utf-8"))
    for code in markdown.code_blocks:
        yield markdown.text[slice(*code.block.lead.span)], markdown.text[slice(*code.content)]


def test_the_rule_reference_is_current():
    generated = runpy.run_path(str(DOCS / "generate.py"))["pages"]()
    assert {page.name: page.read_text("utf-8") for page in (DOCS / "rules").glob("*.md")} == generated, (
        "run `make docs`"
    )


def test_all_that_follows_from_the_agents_is_current():
    derived = runpy.run_path(str(DOCS / "from_agents.py"))["derived"]()
    assert {path: path.read_text("utf-8") for path in derived} == derived, "run `make docs`"


def test_the_rules_of_the_guide_pass_their_examples(make):
    files = {
        path[1]: text
        for lead, text in code_blocks("writing-rules.md")
        if (path := re.search(r"Save as `(.+)`", lead))
    }
    assert run_cli(make(files), "test-rules", ".groundrules/rules").stdout == "5 passed, 0 failed\n"


def test_the_documented_config_is_valid(make):
    _, config = next(code_blocks("configuration.md"))
    assert check_json(make({".groundrules/config.yml": config}))["findings"] == []


@pytest.mark.parametrize("page", [*CHECKOUT.glob("*.md"), *DOCS.glob("*.md")], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = [link.destination.partition("#")[0] for link in Markdown(page.read_text("utf-8")).links]
    assert [target for target in targets if "://" not in target and not (page.parent / target).exists()] == []
