"""The words of one command, told apart into options, their values and plain words."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from groundrules.engine.syntax.shell import Word


class Option(NamedTuple):
    name: str
    start: int
    value: Word | None = None


class Arguments(NamedTuple):
    program: str
    plain: Sequence[Word]
    options: Sequence[Option]
    unsure: Sequence[Word]  # the plain words from the first that may be the value of an unknown option

    @property
    def words(self) -> list[str]:
        return [word.written for word in self.plain]

    @property
    def first(self) -> str:
        return self.plain[0].written if self.plain else ""

    def has(self, *names: str) -> bool:
        return any(self._is_among(one, names) for one in self.options)

    def values(self, *names: str) -> list[Word]:
        return [one.value for one in self.options if one.value and self._is_among(one, names)]

    def _is_among(self, option: Option, names: Sequence[str]) -> bool:
        return option.name in names or f"{self.program} {option.name}" in names

    def before(self, position: int) -> "Arguments":
        """Without the plain word at this position and all that follows, which is another program's."""
        if position >= len(self.plain):
            return self
        options = [one for one in self.options if one.start < self.plain[position].start]
        return self._replace(plain=self.plain[:position], options=options)


def read_arguments(words: Sequence[Word], valued: Collection[str], switches: Collection[str]) -> Arguments:
    """An entry such as `logs -f` holds only for that program, or after that plain word."""
    program, plain, options = words[0].written, list[Word](), list[Option]()
    first_unsure, remaining = len(words), iter(words[1:])
    for word in remaining:
        name, equals, _ = word.written.partition("=")
        if name == "--":
            break
        scoped = {f"{one} {name}" for one in (program, *(one.written for one in plain[:2]))}
        is_switch = any(one in switches for one in scoped)
        if not is_switch and not equals and (name in valued or any(one in valued for one in scoped)):
            value = next(remaining, None)
            options.append(Option(name, word.start, value and unquoted(value)))
        elif not name.startswith("-"):
            plain.append(word)
        elif name[:2] in valued and name[2:] and name not in valued and name not in switches:
            options.append(Option(name[:2], word.start, unquoted(part(word, 2))))
        elif equals:
            options.append(Option(name, word.start, unquoted(part(word, len(name) + 1))))
        else:
            options.append(Option(name, word.start))
            if not (is_switch or _is_switch(name, switches)):
                first_unsure = min(first_unsure, len(plain))
    return Arguments(program, plain, options, plain[first_unsure:])


def _is_switch(name: str, switches: Collection[str]) -> bool:
    is_cluster = name[1:].isalpha() and all(f"-{letter}" in switches for letter in name[1:])
    return name in switches or is_cluster or name.startswith("--no-")


def part(word: Word, start: int, end: int | None = None) -> Word:
    return Word(word.written[start:end], word.start + start)


def unquoted(word: Word) -> Word:
    text = word.written
    return part(word, 1, -1) if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else word


def captured(pattern: str, words: Iterable[Word]) -> Iterator[Word]:
    """The first group of each word that fits as a whole."""
    matches = ((word, re.fullmatch(pattern, word.written)) for word in map(unquoted, words))
    return (part(word, *match.span(1)) for word, match in matches if match and match[1])


def items(words: Iterable[Word]) -> Iterator[Word]:
    """Of values that are lists, parted by commas or spaces."""
    return (part(word, *match.span()) for word in words for match in re.finditer(r"[^,\s]+", word.written))
