"""The examples on a rule's page, and running them as tests."""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.base.spelling import canonical
from groundrules.engine.base.writing import uninterrupted
from groundrules.engine.report.building import build_report
from groundrules.engine.rules.pages import example_tag
from groundrules.engine.rules.rule import Rule
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.syntax.markdown import Markdown
from groundrules.engine.workspace.git import LINK_MODE, run_git
from groundrules.engine.workspace.workspace import Options, Workspace

_COMMIT = ("-c", "user.name=example", "-c", "user.email=", "commit", "-qm", "Example", "--no-gpg-sign")


class ExampleFile(NamedTuple):
    language: str  # `symlink`: the text is the link's target
    expectation: str  # bad, good, given, or earlier: in the commit before
    path: str
    text: str


class Example(NamedTuple):
    rule: Rule
    subject: ExampleFile
    given: tuple[ExampleFile, ...]
    earlier: tuple[ExampleFile, ...] = ()


def examples_of(rule: Rule) -> Iterator[Example]:
    tagged = ((example_tag(code), code.content) for code in Markdown(rule.page).code_blocks)
    files = [ExampleFile(*tag, rule.page[content.start : content.end]) for tag, content in tagged if tag]
    given, earlier = (
        tuple(file for file in files if file.expectation == one) for one in ("given", "earlier")
    )
    # Whether a semantic rule's good example is good, only a model can say.
    tested = ("bad",) if rule.type == "semantic" else ("bad", "good")
    return (Example(rule, file, given, earlier) for file in files if file.expectation in tested)


def write_example(example: Example, root: Path) -> None:
    """As a git work tree with all added. Raises ValueError for a path that would leave it."""
    (root / ".git").mkdir()
    run_git(root, ["--git-dir=.git", "init", "-q"])
    if example.earlier:
        _write(root, (*example.given, example.subject, *example.earlier))
        run_git(root, _COMMIT)
        run_git(root, ["rm", "-rqf", "."])
    _write(root, (*example.given, example.subject))
    if example.earlier:
        run_git(root, _COMMIT)


def _write(root: Path, every: tuple[ExampleFile, ...]) -> None:
    files = {file.path: file for file in every}
    # Links come last, so that no file is written through one.
    for file in sorted(files.values(), key=lambda file: file.language == "symlink"):
        inside = paths.join("", file.path)
        location = root / (inside or "")
        if (
            not inside
            or ".git" in file.path.lower().replace("\\", "/").split("/")
            or not canonical(location).is_relative_to(root)
        ):
            raise ValueError(f"{file.path} is not a path inside the example's workspace")
        location.parent.mkdir(parents=True, exist_ok=True)
        if file.language == "symlink":
            _link(root, inside, file.text.strip())
        else:
            location.write_bytes(file.text.encode())
    run_git(root, ["add", "-A"])


def _link(root: Path, path: str, target: str) -> None:
    """Windows lets few users make one. They get what git gives them: a text file that the index calls a link."""
    with suppress(OSError):
        (root / path).symlink_to(target)
    if not (root / path).is_symlink():
        (root / path).write_bytes(target.encode())
        blob, _ = run_git(root, ["hash-object", "-w", "--", path], ["config", "core.symlinks", "false"])
        run_git(root, ["update-index", "--add", "--cacheinfo", LINK_MODE, (blob or "").strip(), path])


def run_example(example: Example, options: Options) -> str | None:
    """Why the example fails; None when it passes. `options` says where a rule that is not bundled is."""
    rule = example.rule
    with uninterrupted(), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        root = canonical(scratch)
        try:
            write_example(example, root)
        except (OSError, ValueError) as error:
            return str(error)
        workspace = Workspace(root, replace(options, select=(rule.id,), every_level=True))
        report = build_report(Analysis(workspace))
    unearned = [one for one in report.practices if not one.earned]
    findings = [finding for finding in report.findings if finding.rule == rule.id]
    if report.warnings:
        return report.warnings[0]
    if example.subject.expectation == "bad":
        is_flagged = findings or unearned or report.status.pending_judgments
        return None if is_flagged else "the rule finds nothing in this bad example"
    if findings:
        return f"the rule fires on this good example, at {findings[0].file}:{findings[0].start.line}: {findings[0].message}"
    return "this good example does not earn the rule" if unearned else None
