from groundrules.engine.project.reading import after_run, plain_data, scripts_under, table
from groundrules.engine.project.tool import Required, Tool
from groundrules.engine.syntax.document import Document

_BUILT_INS = """archive audit browse bump check-platform-reqs clear-cache config create-project depends diagnose
    dump-autoload dumpautoload exec fund global help i info init install licenses list outdated prohibits reinstall
    remove require rm search self-update show status suggests uninstall update upgrade validate why why-not"""


def _composer(document: Document) -> Required:
    data = document.once(plain_data)
    for key in ("require", "require-dev"):
        yield from ((name, value, name == "php") for name, value in table(data, key).items())


TOOL = Tool(
    "composer",
    ["composer"],
    ["composer.json"],
    lambda document: scripts_under(document, "scripts"),
    lambda _, words: after_run(words, _BUILT_INS.split()),
    folder_options=["-d", "--working-dir"],
    requirements={"composer.json": _composer},
)
