import re
from collections.abc import Collection

from groundrules.engine.base import globs
from groundrules.engine.project.arguments import items
from groundrules.engine.project.reading import BROKEN, as_list, located, matched, plain_data, table, without
from groundrules.engine.project.tool import Declared, Name, Script, Tool
from groundrules.engine.syntax.document import Document

_SECTION = r"(?m)^\[testenv:\s*+([^\]\n]+)\]"
_VALUE = r"(?m)^{}[ \t]*+[=:](.*+(?>\n(?>[ \t].*+)?+$)*+)"
_CONDITION = r"(?m)(?:^[ \t]++|=[ \t]*+)([\w{}!,.-]++):\s"
_PYTHON = r"(?:py|pypy|python|cpython|graalpy|jython)?[\d.NXYnxy]*t?|ALL"
_MOST_LISTED = 200
_PLUGIN = r"\btox[-_](?!uv|gh\b)"


def _spelled_out(script: Script) -> list[Script]:
    try:
        return [script._replace(name=name) for name in globs.expand_braces(script.name)]
    except globs.GlobTooLargeError:
        return [script]


def _ini(document: Document) -> Declared:
    """A factor that a setting depends on makes an environment too."""
    text = without(r"(?m)^[ \t]*+[#;].*", document.text)
    found = matched(document, _SECTION, text)
    for listing in re.finditer(_VALUE.format("env_?list"), text):
        names = re.findall(r"(?>[\w.-]|\{[^{}]*+\})++", listing[1])
        found += [Script("".join(name.split()), document.lines.number(listing.start())) for name in names]
    is_filled_in = any("{[" in one.name or "{env:" in one.name for one in found)
    is_read = 0 < len(found) <= _MOST_LISTED and not is_filled_in
    found = [one for script in found[:_MOST_LISTED] for one in _spelled_out(script)]
    factors = re.findall(r"[\w.]+", " ".join(re.findall(_CONDITION, text)))
    has_plugin = re.search(_PLUGIN, " ".join(re.findall(_VALUE.format("requires"), text)))
    return Declared(found, patterns=[f"%{one}%" for one in factors], complete=is_read and not has_plugin)


def _config(document: Document) -> Declared:
    if document.language != "toml":
        return _ini(document)
    if (data := document.once(plain_data)) is None:
        return BROKEN
    config = data if document.path.endswith("tox.toml") else table(data, "tool", "tox")
    if "legacy_tox_ini" in config:
        return _ini(document)
    listed = as_list(config.get("env_list", config.get("envlist")))
    is_literal = all(isinstance(one, str) and "{" not in one for one in listed) and "env_base" not in config
    has_plugin = re.search(_PLUGIN, str(config.get("requires")))
    return Declared(
        located(document, [*table(config, "env"), *listed]), complete=is_literal and not has_plugin
    )


def _accepts(name: str, known: Collection[str]) -> bool:
    """Known factors combine freely, whatever their versions."""
    factors = {factor.rstrip("0123456789.") for one in known for factor in re.split(r"[-{},]", one)}
    return all(re.fullmatch(_PYTHON, one) or one.rstrip("0123456789.") in factors for one in name.split("-"))


TOOL = Tool(
    "tox",
    ["tox"],
    ["tox.ini", "tox.toml", "pyproject.toml", "setup.cfg"],
    _config,
    lambda given: map(Name, items(given.values("-e") if given.first not in ("devenv", "d") else ())),
    noun="environment",
    scope="workspace",
    accepts=_accepts,
    open_options=["-c", "--conf", "--root", "-x", "--override"],
    value_options=["-e"],
    shares_manifest=True,
)
