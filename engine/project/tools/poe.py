from groundrules.engine.project.reading import scripts_under
from groundrules.engine.project.tool import Tool

TOOL = Tool(
    "poe",
    ["poe"],
    ["pyproject.toml"],
    lambda document: scripts_under(document, "tool", "poe", "tasks"),
    noun="task",
    folder_options=["-C", "--directory", "--root"],
    shares_manifest=True,
)
