"""Where a missing file has gone."""

from groundrules.engine.base import paths
from groundrules.engine.base.wording import closest, slip_for
from groundrules.engine.references.extract.shapes import extension, is_source, names_file
from groundrules.engine.references.resolve.locate import deepest_existing
from groundrules.engine.registry.cues import says, words
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_MOST_CANDIDATES = 500


@query
def nearest_match(workspace: Workspace, path: str) -> str | None:
    """A guess, good for a question to the reader."""
    return _moved(workspace, path) or _respelled(workspace, path)


@query
def sure_place(workspace: Workspace, path: str) -> str | None:
    """Good for a fix: the tree leaves one reading."""
    folder = deepest_existing(workspace, path)
    name, _, rest = path[len(folder) :].lstrip("/").partition("/")
    names = index.children(workspace, folder)
    stem, suffix = name.partition(".")[0], extension(name)
    retyped = [one for one in names if suffix and stem and one.rpartition(".")[0] == name.rpartition(".")[0]]
    if retyped:
        pair = {suffix, extension(retyped[0])}
        is_kin = any(pair <= {*kin.split(",")} for kin in words("kindred-extensions")) or not names_file(name)
        # A folder of data may be converted whole. Beside source code, a namesake is a companion.
        is_folders_type = len(names) > 2 and {*map(extension, names)} == {extension(retyped[0])}
        is_folders_type &= not is_source(retyped[0])
        best = retyped[0] if len(retyped) == 1 and (is_kin or is_folders_type) else None
    else:
        slip = slip_for(name, names)
        best = slip if slip and extension(slip) == suffix else None
    respelled = paths.join(folder, f"{best}/{rest}") if best else None
    if respelled and index.exists(workspace, respelled):
        return respelled
    return None if retyped else _refiled(workspace, path)


def _refiled(workspace: Workspace, path: str) -> str | None:
    """The one namesake whose folders are the written ones with some put in, or with vanished ones left out."""
    *folders, name = path.split("/")
    stem = name.partition(".")[0]
    if stem.isupper() or stem.lower() in words("in-many-folders"):
        return None
    has_folder, fitting = index.is_folder(workspace, paths.parent(path)), []
    for namesake in index.named(workspace, name)[:_MOST_CANDIDATES]:
        theirs = namesake.split("/")[:-1]
        is_aside = any(says("set-aside", one) for one in {*theirs} - {*folders})
        is_deeper = _is_subsequence(folders, theirs) and not is_aside
        is_higher = not has_folder and theirs[:1] == folders[:1] and _is_subsequence(theirs, folders)
        if is_deeper or (is_higher and names_file(name)):
            fitting.append(namesake)
    under_same_top = [one for one in fitting if folders and one.startswith(f"{folders[0]}/")]
    found = under_same_top or fitting
    return found[0] if len(found) == 1 and index.exists(workspace, found[0]) else None


def _is_subsequence(some: list[str], whole: list[str]) -> bool:
    remaining = iter(whole)
    return all(name in remaining for name in some)


def _moved(workspace: Workspace, path: str) -> str | None:
    """The one namesake whose folders hold all of the written ones, or are all among them."""
    folders = set(path.split("/")[:-1])
    namesakes = index.named(workspace, paths.name(path))[:_MOST_CANDIDATES]
    related = [one for one in namesakes if folders <= set(one.split("/")[:-1])]
    if not related and len(namesakes) == 1 and index.is_file(workspace, namesakes[0]):
        # Many folders have an index or a README of their own.
        stem = paths.stem(path)
        is_common = stem.isupper() or stem in ("index", "main", "mod", "lib", "__init__", "utils", "types")
        return None if is_common else namesakes[0]
    depths = sorted(one.count("/") for one in related)
    return min(related, key=lambda one: one.count("/")) if depths and depths[:1] != depths[1:2] else None


def _respelled(workspace: Workspace, path: str) -> str | None:
    folder = deepest_existing(workspace, path)
    name, _, rest = path[len(folder) :].lstrip("/").partition("/")
    stem, dot, suffix = name.rpartition(".") if "." in name[1:] else (name, "", "")
    names = index.children(workspace, folder)[:_MOST_CANDIDATES]
    retyped = [one for one in names if dot and one.rpartition(".")[0] == stem]
    stems = [one.removesuffix(dot + suffix) for one in names if one.endswith(dot + suffix)]
    near = closest(stem, stems, 0.8)
    best = retyped[0] if len(retyped) == 1 else near and near + dot + suffix
    found = paths.join(folder, f"{best}/{rest}") if best else None
    return found if found and found != path and index.exists(workspace, found) else None


@query
def renamed_to(workspace: Workspace, path: str) -> str | None:
    """Where git last saw a file or a folder go."""
    place = workspace.history().moves.get(path)
    return place if place and index.exists(workspace, place) else None
