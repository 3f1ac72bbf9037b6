"""`groundrules extract`."""

import argparse
import os
import re
from collections.abc import Iterator

from groundrules.cli.errors import UsageError
from groundrules.cli.refactoring import carry_out, open_project
from groundrules.cli.terminal import printable
from groundrules.engine.agents.discovery import agent_file, checked_as
from groundrules.engine.agents.sources import source_files
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import globs
from groundrules.engine.base.secrets import mask
from groundrules.engine.refactoring.extraction import WAYS, Extraction, Wishes
from groundrules.engine.refactoring.sections import costs_of, section_at
from groundrules.engine.refactoring.trial import CannotError
from groundrules.engine.workspace import index

_EXAMPLES = """examples:
  groundrules extract CLAUDE.md                        each heading, with its line and tokens
  groundrules extract CLAUDE.md:40                     where the section on line 40 could go
  groundrules extract CLAUDE.md:40 --to rule --diff    what that would change
  groundrules extract CLAUDE.md:40 --to skill --name release --description 'Use when cutting a release.'"""
_FOR_WAYS = {"name": ("skill", "rule"), "description": ("skill",), "paths": ("rule",), "folder": ("nested",)}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("place", metavar="FILE[:LINE]", help="an instruction file, and the line of a heading")
    parser.add_argument(
        "--to", choices=WAYS, help="without it, the choices are listed and nothing is written"
    )
    parser.add_argument("--name", type=_name, help="of the skill or the rule (default: from the heading)")
    parser.add_argument(
        "--description", help="when the agent should use the skill (default: from the headings)"
    )
    parser.add_argument(
        "--folder", metavar="DIR", help="of the nested file (default: where the section's paths are)"
    )
    parser.add_argument(
        "--paths",
        nargs="+",
        metavar="GLOB",
        help="of the rule, from the root (default: those that the section names)",
    )
    parser.add_argument("--diff", action="store_true", help="print what would change, and write nothing")


def _name(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9]+(?:-[a-z0-9]+)*", text) or len(text) > 64:
        raise argparse.ArgumentTypeError("use at most 64 lower-case letters, digits and single hyphens")
    return text


def run(arguments: argparse.Namespace) -> int:
    for option, ways in _FOR_WAYS.items():
        if getattr(arguments, option) and arguments.to not in ways:
            raise UsageError(f"--{option} goes with --to {' or '.join(ways)}")
    place = (
        None if os.path.exists(arguments.place) else re.fullmatch(r"(?s)(.+):([0-9]{1,9})", arguments.place)
    )
    name, line = (place[1], int(place[2])) if place else (arguments.place, 0)
    if (arguments.to and not place) or (arguments.diff and not arguments.to):
        raise UsageError("name a heading and where it goes, as in AGENTS.md:40 --to skill")
    workspace, (path, *folders) = open_project([name, *filter(None, [arguments.folder])])
    path = checked_as(workspace, path)
    file = source_files(workspace).get(path) or agent_file(workspace, path)
    if file is None or not file.is_instruction or not workspace.document(file.path).is_readable:
        raise UsageError(f"{printable(name)} is no readable instruction file, or the config excludes it")
    if folders and not (folders[0] and index.is_folder(workspace, folders[0])):
        raise UsageError(f"{printable(arguments.folder)} is no subfolder of the workspace")
    target = FileView(workspace, file)
    if not place:
        print("\n".join(map(printable, _outline(target))))
        return 0
    if (section := section_at(target.document, line)) is None:
        raise UsageError(printable(f"line {line} is no heading; `groundrules extract {name}` lists them"))
    for glob in arguments.paths or ():
        if globs.fault(glob) or not (
            index.exists(workspace, glob.rstrip("/")) or index.matching(workspace, glob)
        ):
            raise UsageError(f"{printable(glob)} matches no file")
    scope = [glob.removeprefix("./").rstrip("/") for glob in arguments.paths or ()]
    wishes = Wishes(arguments.name or "", arguments.description or "", "".join(folders), scope)
    try:
        extraction = Extraction(target, section, wishes)
        if arguments.to:
            return carry_out(workspace, extraction.to(arguments.to), arguments.diff)
    except CannotError as refusal:
        raise UsageError(printable(f"nothing was changed: {refusal}")) from None
    print("\n".join(map(printable, _choices(extraction))))
    return 0


def _outline(target: FileView) -> Iterator[str]:
    yield f"{target.path} has ≈{target.document.tokens:,} tokens"
    yield from ("", " line  tokens")
    for section, tokens, imported in costs_of(target):
        more = f" (+ {imported:,} imported)" * bool(imported)
        yield f"{section.line:>5}  {tokens:>6,}  {'  ' * (section.heading.level - 1)}{mask(section.title)}{more}"


def _choices(extraction: Extraction) -> Iterator[str]:
    for way in WAYS:
        try:
            refactoring = extraction.to(way)
        except CannotError as refusal:
            yield f"--to {way:<6}  not possible: {refusal}"
        else:
            yield f"--to {way:<6}  {refactoring.fix.title}: {refactoring.saving}"
            yield from (f"{'':13}{note}" for note in refactoring.cautions)
