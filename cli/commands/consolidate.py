"""`groundrules consolidate`."""

import argparse

from groundrules.cli.errors import UsageError
from groundrules.cli.refactoring import carry_out, open_project
from groundrules.cli.terminal import printable
from groundrules.engine.refactoring.consolidation import consolidate
from groundrules.engine.refactoring.trial import CannotError
from groundrules.engine.workspace import index

_EXAMPLES = """examples:
  groundrules consolidate --diff     what it would change in this folder
  groundrules consolidate web        the copies in web/"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="default: this folder")
    parser.add_argument("--diff", action="store_true", help="print what would change, and write nothing")


def run(arguments: argparse.Namespace) -> int:
    workspace, (folder,) = open_project([arguments.folder])
    if not index.is_folder(workspace, folder):
        raise UsageError(f"{printable(arguments.folder)} is a file; name its folder")
    try:
        return carry_out(workspace, consolidate(workspace, folder), arguments.diff)
    except CannotError as refusal:
        raise UsageError(printable(f"nothing was changed: {refusal}")) from None
