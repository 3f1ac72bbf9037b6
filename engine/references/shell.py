"""Finds the scripts, targets and paths in one line of shell."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from groundrules.engine.base.text import Span
from groundrules.engine.references.shapes import names_file, path_in


class Word(NamedTuple):
    text: str
    start: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text))


class Call(NamedTuple):
    """One use of a script runner or a package manager."""

    tool: Word
    name: Word | None = None  # of the script or target; None for a built-in command
    arguments: tuple[str, ...] = ()  # all that follows the tool
    folder: str = ""  # named by an option such as `-C`
    package: str = ""  # named by an option such as `--filter`
    may_be_program: bool = False  # the tool would also run an installed program of this name
    is_first_name: bool = True

    @property
    def runner(self) -> str:
        return "npm" if self.tool.text in PACKAGE_MANAGERS else self.tool.text


class Step(NamedTuple):
    """One simple command."""

    program: str = ""
    calls: tuple[Call, ...] = ()
    script: Word | None = None  # a file that it runs
    operands: tuple[Word, ...] = ()  # the other words that look like paths
    enters: str | None = None  # where `cd` goes


PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_TOKEN = re.compile(r"""(?<!\S)#.*|&&|\|\|?|[;()]|(?:[^\s;|&"'()]++|"[^"]*+"|'[^']*+')++""")
_SEPARATORS = frozenset({"&&", "||", "|", ";", "(", ")"})
_PREFIXES = frozenset({"$", ">", "%", "sudo", "time", "env", "exec", "then", "do"})
_WRAPPERS = frozenset({"uv", "poetry", "pipenv"})
_INTERPRETERS = frozenset(
    {
        "bash",
        "sh",
        "zsh",
        "source",
        "python",
        "python3",
        "node",
        "tsx",
        "ts-node",
        "ruby",
        "php",
        "pwsh",
        "bun",
    }
)
_NAME = re.compile(r"[A-Za-z_][\w:.-]*(?<![:.])")
_FOLDER_OPTIONS = frozenset({"-C", "--prefix", "--dir", "--cwd", "--directory", "-d", "--working-dir"})
_PACKAGE_OPTIONS = frozenset({"--filter", "-F", "--workspace", "workspace"})
# With these the manifest is another, or need not have the script.
_OPEN_OPTIONS = frozenset(
    {"-f", "--file", "--justfile", "-t", "--taskfile", "--if-present", "-g", "--global", "--makefile"}
)
_SHARED_BUILT_INS = """add audit bin cache config create dedupe dlx exec help i info init install link list login logout
    ls outdated pack patch publish rebuild remove rm uninstall unlink up update upgrade version view why whoami """
_BUILT_INS = {
    tool: frozenset((_SHARED_BUILT_INS + own).split())
    for tool, own in {
        "pnpm": "approve-builds ci clean deploy doctor env fetch import licenses prune recursive root server setup store",
        "yarn": "autoclean check constraints explain global import licenses node npm plugin set stage tag workspaces",
        "bun": "build pm repl test x",
        "composer": """archive browse bump check-platform-reqs clear-cache create-project depends diagnose dump-autoload
            dumpautoload fund global licenses prohibits reinstall require search self-update show status suggests
            validate why-not""",
    }.items()
}
_RUN = frozenset({"run", "run-script"})
_LONGEST_LINE = 2000


@lru_cache(maxsize=4096)
def steps_in(line: str) -> tuple[Step, ...]:
    if len(line) > _LONGEST_LINE:
        return ()
    commands: list[list[Word]] = [[]]
    for token in _TOKEN.finditer(line):
        if token[0] in _SEPARATORS:
            commands.append([])
        elif token[0][0] != "#":
            commands[-1].append(Word(token[0], token.start()))
    return tuple(_step(words) for command in commands if (words := _from_program(command)))


def _from_program(words: list[Word]) -> list[Word]:
    """Without the prompt, variables and wrappers that come before the program."""
    while words:
        if words[0].text in _PREFIXES or "=" in words[0].text:
            words = words[1:]
        elif words[0].text in _WRAPPERS and words[2:] and words[1].text == "run" and words[2].text[0] != "-":
            words = words[2:]
        else:
            break
    return words


def _step(words: list[Word]) -> Step:
    program, rest = words[0], words[1:]
    if program.text in ("cd", "pushd"):
        enters = rest[0].text.strip("\"'") if rest else "~"
        return Step("cd", operands=tuple(_paths(rest[:1])), enters=enters)
    script = None
    if "/" in program.text and program.text[0] != "/":
        # Otherwise the words may be one path with spaces in it.
        if program.text.startswith("./") or names_file(program.text) or not rest or rest[0].text[0] == "-":
            script = next(_paths([program]), None)
    elif program.text in _INTERPRETERS:
        script = next(_paths([word for word in rest[:2] if word.text != "run"][:1]), None)
    operands = tuple(word for word in _paths(rest) if word != script)
    return Step(program.text, tuple(_calls(program, rest)), script, operands)


def _paths(words: list[Word]) -> Iterator[Word]:
    return (Word(path, word.start) for word in words if (path := path_in(word.text)))


def _calls(tool: Word, words: list[Word]) -> Iterator[Call]:
    if tool.text not in (*PACKAGE_MANAGERS, "make", "just", "task", "poe", "pdm", "composer"):
        return
    call, plain = _without_options(tool, words)
    if tool.text == "make":
        names = [word for word in plain if "=" not in word.text and not word.text.isdigit()]
    elif tool.text in ("just", "task", "poe"):
        names = plain[:1]
    elif plain and plain[0].text in _RUN:
        names = plain[1:2]
        call = call._replace(may_be_program=tool.text in ("yarn", "bun", "pdm"))
    elif tool.text in _BUILT_INS:
        names = [word for word in plain[:1] if word.text not in _BUILT_INS[tool.text]]
        call = call._replace(may_be_program=True)
    else:
        names = [word for word in plain[:1] if tool.text == "npm" and word.text in ("test", "start")]
    for position, name in enumerate(names):
        if not _NAME.fullmatch(name.text):
            names = names[:position]
            break
    yield from [call._replace(name=name, is_first_name=name is names[0]) for name in names] or [call]


def _without_options(tool: Word, words: list[Word]) -> tuple[Call, list[Word]]:
    call, plain = Call(tool, arguments=tuple(word.text for word in words)), []
    remaining = iter(words)
    for word in remaining:
        option, _, value = word.text.partition("=")
        if option == "--":
            break
        if option in _OPEN_OPTIONS:
            return call, []
        is_package = option in _PACKAGE_OPTIONS or (option == "-w" and tool.text == "npm")
        if is_package or option in _FOLDER_OPTIONS:
            value = (value or next(remaining, word).text).strip("\"'")
            call = call._replace(package=value) if is_package else call._replace(folder=value)
        elif not option.startswith("-"):
            plain.append(word)
    return call, plain
