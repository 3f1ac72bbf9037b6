"""`groundrules test-rules`."""

import argparse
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
from groundrules.engine.workspace.workspace import Options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "examples:\n  groundrules test-rules\n  groundrules test-rules .groundrules/rules"
    parser.add_argument(
        "folder", nargs="?", metavar="DIR", help="default: the bundled rules and the workspace's"
    )


def run(arguments: argparse.Namespace) -> int:
    passed = failed = 0
    for folder in _folders(arguments.folder):
        is_bundled = folder == rules_folder()
        rules, problems = (bundled_rules(), []) if is_bundled else load_folder(folder)
        if arguments.folder and not (rules or problems):
            raise UsageError(printable(f"{arguments.folder} holds no rule files"))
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
        own = [workspace.root / RULES_FOLDER] if workspace.real_path(RULES_FOLDER) else []
        return [rules_folder(), *pack_folders(workspace), *own]
    folder = canonical(given)
    if folder.is_file():
        raise UsageError(printable(f"{given} is a file; name its folder"))
    if not folder.is_dir():
        raise UsageError(printable(f"{given}: no such folder"))
    # A workspace was named, not its folder of rules.
    return [folder / RULES_FOLDER if (folder / RULES_FOLDER).is_dir() else folder]
