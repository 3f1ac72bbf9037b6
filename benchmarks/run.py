"""Times groundrules beside agnix and skillsaw, all three found on PATH, and prints Markdown tables."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from client import Editor
from workspaces import generate

CHECKS = {
    "groundrules": ["groundrules", "check", "--format", "json"],
    "agnix": ["agnix", "--format", "json", "."],
    "skillsaw": ["skillsaw", "lint", "--no-custom-rules", "--format", "json", "."],
}
SERVER = ["groundrules", "server"]
BARE_SERVER = [sys.executable, str(Path(__file__).with_name("bare_server.py"))]
SIZES = {"small": (0, 200), "large": (500, 20_000), "tenfold": (5000, 200_000)}  # skills, files
TYPED = "- Check `src/area0/part1/module27.ts` and then run `npm run task3` once more. "
KEYSTROKES = 300
LONG_RUN_SECONDS = 5  # a command this slow is timed once


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="?", type=Path, help="a folder of repositories")
    parser.add_argument(
        "--only", default="cold,start-up,editor,memory,growth", help="a comma list of these parts"
    )
    parser.add_argument("--sizes", default=",".join(SIZES), help="the generated workspaces for `editor`")
    parser.add_argument(
        "--runs", type=int, default=5, help="each whole command's time is the median of so many runs"
    )
    parser.add_argument(
        "--keep", type=Path, help="keep the generated workspaces in this folder, for the next run"
    )
    arguments = parser.parse_args()
    repositories = (
        sorted(filter(Path.is_dir, arguments.repositories.resolve().iterdir()))
        if arguments.repositories
        else []
    )
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    )
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        parts = {
            "cold": cold_checks(repositories, arguments.runs),
            "start-up": start_ups(repositories, arguments.runs),
            "editor": editor_latencies(folder, arguments.sizes.split(","), arguments.runs),
            "memory": memory(folder),
            "growth": growth(folder),
        }
        for part in arguments.only.split(","):
            for number, row in enumerate(parts[part]):
                line = f"| {' | '.join(row)} |"
                print(f"\n{line}\n{'|---' * len(row)}|" if number == 0 else line, flush=True)


def seconds(command: list[str], root: Path, runs: int, may_repeat: bool = False) -> float:
    """Not a number when the program is not installed. Unless it `may_repeat` its last report, each run checks."""
    if shutil.which(command[0]) is None:
        return float("nan")
    times = []
    for _ in range(runs):
        environment = None if may_repeat else unrepeated()
        started = perf_counter()
        done = subprocess.run(command, cwd=root, env=environment, capture_output=True, check=False)
        times.append(perf_counter() - started)
        if done.returncode != 1:  # findings; a run that breaks off is quick for the wrong reason
            done.check_returncode()
        if times[-1] > LONG_RUN_SECONDS:
            break
    return median(times)


def unrepeated() -> dict[str, str]:
    """An environment in which `check` has not run yet, so that it has no report to repeat."""
    return os.environ | {"BENCHMARK_RUN": str(perf_counter())}


def p95(times: list[float]) -> str:
    return f"{sorted(times)[int(len(times) * 0.95)] * 1000:.1f}" if times else "-"


def workspace(folder: Path, skills: int, files: int, lines: int = 180) -> Path:
    root = folder / f"{skills}-skills-{files}-files-{lines}-lines"
    return root if root.exists() else generate(root, skills, files, lines)


def cold_checks(repositories: list[Path], runs: int) -> Iterator[list[str]]:
    yield ["check, s", *CHECKS]
    rows = []
    for root in repositories:
        rows.append([seconds(command, root, runs) for command in CHECKS.values()])
        yield [root.name, *(f"{time:.2f}" for time in rows[-1])]
    if rows:
        yield ["median", *(f"{median(column):.2f}" for column in zip(*rows, strict=True))]


def start_ups(repositories: list[Path], runs: int) -> Iterator[list[str]]:
    def start_up(command: list[str], root: Path, file: Path) -> float:
        with Editor(command, root, file) as editor:
            return editor.start_up

    yield ["spawn to first diagnostics, s", "groundrules", "bare pygls"]
    for root in repositories:
        if file := next(
            (root / name for name in ("AGENTS.md", "CLAUDE.md") if (root / name).is_file()), None
        ):
            times = (
                median(start_up(command, root, file) for _ in range(runs))
                for command in (SERVER, BARE_SERVER)
            )
            yield [root.name, *(f"{time:.2f}" for time in times)]


def keystrokes(text: str, count: int) -> Iterator[str]:
    """Types a line into the middle of the text, again and again. No two texts are the same."""
    middle = text.index("\n- ", len(text) // 2) + 1
    for number in range(count):
        repeat, length = divmod(number, len(TYPED))
        yield f"{text[:middle]}{TYPED[: length + 1].replace('27', str(repeat))}\n{text[middle:]}{' ' * (repeat % 50)}"


def typing_times(editor: Editor) -> list[float]:
    return [editor.typed(text) for text in keystrokes(editor.text, KEYSTROKES)]


def request_times(editor: Editor) -> Iterator[float]:
    """Hover, completion and code action in turn, on each reference of the file in turn."""
    places = [
        (number, len(line) - 6)
        for number, line in enumerate(editor.text.split("\n"))
        if line.startswith("- ")
    ]
    for line, character in cycle(places):
        for feature in ("hover", "completion", "codeAction"):
            yield editor.ask(feature, line, character)
            sleep(0.002)


def editor_latencies(folder: Path, sizes: list[str], runs: int) -> Iterator[list[str]]:
    yield [
        "p95, ms",
        "edit to diagnostics",
        "bare pygls",
        "one `agnix FILE`",
        "requests",
        "requests while indexing",
    ]
    for skills, files in (SIZES[size] for size in sizes):
        root = workspace(folder, skills, files)
        with Editor(SERVER, root, root / "CLAUDE.md") as editor:
            requests, while_indexing = request_times(editor), []
            while not editor.is_indexed:
                while_indexing.append(next(requests))
            afterwards, edits = list(islice(requests, KEYSTROKES)), typing_times(editor)
        with Editor(BARE_SERVER, root, root / "CLAUDE.md") as editor:
            bare = typing_times(editor)
        peer = f"{seconds(['agnix', 'CLAUDE.md'], root, runs) * 1000:.1f}"
        yield [
            f"{skills:,} skills, {files:,} files",
            p95(edits),
            p95(bare),
            peer,
            p95(afterwards),
            p95(while_indexing),
        ]


def memory(folder: Path) -> Iterator[list[str]]:
    yield ["edits, 500 skills and 20,000 files", "server memory, MB"]
    root = workspace(folder, *SIZES["large"])
    with Editor(SERVER, root, root / "CLAUDE.md") as editor:
        editor.wait_until_indexed()
        for number, text in enumerate(keystrokes(editor.text, 10_000), start=1):
            editor.edit(text)
            if number in (1, 1000, 5000, 10_000):
                yield [f"{number:,}", f"{editor.megabytes():.0f}"]


def growth(folder: Path) -> Iterator[list[str]]:
    yield ["workspace", "check, s", "server memory, MB"]
    for skills, files, lines in [
        (*SIZES["small"], 180),
        (*SIZES["small"], 1800),
        (*SIZES["small"], 18_000),
        (*SIZES["large"], 180),
        (*SIZES["tenfold"], 180),
    ]:
        root = workspace(folder, skills, files, lines)
        with Editor(SERVER, root, root / "CLAUDE.md") as editor:
            editor.wait_until_indexed()
            megabytes = editor.megabytes()
        name = f"{skills:,} skills, {files:,} files, CLAUDE.md of {lines:,} lines"
        yield [name, f"{seconds(CHECKS['groundrules'], root, 1):.2f}", f"{megabytes:.0f}"]


if __name__ == "__main__":
    main()
