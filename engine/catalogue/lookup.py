"""Finds a mechanical check by name. Adding a module to engine/checks/ is all it takes to add checks."""

import os
from functools import cache
from importlib import import_module
from pathlib import Path

from groundrules.engine import checks
from groundrules.engine.rules.checking import CHECKS
from groundrules.engine.rules.rule import CheckFunction

_PACKAGE = Path(checks.__file__).parent


def check_function(name: str, category: str = "") -> CheckFunction:
    """Checks are filed by their rule's category, so a run imports only the subjects that it needs."""
    for subject in (category, ""):
        if name not in CHECKS:
            _import_subject(subject)
    return CHECKS[name] if name in CHECKS else check_functions()[name]


@cache
def check_functions() -> dict[str, CheckFunction]:
    for subject in ("", *(entry.name for entry in os.scandir(_PACKAGE) if entry.name.isalpha())):
        _import_subject(subject)
    return CHECKS


@cache
def _import_subject(subject: str) -> None:
    for file in sorted((_PACKAGE / subject).glob("[!_]*.py")):
        import_module(".".join(filter(None, [checks.__name__, subject, file.stem])))
