from groundrules.engine.project.arguments import Arguments
from groundrules.engine.project.tool import Tool
from groundrules.engine.syntax.shell import Word

_BUILDING = ("build", "test", "publish", "restore", "pack", "clean", "format")


def _projects(given: Arguments) -> list[Word]:
    """A project or a solution, or the folder of one."""
    plain = given.plain[1:2] if given.first in _BUILDING else ()
    return [
        *(word for word in plain if word not in given.unsure and word.written[0] != "/"),
        *given.values(*_PROJECT_OPTIONS),
    ]


_PROJECT_OPTIONS = ("--project", "--startup-project", "--solution")
TOOL = Tool(
    "dotnet",
    ["dotnet"],
    named=lambda _: (),
    files=_projects,
    value_options=[*_PROJECT_OPTIONS, "-c", "--configuration", "-f", "--framework", "-o", "--output", "-r"],
)
