"""Ways to keep what has been worked out."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Self, TypeVar, TypeVarTuple

_K = TypeVar("_K")
_V = TypeVar("_V")
_Arguments = TypeVarTuple("_Arguments")
_UNKNOWN = object()


class Deriving:
    def __init__(self) -> None:
        self._derived: dict[Hashable, Any] = {}

    def once(self, derive: Callable[[Self, *_Arguments], _V], *arguments: *_Arguments) -> _V:
        """`derive(self, *arguments)`, computed once."""
        key = (derive, arguments) if arguments else derive
        value: _V = self._derived.get(key, _UNKNOWN)
        if value is _UNKNOWN:
            value = self._derived[key] = derive(self, *arguments)
        return value


def grouped(pairs: Iterable[tuple[_K, _V]]) -> dict[_K, list[_V]]:
    groups: dict[_K, list[_V]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups
