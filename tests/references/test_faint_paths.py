"""Paths that are not spelled out in backticks: what is found, and what it resolves to."""

import pytest

from groundrules.engine.agents.view import FileView
from groundrules.engine.catalogue.targeting import checked_file
from groundrules.engine.references.resolve.references import entry_references, path_references
from groundrules.engine.workspace.workspace import Workspace
from support import findings_of

PROJECT = {
    "compose.yml": "",
    "api/serve.py": "",
    "web/bin/start.sh": "",
    "web/text/de/menu.json": "",
    "web/web/text/fr/menu.json": "",
    "lib/core.fnl": "",
}


def resolved(make, text, finder=path_references):
    workspace = Workspace(make(PROJECT | {"AGENTS.md": text}))
    return {one.text: one.path for one in finder(FileView(workspace, checked_file(workspace, "AGENTS.md")))}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Start compose.yml, then stack.yml.", {"compose.yml": "compose.yml", "stack.yml": None}),
        ("设置见stack.yml文件 (and .toolrc)", {"stack.yml": None, ".toolrc": None}),
        ("Node.js, e.g. v1.2, me@shop.md, [a.md](https://a.dev/b.md), naïve.py, `cmd/3`", {}),
        ("`core.fnl`, `text.fnl`, `list.length`", {"core.fnl": "lib/core.fnl", "text.fnl": None}),
        (
            "`web/text/{de, it}/menu.json`",
            {"web/text/de/menu.json": "web/text/de/menu.json", "web/text/it/menu.json": None},
        ),
        ("`api/serve.{py,pyi}` `/users/{id}/` `api/{serve.py,...}` `<name>/a.py`", {}),
        ("`web/text/<language>/menu.json`", {"web/text/": "web/text"}),
        ("`web/text/{language}/help.json`", {"web/text/": "web/text", "web/text/*/help.json": None}),
        ("`api/jobs/<job>/run.py`", {"api/jobs/": None}),
        ("```\nserve.py\n  → Queue (jobs/queue.py)\n```", {"jobs/queue.py": None}),
        ("```text\nserve.py -> queue.py\n```", {"serve.py": "api/serve.py", "queue.py": None}),
        (
            '```mermaid\ngraph TD\nA["web"]\nA --> B["bin/ - scripts"]\nA --> C["de/ - German"]\n```',
            {"bin/": "web/bin", "de/": None},
        ),
        ("`web/text/fr/`", {"web/text/fr/": None}),
        ("`text/fr/`", {"text/fr/": "web/web/text/fr"}),
        ("- `api/`\n- `web/`\n- `bin/`", {"api/": "api", "web/": "web", "bin/": None}),
        ("- `api/`\n- `bin/`", {"api/": "api", "bin/": "web/bin"}),
    ],
)
def test_what_is_named(make, text, expected):
    assert resolved(make, text) == expected


def test_a_branch_of_a_tree_may_have_a_title_before_its_folder(make):
    text = "```\nThe shop\n├── Public API (api/)\n│   ├── serve.py\n│   └── jobs.py\n└── lib/\n```"
    found = resolved(make, text, entry_references)
    assert [found[name] for name in ("api/", "serve.py", "jobs.py")] == ["api", "api/serve.py", None]


@pytest.mark.parametrize(
    "text", ["Start Compose.yml or stack.yml.", "`web/text/fr/`", "```text\napi/x1.py\n```"]
)
def test_these_alone_are_no_finding(make, text):
    assert findings_of(make(PROJECT | {"AGENTS.md": text}), "references") == []
