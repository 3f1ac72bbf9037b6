"""Finds the scripts, targets and paths in one line of shell."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from groundrules.engine.project.tool import Tool, tools_by_program, wrappers
from groundrules.engine.references.extract.shapes import names_file, path_in
from groundrules.engine.registry.cues import words
from groundrules.engine.syntax.shell import Command, Word, read_shell

_NAME = re.compile(r"[A-Za-z_][\w:.-]*(?<![:.])")
_PROMPT = re.compile(r"^(?:\s*+>(?=\s))+")
_LONGEST_LINE = 2000


class Call(NamedTuple):
    """One use of a build tool."""

    runner: str  # the tool
    program: Word
    arguments: tuple[str, ...] = ()  # all that follows the program
    name: Word | None = None  # of the script or target; None for a built-in command
    folder: str = ""  # named by an option such as `-C`
    package: str = ""  # named by an option such as `--filter`
    may_be_program: bool = False  # the tool would also run an installed program of this name
    is_first_name: bool = True


class Usage(NamedTuple):
    """What one simple command names."""

    program: str
    calls: tuple[Call, ...] = ()
    script: Word | None = None  # a file that it runs
    operands: tuple[Word, ...] = ()  # the other words that look like paths
    enters: str | None = None  # where `cd` goes


@lru_cache(maxsize=4096)
def usages_in(line: str) -> tuple[Usage, ...]:
    found = []
    line = _PROMPT.sub(lambda prompt: " " * prompt.end(), line) if len(line) <= _LONGEST_LINE else ""
    for command in read_shell(line)[0]:
        while _is_wrapped(command.words):
            del command.words[:2]
        found += [_usage(command)] if command.words else []
        found += [Usage(">", operands=(path,)) for path in _paths(command.outputs)]
    return tuple(found)


def _is_wrapped(given: list[Word]) -> bool:
    written = [word.written for word in given[:3]]
    return len(written) == 3 and written[0] in wrappers() and written[1] == "run" and written[2][0] != "-"


def _usage(command: Command) -> Usage:
    program, *rest = command.words
    name, script = program.written, None
    if name in ("cd", "pushd"):
        return Usage("cd", operands=tuple(_paths(rest[:1])), enters=rest[0].text if rest else "~")
    if "/" in name and name[0] != "/":
        # Otherwise the words may be one path with spaces in it.
        if name.startswith("./") or names_file(name) or not rest or rest[0].written[0] == "-":
            script = next(_paths([program]), None)
    elif name in words("script-runners"):
        script = next(_paths([word for word in rest[:2] if word.written != "run"][:1]), None)
    tool = tools_by_program().get(name)
    calls = _calls(tool, command) if tool else ()
    return Usage(name, calls, script, tuple(word for word in _paths(rest + command.inputs) if word != script))


def _paths(given: Sequence[Word]) -> Iterator[Word]:
    return (Word(path, word.start) for word in given if (path := path_in(word.written)))


def _calls(tool: Tool, command: Command) -> tuple[Call, ...]:
    program, *given = command.words
    # In a document, what looks like a redirection may be a version or a placeholder.
    arguments = tuple(word.written for word in given + command.inputs + command.outputs)
    call, plain, remaining = Call(tool.name, program, arguments), [], iter(given)
    for word in remaining:
        option, _, value = word.written.partition("=")
        if option == "--":
            break
        if option in tool.open_options:
            return (call,)
        is_package = option in tool.package_options or f"{program.written} {option}" in tool.package_options
        if is_package or option in tool.folder_options:
            value = (value or next(remaining, word).written).strip("\"'")
            call = call._replace(package=value) if is_package else call._replace(folder=value)
        elif not option.startswith("-"):
            plain.append(word)
    positions, may_be_program = tool.named(program.written, [word.written for word in plain])
    names = takewhile(lambda word: _NAME.fullmatch(word.written), (plain[at] for at in positions))
    return tuple(
        call._replace(name=name, may_be_program=may_be_program, is_first_name=not at)
        for at, name in enumerate(names)
    ) or (call,)
