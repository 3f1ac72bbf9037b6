import re
from collections.abc import Collection, Iterator

from groundrules.engine.project.arguments import Arguments, captured
from groundrules.engine.project.reading import without
from groundrules.engine.project.tool import Declared, Name, Script, Tool
from groundrules.engine.syntax.document import Document

_COMMENT = r"(?m)(?<!\S)//.*|^[ \t]*+/\*[\s\S]*?(?:\*/|\Z)"
_STRING = r"""["']([\w:./-]++)["']"""
_INCLUDE = (
    rf"(?m)^[ \t]*+include[ \t(]\s*+\(?+\s*+(?>{_STRING}\s*+,\s*+)*+(?>{_STRING})?+(?>\s*+\))?+[ \t;]*+$"
)
_INCLUDED_BUILD = rf"includeBuild[ (]*+{_STRING}[ \t)]*+(?m:$)"
_ADDS_PROJECTS = (
    r"\binclude(?!Group|Module|Version)|\bapply\b|(?<!rootProject)\.name\s*+=|\bsetName\b|\balias\("
)
_PLUGIN = r"""\bid[ (]*+["']([\w.-]+)"""
_ADDS_NONE = ("org.gradle.toolchains.", "com.gradle.")


def _settings(document: Document) -> Declared:
    """Closed only where every project is included by a plain string."""
    text, found = without(_COMMENT, document.text), []
    for include in re.finditer(_INCLUDE, text):
        for string in re.finditer(_STRING, include[0]):
            names, line = (
                string[1].strip(":").split(":"),
                document.lines.number(include.start() + string.start()),
            )
            found += [Script(":".join(names[: at + 1]), line) for at in range(len(names))]
    builds = ["buildSrc", *(path.rpartition("/")[2] for path in re.findall(_INCLUDED_BUILD, text))]
    rest = without(_INCLUDED_BUILD, without(_INCLUDE, text))
    is_plain = not re.search(_ADDS_PROJECTS, rest) and bool(text.strip())
    has_plugins = not all(one.startswith(_ADDS_NONE) for one in re.findall(_PLUGIN, text))
    patterns = [name + end for name in builds for end in ("", ":%")]
    return Declared(found, patterns=patterns, complete=is_plain and not has_plugins)


def _projects(given: Arguments) -> Iterator[Name]:
    """What stands before the task in `:app:test`."""
    tasks = (word for word in given.plain if word.written[0] == ":" or word not in given.unsure)
    return map(Name, captured(r":?(\w[\w:.-]*):\w+", tasks))


def _humps(name: str) -> list[str]:
    return [one.lower() for one in re.findall(r"[A-Z]?[^A-Z_-]*", name) if one]


def _is_short_for(name: str, project: str) -> bool:
    ours, theirs = _humps(name), _humps(project)
    return project.lower().startswith(name.lower()) or (
        len(ours) <= len(theirs) and all(map(str.startswith, theirs, ours))
    )


def _accepts(name: str, known: Collection[str]) -> bool:
    """Gradle takes abbreviations. From a subproject, a path starts further down."""
    names = name.split(":")
    ends = (one.split(":")[-len(names) :] for one in known)
    return any(len(end) == len(names) and all(map(_is_short_for, names, end)) for end in ends)


TOOL = Tool(
    "gradle",
    ["gradle", "gradlew"],
    ["settings.gradle", "settings.gradle.kts"],
    _settings,
    _projects,
    noun="project",
    scope="workspace",
    accepts=_accepts,
    folder_options=["-p", "--project-dir"],
    open_options=["--include-build", "-c", "--settings-file", "-I", "--init-script"],
    value_options=["--tests", "--args", "--dependency", "--configuration", "-D", "-P", "-x"],
)
