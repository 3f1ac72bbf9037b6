import re

from groundrules.engine.project.reading import recipe
from groundrules.engine.project.tool import Declared, Script, Tool
from groundrules.engine.syntax.document import Document

_RECIPE = r"(?:alias\s+([\w-]+)\s*:=|@?([A-Za-z_][\w-]*+)(?:\s(?>[^:]|:(?=\S))*+)?:(?!=))(.*)"
_IMPORT = r"""import\??\s+['"]([^'"]+)"""
_MODULE = r"mod\??\s+([\w-]+)"


def _justfile(document: Document) -> Declared:
    lines = document.lines.texts
    scripts, includes, patterns = [], [], []
    for number, line in enumerate(lines, 1):
        if imported := re.match(_IMPORT, line):
            includes.append(imported[1])
        elif module := re.match(_MODULE, line):
            patterns += [module[1], module[1] + "::%"]
        elif line.startswith("set fallback"):
            patterns.append("%")
        elif head := re.match(_RECIPE, line):
            runs = recipe(lines, number, head[3])
            scripts.append(Script(head[1] or head[2], number, runs))
    return Declared(scripts, includes, patterns, bool(scripts or includes))


TOOL = Tool(
    "just",
    ["just"],
    ["justfile", "Justfile", ".justfile"],
    _justfile,
    noun="recipe",
    folder_options=["-d", "--working-directory"],
    open_options=["-f", "--justfile", "-g", "--global-justfile"],
    value_options=["--shell", "--color", "--dotenv-path", "--dotenv-filename", "-E"],
    switches=["-v", "--verbose", "-q", "--quiet", "-n", "--dry-run", "--yes", "--unstable", "-s", "--show"],
)
