"""Runs the user's judge program: a prompt goes in on stdin, and JSON comes out on stdout."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from tempfile import TemporaryFile
from threading import Event
from typing import IO, NamedTuple

import psutil

from groundrules.engine.base.wording import quoted

_LONGEST_OUTPUT = 8 * 1024 * 1024
_POLL_SECONDS = 0.2
_FENCE = re.compile(r"^[ \t]*```+[\w \t]*\r?$", re.MULTILINE)


class JudgeError(Exception):
    """Why there is no reply."""


class Answer(NamedTuple):
    position: int  # of the prompt
    reply: object
    failure: str = ""


def split_command(line: str) -> list[str]:
    """As a shell would split it. Raises `JudgeError` when it names no program."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # there a backslash parts folders
    try:
        words = list(lexer)
    except ValueError as error:
        raise JudgeError(f"the judge command cannot be split: {str(error).lower()}") from None
    if not words:
        raise JudgeError("no judge: give --judge COMMAND, or set GROUNDRULES_JUDGE")
    return words


def ask_all(
    command: list[str], prompts: Sequence[str], timeout: float, jobs: int
) -> Generator[Answer, None, None]:
    """The answers as they come. Closing the iterator ends the judges that still run."""
    stop = Event()

    def answer(position: int) -> Answer:
        try:
            return Answer(position, parse_reply(_run(command, prompts[position], timeout, stop)))
        except JudgeError as error:
            return Answer(position, None, str(error))

    pool = ThreadPoolExecutor(jobs)
    try:
        for future in as_completed([pool.submit(answer, position) for position in range(len(prompts))]):
            yield future.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def parse_reply(output: str) -> object:
    """JSON, bare or in one code fence."""
    parts = _FENCE.split(output)
    try:
        return json.loads(parts[1] if len(parts) == 3 else output)
    except (ValueError, RecursionError):
        printed = quoted(output[:4000]) if output.strip() else "nothing"
        raise JudgeError(f"the judge printed {printed}, not JSON that is bare or in one code fence") from None


def _run(command: list[str], prompt: str, timeout: float, stop: Event) -> str:
    # Files, not pipes: a judge that does not read, or whose child outlives it, cannot block us.
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(prompt.encode(errors="replace"))
        stdin.seek(0)
        try:
            process = subprocess.Popen(
                [_program(command[0]), *command[1:]],
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise JudgeError(f"the judge {quoted(command[0])} did not start: {cause}") from None
        if status := _wait(process, (stdout, stderr), timeout, stop):
            said = (_text(stderr).strip() or _text(stdout).strip()).rpartition("\n")[2]
            raise JudgeError(
                f"the judge failed with exit status {status}{f': {quoted(said)}' if said else ''}"
            )
        return _text(stdout)


def _program(name: str) -> str:
    """Windows finds no `.cmd` shim by its bare name, and would look first in the untrusted workspace."""
    if sys.platform != "win32" or os.path.dirname(name):
        return name
    endings = [""] if os.path.splitext(name)[1] else os.environ.get("PATHEXT", ".EXE").split(os.pathsep)
    candidates = (
        os.path.join(folder, name + ending)
        for folder in os.get_exec_path()
        if os.path.isabs(folder)
        for ending in (*endings, ".exe")
    )
    if found := next(filter(shutil.which, candidates), None):
        return found
    raise FileNotFoundError(2, "it is not on PATH")


def _wait(
    process: "subprocess.Popen[bytes]", outputs: Sequence[IO[bytes]], timeout: float, stop: Event
) -> int:
    deadline = time.monotonic() + timeout
    # Noted as they appear: once its parent has gone, nothing ties a process to the judge.
    descendants: set[psutil.Process] = set()
    while True:
        with suppress(subprocess.TimeoutExpired):
            return process.wait(min(_POLL_SECONDS, timeout))
        with suppress(psutil.Error):
            descendants.update(psutil.Process(process.pid).children(recursive=True))
        is_flooding = any(os.fstat(output.fileno()).st_size > _LONGEST_OUTPUT for output in outputs)
        if is_flooding or stop.is_set() or time.monotonic() >= deadline:
            _end(process, descendants)
            raise JudgeError(
                "the judge printed over 8 MiB" if is_flooding else f"the judge timed out after {timeout:g} s"
            )


def _end(process: "subprocess.Popen[bytes]", descendants: set[psutil.Process]) -> None:
    for known in list(descendants):
        with suppress(psutil.Error):
            descendants.update(known.children(recursive=True))
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    for descendant in descendants:
        with suppress(psutil.Error):
            descendant.kill()
    process.wait()


def _text(output: IO[bytes]) -> str:
    output.seek(0)
    return output.read(_LONGEST_OUTPUT).decode("utf-8-sig", "replace")
