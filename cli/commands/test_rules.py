"""`groundrules test-rules`."""

import argparse
import os
from pathlib import Path

from groundrules.cli.errors import UsageError
from groundrules.cli.locate import open_workspace
from groundrules.cli.terminal import printable
from groundrules.engine.base.source import read_source
from groundrules.engine.base.spelling import canonical
from groundrules.engine.catalogue.building import bundled_rules
from groundrules.engine.catalogue.loader import RULES_FOLDER, load_folder, pack_folders
from groundrules.engine.registry.bundled import rules_folder
from groundrules.engine.report.examples import examples_of, run_example
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Options, Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "examples:\n  groundrules test-rules\n  groundrules test-rules .groundrules/rules"
    parser.add_argument(
        "folder", nargs="?", metavar="DIR", help="default: the bundled rules and the workspace's"
    )


def run(arguments: argparse.Namespace) -> int:
    passed = failed = 0
    loaded = {
        folder: (bundled_rules(), []) if folder == rules_folder() else load_folder(folder)
        for folder in _folders(arguments.folder)
    }
    if not any(rules or problems for rules, problems in loaded.values()):
        raise UsageError(printable(f"{arguments.folder} holds no rule files"))
    for folder, (rules, problems) in loaded.items():
        is_bundled = folder == rules_folder()
        for path, problem in problems:
            line = read_source(Path(path)).text.count("\n", 0, problem.span.start) + 1
            print(printable(f"FAIL {path}:{line}: {problem.message}"))
        failed += len(problems)
        for rule in rules.values():
            if not is_bundled and not list(examples_of(rule)):
                print(printable(f"{rule.id} has no example: add a fence tagged `markdown bad AGENTS.md`"))
        for example in (example for rule in rules.values() for example in examples_of(rule)):
            if cause := run_example(example, Options(packs=() if is_bundled else (folder,))):
                print(
                    printable(
                        f"FAIL {example.rule.id}, {example.subject.expectation} {example.subject.path}: {cause}"
                    )
                )
            passed, failed = passed + (not cause), failed + bool(cause)
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0)


def _folders(given: str | None) -> list[Path]:
    if given is None:
        workspace, _ = open_workspace()
        return [rules_folder(), *pack_folders(workspace), *_own_folders(workspace)]
    folder = canonical(given)
    if os.path.isfile(folder):
        raise UsageError(printable(f"{given} is a file; name its folder"))
    if not os.path.isdir(folder):
        raise UsageError(printable(f"{given}: no such folder"))
    workspace, [path] = open_workspace([str(folder)])
    own = workspace.real_path(RULES_FOLDER)
    if not path and own is None:
        raise UsageError(f"{RULES_FOLDER} leads out of the workspace; name the folder of rules itself")
    return (path in ("", own) and _own_folders(workspace)) or [folder]


def _own_folders(workspace: Workspace) -> list[Path]:
    """The workspace's folder of rules, and each that a symlink in it leads to, unless it leads back."""
    reals = filter(
        None, map(workspace.real_path, (RULES_FOLDER, *index.links_under(workspace, RULES_FOLDER)))
    )
    folders = {workspace.root / real for real in reals if os.path.isdir(workspace.root / real)}
    folders.difference_update((workspace.root / (workspace.real_path(RULES_FOLDER) or RULES_FOLDER)).parents)
    return sorted(folder for folder in folders if folders.isdisjoint(folder.parents))
