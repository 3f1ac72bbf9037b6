import pytest

from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.view import FileView
from groundrules.engine.api import Workspace
from groundrules.engine.ide.completion import complete
from groundrules.engine.ide.destinations import destinations
from groundrules.engine.ide.notes import note_at
from groundrules.engine.project.tool import tools
from support import fix_all, flagged

CRATE = '[package]\nname = "till"\n'
# A file that defines `lint`, further files, and a command with a place for the name.
TOOLS = {
    "bazel-package": ({"lint/BUILD": "", "MODULE.bazel": ""}, "bazel build //{}"),
    "bazel-target": ({"a/BUILD": 'sh_test(\n  name = "lint",\n)\n', "MODULE.bazel": ""}, "bazel test //a:{}"),
    "cargo-bench": ({"benches/lint.rs": "", "Cargo.toml": CRATE}, "cargo bench --bench {}"),
    "cargo-bin": ({"Cargo.toml": CRATE + '[[bin]]\nname = "lint"\n'}, "cargo run --bin {}"),
    "cargo-example": ({"examples/lint/main.rs": "", "Cargo.toml": CRATE}, "cargo run --example={}"),
    "cargo-feature": ({"Cargo.toml": CRATE + "[features]\nlint = []\n"}, "cargo test -F default,{}"),
    "cargo-package": ({"a/Cargo.toml": '[package]\nname = "lint"\n'}, "cargo +nightly test -p {}"),
    "cargo-test": ({"tests/lint.rs": "", "Cargo.toml": CRATE}, "cargo test -p till --test {}"),
    "compose": ({"compose.yaml": "services:\n  lint:\n    image: a\n"}, "docker compose logs -f {}"),
    "composer": ({"composer.json": {"scripts": {"lint": "x"}}}, "composer run {}"),
    "gradle": ({"settings.gradle": "include ':a',\n  ':lint'\n"}, "gradle :{}"),
    "just": ({"justfile": "lint:\n  x\n"}, "just {}"),
    "make": ({"Makefile": "lint:\n\tx\n"}, "make {}"),
    "maven-module": ({"a/pom.xml": "<project>\n<artifactId>lint</artifactId></project>"}, "mvn -pl :{}"),
    "maven-profile": ({"pom.xml": "<project><profile><id>lint</id></profile></project>"}, "mvn -P{}"),
    "mise": ({"mise.toml": '[tasks.lint]\nrun = "x"\n'}, "mise run {}"),
    "nox": ({"noxfile.py": "import nox\n\n@nox.session\ndef lint(session): ...\n"}, "uvx nox -s {}"),
    "npm": ({"package.json": {"scripts": {"lint": "x"}}}, "npm run {}"),
    "npm-package": ({"a/package.json": {"name": "lint"}}, "pnpm --filter {}"),
    "pdm": ({"pyproject.toml": '[tool.pdm.scripts]\nlint = {cmd = "x"}\n'}, "pdm run {}"),
    "poe": ({"pyproject.toml": '[project]\n[tool.poe.tasks.lint]\ncmd = "x"\n'}, "poe {}"),
    "python-extra": (
        {"pyproject.toml": "[project.optional-dependencies]\nlint = []\n"},
        "uv sync --extra {}",
    ),
    "python-group": ({"pyproject.toml": "[dependency-groups]\nlint = []\n"}, "poetry install --with {}"),
    "rake": ({"Rakefile": "desc 'Looks'\ntask :lint do\nend\n"}, "bundle exec rake {}"),
    "swift": ({"Package.swift": 'Package(\n.executableTarget(name: "lint"))'}, "swift run -c debug {}"),
    "task": ({"Taskfile.yml": "tasks:\n  lint: x\n"}, "task {}"),
    "tox": ({"tox.ini": "[tox]\nenvlist =\n  py3{11,12}\n[testenv:lint]\n"}, "python -m tox -e py39,{}"),
    "turbo": ({"turbo.json": '{"tasks": {\n// checks\n"a#lint": {}}}'}, "npx turbo run {}"),
}
# Plugins add to these, so only a slip is reported.
OPEN_TOOLS = {
    "cargo-alias": ({".cargo/config.toml": '[alias]\nlint = "x"\n'}, "cargo {}"),
    "cmake": ({"CMakePresets.json": {"configurePresets": [{"name": "lint"}]}}, "cmake --preset {}"),
}
ALL = TOOLS | OPEN_TOOLS


def command(name, script):
    return ALL[name][1].format(script + ":check" * (name == "gradle"))


def project(make, name, text, line_end="\n"):
    files = ALL[name][0] | {"AGENTS.md": text}
    return make(
        {path: one.replace("\n", line_end) if isinstance(one, str) else one for path, one in files.items()}
    )


def view(workspace):
    return FileView(workspace, agent_files(workspace)["AGENTS.md"])


def test_each_tool_with_a_manifest_has_a_line():
    assert ALL.keys() == {name for name, tool in tools().items() if tool.manifests}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("name", ALL)
def test_only_the_missing_name_is_reported(make, name, line_end):
    text = f"Run `{command(name, 'lint')}`, then `{command(name, 'release')}`.\n"
    assert flagged(project(make, name, text, line_end), "references") == ["release"] * (name in TOOLS)


@pytest.mark.parametrize("name", ALL)
def test_without_its_manifest_nothing_is_known(make, name):
    assert flagged(make({"AGENTS.md": f"Run `{command(name, 'release')}`.\n"}), "dead-command") == []


@pytest.mark.parametrize("name", ALL)
def test_a_slip_is_mended(make, name):
    root = project(make, name, f"`{command(name, 'litn')}`")
    fix_all(root, "dead-command")
    assert (root / "AGENTS.md").read_text() == f"`{command(name, 'lint')}`"


@pytest.mark.parametrize("name", ALL)
def test_the_editor_knows_where_a_name_is_defined(make, name):
    text = f"`{command(name, 'lint')}`"
    workspace = Workspace(project(make, name, text))
    [place] = [one for one in destinations(view(workspace)) if text[slice(*one.span)] == "lint"]
    assert place.path == next(iter(ALL[name][0]))
    assert "lint" in place.path + workspace.document(place.path).lines.texts[place.line - 1]
    assert note_at(view(workspace), place.span.start).text.startswith(
        f"`lint` at `{place.path}:{place.line}`"
    )


# Only the task after it tells Gradle's project from a task.
@pytest.mark.parametrize("name", sorted(ALL.keys() - {"gradle"}))
def test_the_editor_completes_a_name(make, name):
    text = f"`{command(name, 'li')}"
    workspace = Workspace(project(make, name, text))
    assert "lint" in [one.label for one in complete(view(workspace), len(text)).suggestions]


@pytest.mark.parametrize(
    "name", ["cargo-alias", "composer", "just", "make", "mise", "npm", "pdm", "poe", "task"]
)
def test_a_script_has_its_command(make, name):
    files, _ = ALL[name]
    [script] = tools()[name].read_scripts(Workspace(make(files)).document(next(iter(files)))).scripts
    assert (script.name, script.runs) == ("lint", "x")
