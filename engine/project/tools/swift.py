import re

from groundrules.engine.project.reading import matched, without
from groundrules.engine.project.tool import Declared, Name, Tool
from groundrules.engine.syntax.document import Document

_NAMED = r'\.{}\(\s*+name:\s*+"([^"\\\n]++)"'
_EXECUTABLE = "executable(?:Target)?"


def _package(document: Document) -> Declared:
    """An older package runs a plain target that has a `main.swift`, and any may run a dependency's product."""
    text = without(r"(?<!\S)//.*", document.text)
    found = matched(document, _NAMED.format(_EXECUTABLE), text)
    is_literal = len(found) == len(re.findall(rf"\.{_EXECUTABLE}\(", text))
    plain = re.findall(_NAMED.format("target"), text)
    return Declared(found, (), plain, is_literal and "Package(" in text, borrows=".package(" in text)


TOOL = Tool(
    "swift",
    ["swift"],
    ["Package.swift"],
    _package,
    lambda given: map(Name, given.plain[1:2] if given.first == "run" else ()),
    noun="executable",
    scope="workspace",
    folder_options=["--package-path"],
    value_options=["-c", "--configuration", "-Xswiftc", "-Xcc", "-Xlinker", "--scratch-path"],
    switches=["-v", "--verbose", "-q", "--quiet", "--skip-build", "--disable-sandbox"],
)
