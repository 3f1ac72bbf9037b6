"""What git ignores, answered in process, so that it holds for paths that do not exist."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from groundrules.engine.base import paths

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NOT_LITERAL = re.compile(r"^!|\[.*\]|\\.|[*?/\s]")


@lru_cache(maxsize=512)
def _lines(text: str) -> list[tuple[str, str]]:
    """Each pattern, after a piece of text that every path it matches must hold."""
    patterns = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    return [(max(_NOT_LITERAL.split(line), key=len), line) for line in patterns]


@lru_cache(maxsize=512)
def _compile(lines: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    patterns = []
    for line in lines:
        try:
            patterns.append(GitIgnoreSpecPattern(line))
        except (ValueError, re.error):
            continue  # git also skips a line that it cannot read
    return GitIgnoreSpec(patterns, backend="simple")


def entry_is_ignored(
    path: str, is_folder: bool, gitignore_in: Callable[[str], str], outer: Iterable[tuple[str, str]] = ()
) -> bool:
    """Whether the nearest ignore file with an opinion ignores `path`. Its folder is taken as not ignored."""
    inner = ((path[len(at) + 1 :] if at else path, gitignore_in(at)) for at in paths.ancestors(path))
    for relative, text in chain(inner, ((prefix + path, text) for prefix, text in outer)):
        # Compiling all of a long .gitignore would cost more than checking a usual repository.
        if text and (candidates := tuple([line for literal, line in _lines(text) if literal in relative])):
            verdict = _compile(candidates).check_file(relative + "/" * is_folder).include
            if verdict is not None:
                return verdict
    return False
