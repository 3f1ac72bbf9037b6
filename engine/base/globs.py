"""Glob matching for workspace paths."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache

from groundrules.engine.base import limits, paths

_MAGIC = re.compile(r"[*?\[{\\]")


class GlobTooLargeError(ValueError):
    """Braces expand to more patterns than the limit."""


def is_glob(text: str) -> bool:
    return _MAGIC.search(text) is not None


def fixed_folder(pattern: str) -> str:
    """The folder above the first wildcard: nothing outside it can match."""
    return _MAGIC.split(pattern, 1)[0].rpartition("/")[0]


def plain_parts(pattern: str) -> tuple[list[str], str]:
    """Whole names, and the longest other text, that each match of a glob without braces must have."""
    if "[" in pattern or "\\" in pattern:
        return [], ""
    names = [name for name in pattern.split("/") if name.strip(".")]
    pieces = (piece for name in names if is_glob(name) for piece in _MAGIC.split(name))
    return [name for name in names if not is_glob(name)], max(pieces, key=len, default="")


def expand_braces(pattern: str) -> list[str]:
    """Raises `GlobTooLargeError`."""
    if "{" not in pattern:
        return [pattern]
    import bracex

    try:
        return bracex.expand(pattern, keep_escapes=True, limit=limits.BRACE_EXPANSIONS)
    except bracex.ExpansionLimitException:
        raise GlobTooLargeError(f"braces expand to over {limits.BRACE_EXPANSIONS:,} patterns") from None


@lru_cache(maxsize=1024)
def compile_glob(pattern: str) -> re.Pattern[str]:
    """A regex for the glob, anchored at the root. `**` crosses folders, braces expand, dotfiles match."""
    from wcmatch import glob

    alternatives, _ = glob.translate(
        expand_braces(pattern), flags=glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX, limit=0
    )
    return re.compile("|".join(alternatives) or "(?!)")


def matches(pattern: str, path: str) -> bool:
    return compile_glob(pattern).match(path) is not None if is_glob(pattern) else pattern == path


def covers(pattern: str, path: str) -> bool:
    """As in .gitignore: a folder covers what it holds, and a pattern with no `/` matches at any depth."""
    pattern = pattern.rstrip("/")
    if "/" not in pattern and "{" not in pattern:
        return any(fnmatchcase(name, pattern) for name in path.split("/"))
    pattern = pattern.removeprefix("./") if "/" in pattern else f"**/{pattern}"
    pattern = pattern.removeprefix("/")
    if not is_glob(pattern):
        return paths.is_within(path, pattern)
    return matches(pattern, path) or matches(f"{pattern}/**", path)


def fault(pattern: str) -> str | None:
    """Why a pattern cannot be used, if it cannot."""
    try:
        expand_braces(pattern)
    except GlobTooLargeError as error:
        return str(error)
    return None
