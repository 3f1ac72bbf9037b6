"""The source file or folder that a missing name puts in other words."""

import re

from groundrules.engine.base import paths
from groundrules.engine.references.extract.shapes import is_everyday, is_source
from groundrules.engine.references.resolve.locate import ending_in
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_MOST_WORDS = 6


@query
def reworded(workspace: Workspace, written: str) -> str | None:
    """For `a-b-c.ts`: the folder `a-b-c/`, or the file `a-c.ts`, `a/b-c.ts` or `a/b/c.ts`."""
    name = paths.name(written)
    stem, _, suffix = name.partition(".")
    if not stem or not is_source(name) or "*" in written or ending_in(workspace, written):
        return None
    parts = re.split(r"[-_]", stem)
    if "/" in written or not (is_everyday(name) or suffix == "js"):
        folders = ending_in(workspace, written.removesuffix(f".{suffix}"))
        if len(folders) == 1 and any(
            one.endswith(f".{suffix}") for one in index.children(workspace, folders[0].path)
        ):
            return folders[0].path
    if "/" in written or len(parts) > _MOST_WORDS:
        return None
    joint = "-" if "-" in stem else "_"
    # Without its first or last word, a name is most often that of a sibling.
    shorter = (joint.join(parts[:at] + parts[at + 1 :]) for at in range(1, len(parts) - 1))
    nested = ("/".join([*parts[:at], joint.join(parts[at:])]) for at in range(1, len(parts)))
    found = [one.path for other in (*shorter, *nested) for one in ending_in(workspace, f"{other}.{suffix}")]
    return found[0] if len(found) == 1 else None
