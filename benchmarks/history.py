"""What history costs: `check` and a keystroke in repositories with their history, beside a build without it."""

import argparse
import os
import tempfile
from pathlib import Path
from statistics import median

from client import Editor
from run import KEYSTROKES, seconds
from run import keystrokes as texts_typed

COLUMNS = ("before, s", "warm, s", "cold, s", "keystroke before, ms", "keystroke, ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", help="the `groundrules` program of the other build")
    parser.add_argument("repositories", type=Path, help="a folder of whole clones")
    parser.add_argument("--runs", type=int, default=5, help="each time is the median of so many runs")
    parser.add_argument("--typed", type=int, default=8, help="type in so many of the repositories")
    arguments = parser.parse_args()
    roots = sorted(filter(Path.is_dir, arguments.repositories.resolve().iterdir()))
    typed = roots[:: max(len(roots) // arguments.typed, 1)] if arguments.typed else []
    print(f"| repository | {' | '.join(COLUMNS)} |\n{'|---' * (len(COLUMNS) + 1)}|")
    rows = []
    for root in roots:
        with tempfile.TemporaryDirectory() as cache:
            os.environ["GROUNDRULES_CACHE_DIR"] = cache
            rows.append(checks(arguments.before, root, arguments.runs))
            rows[-1] += keystrokes(arguments.before, root) if root in typed else []
        show(root.name, rows[-1])
    columns = ([row[at] for row in rows if at < len(row)] for at in range(len(COLUMNS)))
    show("median", [median(column) for column in columns if column])


def checks(before: str, root: Path, runs: int) -> list[float]:
    """The builds take turns, as the machine's speed drifts."""
    old, new = ([program, "check", "--format", "json"] for program in (before, "groundrules"))
    seconds(old, root, 1)
    cold = seconds(new, root, 1)
    turns = [(seconds(old, root, 1), seconds(new, root, 1)) for _ in range(runs)]
    return [*map(median, zip(*turns, strict=True)), cold]


def keystrokes(before: str, root: Path) -> list[float]:
    """The median, in the root's instruction file if it has a list to type in. The builds take turns at each key."""
    files = (root / name for name in ("AGENTS.md", "CLAUDE.md") if (root / name).is_file())
    file = next((one for one in files if "\n- " in one.read_text("utf-8")[one.stat().st_size // 2 :]), None)
    if file is None:
        return []
    with Editor([before, "server"], root, file) as old, Editor(["groundrules", "server"], root, file) as new:
        old.wait_until_indexed()
        new.wait_until_indexed()
        turns = [(old.typed(text), new.typed(text)) for text in texts_typed(old.text, KEYSTROKES)]
    return [median(times) * 1000 for times in zip(*turns, strict=True)]


def show(name: str, row: list[float]) -> None:
    print(f"| {name} | {' | '.join(f'{time:.2f}' for time in row)} |", flush=True)


if __name__ == "__main__":
    main()
