"""Runs the regexes of rules, in OpenGrep's dialect (PCRE2), with a bound on runaway backtracking."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from time import thread_time
from typing import Any

import pcre2

from groundrules.engine.base.text import Span

_SECONDS = 0.6  # of processor time, for one of a user's patterns on one file
_STRIDE = 256
_INTERPRETER_LIMITS = "(*LIMIT_HEAP=262144)"  # in KiB
_ESCAPE = re.compile(r"\\(?:x\{([0-9A-Fa-f]+)\}|.)", re.DOTALL)
_SETTINGS = re.compile(r"(?:\(\*(?:UTF|UCP|NO_\w+|LIMIT_\w+=\d+|BSR_\w+|ANYCRLF|ANY|LF)\))*")
_NEEDS_OWN_START = re.compile(r"\(\*[A-Z:]|\(\?[R0]\)|\\g[<']0|\\G")


class RunawayPatternError(Exception):
    """The engine gave up on a pattern."""


@lru_cache(maxsize=512)
def _compile(regex: str, in_strides: bool = False, jit: bool = True) -> Any:
    # The binding reads `\x` as JavaScript does, so PCRE's `\x{200B}` needs its other spelling.
    regex = _ESCAPE.sub(lambda escape: rf"\N{{U+{escape[1]}}}" if escape[1] else escape[0], regex)
    body = _SETTINGS.sub("", regex, count=1)
    if in_strides and not _NEEDS_OWN_START.search(body):
        # PCRE2 counts its steps afresh at each starting place, so its limit does not bound a search.
        # An empty match after each stride hands control back. `\E(?x)\n` closes an open quote or comment.
        skip = rf"\G(?s:.{{0,{_STRIDE - 1}}}?)\K"
        regex = rf"{regex.removesuffix(body)}{skip}(?:{body}\E(?x){chr(10)})|\G(?s:.{{{_STRIDE}}})\K"
    return pcre2.compile(("" if jit else _INTERPRETER_LIMITS) + regex, pcre2.MULTILINE | pcre2.ASCII, jit=jit)


def regex_fault(regex: str) -> str | None:
    try:
        _compile(regex)
        _compile(regex, in_strides=True)
    except (pcre2.LibraryError, UnicodeError) as error:
        return str(error)
    return None


def find_all(regex: str, text: str, *, trusted: bool = False) -> Iterator[Span]:
    """Each match that is not empty. A bundled pattern is `trusted`: it runs faster, and against no clock."""
    deadline = None if trusted else thread_time() + _SECONDS
    done = 0
    for jit in (True, False):
        try:
            for span in _matches(_compile(regex, not trusted, jit), text, done, deadline):
                done = span.end
                yield span
        except pcre2.LibraryError as error:
            # Compiled code has a small stack, which a long repeated group overflows; the interpreter has not.
            if not (jit and "stack" in str(error)):
                raise RunawayPatternError(f"a pattern was stopped: {error}") from None
        else:
            return


def _matches(pattern: Any, text: str, position: int, deadline: float | None) -> Iterator[Span]:
    in_bytes, encoded, bytes_done, done = _counts_in_bytes(), b"", 0, 0
    for match in pattern.finditer(text, position):
        if deadline is not None and thread_time() > deadline:
            raise RunawayPatternError("a pattern was stopped: it took too long")
        if in_bytes:
            match.string = encoded = encoded or text.encode()
        start, end = match.span()
        if end > start and in_bytes:
            offset = done + len(encoded[bytes_done:start].decode())
            bytes_done, done = end, offset + len(encoded[start:end].decode())
            yield Span(offset, done)
        elif end > start:
            yield Span(start, end)


@cache
def _counts_in_bytes() -> bool:
    """Whether a match gives byte offsets once its `string` is bytes, which pcre2 does not promise.

    For each offset in text it counts all that precedes it: 40,000 matches take 2.6 s that way, and 0.08 s this.
    """
    try:
        match = next(pcre2.compile("b", jit=False).finditer("éb"))
        match.string = "éb".encode()
        return bool(match.span() == (2, 3))
    except Exception:
        return False
