"""The one way in which groundrules changes a file."""

import os
import shutil
import signal
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from groundrules.engine.base import limits
from groundrules.engine.base.spelling import canonical

_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
_CHANGED = "it changed on disk after it was read"


class LeftAloneError(OSError):
    """The file is as it was. The message is the reason."""


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A signal that would end the process waits until the block is over. Only the main thread can ask that."""
    names = _ENDING_SIGNALS if threading.current_thread() is threading.main_thread() else ()
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: held.append(number))
        for number in (getattr(signal, name) for name in names if hasattr(signal, name))
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)
        for number in held:
            signal.raise_signal(number)


def refusal(file: Path, as_read: bytes | None) -> str | None:
    """Why a file must be left alone, if it must. `as_read` is None for one that is to be new."""
    if as_read is None:
        return "it already exists" if os.path.lexists(file) else None
    if not _holds(file, as_read):
        return _CHANGED
    # The mode is asked too, because root may write anything.
    return None if file.stat().st_mode & 0o222 and os.access(file, os.W_OK) else "it is read-only"


def write_file(file: Path, content: bytes, as_read: bytes | None, limit: int = limits.FILE_BYTES) -> None:
    """Raises `LeftAloneError`. A symlink stays one and its target is written: check first where it leads."""
    real = canonical(file)
    if len(content) > limit:
        raise LeftAloneError(f"it would be over {limit >> 20} MiB, which groundrules cannot read back")
    if _holds(real, content):
        return  # as when it was just written under another of its hard links
    draft = real.with_name(f".groundrules-{os.urandom(6).hex()}.tmp")
    with uninterrupted():
        try:
            real.parent.mkdir(parents=True, exist_ok=True)
            is_replaceable = _write_draft(draft, content, None if as_read is None else real)
            # As late as can be, so that an edit saved meanwhile is seen.
            if reason := refusal(real, as_read):
                raise LeftAloneError(reason)
            if as_read is None:
                os.replace(draft, real)
            elif not (is_replaceable and _replaced(draft, real)):
                _overwrite(real, content, as_read)
        except LeftAloneError:
            raise
        except OSError as error:
            raise LeftAloneError(f"it cannot be written: {error.strerror}") from None
        finally:
            with suppress(OSError):
                draft.chmod(stat.S_IWRITE)  # Windows removes no read-only file
                draft.unlink()


def move_file(source: Path, destination: Path) -> None:
    """Raises `LeftAloneError`."""
    try:
        if not is_free(source, destination):
            raise LeftAloneError(f"{destination.name} already exists")
        if not source.stat().st_mode & 0o222:
            raise LeftAloneError("it is read-only")
        destination.parent.mkdir(parents=True, exist_ok=True)
        source.rename(destination)
    except LeftAloneError:
        raise
    except OSError as error:
        raise LeftAloneError(f"it cannot be moved: {error.strerror}") from None


def is_free(source: Path, destination: Path) -> bool:
    if not os.path.lexists(destination):
        return True
    # A change of case alone finds the file itself on Windows and macOS.
    return str(source).lower() == str(destination).lower() and os.path.samestat(
        source.lstat(), destination.lstat()
    )


def _holds(file: Path, content: bytes) -> bool:
    with suppress(OSError):
        return file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content
    return False


def _write_draft(draft: Path, content: bytes, model: Path | None) -> bool:
    """Whether the draft can take the model's place with nothing lost: no hard link, owner or attribute."""
    status = model.stat() if model and model.exists() else None
    if status and status.st_nlink > 1:
        return False
    try:
        with draft.open("xb") as stream:
            if model and status:
                if (own := draft.stat()).st_uid != status.st_uid or own.st_gid != status.st_gid:
                    shutil.chown(draft, status.st_uid, status.st_gid)
                shutil.copystat(model, draft)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
    except PermissionError:
        if model is None:
            raise
        return False
    return True


def _replaced(draft: Path, file: Path) -> bool:
    """Windows replaces no file that another program has open, though it may let us write to it."""
    try:
        os.replace(draft, file)
    except PermissionError:
        if os.name != "nt":
            raise
        return False
    return True


def _overwrite(file: Path, content: bytes, old: bytes) -> None:
    with file.open("r+b", buffering=0) as stream:

        def put(data: bytes, offset: int) -> None:
            stream.seek(offset)
            while data:
                data = data[stream.write(data) :]

        try:
            put(content[len(old) :], len(old))  # a full disk refuses this before any old byte is touched
            put(content[: len(old)], 0)
        except OSError:
            stream.truncate(len(old))
            put(old, 0)
            raise
        stream.truncate(len(content))
        os.fsync(stream.fileno())
