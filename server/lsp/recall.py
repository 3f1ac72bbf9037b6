"""Reads history in a process of its own. A thread would take turns with the keystrokes, and keep its memory."""

import asyncio
import os
import pickle
import subprocess
import sys

from groundrules.engine.history.question import Question
from groundrules.engine.history.reading import needs_git, read_history
from groundrules.engine.workspace.history import History


async def read_apart(question: Question) -> History:
    if not needs_git(question):
        return read_history(question)
    return await asyncio.to_thread(_run, pickle.dumps(question))


def _run(question: bytes) -> History:
    # Without -P, a module of the workspace, which may be the current folder, could be imported.
    command = [sys.executable, "-P", "-m", __name__]
    done = subprocess.run(command, input=question, capture_output=True, check=False)
    if done.returncode:
        raise ChildProcessError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    answer: History = pickle.loads(done.stdout)
    return answer


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    sys.stdout.buffer.write(pickle.dumps(read_history(pickle.load(sys.stdin.buffer))))
