"""One agent file, with what has been worked out about it."""

from collections.abc import Callable
from typing import Any, Self, TypeVar, cast

from groundrules.engine.agents.files import AgentFile
from groundrules.engine.workspace.workspace import Workspace

_T = TypeVar("_T")


class FileView:
    """Good until the workspace next changes."""

    def __init__(self, workspace: Workspace, file: AgentFile) -> None:
        self.workspace, self.file, self.path = workspace, file, file.path
        self.document = workspace.document(file.path)
        self._derived: dict[Callable[..., Any], Any] = {}

    def once(self, derive: Callable[[Self], _T]) -> _T:
        """`derive(self)`, computed once. Unlike `Document.once`, it may ask the workspace."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        return cast("_T", self._derived[derive])
