"""Finds the folder that a drawn tree shows."""

from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_MOST_NAMESAKES = 8


class Fit(NamedTuple):
    folder: str
    places: tuple[str | None, ...]  # where each entry should be
    found: int


@query
def best_fit(workspace: Workspace, drawn: tuple[str, ...], folders: tuple[str, ...]) -> Fit:
    """Lay the drawing's paths over each likely folder, and keep the one in which most of them exist."""
    top = drawn[0] + "/"
    readings = [drawn]
    # A single top line is often the project's own name.
    if all(path.startswith(top) for path in drawn[1:]):
        readings.append((".", *(path[len(top) :] for path in drawn[1:])))
    fits = []
    for reading in readings:
        tops = [path for path in reading if path != "." and ("/" not in path or path == reading[0])][:3]
        elsewhere = [at for path in tops for at in _holders(workspace, path)]
        for folder in dict.fromkeys((*folders, *elsewhere)):
            places = tuple(paths.join(folder, path) for path in reading)
            found = sum(
                place is not None and path != "." and index.exists(workspace, place)
                for path, place in zip(reading, places, strict=True)
            )
            fits.append(Fit(folder, places, found))
    return max(fits, key=lambda fit: fit.found)


def _holders(workspace: Workspace, tail: str) -> list[str]:
    namesakes = [path for path in index.named(workspace, paths.name(tail)) if path.endswith("/" + tail)]
    return [path[: -len(tail) - 1] for path in namesakes] if len(namesakes) <= _MOST_NAMESAKES else []
