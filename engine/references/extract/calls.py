"""Finds the scripts, targets and paths in one line of shell."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from groundrules.engine.project.arguments import Arguments, captured
from groundrules.engine.project.tool import Tool, tools_by_program
from groundrules.engine.references.extract.launching import launched, script_of
from groundrules.engine.references.extract.shapes import extension, path_in
from groundrules.engine.syntax.shell import Command, Word, read_shell

_PROMPT = re.compile(r"^(?:\s*+>(?=\s))+")
_LOCAL_LAUNCHER = re.compile(r"(?:\.{1,2}[/\\])*(\w+w)(?:\.bat|\.cmd)?")  # `./gradlew`, `.\mvnw.cmd`
_LONGEST_LINE = 2000
PROJECT_EXTENSIONS = ("csproj", "sln", "slnx")


class Call(NamedTuple):
    """One use of a build tool."""

    runner: str  # the tool
    program: Word
    arguments: tuple[str, ...] = ()  # all that follows the program
    name: Word | None = None  # of the script or target; None for a built-in command
    folder: str = ""  # named by an option such as `-C`
    package: str = ""  # named by an option such as `--filter`
    may_be_program: bool = False  # the tool would also run an installed program of this name
    may_be_argument: bool = False  # of an option, or of the name before it


class Usage(NamedTuple):
    """What one simple command names."""

    program: str
    calls: tuple[Call, ...] = ()
    script: Word | None = None  # a file that it runs, or cannot do without
    operands: tuple[Word, ...] = ()  # the other words that look like paths
    enters: str | None = None  # where `cd` goes


@lru_cache(maxsize=4096)
def usages_in(line: str) -> tuple[Usage, ...]:
    found: list[Usage] = []
    line = _PROMPT.sub(lambda prompt: " " * prompt.end(), line) if len(line) <= _LONGEST_LINE else ""
    for command in read_shell(line)[0]:
        found += _with_launchers(command) if command.words else []
        found += [Usage(">", operands=(path,)) for path in _paths(command.outputs)]
    return tuple(found)


def _with_launchers(command: Command) -> Iterator[Usage]:
    """A launcher counts only for what its own options name."""
    while inner := launched(command.words):
        outer = command._replace(words=command.words[: -len(inner)], inputs=[])
        yield from (one for one in _usages(outer) if one.operands or any(call.name for call in one.calls))
        command = command._replace(words=inner)
    yield from _usages(command)


def _usages(command: Command) -> list[Usage]:
    program, *rest = command.words
    name = program.written
    if name in ("cd", "pushd"):
        # A bare name with more words after it is prose.
        folder = tuple(_paths(rest[:1])) or tuple(captured(r"(\w[\w.-]*)", () if rest[1:] else rest))
        return [Usage("cd", operands=folder, enters=rest[0].text if rest else "~")]
    launcher = _LOCAL_LAUNCHER.fullmatch(name)
    calls, needed = list[Call](), list[Word]()
    for tool in tools_by_program().get(launcher[1] if launcher else name, ()):
        given = tool.arguments(command.words)
        calls += _calls(tool, command, given)
        needed += () if given.has(*tool.folder_options) else tool.files(given)
    # A solution or a project file is a path like any other.
    needed = [word for word in needed if extension(word.written) not in PROJECT_EXTENSIONS]
    script, files = next(_paths(script_of(command.words)), None), list(_paths(needed))
    taken = {word.start for word in (script, *files, *(call.name for call in calls)) if word}
    operands = (one for one in _paths(rest + command.inputs) if taken.isdisjoint(range(*one.span)))
    return [Usage(name, tuple(calls), script, tuple(operands)), *(Usage(name, script=one) for one in files)]


def _paths(given: Iterable[Word]) -> Iterator[Word]:
    return (Word(path, word.start) for word in given if (path := path_in(word.written)))


def _calls(tool: Tool, command: Command, given: Arguments) -> list[Call]:
    program, *rest = command.words
    # In a document, what looks like a redirection may be a version or a placeholder.
    arguments = tuple(word.written for word in rest + command.inputs + command.outputs)
    folders, packages = (given.values(*names) for names in (tool.folder_options, tool.package_options))
    folder, package = (values[-1].written if values else "" for values in (folders, packages))
    is_open = given.has(*tool.open_options) or (bool(packages[1:]) and tool.scope == "workspace")
    call, found = Call(tool.name, program, arguments, None, folder, package), []
    # In a listing of commands, what follows a wide gap describes them.
    gaps = (two.start for one, two in pairwise(rest) if two.start - one.span.end > 2)
    end = next(gaps, _LONGEST_LINE)
    for name in () if is_open else tool.named(given):
        if name.word.start >= end or not re.fullmatch(tool.name_pattern, name.word.written):
            break
        found.append(
            call._replace(
                name=name.word,
                folder=name.folder or folder,
                may_be_program=name.may_be_program,
                may_be_argument=name.may_be_argument or name.word in given.unsure,
            )
        )
    return found or [call] * bool(tool.lock_files)
