"""Workers only save time: without them the report is the same."""

import json
import subprocess
import sys

import pytest

_SCRIPT = """
import os, pickle, signal, sys
from groundrules.cli.main import main
def refuse():
    raise BlockingIOError(11, "Resource temporarily unavailable")
os.sched_getaffinity = lambda _: range(3)
{mishap}
sys.exit(main(["check", "--select", "dead-link", "--format", "json"]))
"""
MISHAPS = {
    "no process can be started": "os.fork = refuse",
    "only one can": "os.register_at_fork(after_in_parent=lambda: setattr(os, 'fork', refuse))",
    "the caller ignores its children": "signal.signal(signal.SIGCHLD, signal.SIG_IGN)",
    "a worker sends nothing": "pickle.dump = None",
    "a worker sends half": "pickle.dump = lambda data, to: to.write(pickle.dumps(data)[:500])",
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize("name", MISHAPS)
def test_every_file_is_checked(make, name):
    root = make({f".claude/rules/r{number}.md": "Read [it](gone.md).\n" for number in range(40)})
    command = [sys.executable, "-c", _SCRIPT.format(mishap=MISHAPS[name])]
    done = subprocess.run(command, cwd=root, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (1, b"")
    assert len(json.loads(done.stdout)["findings"]) == 40
