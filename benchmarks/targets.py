"""Each speed target as a ratio to a peer, side by side in one run. agnix and skillsaw are found on PATH."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from client import Editor
from run import BARE_SERVER, CHECKS, KEYSTROKES, SERVER, SIZES, keystrokes, seconds, workspace

Row = tuple[str, str, str]  # what, measured, target
MANY_FILES, MANY_SKILLS, EDITS = 10_000, 400, 10_000
AGNIX_ON_A_FILE = ["agnix", "CLAUDE.md"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", type=Path, help="a folder of repositories")
    parser.add_argument("--runs", type=int, default=3, help="each time is the median of so many runs")
    arguments = parser.parse_args()
    roots = sorted(filter(Path.is_dir, arguments.repositories.resolve().iterdir()))
    print("| | measured | target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (workspace(Path(scratch), *SIZES[size]) for size in ("small", "large"))
        for rows in (edits(small, large), checks(roots, arguments.runs), memory(large)):
            for row in rows:
                print(f"| {' | '.join(row)} |", flush=True)


def edits(small: Path, large: Path) -> Iterator[Row]:
    """The programs take turns at each key, as the machine's speed drifts."""
    with ExitStack() as stack:
        editors = [
            stack.enter_context(Editor(server, root, root / "CLAUDE.md"))
            for server, root in ((SERVER, small), (SERVER, large), (BARE_SERVER, small))
        ]
        for editor in editors[:2]:
            editor.wait_until_indexed()
        turns = [
            [
                *(editor.typed(text) for editor, text in zip(editors, texts, strict=True)),
                seconds(AGNIX_ON_A_FILE, small, 1),
            ]
            for texts in zip(*(keystrokes(editor.text, KEYSTROKES) for editor in editors), strict=True)
        ]
    *typed, runs = zip(*turns, strict=True)
    (ours, crowded, bare), peer = (quantiles(times, n=20)[-1] for times in typed), median(runs)
    yield "edit to diagnostics, p95, of one `agnix FILE`", f"{ours / peer:.2f} ({ours * 1000:.1f} ms)", "0.5"
    yield "the same, of a bare pygls round trip", f"{ours / bare:.2f}", "2"
    yield "with 500 skills and 20,000 files, of that with none", f"{crowded / ours:.2f}", "1.5"


def checks(roots: list[Path], runs: int) -> Iterator[Row]:
    usual = []
    for root in roots:
        files = subprocess.check_output(["git", "ls-files", "-z"], cwd=root).split(b"\0")
        skills = sum(file.endswith(b"/SKILL.md") for file in files)
        if skills >= MANY_SKILLS:
            yield (
                f"`check`, {skills} skills, of agnix",
                told([ratios(root, "agnix", runs)]),
                "1.5 cold, 0.7 warm",
            )
        elif len(files) >= MANY_FILES:
            yield f"`check`, {len(files) - 1:,} files, of agnix", told([ratios(root, "agnix", runs)]), "0.7"
        else:
            usual.append(ratios(root, "skillsaw", runs))
    if usual:
        yield f"`check`, median of {len(usual)} usual repositories, of skillsaw", told(usual), "0.33"


class Ratios(NamedTuple):
    cold: float  # with an empty cache
    warm: float  # with the rules cached, and history too, which an edit would outdate
    unchanged: float  # with the report cached too
    peer_seconds: float


def ratios(root: Path, peer: str, runs: int) -> Ratios:
    """The programs take turns, as the machine's speed drifts."""
    turns, ours = [], CHECKS["groundrules"]
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as cache:
            os.environ["GROUNDRULES_CACHE_DIR"] = cache
            times = [seconds(ours, root, 1, may_repeat) for may_repeat in (False, True, True)]
            turns.append([*times, seconds(CHECKS[peer], root, 1)])
    del os.environ["GROUNDRULES_CACHE_DIR"]
    cold, warm, unchanged, theirs = map(median, zip(*turns, strict=True))
    return Ratios(cold / theirs, warm / theirs, unchanged / theirs, theirs)


def told(rows: list[Ratios]) -> str:
    cold, warm, unchanged, theirs = map(median, zip(*rows, strict=True))
    return f"{cold:.2f} cold, {warm:.2f} warm, {unchanged:.2f} unchanged (of {theirs:.2f} s)"


def memory(root: Path) -> Iterator[Row]:
    with Editor(SERVER, root, root / "CLAUDE.md") as editor:
        editor.wait_until_indexed()
        held = []
        for number, text in enumerate(keystrokes(editor.text, EDITS), start=1):
            editor.edit(text)
            if number in (EDITS // 10, EDITS // 2, EDITS):
                held.append(f"{editor.megabytes():.0f}")
    yield "server memory there after 1,000, 5,000 and 10,000 edits, MB", ", ".join(held), "130, flat"


if __name__ == "__main__":
    main()
