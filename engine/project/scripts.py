"""Reads the scripts and targets out of one manifest's text."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from groundrules.engine.base import limits
from groundrules.engine.syntax.document import Document


class Script(NamedTuple):
    name: str
    runner: str  # npm (for pnpm, yarn and bun too), make, just, task, poe, pdm or composer
    manifest: str
    line: int
    runs: str


class Declared(NamedTuple):
    scripts: tuple[Script, ...] = ()
    includes: tuple[str, ...] = ()  # files that add to them, as written
    patterns: tuple[str, ...] = ()  # names in which `%` stands for anything
    complete: bool = True  # false when it may have scripts that cannot be read from it
    is_broken: bool = False


_BROKEN = Declared(complete=False, is_broken=True)
_MAKE_RULE = r"([^\s:=#][^:=#]*+)::?+(?!=)(.*)"
_MAKE_INCLUDE = r" *[-s]?include\s+([^#]*)"
_MAKE_DEFINE = r" *(?:(?:export|override) +)*define +([^\s:=?+!]+)"
_MAKE_EXPANSION = r" *\$[({](call +)?([\w.-]++)(?(1)|[)}]\s*$)"
_MAKE_VARIABLE = r"\$[({](\w++)[)}]"
_MAKE_ASSIGNMENT = r"(?m)^ *+(?:export +|override +)?(\w++) *+[:?+!]*+=(.*)"
_RECIPE = r"(?:alias\s+([\w-]+)\s*:=|@?([A-Za-z_][\w-]*+)(?:\s(?:[^:]|:(?=\S))*+)?:(?!=))(.*)"
_JUST_IMPORT = r"""import\??\s+['"]([^'"]+)"""
_JUST_MODULE = r"mod\??\s+([\w-]+)"
_KEY = re.compile(r"""^[ \t]*(?:\[tool\.[\w.]+\.)?["']?([^\s"'=\]]+)["']?[ \t]*[:=\]]""", re.MULTILINE)
_RECIPE_LINES = 12
_LONGEST_VALUE = 2000


def plain_data(document: Document) -> dict[str, Any] | None:
    """A JSON or TOML manifest without positions, which is far cheaper; None when it is broken."""
    import tomllib

    try:
        data = json.loads(document.text) if document.language == "json" else tomllib.loads(document.text)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def why_unreadable(document: Document) -> str:
    """Of a manifest that gave no data."""
    if document.source.problem:
        causes = {"not-utf8": "is not UTF-8", "too-large": f"is over {limits.FILE_BYTES >> 20} MiB"}
        return causes.get(document.source.problem, "cannot be read")
    problem = document.data.error or next(iter(document.data.extensions), None)
    line = f" at line {document.lines.number(problem.span.start)}" if problem else ""
    return f"is not valid {document.language.upper()}{line}"


def table(data: Any, *keys: str) -> dict[str, Any]:
    """The mapping under these keys; empty when there is none."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _from_table(document: Document, runner: str, *keys: str) -> Declared:
    data = document.once(plain_data)
    if data is None:
        return _BROKEN
    start = max(document.text.find(f'"{keys[0]}"' if document.language == "json" else ".".join(keys)), 0)
    found = _KEY.finditer(document.text, document.text.rfind("\n", 0, start) + 1)
    offsets = {match[1]: match.start(1) for match in reversed(list(found))}
    scripts = tuple(
        Script(name, runner, document.path, document.lines.number(offsets.get(name, start)), _command(value))
        for name, value in table(data, *keys).items()
    )
    return Declared(scripts, complete=not any(key.startswith("include") for key in table(data, *keys[:-1])))


def _command(value: Any) -> str:
    if isinstance(value, dict):
        keys = ("cmd", "cmds", "shell", "script", "call", "sequence", "composite", "task")
        return next((_command(value[key]) for key in keys if key in value), "")
    return "\n".join(map(_command, value)) if isinstance(value, list) else str(value or "")


def _recipe(lines: list[str], number: int, prerequisites: str) -> str:
    body = []
    for line in lines[number : number + _RECIPE_LINES]:
        if not line.startswith(("\t", " ")):
            break
        body.append(line.strip())
    return "\n".join(body) or prerequisites.partition("#")[0].strip()


def _joined(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each line with its continuations, and its number."""
    pieces: list[str] = []
    for number, line in enumerate(lines, 1):
        pieces.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            yield number - len(pieces) + 1, " ".join(pieces)
            pieces = []


def _outside_definitions(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """What stands between `define` and `endef` is text. It makes rules only where a line expands it."""
    depth, defined = 0, set[str]()
    for number, line in lines:
        if opening := re.match(_MAKE_DEFINE, line):
            depth += 1
            defined.add(opening[1])
        elif depth:
            depth -= bool(re.match(r" *endef\b", line))
        elif (used := re.match(_MAKE_EXPANSION, line)) and (not used[1] or used[2] in defined):
            yield number, "$(eval)"
        else:
            yield number, line


def _target_names(written: str, variables: dict[str, list[str]], has_includes: bool) -> list[str]:
    """A rule's targets with plain variables filled in, and `%` for whatever make would compute."""

    def value(match: re.Match[str]) -> str:
        return " ".join(variables.get(match[1], ["%"] * has_includes))[:_LONGEST_VALUE]

    filled = re.sub(_MAKE_VARIABLE, "%", re.sub(_MAKE_VARIABLE, value, written[:_LONGEST_VALUE]))
    return ["%"] if "$" in filled or len(filled) >= _LONGEST_VALUE else filled.split()


def _makefile(document: Document) -> Declared:
    lines = document.lines.texts
    scripts: list[Script] = []
    includes: list[str] = []
    patterns: list[str] = []
    joined = list(_outside_definitions(_joined(lines)))
    variables: dict[str, list[str]] = {}
    for name, value in re.findall(_MAKE_ASSIGNMENT, "\n".join(line for _, line in joined)):
        variables.setdefault(name, []).append(value.partition("#")[0].strip())
    for number, line in joined:
        if line.startswith(("\t", "#")):
            continue
        if include := re.match(_MAKE_INCLUDE, line):
            includes += include[1].split()
        elif "$(eval" in line or line.startswith(".DEFAULT:"):
            patterns.append("%")
        elif rule := re.match(_MAKE_RULE, line.lstrip()):
            names, runs = (
                _target_names(rule[1].removesuffix("&"), variables, bool(includes)),
                _recipe(lines, number, rule[2]),
            )
            # A catch-all that does nothing only swallows arguments.
            if rule[1].strip() != "%" or runs.strip("@") not in ("", ":", "true"):
                patterns += [name for name in names if "%" in name]
            scripts += [
                Script(name, "make", document.path, number, runs)
                for name in names
                if "%" not in name and name[0] != "."
            ]
            # An escaped colon is part of the name.
            if rule[1].endswith("\\"):
                patterns.append(rule[1][:-1] + ":%")
    return Declared(tuple(scripts), tuple(includes), tuple(patterns), bool(document.text.strip()))


def _justfile(document: Document) -> Declared:
    lines = document.lines.texts
    scripts, includes, patterns = [], [], []
    for number, line in enumerate(lines, 1):
        if imported := re.match(_JUST_IMPORT, line):
            includes.append(imported[1])
        elif module := re.match(_JUST_MODULE, line):
            patterns += [module[1], module[1] + "::%"]
        elif line.startswith("set fallback"):
            patterns.append("%")
        elif recipe := re.match(_RECIPE, line):
            runs = _recipe(lines, number, recipe[3])
            scripts.append(Script(recipe[1] or recipe[2], "just", document.path, number, runs))
    return Declared(tuple(scripts), tuple(includes), tuple(patterns), bool(scripts or includes))


def _taskfile(document: Document) -> Declared:
    root = document.data.root
    if root is None or document.data.error:
        return _BROKEN if document.data.error else Declared(complete=False)
    scripts, patterns = [], []
    for name, node in (root.get("tasks") or root).entries.items() if root.get("tasks") else ():
        line, runs = document.lines.number(node.label_span.start), _command(node.plain())
        aliases = [alias.text for alias in (node.get("aliases") or node).items if alias.text]
        names = [name, *(aliases if node.entries else ())]
        scripts += [Script(one, "task", document.path, line, runs) for one in names if "*" not in one]
        patterns += [one.replace("*", "%") for one in names if "*" in one]
    includes = root.get("includes")
    for name, node in includes.entries.items() if includes else ():
        patterns += ["%"] if node.get("flatten") or node.get("aliases") else [name, name + ":%"]
    return Declared(tuple(scripts), (), tuple(patterns))


READERS: dict[str, Callable[[Document], Declared]] = {
    "npm": lambda document: _from_table(document, "npm", "scripts"),
    "make": _makefile,
    "just": _justfile,
    "task": _taskfile,
    "poe": lambda document: _from_table(document, "poe", "tool", "poe", "tasks"),
    "pdm": lambda document: _from_table(document, "pdm", "tool", "pdm", "scripts"),
    "composer": lambda document: _from_table(document, "composer", "scripts"),
}
