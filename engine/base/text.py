"""Places in text. The engine counts code points in text whose line ends are all `\\n`."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate
from operator import add
from typing import NamedTuple

_LINE_END = re.compile(r"\r\n?")
_TRAILING = bytes(0x80 <= byte < 0xC0 for byte in range(256))  # marks the bytes that start no character
_STRIDE = 128
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


class Span(NamedTuple):
    """Offsets from the start of the text; the end is exclusive."""

    start: int
    end: int

    def shifted(self, by: int) -> "Span":
        return span_of((self[0] + by, self[1] + by))

    def contains(self, offset: int) -> bool:
        return self.start <= offset < self.end


# Twice as quick as `Span(...)`, for the thousand that a keystroke makes.
span_of: Callable[[tuple[int, int]], Span] = partial(tuple.__new__, Span)


class Position(NamedTuple):
    """Line and column, both from 1. A position means the same whatever the file's line ends."""

    line: int
    column: int


class Lines:
    """Converts between offsets and positions."""

    def __init__(self, text: str) -> None:
        self.texts = text.split("\n")
        self._starts = list(map(add, accumulate(map(len, self.texts), initial=0), range(len(self.texts))))

    @property
    def count(self) -> int:
        """The number of lines, as an editor shows it: a last newline starts no line."""
        return len(self.texts) - (self.texts[-1] == "")

    def number(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset)
        return Position(line, offset - self._starts[line - 1] + 1)

    def offset(self, position: Position) -> int:
        """The offset of a position, or of the nearest place in the text."""
        if position.line > len(self.texts):
            return self.span(len(self.texts)).end
        line = self.span(position.line)
        return min(line.start + position.column - 1, line.end)

    def span(self, line: int) -> Span:
        """A line without its newline."""
        start = self._starts[line - 1]
        return Span(start, start + len(self.texts[line - 1]))

    def span_at(self, offset: int) -> Span:
        """The line that holds an offset."""
        return self.span(self.number(offset))


def normalise(text: str) -> str:
    """Drop a byte order mark and make every line end `\\n`."""
    text = text.removeprefix("\ufeff")
    return _LINE_END.sub("\n", text) if "\r" in text else text


def byte_to_offset(text: str) -> Callable[[int], int]:
    """A converter from the UTF-8 offsets that native parsers give to offsets in `text`."""
    if text.isascii():
        return int
    trailing = text.encode(errors="surrogatepass").translate(_TRAILING)
    counts = (trailing.count(1, start, start + _STRIDE) for start in range(0, len(trailing), _STRIDE))
    before = list(accumulate(counts, initial=0))
    return lambda byte: byte - before[byte // _STRIDE] - trailing.count(1, byte - byte % _STRIDE, byte)


def blank(text: str, spans: Iterable[Span]) -> str:
    """`text` with the spans turned to spaces. Offsets and line numbers stay as they are."""
    pieces, done = list[str](), 0
    for start, end in sorted(spans):
        if end > done:
            hidden = text[start if start > done else done : end]
            is_one_line = "\n" not in hidden
            spaces = (
                " " * len(hidden)
                if is_one_line
                else hidden.encode("ascii", "replace").translate(_BLANKS).decode()
            )
            pieces += (text[done:start], spaces)
            done = end
    return "".join([*pieces, text[done:]])


def estimate_tokens(text: str) -> int:
    """About four ASCII characters a token, and a token for each other character."""
    ascii_count = len(text if text.isascii() else text.encode("ascii", "ignore"))
    return (ascii_count + 3) // 4 + len(text) - ascii_count
