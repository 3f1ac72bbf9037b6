import pytest

from groundrules.engine.api import Workspace
from groundrules.engine.project.tool import tools
from support import flagged

# A tool's manifest with a script `lint` that runs `x`, and the command that runs a script.
TOOLS = {
    "composer": ({"composer.json": {"scripts": {"lint": "x"}}}, "composer run"),
    "just": ({"justfile": "lint:\n  x\n"}, "just"),
    "make": ({"Makefile": "lint:\n\tx\n"}, "make"),
    "npm": ({"package.json": {"scripts": {"lint": "x"}}}, "npm run"),
    "pdm": ({"pyproject.toml": '[tool.pdm.scripts]\nlint = {cmd = "x"}\n'}, "pdm run"),
    "poe": ({"pyproject.toml": '[project]\n[tool.poe.tasks.lint]\ncmd = "x"\n'}, "poe"),
    "task": ({"Taskfile.yml": "tasks:\n  lint: x\n"}, "task"),
}


def test_each_tool_that_runs_scripts_has_a_line():
    assert TOOLS.keys() == {name for name, tool in tools().items() if tool.programs}


@pytest.mark.parametrize("name", TOOLS)
def test_only_the_missing_script_is_reported(make, name):
    files, command = TOOLS[name]
    root = make(files | {"AGENTS.md": f"Run `{command} lint`, then `{command} release`.\n"})
    assert flagged(root, "dead-command") == ["release"]


@pytest.mark.parametrize("name", TOOLS)
def test_without_its_manifest_nothing_is_known(make, name):
    assert flagged(make({"AGENTS.md": f"Run `{TOOLS[name][1]} release`.\n"}), "dead-command") == []


@pytest.mark.parametrize("name", TOOLS)
def test_a_script_has_its_line_and_its_command(make, name):
    files, _ = TOOLS[name]
    document = Workspace(make(files)).document(next(iter(files)))
    [script] = tools()[name].read_scripts(document).scripts
    assert "lint" in document.lines.texts[script.line - 1]
    assert script.runs == "x"
