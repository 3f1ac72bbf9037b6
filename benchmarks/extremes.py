"""Runs `groundrules check` on files at and past each limit, under a cap of 2 GB and 5 s of processor time."""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from workspaces import dense_instructions

MEBIBYTE = 1024 * 1024
SKILL, RULE = ".claude/skills/a/SKILL.md", ".claude/rules/a.md"
INLINE = ["a", "中", "a/", "a.b ", "`", "`a` ", "[", "[a](", "@a ", "*a", " "]
BLOCKS = ["> ", "- ", "- a\n", "# a\n", "<!--", "```\n", "|a", "\n"]
ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(30))


def filled(piece: str, size: int = MEBIBYTE) -> str:
    return piece * (size // len(piece.encode()))


PERMISSIONS = {"permissions": {"allow": [f"Bash(tool{n} run:*)" for n in range(40_000)]}}
CASES = {
    "past: file size": {"CLAUDE.md": filled("word ", 40 * MEBIBYTE)},
    "past: YAML nesting": {SKILL: "---\nname: " + "[" * 200_000 + "\n---\nHello.\n"},
    "past: YAML aliases": {SKILL: f"---\n{ALIASES}---\nHello.\n"},
    "past: frontmatter size": {SKILL: "---\n" + filled("key: value\n") + "---\nHello.\n"},
    "past: JSON nesting": {".mcp.json": filled("[")},
    "past: TOML nesting": {".codex/config.toml": "a = " + filled("[")},
    "past: brace expansion": {RULE: '---\npaths: ["' + "{a,b}" * 60 + '"]\n---\nHello.\n'},
    "past: findings": {"CLAUDE.md": "".join(f"- [Part](docs/gone{n}.md)\n" for n in range(5000))},
    "within: 4 MiB of prose": {
        "CLAUDE.md": filled("Keep each function short, and give it a clear name.\n" * 4 + "\n", 4 * MEBIBYTE)
    },
    "within: 1 MiB of references": {"CLAUDE.md": dense_instructions(16_000, 200)},
    "within: 1 MiB of JSON": {
        ".claude/settings.json": json.dumps(
            {"permissions": {"allow": [f"Bash(tool{n} run:*)" for n in range(40_000)]}}
        )
    },
    **{f"within: 1 MiB of {piece!r}": {"CLAUDE.md": filled(piece)} for piece in INLINE + BLOCKS},
}


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2 * 1024**3, 2 * 1024**3))
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))


def run(files: dict[str, str]) -> tuple[float, str]:
    with tempfile.TemporaryDirectory() as root:
        for path, text in files.items():
            Path(root, path).parent.mkdir(parents=True, exist_ok=True)
            Path(root, path).write_text(text, encoding="utf-8")
        # With a commit, so that history reads the text too.
        for words in ("init -q", "add -A", "-c user.name=a -c user.email= commit -qm a --no-gpg-sign"):
            subprocess.run(["git", *words.split()], cwd=root, check=True)
        os.environ["GROUNDRULES_CACHE_DIR"] = str(Path(root, ".git"))
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = ["groundrules", "check", "--format", "json"]
        done = subprocess.run(command, cwd=root, capture_output=True, preexec_fn=cap, check=False)
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    if not done.stdout:
        return seconds, "STOPPED"
    report = json.loads(done.stdout)
    counts = Counter(finding["rule"] for finding in report["findings"])
    return seconds, ", ".join([f"{count} {rule}" for rule, count in counts.items()] + report["warnings"])


if __name__ == "__main__":
    for name, files in CASES.items():
        if all(word in name for word in sys.argv[1:]):
            seconds, outcome = run(files)
            print(f"{name:<36} {seconds:5.2f} s  {outcome}", flush=True)
