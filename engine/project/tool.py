"""What groundrules knows of a build tool. A module of `tools/` declares a `Tool` for each of its lists of names."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple

from groundrules.engine.base.keeping import grouped
from groundrules.engine.project.arguments import Arguments, read_arguments
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.shell import Word


class Script(NamedTuple):
    """Any name that a manifest defines: a script, a target, a package, a feature."""

    name: str
    line: int
    runs: str = ""
    runner: str = ""  # the tool's name; filled in with the next
    manifest: str = ""  # or the file that is the script


class Declared(NamedTuple):
    scripts: Sequence[Script] = ()
    includes: Sequence[str] = ()  # files that add to them, as written
    patterns: Sequence[str] = ()  # further names that it takes, in which `%` stands for anything
    complete: bool = True  # false when it may have scripts that cannot be read from it
    is_broken: bool = False
    borrows: bool = False  # dependencies or plugins add names, so only one akin to its own can be wrong


class Name(NamedTuple):
    """A word of a command that names a script."""

    word: Word
    may_be_program: bool = False  # the tool would also run an installed program of that name
    may_be_argument: bool = False  # of the name before it
    folder: str = ""  # where it is looked up, if the word itself says so


class Tool(NamedTuple):
    name: str
    programs: Sequence[str] = ()  # that run its scripts
    manifests: Sequence[str] = ()  # of the scripts; in a folder, the first that exists counts
    read_scripts: Callable[[Document], Declared] = lambda _: Declared()  # from the text of one manifest
    named: Callable[[Arguments], Iterable[Name]] = lambda given: map(Name, given.plain[:1])
    noun: str = "script"  # what messages call one
    name_pattern: str = r"[A-Za-z_][\w:.-]*(?<![:.])"  # a word that does not fit is a placeholder or a path
    # Whose names count: those of the manifests in and above the folder, in it alone, or all in the workspace.
    # For the last, `manifests` may be globs.
    scope: Literal["above", "folder", "workspace"] = "above"
    # Given the workspace and a manifest's path: what other files add to it. Extraction must not import the type.
    read_tree: Callable[[Any, str], Declared] = lambda *_: Declared()
    # The same of the source files that a manifest loads, by path. They are many, so only a missing name asks for it.
    read_loaded: Callable[[Any, str], Mapping[str, Declared]] = lambda *_: {}
    accepts: Callable[[str, Collection[str]], bool] = lambda *_: False  # a name spelled unlike those known
    files: Callable[[Arguments], Iterable[Word]] = lambda _: ()  # that the command needs
    # An option may be limited to a program or a subcommand, as in `npm -w`.
    folder_options: Sequence[str] = ()  # their value says where it runs
    package_options: Sequence[str] = ()  # their value names a package
    open_options: Sequence[str] = ()  # with these the manifest is another, or need not have the script
    open_variables: Sequence[str] = ()  # of the environment, which choose another manifest
    value_options: Sequence[str] = ()  # the others that take a value
    switches: Sequence[str] = ()  # take none. The word after an option that is in no list is never reported
    # Given the program, a name and the names beside the manifest: whether it needs no script for that.
    is_implicit: Callable[[str, str, Sequence[str]], bool] = lambda *_: False
    includes_from_top: bool = False  # else an include starts at the file that has it
    shares_manifest: bool = False  # a manifest without its scripts is not its own
    wrappers: Sequence[str] = ()  # programs whose `run` runs the rest of the line
    lock_files: Mapping[str, str] = {}  # to the program that each belongs to
    pinned_program: Callable[[Document], str] = lambda _: ""  # the one that a manifest asks for

    def arguments(self, words: Sequence[Word]) -> Arguments:
        valued = {*self.value_options, *self.folder_options, *self.package_options}
        return read_arguments(words, valued, self.switches)

    def stranger_in(self, text: str) -> str | None:
        """A file that the text gives to one of `open_variables`, and that is not named like a manifest."""
        values = (one for name in self.open_variables for one in re.findall(rf"{name}=([^\s`]++)", text))
        files = (file for value in values for file in re.findall(r"""[^:;"']++""", value))
        return next(
            (one for one in files if not any(fnmatchcase(one, glob) for glob in self.manifests)), None
        )


@cache
def tools() -> dict[str, Tool]:
    files = sorted(Path(__file__).with_name("tools").glob("[!_]*.py"))
    modules = (import_module(f"{__package__}.tools.{file.stem}") for file in files)
    public = (value for module in modules for name, value in vars(module).items() if name[0] != "_")
    return {tool.name: tool for tool in public if isinstance(tool, Tool)}


@cache
def tools_by_program() -> dict[str, list[Tool]]:
    return grouped((program, tool) for tool in tools().values() for program in tool.programs)


@cache
def wrappers() -> frozenset[str]:
    return frozenset(program for tool in tools().values() for program in tool.wrappers)
