from groundrules.engine.project.reading import BROKEN, command_text
from groundrules.engine.project.tool import Declared, Script, Tool
from groundrules.engine.syntax.document import Document

_SWITCHES = "-v --verbose -s --silent -f --force -w --watch -p --parallel -y --yes -n --dry --summary"
_TEXT_KEYS = ("cmd", "cmds", "task")


def _taskfile(document: Document) -> Declared:
    root = document.data.root
    if root is None or document.data.error:
        return BROKEN if document.data.error else Declared(complete=False)
    scripts, patterns = [], []
    for name, node in (root.get("tasks") or root).entries.items() if root.get("tasks") else ():
        line, runs = document.lines.number(node.label_span.start), command_text(node.plain(), _TEXT_KEYS)
        aliases = [alias.text for alias in (node.get("aliases") or node).items if alias.text]
        names = [name, *(aliases if node.entries else ())]
        scripts += [Script(one, line, runs) for one in names if "*" not in one]
        patterns += [one.replace("*", "%") for one in names if "*" in one]
    includes = root.get("includes")
    for name, node in includes.entries.items() if includes else ():
        patterns += ["%"] if node.get("flatten") or node.get("aliases") else [name, name + ":%"]
    return Declared(scripts, (), patterns)


TOOL = Tool(
    "task",
    ["task"],
    ["Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml", "Taskfile.dist.yml"],
    _taskfile,
    noun="task",
    folder_options=["-d", "--dir"],
    open_options=["-t", "--taskfile", "-g", "--global"],
    value_options=["-o", "--output", "-C", "--concurrency", "-I", "--interval"],
    switches=_SWITCHES.split(),
)
