from groundrules.engine.project.reading import after_run, scripts_under
from groundrules.engine.project.tool import Tool

_TEXT_KEYS = ("cmd", "shell", "call", "composite")
TOOL = Tool(
    "pdm",
    ["pdm"],
    ["pyproject.toml"],
    lambda document: scripts_under(document, "tool", "pdm", "scripts", text_keys=_TEXT_KEYS),
    lambda given: after_run(given, may_be_program=True),
    open_options=["-g", "--global"],
    switches=["-v", "--verbose", "-q", "--quiet", "-s", "--site-packages"],
    shares_manifest=True,
)
