"""What a command hands over to: another command, or a script."""

import re
from collections.abc import Sequence

from groundrules.engine.project.tool import tools_by_program, wrappers
from groundrules.engine.references.extract.shapes import is_source, names_file
from groundrules.engine.registry.cues import words
from groundrules.engine.syntax.shell import SHELLS, Word

_STUB = re.compile(r"(?:bin|scripts?)/[\w.-]+")
_NO_SCRIPT = ("-c", "-command", "--cwd", "-o")
_PRELOADS = ("-r", "--require", "--import", "--loader", "--preload")
_INLINE_CODE = ("-m", "-e", "-p", "--eval", "--print", "--filter")


def launched(given: Sequence[Word]) -> list[Word]:
    """The command that `uv run`, `npx` and their like start; empty when there is none."""
    written = [word.written for word in given[:3]]
    if len(written) == 3 and written[0] in wrappers() and written[1] == "run":
        return _after_run(given)
    for length in (1, 2):
        # These also take a package or a module, which only looks like a file.
        if "+".join(written[:length]) in words("launchers") and written[length:]:
            known = (tools_by_program(), words("script-runners"), words("readers"))
            return list(given[length:]) if any(written[length] in one for one in known) else []
    if written[1:2] == ["turbo"] and written[0] in ("pnpm", "yarn", "bun"):
        return list(given[1:])
    return []


def _after_run(given: Sequence[Word]) -> list[Word]:
    if given[2].written[0] != "-":
        return list(given[2:])
    for tool in tools_by_program().get(given[0].written, ())[:1]:
        arguments = tool.arguments(given)
        for program in arguments.plain[1:2]:
            is_elsewhere = arguments.before(1).has("--directory", "-m", "--module")
            return [] if is_elsewhere or program in arguments.unsure else list(given[given.index(program) :])
    return []


def script_of(given: Sequence[Word]) -> list[Word]:
    """The file that a command runs, if any."""
    program, *rest = given
    name = program.written
    if "/" in name and name[0] != "/":
        # Otherwise the words may be one path with spaces in it.
        is_whole = name.startswith("./") or names_file(name) or not rest or rest[0].written[0] == "-"
        return [program] if is_whole or _is_stub(name, rest) else []
    if name not in words("script-runners"):
        return []
    rest = rest[1:] if rest and rest[0].written == "run" else rest
    return rest[:1] if not rest or rest[0].written[0] != "-" else _behind_options(name, rest)


def _is_stub(name: str, rest: Sequence[Word]) -> bool:
    return bool(_STUB.fullmatch(name)) and name.islower() and not rest[0].written[0].isupper()


def _behind_options(program: str, rest: Sequence[Word]) -> list[Word]:
    """Any option may take a value, so only source code counts."""
    stops, last = _NO_SCRIPT if program in SHELLS else _NO_SCRIPT + _INLINE_CODE, "-"
    for word in rest:
        written = word.written
        if written.lower().partition("=")[0] in stops:
            break
        if written[0] != "-" and is_source(written) and last not in _PRELOADS:
            return [word]
        if written[0] != "-" and last[0] != "-" and written != "run":
            break
        last = written
    return []
