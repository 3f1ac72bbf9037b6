"""Halves what the most laden agent always loads, in a copy of each repository, and checks what that has cost."""

import argparse
import json
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

_AGENTS = ("claude", "codex", "copilot")
_TARGETS = r"\]\([^()]*\)|\]: *\S+"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path, help="a new folder for the copies")
    parser.add_argument("repositories", type=Path, nargs="+")
    arguments = parser.parse_args()
    print(
        "| repository | agent | steps | tokens before | after | new findings | sentences lost |\n"
        + "|---" * 7
        + "|"
    )
    for origin in arguments.repositories:
        root = arguments.scratch / origin.name
        shutil.copytree(origin, root, symlinks=True)
        agent = max(_AGENTS, key=lambda name: always_loaded(root, name)[0])
        tokens, findings, steps = always_loaded(root, agent)[0], findings_by_rule(root), 0
        while always_loaded(root, agent)[0] > tokens / 2 and take_a_step(root, agent):
            steps += 1
        after, loaded = always_loaded(root, agent)
        new, lost = findings_by_rule(root) - findings, lost_sentences(root, loaded)
        print(
            f"| {root.name} | {agent} | {steps} | {tokens:,} | {after:,} | {dict(new) or 0} | {lost or 0} |",
            flush=True,
        )


def run(root: Path, *command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", check=False)


def answer(root: Path, *words: str) -> Any:
    return json.loads(run(root, "groundrules", *words, "--format", "json").stdout)


def always_loaded(root: Path, agent: str) -> tuple[int, list[str]]:
    """The tokens, with the descriptions of skills, and the files, the largest first."""
    context = answer(root, "context", "--agent", agent)
    files = sorted(
        (one for one in context["loaded"] if one["when"] == "always"), key=lambda one: -one["tokens"]
    )
    return context["tokens"], [one["path"] for one in files]


def findings_by_rule(root: Path) -> Counter[str]:
    return Counter(one["rule"] for one in answer(root, "check")["findings"])


def take_a_step(root: Path, agent: str) -> bool:
    """The largest section below a title goes to the first place that brings no finding."""
    if run(root, "groundrules", "consolidate").returncode == 0:
        return True
    for path in always_loaded(root, agent)[1]:
        outline = run(root, "groundrules", "extract", path).stdout
        sections = re.findall(r"(?m)^ *(\d+) +([\d,]+) {4}", outline)
        for line, _ in sorted(sections, key=lambda one: -int(one[1].replace(",", ""))):
            choices = run(root, "groundrules", "extract", f"{path}:{line}").stdout
            for way in re.findall(r"(?m)^--to (\w+) +Extract.*\n(?! )", choices):
                return run(root, "groundrules", "extract", f"{path}:{line}", "--to", way).returncode == 0
    return False


def lost_sentences(root: Path, loaded: list[str]) -> list[str]:
    """Of the changed files as they were, those that no changed or loaded file has now. A link's target may differ."""
    status = run(root, "git", "status", "--porcelain", "-z", "--untracked-files=all").stdout
    changed = [entry[3:] for entry in status.split("\0") if entry[:2] in (" M", "??")]
    now = " ".join(words((root / path).read_text("utf-8")) for path in {*changed, *loaded})
    old = "\n".join(run(root, "git", "show", f"HEAD:{path}").stdout for path in changed)
    return [one for one in re.split(r"\n|(?<=[.!?。]) ", old) if words(one) not in now]


def words(text: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub(_TARGETS, "", text)))


if __name__ == "__main__":
    main()
