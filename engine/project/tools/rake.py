import re
from collections.abc import Collection

from groundrules.engine.base import paths
from groundrules.engine.project.arguments import captured
from groundrules.engine.project.reading import in_turn, manifest_document, without
from groundrules.engine.project.tool import Declared, Script, Tool
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_DEFINITION = (
    r"""(?m)^([ \t]*+)(namespace|task|multitask)[ (]++(?!=)(?::(\w++)|:?["']([\w:.-]++)["']|(\w++):)?"""
)
_FROM_CLASS = r"""\b\w*Task\.(?:new|create)\b(?:[ (]++[:"']([\w:-]++)(?!#)|(?=\s*+(?:do|\{|\n|\Z)))"""
# The tasks that well-known libraries bring.
_LIBRARIES = {
    "bundler/gem_tasks": "build install release clean clobber",
    "rake/clean": "clean clobber",
    "rake/testtask": "test",
    "minitest/test_task": "test",
    "rspec/core/rake_task": "spec",
    "rubocop/rake_task": "rubocop",
    "standard/rake": "standard",
}
_ADDS_TASKS = (
    r"(?m)\b(?:load|install|define)_tasks?\b|\b(?:load|import)[ (]|\w(?:Tasks?|Rake)\.new|\bTasks?\.new|\bHoe\b"
    r"""|\brequire(?:_relative)?[ (]++(?:[^"'\n]{0,200}+$|.{0,200}(?:task|rake\b|application|appraisal))"""
    r"""|\b(?:require_relative\b|require[ (]++(?:["']\.|[A-Z]\w*+\.))(?!.{0,200}\blib\b)"""
    r"""|[{;][^{};\n]*\btask[ (]|^[ \t]*+(?:rule|file|directory)[ (]++[^=]|\.name\s*+="""
)
_REQUIRE = r"""(?m)^[ \t]*+require(_relative)?[ (]++["']([\w./-]++)["']"""
_MOST_REQUIRED = 200


def _rakefile(document: Document) -> Declared:
    """Closed only where it loads nothing that may define a task. Namespaces are told by their indentation."""
    text = without(r"(?m)^[ \t]*+#.*", document.text)
    found, namespaces, is_literal = [], list[tuple[int, str]](), True
    for match in re.finditer(_DEFINITION, text):
        depth, name = len(match[1]), match[3] or match[4] or match[5] or ""
        namespaces = [*(one for one in namespaces if one[0] < depth), (depth, name)]
        is_literal &= bool(name)
        if name and match[2] != "namespace":
            found.append(
                Script(":".join(one for _, one in namespaces), document.lines.number(match.start(2)))
            )
    brought = [name for library, names in _LIBRARIES.items() if library in text for name in names.split()]
    brought += filter(None, re.findall(_FROM_CLASS, text))
    rest = without("|".join([*_LIBRARIES, _FROM_CLASS, r"""require[ (]++["']rake["']"""]), text)
    is_known = not re.search(r"\b(?!RakeTask|TestTask)\w+Task\.|\bYARD\b", text)
    patterns = [pattern for name in brought for pattern in (name, f"{name}:%", f"%:{name}")]
    return Declared(found, (), patterns, is_literal and is_known and not re.search(_ADDS_TASKS, rest))


def _rakelib(workspace: Workspace, manifest: str) -> Declared:
    folder = paths.child(paths.parent(manifest), "rakelib")
    files = [f"{folder}/{name}" for name in index.children(workspace, folder) if name.endswith(".rake")]
    read = {file: manifest_document(workspace, file).once(_rakefile) for file in files}
    return Declared(
        [script._replace(manifest=file) for file, one in read.items() for script in one.scripts],
        patterns=[pattern for one in read.values() for pattern in one.patterns],
        complete=all(one.complete for one in read.values())
        and bool(manifest_document(workspace, manifest).text.strip()),
    )


@query
def _required(workspace: Workspace, manifest: str) -> dict[str, Declared]:
    """The tasks of the project's own files that a Rakefile requires, directly or not."""
    top, files, found = paths.parent(manifest), [manifest], {}
    for file in files:
        document = manifest_document(workspace, file)
        if file != manifest:
            declared = document.once(_rakefile)
            # Other code has words like `task` and `load` too.
            uses_rake = re.search(r"""\bRake::|require[ (]++["']rake\b""", document.text)
            found[file] = declared._replace(complete=declared.complete or not uses_rake)
        for is_relative, name in re.findall(_REQUIRE, document.text):
            for folder in [paths.parent(file)] if is_relative else [top, paths.child(top, "lib")]:
                path = paths.join(folder, name.removesuffix(".rb") + ".rb")
                if (
                    path
                    and len(files) < _MOST_REQUIRED
                    and path not in files
                    and index.is_file(workspace, path)
                ):
                    files.append(path)
    return found


def _may_be_meant(name: str, known: Collection[str]) -> bool:
    """A namespace that the project does not have may be a gem's."""
    return ":" in name and not any(one.startswith(name.partition(":")[0] + ":") for one in known)


TOOL = Tool(
    "rake",
    ["rake"],
    ["Rakefile", "rakefile", "Rakefile.rb"],
    _rakefile,
    lambda given: in_turn(captured(r"([\w:.-]+)(?:\\?\[.*)?", given.plain)),
    noun="task",
    read_tree=_rakelib,
    read_loaded=_required,
    accepts=_may_be_meant,
    folder_options=["-C", "--directory"],
    open_options=["-f", "--rakefile", "-g", "--system", "-r", "--require", "-R"],
    switches=["-v", "--verbose", "-q", "--quiet", "-s", "--silent", "-n", "--dry-run", "-t", "--trace"],
)
