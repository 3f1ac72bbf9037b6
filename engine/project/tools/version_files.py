from groundrules.engine.project.tool import Required, Tool
from groundrules.engine.syntax.document import Document

_TOOL_NAMES = {"nodejs": "node", "golang": "go"}


_PINS = {".nvmrc": "node", ".node-version": "node", ".python-version": "python", ".ruby-version": "ruby"}


def _tool_versions(document: Document) -> Required:
    for name, *versions in filter(None, (line.partition("#")[0].split() for line in document.lines.texts)):
        yield from ((_TOOL_NAMES.get(name, name), version, True) for version in versions)


def _pin(document: Document) -> Required:
    runtime = _PINS[document.path.rpartition("/")[2]]
    return ((runtime, word.removeprefix("v"), True) for word in document.text.split()[:1])


_READERS = {".tool-versions": _tool_versions} | dict.fromkeys(_PINS, _pin)
TOOL = Tool("version-files", requirements=_READERS, has_packages=False)
