"""The server's state: the editor's folders, their workspaces and the open files."""

import asyncio
import os
import traceback
from collections.abc import Callable, Generator
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInternalError
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from groundrules.engine.agents.view import FileView
from groundrules.engine.base.spelling import canonical
from groundrules.engine.run.results import FileResult
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace.git import find_root
from groundrules.engine.workspace.workspace import Workspace
from groundrules.server.lsp.client import Client
from groundrules.server.lsp.diagnostics import publish
from groundrules.server.lsp.folders import as_shown, root_for_file
from groundrules.server.lsp.positions import Ruler
from groundrules.server.lsp.root import Root
from groundrules.server.lsp.transport import plain_converter
from groundrules.server.lsp.view import Buffer


class _Protocol(LanguageServerProtocol):
    """Without pygls's own handlers of these, which keep a second copy of each text and a future for each keystroke."""

    lsp_text_document__did_open = lsp_text_document__did_change = None  # type: ignore[assignment]
    lsp_text_document__did_close = None  # type: ignore[assignment]


class Subject(NamedTuple):
    """The open file that a request is about. It is current until the handler next awaits."""

    root: Root
    workspace: Workspace
    document: Document
    result: FileResult | None  # None when no rule is for this file
    ruler: Ruler

    @property
    def target(self) -> FileView | None:
        """None for a file that is no agent's."""
        file = self.result and self.result.file
        return FileView(self.workspace, file) if file and file.kind != "setup" else None


class Later(NamedTuple):
    """A handler's answer that a thread works out. It must not touch the workspace."""

    work: Callable[[], object]


class Session(LanguageServer):
    def __init__(self) -> None:
        # Only with full sync is the text exact: pygls's own edits take a form feed for a line end.
        super().__init__(
            "groundrules",
            version("groundrules"),
            types.TextDocumentSyncKind.Full,
            protocol_cls=_Protocol,
            converter_factory=plain_converter,
        )
        self.client = Client(self)
        self.cleanup = ExitStack()
        self.is_shut_down = False
        self.has_ended = asyncio.Event()
        self.client_watches = False
        self.folders: list[Path] = []
        self.roots: dict[Path, Root] = {}
        self.buffers: dict[str, Buffer] = {}
        self._folder_roots: dict[Path, Path] = {}
        self._root_of: dict[Buffer, Root] = {}

    def report_server_error(self, error: Exception, source: object) -> None:
        """A fault of the server goes to the log. A refused request has had its answer."""
        if not isinstance(error, JsonRpcException) or isinstance(error, JsonRpcInternalError):
            self.client.log_once("".join(traceback.format_exception(error)).strip())

    def arrange(self) -> None:
        """Have a workspace for each folder and each open agent file outside them, and no other."""
        self._folder_roots = {find_root(at): at for at in self.folders if os.path.isdir(at)}
        for folder, shown in self._folder_roots.items():
            self._root(folder, shown)
        for buffer in self.buffers.values():
            self._assign(buffer)
        self._drop_unused()
        for root in self.roots.values():
            root.disk.trust_client(self._client_covers(root.folder))

    def open(self, buffer: Buffer) -> None:
        self.close(buffer.uri)
        self.buffers[buffer.uri] = buffer
        self._assign(buffer)

    def edited(self, buffer: Buffer) -> None:
        if root := self._root_of.get(buffer):
            root.edited(buffer)
        else:
            publish(self.client, buffer.uri, buffer.version, [])

    def close(self, uri: str) -> None:
        if (buffer := self.buffers.pop(uri, None)) and (root := self._root_of.pop(buffer, None)):
            root.release(buffer)
            self._drop_unused()

    def root_of(self, uri: str) -> Root | None:
        """The workspace of an open file."""
        buffer = self.buffers.get(uri)
        return self._root_of.get(buffer) if buffer else None

    def root_around(self, file: Path) -> Root | None:
        real = canonical(file if os.path.isdir(file) else file.parent)
        return next((self.roots[at] for at in (real, *real.parents) if at in self.roots), None)

    def about_subject(
        self,
        method: str,
        options: object = None,
        otherwise: object = None,
        needs_history: Callable[[Subject, Any], bool] = lambda *_: False,
    ) -> Callable[[Callable[[Subject, Any], object]], None]:
        """Register the handler of a request about an open file. `otherwise` answers for any other file."""

        def register(handler: Callable[[Subject, Any], object]) -> None:
            # pygls runs a generator at once and awaits what it yields. A coroutine would always start
            # late, after edits that the editor sent behind the request.
            @self.feature(method, options)
            def handle(params: Any) -> Generator[object, object, object]:
                uri = params.text_document.uri
                while (root := self.root_of(uri)) and root.is_loading:
                    yield root.until_loaded, (), {}
                subject = self.subject(uri)
                if subject and subject.workspace.is_history_due and needs_history(subject, params):
                    yield subject.root.until_recalled, (), {}
                    subject = self.subject(uri)
                answer = handler(subject, params) if subject else otherwise
                if isinstance(answer, Later):
                    answer = yield asyncio.to_thread, (answer.work,), {}
                return answer

        return register

    def subject(self, uri: str) -> Subject | None:
        """None for a closed file, and until the workspace's files have been listed."""
        root = self.root_of(uri)
        if root is None or not root.loaded.is_set():
            return None
        buffer, workspace = self.buffers[uri], root.view.workspace
        root.take_edits(focus=buffer)
        path = buffer.path
        return Subject(root, workspace, workspace.document(path), root.check(path), root.view.ruler(path))

    def _assign(self, buffer: Buffer) -> None:
        folder = buffer.file and root_for_file(buffer.file, self._folder_roots)
        root = self._root(folder, buffer.file.parent) if folder and buffer.file else None
        if (previous := self._root_of.pop(buffer, None)) and previous is not root:
            previous.release(buffer)
        if root:
            self._root_of[buffer] = root
        self.edited(buffer)

    def _root(self, folder: Path, inside: Path) -> Root:
        if folder not in self.roots:
            self.roots[folder] = Root(self.client, folder, as_shown(folder, inside))
            self.roots[folder].disk.trust_client(self._client_covers(folder))
        return self.roots[folder]

    def _client_covers(self, folder: Path) -> bool:
        """Not if it has another spelling for the folder, in which its events would come."""
        return self.client_watches and any(folder.is_relative_to(os.path.realpath(at)) for at in self.folders)

    def _drop_unused(self) -> None:
        for folder, root in list(self.roots.items()):
            if folder not in self._folder_roots and not root.buffers:
                self.roots.pop(folder).close()
