"""The server puts off full collections while the user types, so what an edit leaves must be freed without one."""

import gc
from collections import Counter

import pytest

from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Workspace

FAULTS = """\
# Guide

@docs/gone.md

See `src/gone.py`, `src/Main.py`, [the notes](docs/notes.md) and [a part](#nowhere).
Run `npm run biuld`, `npm run absent` and `yarn build` on Node 18.

```
src/
├── main.py
├── util.py
└── gone.py
```
"""
FILES = {
    "CLAUDE.md": FAULTS,
    ".claude/rules/a.md": '---\npaths: ["gone/*.py"]\n---\n' + FAULTS,
    ".claude/skills/one/SKILL.md": "---\nname: two\ndescription: Does one thing.\n---\n" + FAULTS,
    ".claude/settings.json": '{"permisions": {}, "hooks": {"Stopp": []}}',
}
PROJECT = {
    "package.json": '{"scripts": {"build": "x"}, "engines": {"node": "22"}}',
    **dict.fromkeys(["package-lock.json", "src/main.py", "src/util.py", "docs/guide.md"], ""),
}


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.set_debug(0)
    gc.garbage.clear()
    gc.enable()


@pytest.mark.parametrize("path", FILES)
def test_an_edit_leaves_no_cycles(make, no_collector, path):
    analysis = Analysis(Workspace(make(FILES | PROJECT)))

    def type_blank_lines(counts):
        for count in counts:
            analysis.workspace.set_buffer(path, FILES[path] + "\n" * count)
            analysis.update_all()

    type_blank_lines([1, 2])
    gc.collect()
    type_blank_lines([3, 4, 5])
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    assert analysis.results[path].findings
    assert Counter(type(one).__name__ for one in gc.garbage) == {}
