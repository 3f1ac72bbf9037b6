"""What the readers of manifests share."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

from groundrules.engine.project.tool import Declared, Named, Script
from groundrules.engine.syntax.document import Document

BROKEN = Declared(complete=False, is_broken=True)
_KEY = r"""(?m)^[ \t]*(?:\[{}\.)?["']?([^\s"'=\]]+)["']?[ \t]*[:=\]]"""
_RECIPE_LINES = 12


def plain_data(document: Document) -> dict[str, Any] | None:
    """A JSON or TOML manifest without positions, which is far cheaper; None when it is broken."""
    try:
        if document.language == "json":
            data = json.loads(document.text)
        else:
            import tomllib

            data = tomllib.loads(document.text)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def table(data: Any, *keys: str) -> dict[str, Any]:
    """The mapping under these keys; empty when there is none."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def scripts_under(document: Document, *keys: str, text_keys: Sequence[str] = ()) -> Declared:
    """From a JSON or TOML table. A script that is a table itself has its command under one of `text_keys`."""
    data = document.once(plain_data)
    if data is None:
        return BROKEN
    start = max(document.text.find(f'"{keys[0]}"' if document.language == "json" else ".".join(keys)), 0)
    key = re.compile(_KEY.format(re.escape(".".join(keys))))
    found = key.finditer(document.text, document.text.rfind("\n", 0, start) + 1)
    offsets = {match[1]: match.start(1) for match in reversed(list(found))}
    scripts = tuple(
        Script(name, document.lines.number(offsets.get(name, start)), command_text(value, text_keys))
        for name, value in table(data, *keys).items()
    )
    return Declared(scripts, complete=not any(one.startswith("include") for one in table(data, *keys[:-1])))


def command_text(value: Any, keys: Sequence[str]) -> str:
    if isinstance(value, dict):
        return next((command_text(value[key], keys) for key in keys if key in value), "")
    return (
        "\n".join(command_text(one, keys) for one in value) if isinstance(value, list) else str(value or "")
    )


def recipe(lines: list[str], number: int, prerequisites: str) -> str:
    body = []
    for line in lines[number : number + _RECIPE_LINES]:
        if not line.startswith(("\t", " ")):
            break
        body.append(line.strip())
    return "\n".join(body) or prerequisites.partition("#")[0].strip()


def after_run(words: list[str], built_ins: Collection[str] = (), may_be_program: bool = False) -> Named:
    """For `TOOL run NAME`, and for `TOOL NAME` if it has built-in commands to tell a name from."""
    if words[:1] in (["run"], ["run-script"]):
        return Named(range(1, len(words[:2])), may_be_program)
    return Named([0] if built_ins and words and words[0] not in built_ins else [], True)
