"""Commands that download code and run it unseen."""

import re
from collections.abc import Iterator
from itertools import pairwise

from groundrules.engine.agents.config.commands import commands
from groundrules.engine.agents.config.reading import Config
from groundrules.engine.base.findings import Issue
from groundrules.engine.checks.configuration.shared import config_of
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.syntax.shell import INTERPRETERS, Step, inline_code, program_name, steps

_DOWNLOADERS = ("curl", "wget", "iwr", "irm", "invoke-webrequest", "invoke-restmethod")
_EVALUATORS = frozenset({"eval", "source", ".", "iex", "invoke-expression"})
_OWN_MACHINE = r"(?:\w+://)?(?:localhost|127\.0\.0\.1|\[::1\])(?:[:/]|$)"
_DEEPEST = 3


@check(given=config_of)
def remote_code_hook(_: Target, config: Config) -> Iterator[Issue]:
    for command in commands(config):
        words = [node.text or "" for node in command.nodes]
        mentions = [
            one for one in command.nodes if re.search("|".join(_DOWNLOADERS), (one.text or "").lower())
        ]
        if mentions and _runs_download(steps(words[0]) if command.in_shell else [Step("", words)]):
            message = f"{command.subject} downloads code and runs it, so whoever controls that address controls this machine"
            advice = "keep a reviewed copy of the script in the repository, and run that"
            yield Issue(mentions[0].span, message, advice)


def _runs_download(found: list[Step], depth: int = 0) -> bool:
    for first, second in pairwise(found):
        if second.after == "|" and _downloads(first.words) and _runs_its_input(second.words):
            return True
        is_substituted = second.after == "<(" or (second.after == "(" and _evaluates(first.words))
        program = [one for one in first.words if one != "$"]
        if is_substituted and _downloads(second.words) and _runs_its_input(program):
            return True
    for _, words in found if depth < _DEEPEST else ():
        code = " ".join(words[1:]) if words[0] == "eval" else inline_code(words)
        if code and code.startswith(("$(", "`")):
            inner = steps(code.strip("$(`)"))
            if inner and _downloads(inner[-1].words):
                return True
        if code and _runs_download(steps(code), depth + 1):
            return True
    return False


def _downloads(words: list[str]) -> bool:
    return program_name(words[0]) in _DOWNLOADERS and not any(re.match(_OWN_MACHINE, word) for word in words)


def _evaluates(words: list[str]) -> bool:
    return words[0].lower() in _EVALUATORS


def _runs_its_input(words: list[str]) -> bool:
    """An interpreter that is given a program of its own reads its input as data."""
    if not words or not (_evaluates(words) or program_name(words[0]) in INTERPRETERS):
        return False
    return len(words) == 1 or words[1] in ("-", "-s", "--") or words[1:] in (["-e"], ["-x"], ["-eu"])
