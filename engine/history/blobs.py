"""Old contents of files, from one git process."""

import hashlib
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from subprocess import Popen

from groundrules.engine.base import limits
from groundrules.engine.base.source import rough_text
from groundrules.engine.history.sources import read_inside

_MOST_MISSING = 50  # in a partial clone, an old git starts a doomed fetch for each
_CHUNK = 1 << 20


def blob_of(head: str, content: bytes) -> str:
    """git's name for a content, in a repository that has this commit."""
    name = hashlib.new("sha1" if len(head) == 40 else "sha256", usedforsecurity=False)
    name.update(b"blob %d\0%b" % (len(content), content))
    return name.hexdigest()


def is_saved_as(blob: str, content: bytes) -> bool:
    """git may have checked it out with other line ends."""
    return blob_of(blob, content) == blob or blob_of(blob, content.replace(b"\r\n", b"\n")) == blob


class Blobs:
    def __init__(self, root: Path, process: "Popen[bytes] | None") -> None:
        self._root, self._process = root, process
        self._texts: dict[str, str] = {}
        self._expected: deque[str] = deque()
        self._arrived: dict[str, bytes | None] = {}
        self.on_disk: dict[str, str] = {}  # the paths of contents that are not committed
        self.read_from_disk: set[str] = set()
        self.spent = 0  # bytes
        self.missing = 0
        self.has_failed = False  # git is gone, and does not just lack an object

    def read(self, blob: str) -> bytes:
        """Empty when there is none, git lacks it, or it is too large."""
        if path := self.on_disk.get(blob):
            self.read_from_disk.add(path)
            return read_inside(self._root, path)
        content = self._ask(blob) if blob and self.missing < _MOST_MISSING else b""
        self.missing += content is None
        self.spent += len(content or b"")
        return content or b""

    def lacks(self, blob: str) -> bool:
        return self.missing >= _MOST_MISSING or self._ask(blob) is None

    def expect(self, blobs: Iterable[str]) -> None:
        """Have git unpack these while Python works on what it has. They are few, so the pipe takes them all."""
        for blob in blobs:
            if blob not in self.on_disk and not self.missing and self._send(blob):
                self._expected.append(blob)

    def text(self, blob: str) -> str:
        """Kept, for what is asked again and again."""
        if blob not in self._texts:
            self._texts[blob] = rough_text(self.read(blob))
        return self._texts[blob]

    def at(self, commit: str, path: str) -> str | None:
        """What a file or a folder held then; None if there was none."""
        is_askable = path.isprintable() and self.missing < _MOST_MISSING
        content = self._ask(f"{commit}:./{path}") if is_askable else None
        return None if content is None else rough_text(content)

    def _ask(self, blob: str) -> bytes | None:
        # git answers in order.
        while self._expected and blob not in self._arrived:
            self._arrived[self._expected.popleft()] = self._receive()
        if blob in self._arrived:
            return self._arrived.pop(blob)
        return self._receive() if self._send(blob) else None

    def _send(self, blob: str) -> bool:
        if self._process and self._process.stdin:
            with suppress(OSError):
                self._process.stdin.write(f"{blob}\n".encode())
                self._process.stdin.flush()
                return True
        self.has_failed = True
        return False

    def _receive(self) -> bytes | None:
        process = self._process
        if not (process and process.stdout):
            return None
        header = process.stdout.readline().split()
        self.has_failed |= not header
        if len(header) != 3 or not header[2].isdigit():
            return None
        size = int(header[2])
        if size > limits.FILE_BYTES:
            for start in range(0, size + 1, _CHUNK):
                process.stdout.read(min(_CHUNK, size + 1 - start))
            return b""
        content = process.stdout.read(size + 1)
        return content[:-1] if len(content) > size else None
