"""The cues and lists of words in registry/cues/."""

import re
from functools import cache, lru_cache
from typing import Any

from groundrules.engine.registry.bundled import registry_files


@cache
def cue_data(section: str) -> dict[str, Any]:
    return {name: value for file in registry_files("cues") for name, value in file.get(section, {}).items()}


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(cue_data("words")[name].split())


@cache
def pattern(cue: str) -> str:
    given = cue_data("cues")[cue]
    choices = [rf"(?<![\w-])(?:{'|'.join(given['words'].split())})(?![\w-])"] if "words" in given else []
    choices += given.get("parts", "").split()
    if "regex" in given:
        choices.append(re.sub(r"\{\{([\w-]+)\}\}", lambda name: f"(?:{pattern(name[1])})", given["regex"]))
    return "|".join(choices)


@lru_cache(maxsize=8192)
def says(cue: str, text: str) -> str | None:
    """The words that fit, if any; never empty. Lower case compiles and runs faster than ignoring case."""
    found = re.search(pattern(cue), text.lower())
    return found and (found[0] or " ")
