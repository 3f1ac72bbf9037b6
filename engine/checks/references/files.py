"""Paths, links and symlinks that lead nowhere."""

from collections.abc import Iterator

from groundrules.engine.base import paths
from groundrules.engine.base.findings import Issue
from groundrules.engine.base.wording import quoted
from groundrules.engine.checks.references.issues import dead_place, issue_of
from groundrules.engine.references.evidence.weighing import cite
from groundrules.engine.references.judge import PLACES, faults
from groundrules.engine.references.resolve.locate import in_other_case, links_to_the_unknown
from groundrules.engine.references.resolve.names import anchor_references
from groundrules.engine.references.resolve.references import (
    entry_references,
    link_references,
    path_references,
)
from groundrules.engine.references.resolve.successors import nearest_match, renamed_to
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.workspace import index


@check()
def dead_path(target: Target) -> Iterator[Issue]:
    for one in faults(target, path_references, entry_references):
        case, written = one.case, one.case.text
        if not case.respelling and case.mention.origin != "script":
            shown = case.expected + "/" * written.endswith("/") if case.form == "entry" else written
            fault = "matches no file" if "*" in written else "does not exist"
            yield dead_place(one, f"{quoted(shown)} {fault}, so the agent will look for it in vain")


@check()
def dead_link(target: Target) -> Iterator[Issue]:
    for one in faults(target, link_references):
        if not one.case.respelling:
            written = quoted(one.case.text)
            yield dead_place(one, f"{written} does not exist, so the agent cannot follow this link")


@check()
def path_case(target: Target) -> Iterator[Issue]:
    for one in faults(target, *PLACES):
        if spelling := one.case.respelling:
            is_recoded = spelling.lower() != one.case.expected.lower()
            form = "with its accents encoded another way" if is_recoded else quoted(spelling)
            fault = f"{quoted(one.case.text)} is spelled {form} in the repository"
            advice = f"write it in the same {'Unicode form' if is_recoded else 'letter case'}"
            yield issue_of(one, f"{fault}, so it is not found on Linux", advice, asks=False)


@check()
def dead_anchor(target: Target) -> Iterator[Issue]:
    # The file may be there in another checkout, as when it is built or in a submodule.
    linked = (link.path for link in target.once(link_references) if link.mention.fragment)
    problems = (index.why_unreadable(target.workspace, path) if path else "missing" for path in linked)
    target.is_conclusive &= all(problem in (None, "folder") for problem in problems)
    for one in faults(target, anchor_references):
        where = "" if one.case.expected == target.path else f" of {quoted(one.case.expected)}"
        message = f"no heading{where} matches {quoted(one.case.text)}, so the link points at no section"
        yield issue_of(one, message, "name a heading that exists, or link to the whole file")


@check(needs_text=False)
def dangling_symlink(target: Target) -> Iterator[Issue]:
    workspace = target.workspace
    if target.document.source.problem != "dangling" or links_to_the_unknown(workspace, target.path):
        return
    written = workspace.link_text(target.path) or ""
    expected, folder = workspace.link_target(target.path), workspace.real_parent(target.path)
    finders = (in_other_case, renamed_to, nearest_match)
    place = next(filter(None, (find(workspace, expected) for find in finders if expected)), None)
    better = paths.relative_to(place, folder) if place and index.exists(workspace, place) else None
    yield Issue(
        target.document.first_line,
        f"this symlink points at {quoted(written)}, which leads to no file, so the agent loads nothing",
        f"point it at {quoted(better)}" if better else "point it at a file that exists, or remove it",
        evidence=cite("link-leads-nowhere", written),
    )
