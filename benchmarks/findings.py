"""Prints every finding in a folder of repositories, one a line, to compare two builds or to draw a sample."""

import argparse
import random
from collections import Counter
from pathlib import Path

from groundrules.engine.findings import Fix
from groundrules.engine.report.building import build_report
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Workspace

MOST_FROM_ONE_REPOSITORY = 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", type=Path, help="a folder of repositories")
    parser.add_argument("--sample", type=int, help="draw so many findings, at most 6 a repository")
    parser.add_argument("--severities", default="critical,high,medium,low", help="a comma list")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rows = []
    for root in sorted(filter(Path.is_dir, arguments.repositories.iterdir())):
        report = build_report(Analysis(Workspace(root)))
        rows += [(root.name, f"crash: {warning}") for warning in report.warnings]
        rows += [
            (
                root.name,
                f"{one.file}:{one.start.line}:{one.start.column} {one.severity}[{one.rule}] {one.message}{told(one.fix)}",
            )
            for one in sorted(report.findings, key=lambda one: (one.file, one.start, one.rule))
            if one.severity in arguments.severities.split(",")
        ]
    if arguments.sample:
        rows = sorted(draw(rows, arguments.sample, arguments.seed))
    for repository, line in rows:
        print(f"{repository}/{line}")


def told(fix: Fix | None) -> str:
    return f" [{'safe' if fix.safe else 'unsafe'} fix: {fix.title}]" if fix else ""


def draw(rows: list[tuple[str, str]], size: int, seed: int) -> list[tuple[str, str]]:
    taken, sample = Counter[str](), []
    for row in random.Random(seed).sample(rows, len(rows)):
        taken[row[0]] += 1
        if taken[row[0]] <= MOST_FROM_ONE_REPOSITORY:
            sample.append(row)
    return sample[:size]


if __name__ == "__main__":
    main()
