"""Stored verdicts are keyed by these facts, so their wording is fixed."""

from groundrules.engine.api import Workspace
from groundrules.engine.judging.facts import linter_facts, stack_facts


def test_a_toolchain_brings_its_formatter(make):
    workspace = Workspace(make({"go.mod": "go 1.22\n", "core/Cargo.toml": "", "package.json": "{}"}))
    assert linter_facts(workspace, "core").split("\n") == [
        "core/Cargo.toml: the toolchain comes with rustfmt",
        "go.mod: the toolchain comes with gofmt",
    ]


def test_a_folder_that_only_pins_a_runtime_is_no_package(make):
    pins = {f"apps/{number}/.nvmrc": "22\n" for number in range(40)}
    workspace = Workspace(make(pins | {"web/site/package.json": {"dependencies": {"vue": "3"}}}))
    assert stack_facts(workspace, "") == "dependencies in package.json files: vue"
