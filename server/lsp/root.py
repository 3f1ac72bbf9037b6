"""One workspace, kept current in slices so short that no request has to wait for it."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cachetools import LRUCache

from groundrules.engine.base.findings import Finding, Gap
from groundrules.engine.catalogue.building import load_usual_checks
from groundrules.engine.history.job import question_of
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.run.coverage import workspace_gaps
from groundrules.engine.run.results import FileResult
from groundrules.engine.workspace.history import History
from groundrules.engine.workspace.listing import scan
from groundrules.engine.workspace.workspace import Options, Workspace
from groundrules.server.lsp.client import Client
from groundrules.server.lsp.diagnostics import Publisher
from groundrules.server.lsp.disk import Disk
from groundrules.server.lsp.notices import Notices
from groundrules.server.lsp.recall import read_apart
from groundrules.server.lsp.status import STATUS, status_json
from groundrules.server.lsp.view import Buffer, View

SLICE_SECONDS = 0.003
_SHOW_PROGRESS_AFTER_SECONDS = 0.5
_REMEMBERED_TRIALS = 8
# The loop needs one turn to take in what has arrived, one to start its handlers and one to answer.
_TURNS_BETWEEN_SLICES = 4


class Root:
    """`view` and `analysis` exist once `loaded` is set. All of it belongs to the event loop."""

    view: View
    analysis: Analysis

    def __init__(self, client: Client, folder: Path, shown_at: Path) -> None:
        self.folder, self.uri = folder, shown_at.as_uri()
        self.loaded, self.settled = asyncio.Event(), asyncio.Event()
        self.disk = Disk(client, folder, shown_at, self._disk_changed)
        self.buffers: set[Buffer] = set()
        # Findings by path and supposed text. Editors ask for code actions at each move of the cursor.
        self.tried: LRUCache[tuple[str, str], tuple[Finding, ...]] = LRUCache(_REMEMBERED_TRIALS)
        self._client, self._shown_at = client, shown_at
        self._publisher, self._notices = Publisher(client), Notices(client)
        self._edited: set[Buffer] = set()
        self._backlog: list[str] = []  # the last is next
        self._failed: set[str] = set()  # not tried again before the next change
        self._wake = asyncio.Event()
        self._last_status: dict[str, Any] = {}
        self._recalling: asyncio.Task[None] | None = None
        self._told: set[Gap] = set()
        self._task = asyncio.create_task(self._work())

    def reload(self) -> None:
        """Start afresh, with the editor's new settings."""
        self._task.cancel()
        self.disk.pause()
        self.tried.clear()
        self.loaded.clear()
        self.settled.clear()
        self._task = asyncio.create_task(self._work())

    def close(self) -> None:
        self._task.cancel()
        if self._recalling:
            self._recalling.cancel()
        self.disk.stop()
        self._publisher.clear()
        self.settled.set()  # let waiting requests go

    def edited(self, buffer: Buffer) -> None:
        """Costs nothing until the loop is free, so only the newest text is ever checked."""
        self.buffers.add(buffer)
        self._edited.add(buffer)
        self._schedule()

    def release(self, buffer: Buffer) -> None:
        self.buffers.discard(buffer)
        self._edited.discard(buffer)
        if self.loaded.is_set() and (path := buffer.path):
            self.view.lift(buffer)
            self._backlog.append(path)
            self._schedule()

    def take_edits(self, focus: Buffer | None = None) -> None:
        """Bring the edited files up to date. Where a file is open twice, `focus` gives its text."""
        edited = sorted(self._edited, key=lambda buffer: buffer is focus)
        self._edited.clear()
        for buffer in edited:
            self.view.lay(buffer)
        if focus and self.view.buffer(focus.path) is not focus:
            self.view.lay(focus)
            self._schedule()
        for buffer in edited:
            if buffer.was_typed_in:
                self._notices.typed(buffer.path)
            self.check(buffer.path, findings_first=True)

    def check(self, path: str, findings_first: bool = False) -> FileResult | None:
        """A file's current result, which the editor is shown too."""
        result = self.analysis.update(path, findings_first)
        self._publisher.show(self.view, path, result)
        for gap in result.gaps if result else ():
            if gap.kind == "crashed":
                self._client.log_once(gap.message, subject=gap.cause)
        return result

    @contextmanager
    def supposing(self, path: str, text: str) -> Iterator[None]:
        """Give an open file another text for a moment, unseen by the editor. Do not await meanwhile."""
        self.view.workspace.set_buffer(path, text)
        try:
            yield
        finally:
            self.view.restore(path)
            self._wake.set()

    @property
    def is_loading(self) -> bool:
        return not self.loaded.is_set() and not self._task.done()

    async def until_loaded(self) -> None:
        """Or until it is closed."""
        while self.is_loading:
            await asyncio.sleep(SLICE_SECONDS)

    async def until_recalled(self) -> None:
        """Until history has been read as of now, or it is closed."""
        workspace = self.view.workspace
        version = workspace.disk_version
        while (
            workspace.history_version < version and workspace is self.view.workspace and not self._task.done()
        ):
            await asyncio.sleep(SLICE_SECONDS)

    async def settle(self) -> None:
        """Wait until all is checked, or it is closed."""
        while not self.settled.is_set() and not self._task.done():
            await self.settled.wait()

    def _schedule(self) -> None:
        self.tried.clear()
        self.settled.clear()
        self._wake.set()

    def _disk_changed(self, changed: list[str], was_scanned: bool) -> None:
        self._notices.saved(changed, self.analysis.results)
        for buffer in self.buffers if was_scanned else ():
            # A symlink may lead elsewhere now.
            if buffer.file and buffer.path and self.view.real_path(buffer.file) != buffer.path:
                self._backlog.append(buffer.path)
                self.view.lift(buffer)
                self._edited.add(buffer)
            elif buffer.path:
                self.view.restore(buffer.path)  # its file may have come or gone
        self._backlog += [buffer.path for buffer in self.buffers if buffer.path]
        self._schedule()

    async def _work(self) -> None:
        with self._client.logging_faults():
            await self._load()
        while self.loaded.is_set():
            self._wake.clear()
            self._failed.clear()
            with self._client.logging_faults():
                await self._catch_up()
            if not self._wake.is_set() and not self._recalling:
                with self._client.logging_faults():
                    self._notices.settle(self.uri, self.view, self.analysis.results)
                self.settled.set()
            await self._wake.wait()
        self.settled.set()

    async def _load(self) -> None:
        with self._client.progress(f"Indexing {self.folder.name}") as progress:
            progress.report(0, 1)
            self.analysis = await asyncio.to_thread(_discover, self.folder, self._client.preferences.options)
        self.view = View(self.analysis.workspace, self._shown_at, self._client.encoding)
        for buffer in self.buffers:
            buffer.path = ""
        self._edited, self._backlog = set(self.buffers), sorted(self._publisher.paths)
        self.loaded.set()

    async def _catch_up(self) -> None:
        started, done = time.monotonic(), 0
        with self._client.progress("Checking instruction files") as progress:
            while True:
                self.take_edits()
                self.disk.follow(self.view.workspace)
                self._backlog = self._backlog or self._outdated()
                if not self._backlog:
                    if not self._recalling and self.view.workspace.is_history_due:
                        self._recalling = asyncio.create_task(self._recall())
                    break
                await give_way()
                done += self._run_slice()
                if time.monotonic() - started > _SHOW_PROGRESS_AFTER_SECONDS:
                    progress.report(done, done + len(self._backlog))
                    if not self._last_status:
                        self._send_status(preliminary=True)
        self._send_status(preliminary=False)

    async def _recall(self) -> None:
        """Typing goes on meanwhile, and the findings that need no history are shown."""
        workspace = self.view.workspace
        version = workspace.disk_version
        try:
            history = await read_apart(question_of(workspace))
        except Exception as error:
            history = History(crash=str(error))
        workspace.take_history(history, version)
        if history.note and workspace.saved_listing.head:
            self._client.log_once(history.note)
        self._recalling = None
        # A finding may stay as it is while the file that its cause leads to shrinks, moves or goes.
        results = self.analysis.results.items()
        self._backlog += [path for path, result in results if any(one.cause for one in result.findings)]
        self._schedule()

    def _outdated(self) -> list[str]:
        outdated = sorted(self.analysis.outdated() - self._failed, reverse=True)
        return sorted(outdated, key=lambda path: bool(self.view.buffers(path)))

    def _run_slice(self) -> int:
        deadline, done = time.monotonic() + SLICE_SECONDS, 0
        while self._backlog and not self._edited and time.monotonic() < deadline:
            self._failed.add(path := self._backlog.pop())
            with self._client.logging_faults():
                self.check(path)
                self._failed.remove(path)
            done += 1
        return done

    def _send_status(self, preliminary: bool) -> None:
        gaps = set(workspace_gaps(self.view.workspace))
        for gap in sorted(gaps - self._told):
            self._client.warn(gap.message)
        self._told = gaps
        status = status_json(self.uri, self.analysis.status(), preliminary)
        if status != self._last_status:
            self._last_status = status
            self._client.server.protocol.notify(STATUS, status)
            self._client.refresh_lenses()


async def give_way() -> None:
    """Between two slices of work, to the messages that have arrived."""
    for _ in range(_TURNS_BETWEEN_SLICES):
        await asyncio.sleep(0)


def _discover(folder: Path, options: Options) -> Analysis:
    """The slow start. A thread can do it, because nothing else has this workspace yet."""
    listing = scan(folder, meanwhile=load_usual_checks)
    analysis = Analysis(Workspace(folder, options, listing), waits_for_history=False)
    analysis.outdated()
    analysis.status()
    return analysis
