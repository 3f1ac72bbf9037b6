"""The one workspace that a server answers for."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from mcp.server.mcpserver.exceptions import ToolError

from groundrules.engine.base.spelling import NOWHERE, canonical, real_from
from groundrules.engine.base.wording import quoted
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.listing import scan
from groundrules.engine.workspace.workspace import Workspace


class Session:
    def __init__(self, root: Path) -> None:
        self.root = canonical(root)
        self._analysis: Analysis | None = None
        self._lock = Lock()

    @contextmanager
    def current(self) -> Iterator[Analysis]:
        """The workspace as the disk has it now. The SDK runs tools on threads, and the engine takes one."""
        with self._lock:
            if self._analysis is None:
                self._analysis = Analysis(Workspace(self.root))
            else:
                self._analysis.workspace.files_changed((), scan(self.root))
            yield self._analysis

    def as_listed(self, workspace: Workspace, given: str, must_exist: bool = True) -> str:
        """`inside`, in the spelling under which the workspace knows it."""
        return workspace.saved_listing.as_listed(self.root, self.inside(given, must_exist))

    def inside(self, given: str, must_exist: bool = True) -> str:
        """The real workspace path of an absolute path, or of one relative to the root."""
        try:
            real = real_from(self.root, self.root / given)
        except (OSError, ValueError):
            raise ToolError(f"{quoted(given)} is not a path") from None
        leads_outside = real != NOWHERE and not real.is_relative_to(self.root)
        if not leads_outside and not os.path.exists(real) and os.path.islink(self.root / given):
            # A symlink that leads nowhere is itself what is checked.
            real = real_from(self.root, (self.root / given).parent) / Path(given).name
        if real == NOWHERE:
            raise ToolError(f"{quoted(given)} leads nowhere")
        if not real.is_relative_to(self.root):
            raise ToolError(f"{quoted(given)} is outside the workspace {self.root}")
        if must_exist and not os.path.lexists(self.root / given):
            raise ToolError(f"{quoted(given)} is not in the workspace {self.root}")
        return "" if real == self.root else real.relative_to(self.root).as_posix()
