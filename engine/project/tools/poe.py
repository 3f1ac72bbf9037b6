from groundrules.engine.project.reading import scripts_under
from groundrules.engine.project.tool import Tool

_TEXT_KEYS = ("cmd", "shell", "script", "sequence")
TOOL = Tool(
    "poe",
    ["poe"],
    ["pyproject.toml"],
    lambda document: scripts_under(document, "tool", "poe", "tasks", text_keys=_TEXT_KEYS),
    noun="task",
    folder_options=["-C", "--directory", "--root"],
    switches=["-v", "--verbose", "-q", "--quiet", "-d", "--dry-run"],
    shares_manifest=True,
)
