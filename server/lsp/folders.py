"""Which workspace a folder or a file belongs to, and how the editor spells its root."""

import os
from collections.abc import Collection
from pathlib import Path

from groundrules.engine.base.spelling import NOWHERE, canonical
from groundrules.engine.registry.agents import places_by_head
from groundrules.engine.workspace.git import find_root
from groundrules.engine.workspace.listing import SETUP_FOLDER


def root_for_file(file: Path, roots: Collection[Path]) -> Path | None:
    """`roots` are those of the editor's folders. Outside them, only an agent's file starts a workspace."""
    if (folder := canonical(file.parent)) == NOWHERE:
        return None
    nearest, home = find_root(folder), place_of(folder / file.name)
    holders = [root for root in roots if folder.is_relative_to(root)]
    holder = max(holders, key=lambda root: len(root.parts), default=None)
    is_marked = os.path.exists(nearest / ".git") or os.path.isdir(nearest / SETUP_FOLDER)
    if is_marked and (holder is None or nearest.is_relative_to(holder)):
        return nearest if home or not roots else holder
    return holder or home


def place_of(file: Path) -> Path | None:
    """The folder for which an agent would read this file."""
    for at in (*file.parents, file):
        relative = file.relative_to(at.parent).as_posix()
        places = places_by_head().get(at.name, ())
        if at.name == SETUP_FOLDER or any(place.regex.fullmatch(relative) for place in places):
            # The user's own `~/.claude/` is no reason to index the whole home folder.
            return at if at.parent == canonical(os.path.expanduser("~")) and at != file else at.parent
    return file.parent if file.name == "SKILL.md" else None


def as_shown(root: Path, inside: Path) -> Path:
    """The root in the editor's spelling, which may lead through a symlink."""
    return next((at for at in (inside, *inside.parents) if canonical(at) == root), root)
