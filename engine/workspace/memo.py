"""Remembers the answers of queries, and reruns just those that a change can reach.

A query is a pure function of the workspace and of hashable arguments. Whatever it asks while it runs
becomes a dependency. After a change, a query is rerun only if the answer of a dependency differs, so a
query over small summaries sleeps through most keystrokes.
"""

import heapq
from collections.abc import Callable, Hashable
from itertools import count
from typing import Any

Key = tuple[Callable[..., Any], tuple[Hashable, ...]]


class _Failure:
    """The answer of a query that raised. It is raised again for each asker."""

    def __init__(self, error: Exception) -> None:
        self.error = error


class _Node:
    __slots__ = ("answer", "height", "kept", "key", "readers", "reads", "stale", "verified")

    def __init__(self, key: Key) -> None:
        self.key = key
        self.answer: Any = None
        self.reads: list[_Node] = []
        self.readers: set[_Node] = set()
        self.height = 0  # always above that of each node that it reads
        self.verified = -1
        self.stale = True
        self.kept = False


class Memo:
    """Not thread-safe: one thread asks and invalidates."""

    def __init__(self, subject: object) -> None:
        self._subject = subject
        self._nodes: dict[Key, _Node] = {}
        self._running: _Node | None = None
        self._queue: list[tuple[int, int, _Node]] = []
        self._order = count()
        self._round = 0
        self._unread: set[_Node] = set()
        self._outdated: set[Key] = set()

    def ask(self, key: Key, keep: bool = False) -> Any:
        """The query's answer. Unless kept, it is forgotten once no other query reads it."""
        reader = self._running
        if reader is None and self._queue:
            self._settle()
        node = self._nodes.get(key)
        if node is None:
            node = self._nodes[key] = _Node(key)
            if reader is None:
                self._unread.add(node)
        elif self._queue:
            self._verify(node)
        if node.stale:
            self._run(node)
        if keep:
            node.kept = True
        if reader is not None and reader not in node.readers:
            node.readers.add(reader)
            reader.reads.append(node)
            if node.height >= reader.height:
                reader.height = node.height + 1
        if type(node.answer) is _Failure:
            raise node.answer.error.with_traceback(None)
        return node.answer

    def invalidate(self, key: Key) -> None:
        """Say that something outside the memo, which this query reads, has changed."""
        if node := self._nodes.get(key):
            self._mark(node)

    def release(self, key: Key) -> None:
        if node := self._nodes.get(key):
            node.kept = False
            self._outdated.discard(key)
            self._unread.add(node)

    @property
    def running(self) -> Key | None:
        return self._running.key if self._running else None

    def knows(self, key: Key) -> bool:
        return key in self._nodes

    def outdated(self) -> set[Key]:
        """The kept queries that a change has reached. Each is rerun when it is next asked."""
        self._settle()
        return self._outdated

    def __len__(self) -> int:
        return len(self._nodes)

    def _mark(self, node: _Node) -> None:
        if not node.stale:
            node.stale = True
            heapq.heappush(self._queue, (node.height, next(self._order), node))

    def _settle(self) -> None:
        self._collect()
        self._round += 1
        # Lowest first, so that a query seldom has anything to verify.
        while self._queue:
            node = heapq.heappop(self._queue)[2]
            if node.stale and node.readers:
                self._run(node)
            elif node.stale and node.kept:
                self._outdated.add(node.key)

    def _verify(self, node: _Node) -> None:
        """Makes the node stale if a change that is still queued below it would."""
        if node.stale or node.verified == self._round or node.height <= self._queue[0][0]:
            return
        node.verified = self._round
        for read in node.reads:
            self._verify(read)
            if read.stale:
                self._run(read)
            if node.stale:
                return

    def _lift_readers(self, node: _Node) -> None:
        for reader in node.readers:
            if reader.height <= node.height:
                reader.height = node.height + 1
                self._lift_readers(reader)

    def _run(self, node: _Node) -> None:
        height = node.height
        self._unlink(node)
        outer, self._running = self._running, node
        query, arguments = node.key
        try:
            answer = query(self._subject, *arguments)
        except Exception as error:
            answer = _Failure(error)
        finally:
            self._running = outer
        node.stale = False
        if node.readers and node.height > height:
            self._lift_readers(node)
        if node.kept:
            self._outdated.discard(node.key)
        if node.readers and answer != node.answer:
            for reader in node.readers:
                self._mark(reader)
        node.answer = answer

    def _unlink(self, node: _Node) -> None:
        for read in node.reads:
            read.readers.discard(node)
            if not read.readers:
                self._unread.add(read)
        node.reads = []
        node.height = 0

    def _collect(self) -> None:
        while self._unread:
            node = self._unread.pop()
            if not node.readers and not node.kept:
                self._unlink(node)
                self._nodes.pop(node.key, None)
