"""The one reader of shell: enough of its grammar to tell what a hook, or a line in a document, runs.

tree-sitter-bash takes 15 ms to load and three times as long a line, and fails on one in seven real ones.
"""

import re
import shlex
from typing import NamedTuple

from groundrules.engine.base.text import Span

SHELLS = frozenset({"sh", "bash", "zsh", "dash", "fish", "pwsh", "powershell", "cmd"})
INTERPRETERS = SHELLS | {"python", "node", "ruby", "perl", "php", "bun", "deno", "tsx", "ts-node"}

_LONGEST = 20_000  # what is longer is a program in its own right
# A `<placeholder>`, an arrow, `>=` and a last `>` are part of their word.
_TOKEN = re.compile(
    r"""(?x) (?<!\S)\#.* | \\\n
    | (?P<word> (?!\d++(?:>|<(?!\w)))
        (?> [^\s;|&"'()<>\\]++ | "(?>[^"\\]++|\\[\s\S])*+" | '[^']*+' | \\.
          | <(?![\s(])[^<>\n;&"'\\]*+(?<!\s)(?<!\s\d)> | (?<=[-=])> | <[-=] | >(?==|\s*+$) )++ )
    | (?P<operator> [<>]?\( | && | \|[|&]? | &(?!>) | [;)\n] )
    | (?P<beyond> <<(?!<) | ["'] )
    | (?P<redirection> \d*+&?[<>]++[&|]? )"""
)
# Prompts, keywords and wrappers that come before the program.
_PRELUDE = re.compile(r"(?:[$%{!]|if|then|else|elif|do|while|exec|env|sudo|nohup|time)$|[\w$:]++\+?=")


class Word(NamedTuple):
    written: str
    start: int = 0

    @property
    def text(self) -> str:
        """Without its quotes and escapes."""
        return "".join(shlex.split(self.written)) if re.search(r"""["'\\]""", self.written) else self.written

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.written))


class Command(NamedTuple):
    """One simple command, from its program on."""

    after: str  # the operator before it
    words: list[Word]
    inputs: list[Word]  # the files that it is redirected from
    outputs: list[Word]  # and to; after a subshell these stand alone, with no words


class Step(NamedTuple):
    after: str
    words: list[str]


def read_shell(text: str) -> tuple[list[Command], bool]:
    """The commands, and whether that is all: no quote is left open and no here-document follows."""
    found, redirection, is_whole = [Command("", [], [], [])], "", len(text) <= _LONGEST
    for token in _TOKEN.finditer(text) if is_whole else ():
        kind, last = token.lastgroup, found[-1]
        if kind == "operator" and (last.words or token[0] != "\n"):  # a pipe goes on in the next line
            found.append(Command(token[0].strip(), [], [], []))
        elif kind == "word" and redirection:
            (last.outputs if ">" in redirection else last.inputs).append(Word(token[0], token.start()))
        elif kind == "word" and (last.words or not _PRELUDE.match(token[0])):
            last.words.append(Word(token[0], token.start()))
        is_whole &= kind != "beyond"
        redirection = token[0] if kind == "redirection" else ""
    return [command for command in found if any(command[1:])], is_whole


def steps(text: str) -> list[Step]:
    """With the words as the program gets them. None at all when some of the text is beyond this reader."""
    commands, is_whole = read_shell(text)
    return [Step(one.after, [word.text for word in one.words]) for one in commands if is_whole and one.words]


def program_name(word: str) -> str:
    """`python` for `/usr/bin/python3.12` and for `python.exe`."""
    return word.rpartition("/")[2].lower().removesuffix(".exe").rstrip("0123456789.") or word


def inline_code(words: list[str]) -> str | None:
    """What a shell is told to run with `-c`."""
    if words and program_name(words[0]) in SHELLS:
        for position, word in enumerate(words[:-1]):
            if re.fullmatch(r"-[a-z]{0,3}c|-command|/c", word.lower()):
                return (
                    words[position + 1]
                    if word.endswith("c") and word[0] == "-"
                    else " ".join(words[position + 1 :])
                )
    return None
