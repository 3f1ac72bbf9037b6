"""What groundrules knows of a build tool. Each module of `tools/` declares one as `TOOL`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from groundrules.engine.syntax.document import Document


class Script(NamedTuple):
    name: str
    line: int
    runs: str
    runner: str = ""  # the tool's name; filled in with the next
    manifest: str = ""


class Declared(NamedTuple):
    scripts: Sequence[Script] = ()
    includes: Sequence[str] = ()  # files that add to them, as written
    patterns: Sequence[str] = ()  # names in which `%` stands for anything
    complete: bool = True  # false when it may have scripts that cannot be read from it
    is_broken: bool = False


class Named(NamedTuple):
    """Which of a command's plain words, those that are no option, name scripts."""

    positions: Iterable[int] = ()
    may_be_program: bool = False  # the tool would also run an installed program of that name


class Tool(NamedTuple):
    name: str
    programs: Sequence[str] = ()  # that run its scripts
    manifests: Sequence[str] = ()  # of the scripts; in a folder, the first that exists counts
    read_scripts: Callable[[Document], Declared] = lambda _: Declared()  # from one manifest
    # Given the program and its plain words: which of those name scripts.
    named: Callable[[str, list[str]], Named] = lambda _, words: Named(range(len(words[:1])))
    noun: str = "script"  # what messages call one
    folder_options: Sequence[str] = ()  # their value says where it runs
    package_options: Sequence[str] = ()  # their value names a package; `npm -w` is one for that program alone
    open_options: Sequence[str] = ()  # with these the manifest is another, or need not have the script
    # Given the program, a name and the names beside the manifest: whether it needs no script for that.
    is_implicit: Callable[[str, str, Sequence[str]], bool] = lambda *_: False
    includes_from_top: bool = False  # else an include starts at the file that has it
    shares_manifest: bool = False  # a manifest without its scripts is not its own
    wrappers: Sequence[str] = ()  # programs whose `run` runs the rest of the line
    lock_files: Mapping[str, str] = {}  # to the program that each belongs to
    pinned_program: Callable[[Document], str] = lambda _: ""  # the one that a manifest asks for


@cache
def tools() -> dict[str, Tool]:
    files = sorted(Path(__file__).with_name("tools").glob("[!_]*.py"))
    return {
        tool.name: tool for tool in (import_module(f"{__package__}.tools.{file.stem}").TOOL for file in files)
    }


@cache
def tools_by_program() -> dict[str, Tool]:
    return {program: tool for tool in tools().values() for program in tool.programs}


@cache
def wrappers() -> frozenset[str]:
    return frozenset(program for tool in tools().values() for program in tool.wrappers)
