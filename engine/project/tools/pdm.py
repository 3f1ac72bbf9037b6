from groundrules.engine.project.reading import after_run, scripts_under
from groundrules.engine.project.tool import Tool

_TEXT_KEYS = ("cmd", "shell", "call", "composite")
TOOL = Tool(
    "pdm",
    ["pdm"],
    ["pyproject.toml"],
    lambda document: scripts_under(document, "tool", "pdm", "scripts", text_keys=_TEXT_KEYS),
    lambda _, words: after_run(words, may_be_program=True),
    open_options=["-g", "--global"],
    shares_manifest=True,
)
