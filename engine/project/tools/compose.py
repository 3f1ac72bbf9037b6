from groundrules.engine.base import paths
from groundrules.engine.project.arguments import Arguments
from groundrules.engine.project.reading import BROKEN, as_list, files_named, table
from groundrules.engine.project.tool import Declared, Name, Script, Tool
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.shell import Word
from groundrules.engine.workspace.workspace import Workspace

_FOR_ONE = ("exec", "run", "port", "attach")
_FOR_SEVERAL = (
    "up",
    "down",
    "build",
    "logs",
    "start",
    "stop",
    "restart",
    "pull",
    "ps",
    "rm",
    "kill",
    "watch",
)
_VALUE_OPTIONS = """-f --file -p --project-name --profile --env-file -e --env -u --user -w --workdir -v --volume
    --name --entrypoint --tail -n --since --until --scale --build-arg -t --timeout --exit-code-from"""
_SWITCHES = """-d --detach -T -i -it -ti --rm --build --wait --force-recreate --remove-orphans --follow --service-ports
    --abort-on-container-exit"""
_SCOPED_SWITCHES = ["logs -f", "logs -t", "rm -f", "rm -v", "down -v", "up -w", "exec -t", "run -t"]


def _own(given: Arguments) -> Arguments:
    """From the subcommand on."""
    if given.program.endswith("-compose"):
        return given
    return given._replace(plain=given.plain[1:]) if given.first == "compose" else Arguments("", (), (), ())


def _files(given: Arguments) -> list[Word]:
    return _own(given).before(0).values("-f", "--file")


def _services(given: Arguments) -> list[Name]:
    own, files = _own(given), [word.written for word in _files(given)]
    if not all("compose" in paths.name(file) for file in files):
        return []
    words = own.plain[1:2] if own.first in _FOR_ONE else own.plain[1:] if own.first in _FOR_SEVERAL else ()
    folder = paths.parent(files[0]) if files else ""
    return [Name(word, folder=folder) for word in words]


def _compose_file(document: Document) -> Declared:
    root = document.data.root
    if document.data.error or root is None:
        is_template = "{{" in document.text or "{%" in document.text
        return BROKEN if document.data.error and not is_template else Declared(complete=False)
    services, included = root.get("services"), root.get("include")
    entries = services.entries if services else {}
    found = [Script(name, document.lines.number(node.label_span.start)) for name, node in entries.items()]
    files = (table(one).get("path", one) for one in as_list(included and included.plain()))
    return Declared(
        found, [str(file) for one in files for file in as_list(one)], complete="<<" not in entries
    )


def _models(workspace: Workspace, _: str) -> Declared:
    """A file that is copied or rendered into place has services too, and so has one that a variable names."""
    models = files_named(workspace, "*compose*.{dist,example,j2,sample,template,tmpl}")
    is_chosen = any(TOOL.stranger_in(workspace.source(path).text) for path in files_named(workspace, ".env*"))
    return Declared(complete=not (models or is_chosen))


TOOL: Tool = Tool(
    "compose",
    ["docker", "docker-compose", "podman", "podman-compose"],
    ["*compose*.yml", "*compose*.yaml"],
    _compose_file,
    _services,
    noun="service",
    scope="workspace",
    read_tree=_models,
    files=_files,
    open_options=["--project-directory", "--project-name", "-p", "--context", "-H"],
    open_variables=["COMPOSE_FILE"],
    value_options=_VALUE_OPTIONS.split(),
    switches=[*_SWITCHES.split(), *_SCOPED_SWITCHES],
    shares_manifest=True,
)
