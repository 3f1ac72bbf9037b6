"""Ctrl-C, and standard streams that are closed or have no reader."""

import errno
import io
import os
import signal
import stat
import sys
from contextlib import suppress

INTERRUPTED = 130


class _Remarks(io.TextIOWrapper):
    """Standard error. That nobody reads it changes no result."""

    def write(self, text: str, /) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)


def end_quietly_on_interrupt() -> None:
    """An exception could surface anywhere, even inside an import. Whatever writes a file holds the signal back."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))


def prepare_streams() -> None:
    # Python gives None for a closed stream, and `print(file=None)` would put remarks into the report.
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    elif not sys.stderr.isatty():
        sys.stderr = _Remarks(io.FileIO(sys.stderr.fileno(), "w", closefd=False), write_through=True)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def has_reader_left(error: Exception) -> bool:
    """Windows calls a write to a pipe with no reader an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    if is_invalid and sys.platform == "win32":
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def drop_unwritable_output() -> None:
    """Or Python would complain of it as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
