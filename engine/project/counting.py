"""How many things of a kind a folder or a file holds."""

import re
from collections import Counter
from fnmatch import fnmatchcase
from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.project.structured import parsed, values_at
from groundrules.engine.registry.cues import cue_data, says, words
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_FEWEST_LOCALES = 3


class Tally(NamedTuple):
    plain: int  # by the most natural reading
    readings: frozenset[int]  # by any that an author may have had in mind


@query
def tally(workspace: Workspace, path: str, noun: str, kind: str) -> Tally | None:
    """None when the noun does not tell what to count there. `kind` is one of the `file-kinds`, or empty."""
    if index.is_file(workspace, path):
        return _in_file(workspace, path, noun)
    names = index.children(workspace, path)
    folders = [name for name in names if index.is_folder(workspace, paths.child(path, name))]
    files = sorted(set(names) - set(folders))
    below = [paths.name(one) for one in index.files_under(workspace, path)]
    if noun in ("languages", "locales"):
        # The language of the source often has no folder.
        locales = locales_in(workspace, path)
        has_english = any(one.startswith("en") for one in locales)
        return (
            Tally(len(locales), frozenset([len(locales), len(locales) + (not has_english)]))
            if locales
            else None
        )
    if kind:
        extensions = cue_data("file-kinds")[kind].split()
        files, below = (
            [one for one in some if one.rpartition(".")[2] in extensions] for some in (files, below)
        )
    plain = _plainly(noun, paths.name(path), files, folders, below)
    if noun == "suites":
        below = [one for one in below if says("test-entry", one)]
    groups = (files, below, folders, [*files, *folders])
    return (
        Tally(len(plain), frozenset(count for group in groups for count in _sizes(group))) if plain else None
    )


def _plainly(noun: str, folder: str, files: list[str], folders: list[str], below: list[str]) -> list[str]:
    if noun == "files":
        return below
    if noun in ("directories", "folders", "subdirectories"):
        return folders
    if noun == "suites":
        suites = [one for one in (*folders, *files) if says("test-entry", one)]
        # With other folders beside them, suites may lie at any depth.
        return suites if len(suites) > 2 * len(set(folders) - set(suites)) else []
    if noun == "modules":  # a helper is a module too
        return [
            one for one in (*folders, *files) if not re.match(r"[._]|(?:index|mod|readme)\.", one.lower())
        ]
    if noun == folder.lstrip("._") and noun in words("one-entry-each"):
        return [one for one in (*folders, *files) if not says("helper-entry", one)]
    return []


def _sizes(names: list[str]) -> set[int]:
    """With and without helpers and tests, and for the commonest extension or prefix alone."""
    sizes = set()
    for some in (names, [one for one in names if not says("helper-entry", one)]):
        tests = [one for one in some if says("test-entry", one)]
        for group in (some, tests, [one for one in some if not says("test-entry", one)]):
            extensions = Counter(one.rpartition(".")[2] for one in group if "." in one)
            sizes |= {
                len(group),
                max(extensions.values(), default=0),
                len({one.partition(".")[0] for one in group}),
            }
    prefixes = Counter(re.split("[_-]", one)[0] for one in names)
    return sizes | {max(prefixes.values(), default=0), sum(not one.startswith((".", "_")) for one in names)}


@query
def locales_in(workspace: Workspace, folder: str) -> frozenset[str]:
    """None unless they are most of its entries."""
    names = index.children(workspace, folder)
    locales = [name.partition(".")[0].lower() for name in names if says("locale", name)]
    common = {one[:2] for one in locales} & words("common-locales")
    is_plain = len(common) >= _FEWEST_LOCALES and len(locales) * 3 >= len(names) * 2
    return frozenset(locales if is_plain else ())


def _in_file(workspace: Workspace, path: str, noun: str) -> Tally | None:
    way = next(
        (ways.get(noun) for glob, ways in cue_data("countable").items() if fnmatchcase(path, glob)), None
    )
    if way is None:
        return None
    document = workspace.document(path)
    if isinstance(way, str):
        count = len(re.findall(way, document.text, re.M))
    else:
        data = document.once(parsed, "yaml")
        count = 0 if any(values_at(data, way["unless"])) else len(list(values_at(data, way["at"])))
    return Tally(count, frozenset([count])) if count else None
