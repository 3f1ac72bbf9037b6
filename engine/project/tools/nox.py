import re
import sys
from collections.abc import Iterator

from groundrules.engine.project.arguments import Arguments, captured
from groundrules.engine.project.reading import without
from groundrules.engine.project.tool import Declared, Name, Script, Tool
from groundrules.engine.syntax.document import Document

_DECORATED = r"(?m)^(@(?>(?!^def )[\s\S])*+)(?:def (\w+))?"
_OWN_NAME = r"""\bname\s*+=\s*+(?:["']([\w.:-]++)["']\s*+[,)])?"""
_IMPORT = r"(?m)^(?:import +([^#\n]+)|from +(\S+))"
_OTHER_REGISTRATION = r"(?m)^[ \t]++@.*session|(?<![@\w.])(?:nox\.)?session\(|=\s*+nox\.session\b|\bexec\("
_HELPERS = {"nox", "nox_poetry", "nox_uv", "packaging", "tomli", "toml", "yaml"}


def _noxfile(document: Document) -> Declared:
    """A module that it imports may register sessions too."""
    text, found = without(r"(?m)^[ \t]*+#.*", document.text), []
    for function in re.finditer(_DECORATED, text):
        if function[2] and "session" in function[1]:
            own = re.search(_OWN_NAME, function[1])
            found.append(
                Script((own[1] or "") if own else function[2], document.lines.number(function.start(2)))
            )
    modules = ",".join(map("".join, re.findall(_IMPORT, text))).split(",")
    imported = {name.strip().partition(" ")[0].partition(".")[0] for name in modules}
    is_closed = imported <= _HELPERS | sys.stdlib_module_names and not re.search(_OTHER_REGISTRATION, text)
    named = [one for one in found if one.name]
    # A session for one version of Python is `tests-3.12`.
    variants = [f"{one.name}-%" for one in named]
    return Declared(named, (), variants, is_closed and 0 < len(named) == len(found))


def _sessions(given: Arguments) -> Iterator[Name]:
    return map(Name, captured(r"([\w.:-]+)(?:\(.*)?", given.values(*TOOL.value_options)))


TOOL: Tool = Tool(
    "nox",
    ["nox"],
    ["noxfile.py"],
    _noxfile,
    _sessions,
    noun="session",
    scope="workspace",
    accepts=lambda name, known: name.replace("-", "_") in {one.replace("-", "_") for one in known},
    open_options=["-f", "--noxfile"],
    value_options=["-s", "-e", "--session", "--sessions"],
)
