from groundrules.engine.project.reading import after_run, scripts_under
from groundrules.engine.project.tool import Tool

_BUILT_INS = """archive audit browse bump check-platform-reqs clear-cache config create-project depends diagnose
    dump-autoload dumpautoload exec fund global help i info init install licenses list outdated prohibits reinstall
    remove require rm search self-update show status suggests uninstall update upgrade validate why why-not"""


TOOL = Tool(
    "composer",
    ["composer"],
    ["composer.json"],
    lambda document: scripts_under(document, "scripts"),
    lambda given: after_run(given, _BUILT_INS.split()),
    folder_options=["-d", "--working-dir"],
    switches=["-n", "--no-interaction", "-q", "--quiet", "-v", "--verbose", "--ansi", "--dev"],
)
