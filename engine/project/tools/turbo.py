from groundrules.engine.project.arguments import Arguments
from groundrules.engine.project.reading import BROKEN, in_turn
from groundrules.engine.project.tool import Declared, Name, Script, Tool
from groundrules.engine.syntax.document import Document

_BUILT_INS = """bin boundaries completion config daemon devtools docs g gen generate help info link login logout ls
    prune query scan telemetry unlink"""


def _config(document: Document) -> Declared:
    root = document.data.root
    if document.data.error or root is None:
        return BROKEN if document.data.error else Declared(complete=False)
    tasks = root.get("tasks") or root.get("pipeline")
    return Declared(
        [
            Script(name.rpartition("#")[2], document.lines.number(node.label_span.start))
            for name, node in (tasks.entries.items() if tasks else ())
        ]
    )


def _tasks(given: Arguments) -> list[Name]:
    if given.first in ("run", "watch"):
        return [Name(word) for word in given.plain[1:]]
    # Without `run`, a word may be a subcommand of a later release.
    names = in_turn(given.plain if given.first not in _BUILT_INS.split() else ())
    return [one._replace(may_be_program=True) for one in names]


TOOL = Tool(
    "turbo",
    ["turbo"],
    ["turbo.json", "turbo.jsonc"],
    _config,
    _tasks,
    noun="task",
    scope="workspace",
    folder_options=["--cwd"],
    open_options=["--root-turbo-json"],
    value_options=["--filter", "-F", "--concurrency", "--output-logs", "--log-order", "--ui", "--cache-dir"],
    switches=["--affected", "--parallel", "--only"],
)
