"""Writes `.groundrules/verdicts.jsonl`: under a lock, whole or not at all, and only inside the workspace."""

import json
import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from groundrules.engine.base import limits
from groundrules.engine.base.source import source_from_bytes
from groundrules.engine.base.writing import LeftAloneError, uninterrupted, write_file
from groundrules.engine.judging.verdicts import (
    FORMAT_VERSION,
    HOW_TO_MEND,
    VERDICTS_PATH,
    Verdict,
    parse_verdicts,
    read_line,
)
from groundrules.engine.workspace.listing import SETUP_FOLDER, Listing

_LOCK_SECONDS = 30
_NO_LISTING = Listing()


class StoreError(OSError):
    """The verdicts were not written, and the file is as it was."""


def save_verdicts(root: Path, verdicts: Sequence[Verdict], listing: Listing = _NO_LISTING) -> None:
    """They replace what is stored for their ids. The listing knows what git left out, or checked out as text."""
    replaced = {verdict.id for verdict in verdicts}
    if verdicts:
        _rewrite(_verdict_file(root, listing), lambda record: record["id"] not in replaced, verdicts)


def prune_verdicts(
    root: Path, current_ids: set[str], kept_rules: Collection[str] = (), listing: Listing = _NO_LISTING
) -> int:
    """Drop the verdicts on text that is gone, and say how many."""

    def keeps(record: dict[str, Any]) -> bool:
        return record["id"] in current_ids or str(record.get("rule")) in kept_rules

    file = _verdict_file(root, listing)
    return _rewrite(file, keeps, ()) if file.exists() else 0


def ensure_writable(root: Path, listing: Listing = _NO_LISTING) -> None:
    """Raises `StoreError` where a write would."""
    file = _verdict_file(root, listing)
    if file.exists():
        _text_of(file.read_bytes())


def _verdict_file(root: Path, listing: Listing) -> Path:
    folder, real = (listing.real_path(root, path) for path in (SETUP_FOLDER, VERDICTS_PATH))
    if folder is None or real is None:
        raise StoreError(
            f"{VERDICTS_PATH} leads out of the workspace through a symlink, so it is not written"
        )
    # Making its target would hide that the config and the rules are missing.
    if os.path.lexists(root / SETUP_FOLDER) and not os.path.lexists(root / folder):
        raise StoreError(f"{VERDICTS_PATH} is not written: {SETUP_FOLDER} is a symlink to nothing")
    if real in listing.left_out:
        raise StoreError(f"this sparse checkout lacks {VERDICTS_PATH}, so its verdicts would be lost")
    file = root / real
    # A link to any other kind of file would have that file overwritten.
    if file.suffix != ".jsonl" or (os.path.lexists(file) and not file.is_file()):
        raise StoreError(f"{VERDICTS_PATH} is not a regular .jsonl file, so it is not written")
    return file


def _rewrite(file: Path, keeps: Callable[[dict[str, Any]], bool], added: Sequence[Verdict]) -> int:
    file.parent.mkdir(parents=True, exist_ok=True)
    with _locked(file.with_name(f".{file.name}.lock")):
        as_read = file.read_bytes() if file.exists() else None
        text = _text_of(as_read or b"")
        records = [(record, line.strip()) for line in text.split("\n") if (record := read_line(line))]
        # What a newer release wrote is not ours to drop.
        kept = [
            (record["id"], line)
            for record, line in records
            if keeps(record) or record.get("format_version") != FORMAT_VERSION
        ]
        # Sorted, two branches seldom add lines at one place.
        lines = sorted({*kept, *((verdict.id, _line(verdict)) for verdict in added)})
        content = "".join(f"{line}\n" for _, line in lines).encode()
        if added and len(content) > limits.FILE_BYTES:
            raise StoreError(f"{VERDICTS_PATH} would pass 4 MiB; run `groundrules judge --prune`")
        try:
            write_file(file, content, as_read, limit=len(content))  # pruning must always be possible
        except LeftAloneError as error:
            raise StoreError(f"{VERDICTS_PATH} was left alone: {error}") from None
    return len(records) - len(kept)


def _text_of(content: bytes) -> str:
    """A write keeps only what it can read, so it must be able to read every verdict."""
    source = source_from_bytes(content, len(content))
    if source.problem:
        raise StoreError(f"{VERDICTS_PATH} is not UTF-8, so it is not written; save it as UTF-8")
    if number := parse_verdicts(source.text).unreadable_line:
        raise StoreError(f"{VERDICTS_PATH}:{number}: nothing is written over this verdict: {HOW_TO_MEND}")
    return source.text


def _line(verdict: Verdict) -> str:
    fields = {name: value for name, value in verdict._asdict().items() if value}
    return json.dumps({"format_version": FORMAT_VERSION, **fields})


@contextmanager
def _locked(lock_file: Path) -> Iterator[None]:
    try:
        with FileLock(lock_file, timeout=_LOCK_SECONDS), uninterrupted():
            try:
                yield
            finally:
                # Removed while held: a waiter sees that its file is gone and starts over.
                # Windows refuses, and there filelock removes it on release.
                with suppress(OSError):
                    lock_file.unlink()
    except Timeout:
        raise StoreError(f"another process has held {VERDICTS_PATH} for {_LOCK_SECONDS} s") from None
