"""Between the engine's positions, in code points from 1, and the client's, in its code units from 0."""

from lsprotocol import types

from groundrules.engine.base.text import Lines, Position, Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Ruler:
    """Measures one text in the client's encoding."""

    def __init__(self, lines: Lines, encoding: str, has_bom: bool = False) -> None:
        self._lines = lines
        self._codec, self._unit_bytes = _CODECS[encoding]
        # The engine drops a byte order mark; a client that sent one counts it.
        self._first_column = self._units("\ufeff") if has_bom else 0

    def position(self, position: Position) -> types.Position:
        line = min(position.line, len(self._lines.texts)) - 1
        units = self._units(self._lines.texts[line][: position.column - 1])
        return types.Position(line, units + (0 if line else self._first_column))

    def range(self, start: Position, end: Position) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def span(self, span: Span) -> types.Range:
        return self.range(self._lines.position(span.start), self._lines.position(span.end))

    def place(self, position: types.Position) -> Position:
        """The engine's position, or the nearest in the text."""
        texts = self._lines.texts
        if position.line >= len(texts):
            return Position(len(texts), len(texts[-1]) + 1)
        units = max(0, position.character - (0 if position.line else self._first_column))
        before = texts[position.line].encode(self._codec)[: units * self._unit_bytes]
        return Position(position.line + 1, len(before.decode(self._codec, "ignore")) + 1)

    def offset(self, position: types.Position) -> int:
        return self._lines.offset(self.place(position))

    def _units(self, text: str) -> int:
        return len(text) if text.isascii() else len(text.encode(self._codec)) // self._unit_bytes


def line_location(uri: str, line: int) -> types.Location:
    """The start of a line, counted from 1."""
    start = types.Position(line - 1, 0)
    return types.Location(uri, types.Range(start, start))
