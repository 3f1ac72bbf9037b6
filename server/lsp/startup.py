"""Makes the protocol's types cheap to import. Nothing here may import pygls or lsprotocol at the top."""

import sys
from importlib import import_module
from typing import Any

import attrs


def import_protocol_types() -> None:
    """attrs compiles `__eq__` and `__repr__` for each of 550 classes, unless they bring their own.

    Lending them ours takes the server's imports from 0.39 s to 0.31 s. If that fails, they are imported as usual.
    """
    define = attrs.define

    def define_with_shared_methods(cls: Any = None, **options: Any) -> Any:
        if cls is None:
            return define(**options)
        for name, method in (("__eq__", _equal), ("__repr__", _shown)):
            if name not in vars(cls):
                setattr(cls, name, method)
        return define(cls, **options)

    attrs.define = define_with_shared_methods  # type: ignore[assignment]
    try:
        place = import_module("lsprotocol.types").Location
        if place("a", None) != place("a", None) or place("a", None) == place("b", None):
            raise TypeError
    except Exception:
        for name in [name for name in sys.modules if name.partition(".")[0] == "lsprotocol"]:
            del sys.modules[name]
    finally:
        attrs.define = define


def _equal(self: Any, other: Any) -> bool:
    return type(self) is type(other) and attrs.astuple(self, recurse=False) == attrs.astuple(
        other, recurse=False
    )


def _shown(self: Any) -> str:
    return f"{type(self).__name__}({attrs.asdict(self, recurse=False)})"
