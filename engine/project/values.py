"""The values that a project's config and source give to a setting."""

import re
from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.registry.cues import cue_data, says, words
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

LITERAL = r"-?\d[\d_]{0,15}+(?>\.\d{1,6}+)?+|[Tt]rue|[Ff]alse"
_COMMENT = r"(?<!\S)(?://|#).*"
_FOR_SOME_FILES = r"""\boverrides["']? ?:|"(?:json|css|graphql|html)" ?: ?\{"""
_MOST_SOURCE_FILES = 1000
_LONGEST_LINE = 300


class Value(NamedTuple):
    text: str  # empty when it is worked out, and so may be anything
    file: str
    language: str = ""  # of the tool that it is for; empty when it can only bear a text out


def are_equal(one: str, other: str) -> bool:
    try:
        return float(one) == float(other)
    except ValueError:
        return one.lower() == other.lower()


@query
def tool_values(workspace: Workspace, setting: str) -> tuple[Value, ...]:
    """Of one of the registry's `settings`, in the whole workspace."""
    row, found = cue_data("settings")[setting], list[Value]()
    for language, about in cue_data("languages").items():
        for path in (path for name in about["files"].split() for path in index.named(workspace, name)):
            text = workspace.source(path).text
            own = (
                re.findall(row["set"][language], _for_all_files(text), re.M) if language in row["set"] else ()
            )
            # Of two values in one file, each is for a part of the project.
            found += (Value(one, path, language) for one in own if len(set(own)) == 1)
            found += (Value(one, path) for one in re.findall(row["also"], text))
    return tuple(found)


def _for_all_files(config: str) -> str:
    return re.split(_FOR_SOME_FILES, re.sub(_COMMENT, "", config), maxsplit=1)[0]


@query
def languages_at(workspace: Workspace, folder: str) -> frozenset[str]:
    """Those with a manifest in this folder, above it or just below."""
    return frozenset(
        language
        for language, about in cue_data("languages").items()
        for name in about["manifests"].split()
        for at in map(paths.parent, index.named(workspace, name))
        if paths.is_within(folder, at) or paths.parent(at) == folder
    )


@query
def values_in(workspace: Workspace, path: str, name: str) -> tuple[Value, ...]:
    """Each value that one file assigns to a name."""
    assigned = rf"""(?<![\w.-])["']?{re.escape(name)}["']?(?: ?: ?[A-Za-z][\w |\[\]<>.?]{{0,40}}+=| *+(?::=|:|=(?![=>])))"""
    found = []
    for line in _lines_with(workspace, path, name):
        if match := re.search(rf"{assigned} *+(?:({LITERAL})(?= *(?:[,;)}}#]|//|$)))?", line):
            found.append(Value(match[1] or "", path))
    return tuple(found)


@query
def defaults_of(workspace: Workspace, name: str, claimed: str) -> tuple[Value, ...]:
    """Of the parameters and fields with this name and a type. None if any line falls back on the claimed value."""
    declared = rf"(?<![\w.]){re.escape(name)}\?? ?: ?[A-Za-z][\w |\[\]<>.?]{{0,40}}+= *+(?:({LITERAL})(?= *(?:[,;)#]|//|$)))?"
    found = []
    for path in _source_files(workspace):
        for line in _lines_with(workspace, path, name):
            if match := re.search(declared, line):
                found.append(Value(match[1] or "", path))
            elif says("falls-back", line) and any(
                are_equal(one, claimed) for one in re.findall(LITERAL, line)
            ):
                return ()
    return tuple(found)


def _lines_with(workspace: Workspace, path: str, name: str) -> list[str]:
    text = workspace.source(path).text
    lines = (line.strip() for line in text.split("\n") if name in line) if name in text else ()
    return [line for line in lines if len(line) < _LONGEST_LINE and not line.startswith(("#", "//", "*"))]


@query
def _source_files(workspace: Workspace) -> tuple[str, ...]:
    """None in a workspace so large that reading them would be felt."""
    files = (
        one for one in index.files_under(workspace, "") if one.rpartition(".")[2] in words("typed-extensions")
    )
    own = sorted(one for one in files if not (says("beside-the-product", one) or says("foreign-folder", one)))
    return tuple(own) if len(own) <= _MOST_SOURCE_FILES else ()
