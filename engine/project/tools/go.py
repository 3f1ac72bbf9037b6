import re

from groundrules.engine.project.tool import Required, Tool
from groundrules.engine.syntax.document import Document

_GO_LINE = r"(?m)^(?:require)?[ \t]*+(go|[\w-]++\.[\w./-]++)[ \t]+v?(\d\S*)"


def _go_mod(document: Document) -> Required:
    return ((name, version, name == "go") for name, version in re.findall(_GO_LINE, document.text))


TOOL = Tool("go", requirements={"go.mod": _go_mod}, formatter="gofmt")
