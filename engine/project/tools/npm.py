from collections.abc import Iterator, Sequence

from groundrules.engine.base import paths
from groundrules.engine.project.arguments import Arguments, captured
from groundrules.engine.project.reading import (
    BROKEN,
    after_run,
    located,
    plain_data,
    scripts_under,
    table,
    tails,
)
from groundrules.engine.project.tool import Declared, Name, Tool
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace.workspace import Workspace

_SHARED_BUILT_INS = """add audit bin cache config create dedupe dlx exec help i info init install link list login logout
    ls outdated pack patch publish rebuild remove rm uninstall unlink up update upgrade version view why whoami """
_BUILT_INS = {
    "pnpm": "approve-builds ci clean deploy doctor env fetch import licenses prune recursive root server setup store",
    "yarn": "autoclean check constraints explain global import licenses node npm plugin set stage tag workspaces",
    "bun": "build pm repl test x",
}
_VALUE_OPTIONS = """--loglevel --reporter --script-shell --registry --userconfig --workspace-concurrency --env-file
    --resume-from --filter-prod --elide-lines --shell --preload"""
_SWITCHES = """-s --silent -q --quiet --verbose -r --recursive --parallel --stream --sequential -ws --workspaces -w
    --workspace-root --include-workspace-root --ignore-scripts --foreground-scripts -b --bun --watch --hot -T"""
_PACKAGE_OPTIONS = ["--filter", "-F", "--workspace", "yarn workspace", "npm -w"]
_FOLDER_OPTIONS = ["-C", "--prefix", "--dir", "--cwd"]


def _named(given: Arguments) -> list[Name]:
    if given.program == "npm":
        return [Name(given.plain[0])] if given.first in ("test", "start") else after_run(given)
    built_ins = (_SHARED_BUILT_INS + _BUILT_INS[given.program]).split()
    return after_run(given, built_ins, given.program != "pnpm")


def _chosen_packages(given: Arguments) -> Iterator[Name]:
    """npm reads its options anywhere, and the others hand what follows a script to it."""
    if given.first in ("init", "create", "dlx", "x"):
        return iter(())
    if given.program not in ("npm", "turbo") and given.first not in ("add", "install", "remove"):
        given = given.before(given.first == "run")
    chosen = given.values("--workspace", "-w") if given.program == "npm" else given.values(*_PACKAGE_OPTIONS)
    return map(Name, captured(r"(?:\.\.\.\^?)?([@\w][\w/.-]*?)(?:\^?\.\.\.)?", chosen))


def _package(document: Document) -> Declared:
    data = document.once(plain_data)
    return BROKEN if data is None else Declared(located(document, [data.get("name")], '"name"'))


def _other_names(workspace: Workspace, path: str) -> Declared:
    """A package also goes by a folder that holds it, and by its name without the scope."""
    name = str(table(workspace.document(path).once(plain_data)).get("name"))
    folders = (tail for folder in paths.ancestors(path) for tail in tails(folder))
    return Declared(patterns=[paths.name(name), *folders])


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
    folder_options=_FOLDER_OPTIONS,
    package_options=_PACKAGE_OPTIONS,
    open_options=["--if-present", "-g", "--global"],
    value_options=_VALUE_OPTIONS.split(),
    switches=_SWITCHES.split(),
    is_implicit=_is_implicit,
    lock_files=dict.fromkeys(["package-lock.json", "npm-shrinkwrap.json"], "npm")
    | {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"},
    pinned_program=lambda document: _pinned(document)[0],
)
PACKAGES = Tool(
    "npm-package",
    [*TOOL.programs, "turbo"],
    TOOL.manifests,
    _package,
    _chosen_packages,
    noun="package",
    name_pattern=r"@?\w[\w./-]*(?<![./])",
    scope="workspace",
    read_tree=_other_names,
    folder_options=_FOLDER_OPTIONS,
    value_options=[*_PACKAGE_OPTIONS, *TOOL.value_options],
)
