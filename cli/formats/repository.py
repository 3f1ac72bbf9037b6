"""Code hosts count paths from the top of the repository, which may lie above the workspace."""

from groundrules.engine.workspace import disk
from groundrules.engine.workspace.workspace import Workspace


def path_prefix(workspace: Workspace) -> str:
    """The workspace's folder with a last `/`, or nothing at the top."""
    folder = workspace.root.relative_to(workspace.look(disk.repository_top, ""))
    return "".join(f"{name}/" for name in folder.parts)
