"""What a run saw on disk, so that a later run can tell that it would see the same."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from groundrules.engine.base.source import Source
from groundrules.engine.workspace import disk

Reading = tuple[str, str, str]  # a function of `disk`, its path, and a digest of its answer
Readings = dict[Reading, None]  # in the order in which they were made


def digest_of(answer: object) -> str:
    # The text follows from `raw`, which is quicker to hash than to quote.
    shown = f"{answer[2:]}{answer.raw}" if isinstance(answer, Source) else repr(answer)
    return sha256(shown.encode(errors="surrogatepass")).hexdigest()[:32]


def disk_is_as_seen(root: Path, readings: Iterable[Reading]) -> bool:
    """It stops at the first difference, and so never reads through a path that has become a symlink."""
    return all(digest_of(getattr(disk, way)(root, path)) == seen for way, path, seen in readings)
