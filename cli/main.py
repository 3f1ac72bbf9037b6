"""The `groundrules` command."""

import argparse
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from groundrules.cli.errors import UsageError
from groundrules.cli.process import (
    INTERRUPTED,
    drop_unwritable_output,
    end_quietly_on_interrupt,
    has_reader_left,
    prepare_streams,
)

# Each is a module of cli/commands/ with `configure(parser)` and `run(arguments)`. Only the one named is imported.
_COMMANDS = {
    "check": "report the findings, score and level of a workspace",
    "why": "show how each mention on one line was judged, reported or not",
    "context": "show what an agent loads for a path, and why not the rest",
    "extract": "move a section to a skill, a scoped rule or a nested file, so that it loads only when needed",
    "consolidate": "make one source of several agents' copies",
    "rules": "list the rules",
    "explain": "show one rule's page",
    "init": "write a short config and a starter AGENTS.md, or register the agents' hook",
    "hook": "tell an agent, before it stops, which instructions its work made false",
    "test-rules": "run the examples in rule files",
    "judge": "have a model answer the pending semantic rules",
    "review": "have a model score files against a rubric",
    "server": "run the language server on stdio",
    "mcp": "run the MCP server on stdio",
}
_EPILOG = """examples:
  groundrules check                 check the workspace around this folder
  groundrules check --fix           and apply the safe fixes
  groundrules explain dead-path     read why a rule fires
  groundrules why AGENTS.md:12      see how the paths and commands on a line were judged

exit status: 0 passed, 1 a gate failed, 2 could not run"""


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    status = _status_of(words)
    # An agent takes 2 from its hook as the order to go on, and would never get to stop.
    is_hook = next((word for word in words if word in _COMMANDS), "") == "hook"
    return 1 if is_hook and status == 2 else status


def _status_of(words: list[str]) -> int:
    end_quietly_on_interrupt()
    prepare_streams()
    try:
        status = _run(words)
        sys.stdout.flush()
    except (UsageError, OSError) as error:
        # A reader such as `head` that has all it wants is not worth a word.
        if not has_reader_left(error):
            print(f"groundrules: {error}", file=sys.stderr)
        drop_unwritable_output()
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception:
        sys.excepthook(*sys.exc_info())
        return 2  # not 1, which would read as findings
    gc.freeze()  # or the interpreter walks every object once more as it exits
    return status


def _run(words: list[str]) -> int:
    # Start-up makes many objects and no garbage; so does a check, which is over before memory matters.
    gc.disable()
    parser = _parser(words[0] if words else "")
    if words[:1] not in (["check"], ["hook"]):
        gc.freeze()
        gc.enable()
    try:
        arguments = parser.parse_args(words)
    except SystemExit as ending:  # after `--help`, whose output is still to be flushed
        return int(ending.code or 0)
    if arguments.version:
        from importlib.metadata import version

        print(f"groundrules {version('groundrules')}")
        return 0
    if arguments.command is None:
        parser.print_help(sys.stderr)
        return 2
    return int(arguments.run(arguments))


def _parser(named: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="groundrules",
        description="Checks the instruction files of coding agents.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("-V", "--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, help=summary, description=description, formatter_class=parser.formatter_class
        )
        if name == named:
            module = import_module(f"groundrules.cli.commands.{name.replace('-', '_')}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser
