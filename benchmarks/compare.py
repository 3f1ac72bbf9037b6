"""Runs two builds of groundrules over folders of repositories, and prints what differs between their reports."""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Report = dict[str, Any]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="exit status: 0 the same, 1 different")
    parser.add_argument("old", type=Path, help="the `groundrules` program of one build")
    parser.add_argument("new", type=Path, help="that of the other")
    parser.add_argument("folders", type=Path, nargs="+", help="each holds repositories")
    arguments = parser.parse_args()
    roots = [root for folder in arguments.folders for root in sorted(folder.iterdir()) if root.is_dir()]
    if not roots:
        parser.error("these folders hold no repository")
    changed = findings = 0
    with ThreadPoolExecutor(2) as pool:
        for root in roots:
            old, new = pool.map(report_of, (arguments.old, arguments.new), (root, root))
            findings += len(old["findings"])
            if lines := list(differences(old, new)):
                changed += 1
                print(root.name, *(f"  {line}" for line in lines), sep="\n", flush=True)
    print(f"{changed} of {len(roots)} repositories differ; the old build has {findings:,} findings")
    return int(changed > 0)


def report_of(program: Path, root: Path) -> Report:
    done = subprocess.run(
        [program.absolute(), "check", "--format", "json"], cwd=root, capture_output=True, check=False
    )
    if not done.stdout:
        sys.exit(f"{program} gave no report for {root}:\n{done.stderr.decode(errors='replace')}")
    return json.loads(done.stdout)


def differences(old: Report, new: Report) -> Iterator[str]:
    """Keys that only the new build has are no difference: a release may add them."""
    before, after = ({one["fingerprint"]: one for one in report["findings"]} for report in (old, new))
    for sign, these, those in (("-", before, after), ("+", after, before)):
        yield from (f"{sign} {shown(one)}" for key, one in these.items() if key not in those)
    for key in (key for key in before if key in after):
        for name in (name for name, value in before[key].items() if value != after[key].get(name)):
            yield f"~ {shown(before[key])}\n      {name}: {before[key][name]!r} → {after[key].get(name)!r}"
    for name in (name for name, value in old.items() if name != "findings" and value != new.get(name)):
        is_plain = not isinstance(old[name], dict | list)
        yield f"~ {name}" + (f": {old[name]} → {new.get(name)}" if is_plain else "")


def shown(finding: Report) -> str:
    return "{file}:{line}:{column} {severity}[{rule}] {message}".format_map(finding)


if __name__ == "__main__":
    sys.exit(main())
