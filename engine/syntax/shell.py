"""Enough of the shell's grammar to tell what a hook's command runs."""

import re
import shlex
from typing import NamedTuple

SHELLS = frozenset({"sh", "bash", "zsh", "dash", "fish", "pwsh", "powershell", "cmd"})
INTERPRETERS = SHELLS | {"python", "node", "ruby", "perl", "php", "bun", "deno", "tsx", "ts-node"}

_LONGEST = 20_000  # shlex is slow, and what is longer is a program in its own right
_OPERATORS = "();<>|&\n"
_PRELUDE = frozenset({"if", "then", "else", "elif", "do", "while", "{", "!", "exec", "env", "sudo", "nohup"})


class Step(NamedTuple):
    """One simple command."""

    after: str  # the operator before it
    words: list[str]


def steps(command: str) -> list[Step]:
    """None at all when the command is beyond this reader."""
    if len(command) > _LONGEST or re.search(r"(?<!<)<<(?!<)", command):
        return []
    lexer = shlex.shlex(command.replace("\\\n", " "), posix=True, punctuation_chars=_OPERATORS)
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t", True, ""
    try:
        tokens = list(lexer)
    except ValueError:
        return []
    found, skipping = [Step("", [])], ""
    for token in tokens:
        if skipping == "comment" and "\n" not in token:
            continue
        if token and not token.strip(_OPERATORS):
            is_redirection = (token[0] in "<>" and "(" not in token) or token == "&>"
            skipping = "target" if is_redirection else ""
            if not is_redirection:
                found.append(Step(token.strip(), []))
            elif found[-1].words and found[-1].words[-1].isdigit():
                found[-1].words.pop()
        elif skipping or token.startswith("#"):
            skipping = "" if skipping else "comment"
        elif found[-1].words or not (token in _PRELUDE or re.match(r"\w+=", token)):
            found[-1].words.append(token)
    return [step for step in found if step.words]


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
