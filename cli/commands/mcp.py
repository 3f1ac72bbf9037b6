"""`groundrules mcp`."""

import argparse
import os
from pathlib import Path

from groundrules.cli.errors import UsageError
from groundrules.cli.terminal import printable
from groundrules.engine.workspace.git import find_root


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", default=".", metavar="FOLDER", help="in the workspace (default: this one)"
    )


def run(arguments: argparse.Namespace) -> int:
    folder = Path(arguments.folder)
    if not os.path.isdir(folder):
        raise UsageError(f"{printable(arguments.folder)}: no such folder")
    # The SDK takes a second to import, which `--help` and a wrong folder need not wait for.
    from groundrules.server.mcp.app import build_server

    build_server(find_root(folder)).run("stdio")
    return 0
