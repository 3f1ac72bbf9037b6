"""From the paths on a command line to a workspace."""

from collections.abc import Callable, Sequence
from pathlib import Path

from groundrules.cli.errors import UsageError
from groundrules.cli.terminal import printable
from groundrules.engine.workspace.git import find_root
from groundrules.engine.workspace.listing import scan
from groundrules.engine.workspace.workspace import Options, Workspace


def open_workspace(
    given: Sequence[str] = (), options: Options | None = None, meanwhile: Callable[[], object] = tuple
) -> tuple[Workspace, list[str]]:
    """The workspace around the first path, else around this folder, and each path within it."""
    files = [Path(path).absolute() for path in given]
    for path, file in zip(given, files, strict=True):
        try:
            file.lstat()
        except PermissionError:
            raise UsageError(f"{printable(path)}: permission denied") from None
        except (OSError, ValueError):
            raise UsageError(f"{printable(path)}: no such file or folder") from None
    root = find_root(files[0] if files else Path.cwd())
    workspace = Workspace(root, options, scan(root, meanwhile))
    return workspace, paths_within(workspace, given)


def paths_within(workspace: Workspace, given: Sequence[str]) -> list[str]:
    inside = [workspace.relative(Path(path).absolute()) for path in given]
    for path, relative in zip(given, inside, strict=True):
        if relative is None:
            raise UsageError(
                f"{printable(path)} is outside the workspace {workspace.root}; check one at a time"
            )
    return [relative for relative in inside if relative is not None]
