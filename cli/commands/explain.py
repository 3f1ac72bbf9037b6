"""`groundrules explain`."""

import argparse

from groundrules.cli.errors import UsageError
from groundrules.cli.locate import open_workspace
from groundrules.cli.terminal import printable
from groundrules.engine.base.wording import did_you_mean, quoted
from groundrules.engine.catalogue.loader import catalogue
from groundrules.engine.rules.pages import full_page
from groundrules.engine.run.setup_problems import broken_rules_note


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "example:\n  groundrules explain dead-path"
    parser.add_argument("rule", metavar="ID", help="a rule id, as `groundrules rules` lists them")


def run(arguments: argparse.Namespace) -> int:
    workspace, _ = open_workspace()
    rules = catalogue(workspace)
    if arguments.rule not in rules:
        hint = did_you_mean(arguments.rule, rules) + broken_rules_note(workspace)
        raise UsageError(printable(f"unknown rule {quoted(arguments.rule)}{hint}"))
    print("\n".join(map(printable, full_page(rules[arguments.rule]).split("\n"))))
    return 0
