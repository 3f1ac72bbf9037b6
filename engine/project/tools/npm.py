from collections.abc import Sequence

from groundrules.engine.project.reading import after_run, plain_data, scripts_under, table
from groundrules.engine.project.tool import Named, Tool
from groundrules.engine.syntax.document import Document

_SHARED_BUILT_INS = """add audit bin cache config create dedupe dlx exec help i info init install link list login logout
    ls outdated pack patch publish rebuild remove rm uninstall unlink up update upgrade version view why whoami """
_BUILT_INS = {
    "pnpm": "approve-builds ci clean deploy doctor env fetch import licenses prune recursive root server setup store",
    "yarn": "autoclean check constraints explain global import licenses node npm plugin set stage tag workspaces",
    "bun": "build pm repl test x",
}


def _named(program: str, words: list[str]) -> Named:
    if program == "npm":
        return Named([0]) if words[:1] in (["test"], ["start"]) else after_run(words)
    return after_run(words, (_SHARED_BUILT_INS + _BUILT_INS[program]).split(), program != "pnpm")


def _is_implicit(program: str, name: str, beside: Sequence[str]) -> bool:
    return name == "env" or (name == "start" and "server.js" in beside) or (program == "bun" and "." in name)


def installs_all(arguments: Sequence[str]) -> bool:
    is_install = arguments[:1] in (("install",), ("i",), ("ci",))
    return is_install and all(word in ("--frozen-lockfile", "--immutable") for word in arguments[1:])


def runs_any_projects_scripts(program: str) -> bool:
    return program == "bun"  # often used as a faster runner beside another manager


def _pinned(document: Document) -> tuple[str, str, str]:
    return str(table(document.once(plain_data)).get("packageManager", "")).partition("@")


TOOL = Tool(
    "npm",
    ["npm", *_BUILT_INS],
    ["package.json"],
    lambda document: scripts_under(document, "scripts"),
    _named,
    folder_options=["-C", "--prefix", "--dir", "--cwd"],
    package_options=["--filter", "-F", "--workspace", "workspace", "npm -w"],
    open_options=["--if-present", "-g", "--global"],
    is_implicit=_is_implicit,
    lock_files=dict.fromkeys(["package-lock.json", "npm-shrinkwrap.json"], "npm")
    | {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"},
    pinned_program=lambda document: _pinned(document)[0],
)
