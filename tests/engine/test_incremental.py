"""After any sequence of edits and file events, the report equals that of a fresh start."""

import json
import os
import random
import shutil
import subprocess
from contextlib import suppress

import pytest

from groundrules.engine.report.building import build_report
from groundrules.engine.report.json_form import report_json
from groundrules.engine.run import runner
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.syntax import markdown
from groundrules.engine.workspace.workspace import Workspace
from support import banning, commit, git, rule_file, write

SENTENCE = "Always run the whole test suite before you open a pull request.\n"
PROSE = [
    "",
    "# Guide\n\n" + SENTENCE,
    "@AGENTS.md\n@docs/guide.md\n",
    "@../CLAUDE.md\n" + SENTENCE,
    "See `src/main.py`, `src/Util.py` and [the guide](docs/guide.md#guide).\n",
    "Run `npm run build`, then `make lint`. NEVER skip them.\n",
    "<!-- groundrules: ignore dead-path -->\nSee `src/gone.py`.\n",
    "A line of text.\n" * 600,
]
SKILL = [
    "---\nname: one\ndescription: Does one thing.\n---\nSee [notes](notes.md).\n",
    "---\nname: [\n",
    "Only a body.\n",
]
HOOK = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "python src/main.py"}]}]}}
TOTAL = rule_file("total", {"type": "mechanical", "check": "aggregate_byte_size", "args": {"max": 70}})
CONTENTS = {
    **dict.fromkeys(
        ["AGENTS.md", "CLAUDE.md", "GEMINI.md", "docs/guide.md", "src/AGENTS.md", "claude.local.md"], PROSE
    ),
    **dict.fromkeys(
        [".claude/skills/one/SKILL.md", ".claude/skills/two/SKILL.md", ".claude/skills/one/notes.md"], SKILL
    ),
    **dict.fromkeys([".claude/agents/a.md", ".claude/agents/b.md"], SKILL),
    **dict.fromkeys(["src/main.py", "src/util.py", "pnpm-lock.yaml"], ("",)),
    ".cursor/rules/py.mdc": [
        "---\nglobs: src/*.py\n---\n" + SENTENCE,
        "---\nalwaysApply: true\n---\n" + SENTENCE,
    ],
    ".claude/settings.json": [json.dumps(HOOK), "{"],
    ".codex/config.toml": ["project_doc_max_bytes = 60\n", ""],
    "package.json": ['{"scripts": {"build": "x"}}', '{"scripts": {"test": "x"}}'],
    "Makefile": ["lint:\n\ttrue\n", "test:\n\ttrue\n"],
    ".gitignore": ["src/\n", "docs/\nCLAUDE.md\n", ""],
    "src/.gitignore": ["main.py\n", "*\n!util.py\n"],
    ".groundrules/config.yml": [
        "ignore: [references]\n",
        "agents: [cursor]\n",
        "exclude: [src/]\n",
        "selct: [",
    ],
    **{path: [text, "---\nid: x\n"] for path, text in (banning("Always", level="L3") | TOTAL).items()},
}


def take_git_step(choose, workspace):
    root = workspace.root
    action = choose(["commit", "commit", "rename", "rename", "branch", "switch", "reset", "exclude"])
    if action == "exclude":
        write(root, {".git/info/exclude": choose(["", "src/\n", "*.py\n"])})
        return workspace.files_changed([".git/info/exclude"])
    if action == "rename":
        write(root, {"src/main.py": "The text of a module, long enough for git to follow.\n"})
        commit(root)
        (root / "src/main.py").replace(root / "src" / choose(["start.py", "entry.py"]))
        git(root, "add", "-A")
    else:
        commit(root)
    if action == "branch":
        git(root, "branch", "-f", choose(["one", "two"]) + git(root, "rev-parse", "--short", "HEAD").strip())
    elif action == "switch":
        git(root, "checkout", "-qf", choose(git(root, "branch", "--format=%(refname:short)").split()))
    elif action == "reset":
        git(root, "reset", "-q", "--soft", choose(git(root, "rev-list", "--all").split()))
    return workspace.files_changed([".git/HEAD"])


def take_step(choose, workspace, buffers):
    root, path = workspace.root, choose(sorted(CONTENTS))
    action = choose(["write"] * 5 + ["type"] * 3 + ["close", "delete", "delete folder", "link", "stage"])
    if (root / ".git").exists() and choose([0, 0, 1]):
        take_git_step(choose, workspace)
        return
    if action == "type":
        path = workspace.real_path(path)
        buffers[path] = choose(CONTENTS[path])
        workspace.set_buffer(path, buffers[path])
    elif action == "close" and buffers:
        path = choose(sorted(buffers))
        del buffers[path]
        workspace.set_buffer(path, None)
    elif action == "delete folder":
        folder = choose(["src", "docs", ".claude/skills", ".groundrules"])
        shutil.rmtree(root / folder, ignore_errors=True)
        workspace.files_changed([folder])
    elif action == "stage" and (root / ".git").exists():
        git(root, "add", "-A")
        workspace.files_changed([".git/index"])
    elif action == "link" and "CLAUDE.md" not in buffers:
        (root / "CLAUDE.md").unlink(missing_ok=True)
        with suppress(OSError):  # Windows may allow none, which leaves the other events to test
            os.symlink("AGENTS.md", root / "CLAUDE.md")
        workspace.files_changed(["CLAUDE.md"])
    elif action in ("write", "delete"):
        (root / path).unlink(missing_ok=True)
        if action == "write":
            write(root, {path: choose(CONTENTS[path])})
        workspace.files_changed([path])


@pytest.mark.parametrize("seed", range(12))
def test_incremental_equals_fresh(make, seed):
    choose = random.Random(seed).choice
    root = make({path: choose(texts) for path, texts in CONTENTS.items() if choose([0, 1])}, in_git=seed % 2)
    analysis, buffers = Analysis(Workspace(root)), {}
    for _ in range(25):
        for _ in range(choose([1, 1, 3])):
            take_step(choose, analysis.workspace, buffers)
            for path in sorted(buffers):  # as the editor does
                analysis.update(path, findings_first=True)
        fresh = Workspace(root)
        for path, text in buffers.items():
            fresh.set_buffer(path, text)
        assert report_json(build_report(analysis)) == report_json(build_report(Analysis(fresh)))


@pytest.mark.parametrize("edited", ["AGENTS.md", ".claude/skills/s0/SKILL.md"])
def test_a_keystroke_costs_one_parse_and_one_files_rules(make, monkeypatch, edited):
    skills = {
        f".claude/skills/s{n}/SKILL.md": f"---\nname: s{n}\ndescription: Skill {n}.\n---\nSee `src/a.py`.\n"
        for n in range(20)
    }
    files = skills | {"AGENTS.md": "NEVER edit `src/a.py`.\n", "CLAUDE.md": "@AGENTS.md\n", "src/a.py": ""}
    analysis = Analysis(Workspace(make(files)))
    analysis.workspace.set_buffer(edited, files[edited] + "\nT")
    analysis.update_all()
    parsed, run = [], []
    read, plan_for = markdown._Reader.read, runner.plan_for
    monkeypatch.setattr(markdown._Reader, "read", lambda reader: (parsed.append(reader), read(reader)))
    monkeypatch.setattr(
        runner, "plan_for", lambda workspace, file: (run.append(file.path), plan_for(workspace, file))[1]
    )
    analysis.workspace.set_buffer(edited, files[edited] + "\nTy")
    analysis.update_all()
    analysis.status()
    assert (len(parsed), run) == (1, [edited])


def test_findings_come_first_and_the_count_of_requests_follows(make):
    analysis = Analysis(Workspace(make({"AGENTS.md": "# Guide\n"})))
    analysis.update_all()
    analysis.workspace.set_buffer(
        "AGENTS.md", "# Guide\n\n- Read [it](gone.md).\n- Never squash.\n- Write clean code.\n"
    )
    result = analysis.update("AGENTS.md", findings_first=True)
    assert "dead-link" in {finding.rule for finding in result.findings}
    assert (analysis.status().pending_judgments, analysis.outdated()) == (0, {"AGENTS.md"})
    analysis.update_all()
    assert (analysis.status().pending_judgments, analysis.outdated()) == (2, set())


def test_the_memo_does_not_grow_with_edits(make):
    analysis = Analysis(Workspace(make({"AGENTS.md": "", "src/a.py": ""})))
    sizes = []
    for number in range(60):
        analysis.workspace.set_buffer("AGENTS.md", f"See `src/file{number}.py` and [this](doc{number}.md).\n")
        analysis.update_all()
        sizes.append(len(analysis.workspace.memo))
    assert sizes[-1] == sizes[10]


def test_the_fix_for_a_rename_comes_and_goes_with_head(make):
    root = make({"AGENTS.md": "[a](docs/first.md)\n", "docs/first.md": "A text for git to follow.\n"})
    commit(root)
    git(root, "mv", "docs/first.md", "docs/second.md")
    commit(root)
    renamed = git(root, "rev-parse", "HEAD").strip()
    git(root, "checkout", "-q", "--orphan", "bare")
    commit(root)
    analysis = Analysis(Workspace(root))
    assert [finding.fix for finding in build_report(analysis).findings] == [None]
    git(root, "reset", "-q", "--soft", renamed)
    analysis.workspace.files_changed([".git/logs/HEAD"])
    assert [finding.fix.title for finding in build_report(analysis).findings] == [
        "Change to `docs/second.md`"
    ]


def test_only_inputs_touch_the_workspace_and_none_runs_a_program(make, monkeypatch):
    root = make({path: texts[-2] if texts[1:] else "" for path, texts in CONTENTS.items()})
    write(root, {"AGENTS.md": "[a](gone.md) `src/main.py`", ".groundrules/config.yml": "packs: [docs]\n"})
    commit(root)
    workspace, touched = Workspace(root), set()

    def watched(name, real):
        def call(*arguments, **options):
            running = workspace.memo.running
            if name == "__init__" or str(root) in str(arguments[0]):
                touched.add((name, running and running[0].__qualname__))
            return real(*arguments, **options)

        return call

    for owner, name in [
        (subprocess.Popen, "__init__"),
        *((os, name) for name in ("stat", "lstat", "scandir", "readlink")),
    ]:
        monkeypatch.setattr(owner, name, watched(name, getattr(owner, name)))
    build_report(Analysis(workspace))
    assert {query for name, query in touched if name == "__init__"} == {None}
    assert {query.partition(".")[0] for _, query in touched if query} == {"Workspace"}
