"""Streams, open files and child processes, which each system treats in its own way."""

import errno
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from groundrules.cli import process
from support import GROUNDRULES, run_cli

FILES = {"AGENTS.md": "Read [指南](Docs/指南.md).\n", "docs/指南.md": ""}
FIXED = "Read [指南](docs/指南.md).\n".encode()


@pytest.mark.parametrize("form", ["text", "concise", "json", "sarif", "github"])
@pytest.mark.parametrize("code_page", ["cp437", "cp1252"])
def test_a_report_is_utf8_whatever_the_code_page(make, code_page, form):
    done = run_cli(
        make(FILES), "check", "--format", form, env={"PYTHONIOENCODING": code_page, "PYTHONUTF8": "0"}
    )
    printed = (
        json.dumps(json.loads(done.stdout), ensure_ascii=False) if form in ("json", "sarif") else done.stdout
    )
    assert (done.stderr, "docs/指南.md" in printed) == ("", True)


@pytest.mark.skipif(os.name != "nt", reason="only Windows has console code pages")
def test_a_report_on_a_console_that_is_not_utf8(make):
    script = """
import _winapi, ctypes, msvcrt, subprocess, sys
kernel, shown = ctypes.windll.kernel32, ctypes.create_unicode_buffer(4000)
assert kernel.SetConsoleOutputCP(437)
screen = _winapi.CreateFile("CONOUT$", _winapi.GENERIC_READ | _winapi.GENERIC_WRITE, 3, 0, _winapi.OPEN_EXISTING, 0, 0)
subprocess.run(sys.argv[1:], stdout=msvcrt.open_osfhandle(screen, 0))
kernel.ReadConsoleOutputCharacterW(ctypes.c_void_p(screen), shown, 3999, 0, ctypes.byref(ctypes.c_ulong()))
print(ascii(shown.value))
"""
    root = make({"AGENTS.md": "Read [this](Docs/жук.md).\n", "docs/жук.md": ""})
    command = [sys.executable, "-c", script, *GROUNDRULES, "check"]
    done = subprocess.run(
        command, cwd=root, capture_output=True, check=True, creationflags=subprocess.CREATE_NO_WINDOW
    )
    assert (done.stderr, ascii("docs/жук.md")[1:-1] in done.stdout.decode()) == (b"", True), done.stdout


def test_a_reader_that_has_left_is_not_worth_a_word(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*GROUNDRULES, "rules"], cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE, check=False
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


@pytest.mark.parametrize(
    ("system", "file", "expected"), [("win32", None, True), ("win32", "a?.md", False), ("linux", None, False)]
)
def test_windows_calls_a_pipe_with_no_reader_an_invalid_argument(monkeypatch, system, file, expected):
    reader, writer = os.pipe()
    with open(reader), open(writer, "w") as stream:
        monkeypatch.setattr(process, "sys", SimpleNamespace(platform=system, stdout=stream))
        assert process.has_reader_left(OSError(errno.EINVAL, "Invalid argument", file)) == expected


def test_a_fix_reaches_a_file_that_another_program_has_open(make):
    root = make(FILES)
    with (root / "AGENTS.md").open("rb"):
        done = run_cli(root, "check", "--fix")
    assert ((root / "AGENTS.md").read_bytes(), done.returncode) == (FIXED, 0)
    assert sorted(os.listdir(root)) == ["AGENTS.md", "docs"]


@pytest.mark.skipif(os.name != "nt", reason="only on Windows does a reader keep writers out")
def test_a_locked_file_is_left_alone_and_named(make):
    import _winapi

    root, share_read = make(FILES), 1
    lock = _winapi.CreateFile(
        str(root / "AGENTS.md"), _winapi.GENERIC_READ, share_read, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    try:
        done = run_cli(root, "check", "--fix")
    finally:
        _winapi.CloseHandle(lock)
    assert ("AGENTS.md" in done.stderr, "cannot be written" in done.stderr) == (True, True)
    assert (root / "AGENTS.md").read_bytes() == FILES["AGENTS.md"].encode()
    assert sorted(os.listdir(root)) == ["AGENTS.md", "docs"]


def test_only_linux_forks(make):
    """Elsewhere `fork` is missing, or breaks the system's libraries. Linux poses as macOS here."""
    script = """
import os, sys
from groundrules.cli import checking
from groundrules.cli.commands import check
from groundrules.cli.main import main
sys.addaudithook(lambda event, _: event == "os.fork" and os._exit(99))
os.sched_getaffinity = lambda _: {0, 1}
if sys.platform == "linux":
    sys.platform = "darwin"
sys.exit(main(["check", "--select", "dead-link", "--format", "json"]))
"""
    root = make({f".claude/rules/r{number}.md": "Read [it](gone.md).\n" for number in range(100)})
    done = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, check=False)
    assert (done.stderr, len(json.loads(done.stdout)["findings"])) == (b"", 100)
