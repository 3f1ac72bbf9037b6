import random

import pytest

from groundrules.engine.report.building import build_report
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Workspace
from support import change, commit, evolve, report_of

DEFINED = "def price_of(item):\n    return 1\n"
TEXT = "Ask `price_of()` in `src/till.py`. Test with Mocha, after `make seed`.\n"
CONTENTS = {
    "AGENTS.md": [TEXT, TEXT.replace(" in ", "\nin "), "See `src/cart.py`.\n"],
    "src/till.py": [DEFINED, DEFINED.replace("price_of", "cost"), "# price_of\n", None],
    "src/cart.py": [DEFINED, "x = 1\n", None],
    "package.json": [{"dependencies": {"mocha": "1"}}, {}],
    "Makefile": ["all:\n\ttrue\nseed:\n\ttrue\n", "all:\n\ttrue\n"],
}


@pytest.mark.parametrize("seed", range(4))
def test_after_any_changes_the_cache_answers_as_a_fresh_start_does(make, tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    root = evolve(make({path: choices[0] for path, choices in CONTENTS.items()} | {"src/cart.py": "x = 1\n"}))
    analysis, causes = Analysis(Workspace(root)), set()
    for step in range(15):
        path = chance.choice(list(CONTENTS))
        content = chance.choice([one for one in CONTENTS[path] if one is not None or (root / path).exists()])
        change(root, {path: content})
        if is_committed := chance.random() < 0.4:
            commit(root)
        analysis.workspace.files_changed([path, *[".git/HEAD"] * is_committed])
        monkeypatch.setenv("GROUNDRULES_CACHE_DIR", str(tmp_path / "kept"))
        findings = build_report(analysis).findings
        monkeypatch.setenv("GROUNDRULES_CACHE_DIR", str(tmp_path / f"fresh {step}"))
        assert findings == report_of(root).findings
        causes |= {one.cause for one in findings if one.cause}
    assert causes


def test_an_edit_to_an_ignored_import_renews_the_answer(make):
    files = {"CLAUDE.md": "@build/notes.md\n", ".gitignore": "build/\n", "src/till.py": DEFINED}
    root = make(files | {"build/notes.md": "Be brief.\n"})
    evolve(root, {"src/till.py": "x = 1\n"})
    assert "dead-name" not in [one.rule for one in report_of(root).findings]
    change(root, {"build/notes.md": "Ask `price_of()`.\n"})
    assert "dead-name" in [one.rule for one in report_of(root).findings]
