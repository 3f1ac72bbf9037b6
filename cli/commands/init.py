"""`groundrules init`."""

import argparse
import os

from groundrules.cli.errors import UsageError
from groundrules.cli.locate import open_workspace
from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.base.writing import write_file
from groundrules.engine.registry.agents import agent_names
from groundrules.engine.workspace.settings import CONFIG_PATH

_TEMPLATE = """\
# groundrules works without this file, and every key is optional.
version: 1

# The agents that the team uses; files that none of them reads are not checked.
# Known: {known}
{agents}

# Rule ids or categories that never run; `groundrules rules` lists them.
ignore: []

# Files to leave out, written as in .gitignore.
exclude: []

# rules:
#   vague-wording: on
#   oversized-file: {{severity: medium, options: {{max: 300}}}}

# overrides:
#   - paths: [examples/]
#     ignore: [dead-path]
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "example:\n  groundrules init"
    parser.add_argument("folder", nargs="?", metavar="DIR", help="default: the workspace around this folder")


def run(arguments: argparse.Namespace) -> int:
    workspace, _ = open_workspace([arguments.folder] if arguments.folder else [])
    if os.path.lexists(workspace.root / CONFIG_PATH) or CONFIG_PATH in workspace.listing().left_out:
        raise UsageError(f"{CONFIG_PATH} already exists, and is left as it is")
    if workspace.real_path(CONFIG_PATH) is None:
        raise UsageError(f"{CONFIG_PATH} leads out of the workspace")
    found = sorted({name for file in agent_files(workspace).values() for name in file.agents})
    agents = f"agents: [{', '.join(found)}]" if found else "# agents: [claude, codex]"
    text = _TEMPLATE.format(known=", ".join(agent_names()), agents=agents)
    write_file(workspace.root / CONFIG_PATH, text.encode(), None)
    print(f"wrote {CONFIG_PATH}" + (f" for {', '.join(found)}" if found else ""))
    return 0
