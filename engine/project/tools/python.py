import re
from typing import Any

from groundrules.engine.project.reading import plain_data, table
from groundrules.engine.project.tool import Required, Tool
from groundrules.engine.syntax.document import Document

_PYTHON_REQUIREMENT = r"\s*([A-Za-z0-9][\w.-]*+)\s*+(?:\[[^\]]*+\])?([^;#]*)"


def _python_requirements(lines: Any) -> Required:
    for line in lines if isinstance(lines, list) else ():
        if isinstance(line, str) and (match := re.match(_PYTHON_REQUIREMENT, line)):
            yield match[1], match[2].strip(), False


def _pyproject(document: Document) -> Required:
    data = document.once(plain_data)
    project, poetry = table(data, "project"), table(data, "tool", "poetry")
    if "requires-python" in project:
        yield "python", project["requires-python"], True
    groups = [*table(project, "optional-dependencies").values(), *table(data, "dependency-groups").values()]
    for group in (project.get("dependencies"), table(data, "tool", "uv").get("dev-dependencies"), *groups):
        yield from _python_requirements(group)
    for group in (poetry, *table(poetry, "group").values()):
        yield from ((name, value, name == "python") for name, value in table(group, "dependencies").items())


TOOL = Tool(
    "python",
    wrappers=["uv", "poetry", "pipenv"],
    requirements={
        "pyproject.toml": _pyproject,
        "requirements.txt": lambda file: _python_requirements(file.lines.texts),
    },
)
