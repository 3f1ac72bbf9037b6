import re
from collections.abc import Iterable, Iterator

from groundrules.engine.base.keeping import grouped
from groundrules.engine.project.reading import in_turn, recipe
from groundrules.engine.project.tool import Declared, Script, Tool
from groundrules.engine.syntax.document import Document

_RULE = r"([^\s:=#][^:=#]*+)::?+(?!=)(.*)"
_INCLUDE = r" *[-s]?include\s+([^#]*)"
_DEFINE = r" *(?:(?:export|override) +)*define +([^\s:=?+!]+)"
_EXPANSION = r" *\$[({](call +)?([\w.-]++)(?(1)|[)}]\s*$)"
_VARIABLE = r"\$[({](\w++)[)}]"
_ASSIGNMENT = r"(?m)^ *+(?:export +|override +)?(\w++) *+[:?+!]*+=(.*)"
_SWITCHES = "-B -d -e -i -j -k -l -n -r -s -w --always-make --dry-run --jobs --keep-going --quiet --silent"
_LONGEST_VALUE = 2000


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
        if opening := re.match(_DEFINE, line):
            depth += 1
            defined.add(opening[1])
        elif depth:
            depth -= bool(re.match(r" *endef\b", line))
        elif (used := re.match(_EXPANSION, line)) and (not used[1] or used[2] in defined):
            yield number, "$(eval)"
        else:
            yield number, line


def _target_names(written: str, variables: dict[str, list[str]], has_includes: bool) -> list[str]:
    """A rule's targets with plain variables filled in, and `%` for whatever make would compute."""

    def value(match: re.Match[str]) -> str:
        return " ".join(variables.get(match[1], ["%"] * has_includes))[:_LONGEST_VALUE]

    filled = re.sub(_VARIABLE, "%", re.sub(_VARIABLE, value, written[:_LONGEST_VALUE]))
    return ["%"] if "$" in filled or len(filled) >= _LONGEST_VALUE else filled.split()


def _makefile(document: Document) -> Declared:
    lines = document.lines.texts
    scripts: list[Script] = []
    includes: list[str] = []
    patterns: list[str] = []
    joined = list(_outside_definitions(_joined(lines)))
    assigned = re.findall(_ASSIGNMENT, "\n".join(line for _, line in joined))
    variables = grouped((name, value.partition("#")[0].strip()) for name, value in assigned)
    for number, line in joined:
        if line.startswith(("\t", "#")):
            continue
        if include := re.match(_INCLUDE, line):
            includes += include[1].split()
        elif "$(eval" in line or line.startswith(".DEFAULT:"):
            patterns.append("%")
        elif rule := re.match(_RULE, line.lstrip()):
            names = _target_names(rule[1].removesuffix("&"), variables, bool(includes))
            runs = recipe(lines, number, rule[2])
            # A catch-all that does nothing only swallows arguments.
            if rule[1].strip() != "%" or runs.strip("@") not in ("", ":", "true"):
                patterns += [name for name in names if "%" in name]
            scripts += [Script(name, number, runs) for name in names if "%" not in name and name[0] != "."]
            # An escaped colon is part of the name.
            if rule[1].endswith("\\"):
                patterns.append(rule[1][:-1] + ":%")
    return Declared(scripts, includes, patterns, bool(document.text.strip()))


TOOL = Tool(
    "make",
    ["make"],
    ["GNUmakefile", "makefile", "Makefile"],
    _makefile,
    lambda given: in_turn(word for word in given.plain if not re.search(r"=|^\d+$", word.written)),
    noun="target",
    folder_options=["-C", "--directory"],
    open_options=["-f", "--file", "--makefile"],
    value_options=["-I", "--include-dir", "-o", "--old-file", "-W", "--what-if", "-E", "--eval"],
    switches=_SWITCHES.split(),
    is_implicit=lambda _, name, beside: (
        "." in name or any(name + end in beside for end in (".c", ".cc", ".cpp"))
    ),
    includes_from_top=True,
)
