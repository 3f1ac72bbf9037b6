"""Old contents of files, from one git process."""

from pathlib import Path
from subprocess import Popen

from groundrules.engine.base import limits
from groundrules.engine.base.text import normalise
from groundrules.engine.history.sources import read_bytes

_MOST_MISSING = 50  # in a partial clone, an old git starts a doomed fetch for each
_CHUNK = 1 << 20


class Blobs:
    def __init__(self, root: Path, process: "Popen[bytes] | None") -> None:
        self._root, self._process = root, process
        self._texts: dict[str, str] = {}
        self.on_disk: dict[str, str] = {}  # the paths of contents that are not committed
        self.read_from_disk: set[str] = set()
        self.spent = 0  # bytes
        self.missing = 0

    def read(self, blob: str) -> bytes:
        """Empty when there is none, git lacks it, or it is too large."""
        if path := self.on_disk.get(blob):
            self.read_from_disk.add(path)
            # A folder on the way may be a symlink that leads outside.
            is_inside = (self._root / path).resolve().is_relative_to(self._root)
            return read_bytes(self._root, path) if is_inside else b""
        content = self._ask(blob) if blob and self.missing < _MOST_MISSING else b""
        self.missing += content is None
        self.spent += len(content or b"")
        return content or b""

    def text(self, blob: str) -> str:
        """Kept, for what is asked again and again."""
        if blob not in self._texts:
            self._texts[blob] = normalise(self.read(blob).decode(errors="replace"))
        return self._texts[blob]

    def _ask(self, blob: str) -> bytes | None:
        process = self._process
        if not (process and process.stdin and process.stdout):
            return None
        try:
            process.stdin.write(f"{blob}\n".encode())
            process.stdin.flush()
        except OSError:
            return None
        header = process.stdout.readline().split()
        if len(header) != 3:
            return None
        size = int(header[2])
        if size > limits.FILE_BYTES:
            for start in range(0, size + 1, _CHUNK):
                process.stdout.read(min(_CHUNK, size + 1 - start))
            return b""
        content = process.stdout.read(size + 1)
        return content[:-1] if len(content) > size else None
