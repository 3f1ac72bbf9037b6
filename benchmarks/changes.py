"""What `check --since` and the hook cost, as a share of a plain `check`, with a warm cache."""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from run import unrepeated

CHECK = ["groundrules", "check", "--format", "json"]
COMMANDS = {
    "check, s": CHECK,
    "since 1 commit": [*CHECK, "--since", "HEAD~"],
    "since 10 commits": [*CHECK, "--since", "HEAD~10"],
    "hook, nothing changed": ["groundrules", "hook", "--agent", "claude"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", type=Path, help="a folder of whole clones")
    parser.add_argument("--runs", type=int, default=5, help="each time is the median of so many runs")
    arguments = parser.parse_args()
    print(f"| repository | {' | '.join(COMMANDS)} |\n{'|---' * (len(COMMANDS) + 1)}|")
    rows = []
    for root in sorted(filter(Path.is_dir, arguments.repositories.resolve().iterdir())):
        with tempfile.TemporaryDirectory() as cache:
            os.environ["GROUNDRULES_CACHE_DIR"] = cache
            seconds(CHECK, root)
            # The commands take turns, as the machine's speed drifts.
            turns = [[seconds(one, root) for one in COMMANDS.values()] for _ in range(arguments.runs)]
        plain, *others = map(median, zip(*turns, strict=True))
        rows.append([plain, *(one / plain for one in others)])
        show(root.name, rows[-1])
    show("median", [median(column) for column in zip(*rows, strict=True)])
    show("most", [max(column) for column in zip(*rows, strict=True)])


def seconds(command: list[str], root: Path) -> float:
    event = json.dumps({"hook_event_name": "Stop", "session_id": "benchmark", "cwd": str(root)}).encode()
    environment = unrepeated()
    started = perf_counter()
    subprocess.run(command, cwd=root, env=environment, input=event, capture_output=True, check=False)
    return perf_counter() - started


def show(name: str, row: list[float]) -> None:
    print(f"| {name} | {' | '.join(f'{figure:.2f}' for figure in row)} |", flush=True)


if __name__ == "__main__":
    main()
