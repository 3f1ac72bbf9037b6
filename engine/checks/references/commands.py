"""Commands that the project cannot run."""

import re
from collections.abc import Iterable, Iterator

from groundrules.engine.base.findings import Fix, Issue
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import listed, quoted
from groundrules.engine.checks.references.issues import dead_place, issue_of
from groundrules.engine.checks.references.missing_run import scripts_without_run
from groundrules.engine.checks.references.working_folders import scripts_under_source, unconfigurable_folders
from groundrules.engine.project import manifests
from groundrules.engine.project.lookup import script_for
from groundrules.engine.project.tool import tools
from groundrules.engine.project.tools import npm
from groundrules.engine.references.evidence.case import Case
from groundrules.engine.references.evidence.commands import governing, lacks_most_commands
from groundrules.engine.references.evidence.weighing import cite
from groundrules.engine.references.extract.calls import Call
from groundrules.engine.references.extract.mentions import Mention, mentions
from groundrules.engine.references.judge import faults, unresolved
from groundrules.engine.references.resolve.references import (
    command_folder,
    command_references,
    path_references,
)
from groundrules.engine.references.stance import around_mention, stance_in
from groundrules.engine.registry.agents import STANDING_KINDS
from groundrules.engine.registry.cues import words
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.syntax.document import Document

_MOST_NAMED = 4


@check()
def dead_command(target: Target) -> Iterator[Issue]:
    _note_unreadable_manifests(target)
    for one in faults(target, command_references):
        if call := one.case.mention.call:
            yield issue_of(one, _lack(one.case, call), _advice(one.case, call))
    for one in faults(target, path_references):
        if one.case.mention.origin == "script" and not one.case.respelling:
            yield dead_place(one, f"{quoted(one.case.text)} does not exist, so this command fails")
    yield from scripts_without_run(target)
    yield from scripts_under_source(target)
    yield from unconfigurable_folders(target)


def _lack(case: Case, call: Call) -> str:
    manifest, noun = governing(case)[0], tools()[call.runner].noun
    # A package is a manifest itself.
    holder = quoted(manifest.path) if manifest.files == 1 and noun != "package" else "this workspace"
    return f"{holder} has no {noun} {quoted(case.text)}, so the agent cannot run it"


def _advice(case: Case, call: Call) -> str:
    tool = tools()[call.runner]
    related = listed(
        [quoted(other) for other in _related(case.text, governing(case)[0].scripts)[:_MOST_NAMED]]
    )
    if related:
        return f"it has {related}"
    for other in tools().values():
        is_akin = other.scope == "above" if tool.scope == "above" else other.programs == tool.programs
        if is_akin and (script := script_for(case.workspace, case.folder, other.name, False, case.text)):
            return f"{quoted(script.manifest)} has {_a(other.noun)} of that name; write the command for that"
    return f"name {_a(tool.noun)} that exists, or add this one"


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _note_unreadable_manifests(target: Target) -> None:
    for reference in () if target.file.published else unresolved(target, command_references):
        if reference.text not in words("english"):
            above, call = governing(Case(target, reference)), reference.mention.call
            # Another checkout may have the manifest, or the file that it includes.
            is_optional = call is not None and tools()[call.runner].scope == "workspace"
            target.is_conclusive &= (bool(above) or is_optional) and all(one.complete for one in above)
            for path in {one.broken for one in above if one.broken}:
                lost = f"{quoted(reference.text)} and its other commands are not checked"
                gap = manifests.unreadable_manifest(target.workspace, path, lost, reference.span)
                target.gaps.append(gap)


def _related(name: str, known: Iterable[str]) -> list[str]:
    """The names that have all the parts of this one."""
    parts = _parts(name)
    longest = max(parts, key=len)
    return [other for other in known if longest in other and parts <= _parts(other)]


def _parts(name: str) -> set[str]:
    return set(name.replace(":", "-").replace("_", "-").split("-"))


@check()
def wrong_package_manager(target: Target) -> Iterator[Issue]:
    workspace, runner, strangers = target.workspace, npm.TOOL.name, []
    for mention in () if target.file.published else target.document.once(mentions).calls:
        call = mention.call
        if call is None or call.runner != runner or (folder := command_folder(target, mention)) is None:
            continue
        used, manager = call.program.written, manifests.package_manager(workspace, runner, folder)
        target.is_conclusive &= manager is not None
        if manager is None and not call.name:
            target.gaps += [
                manifests.unreadable_manifest(workspace, one.broken, f"`{used}` is not checked", mention.span)
                for one in manifests.manifests_above(workspace, folder, runner)
                if one.broken
            ]
        if manager and manager.name != used and not manifests.has_lock_file(workspace, runner, used):
            strangers.append((mention, call, used, folder, manager))
    if strangers and target.file.kind not in STANDING_KINDS and target.once(lacks_most_commands):
        return
    for mention, call, used, folder, manager in strangers:
        above = manifests.manifests_above(workspace, folder, runner)
        installs = npm.installs_all(call.arguments)
        runs = (
            call.name
            and not npm.runs_any_projects_scripts(used)
            and any(mention.text in one.scripts for one in above)
        )
        if (installs or runs) and not _is_alternative(target.document, mention, manager.name):
            harm = "installs without its lock file" if installs else "teaches the agent the wrong tool"
            yield Issue(
                call.program.span.shifted(mention.line_start),
                f"this project uses {manager.name} ({quoted(manager.evidence)}), so {quoted(used)} {harm}",
                f"write the command for {manager.name}",
                _translated(target, mention, call, manager.name),
                ceiling=None if installs else "low",
                evidence=cite("other-lock-file", manager.evidence),
            )


def _is_alternative(document: Document, mention: Mention, manager: str) -> bool:
    """Beside a lock file's name, the command is for a project that has that file."""
    (start, end), span = mention.block.span, mention.span
    near = document.text[max(start, span.start - 300) : min(end, span.end + 300)].lower()
    is_named = re.search(rf"\b{manager}\b|-lock\.|\.lockb?\b", near)
    return bool(is_named) or not stance_in(around_mention(document, mention), "command").asserts


def _translated(target: Target, mention: Mention, call: Call, manager: str) -> Fix | None:
    """Options differ between the managers, so only a command without any is rewritten."""
    if any(word.startswith("-") for word in call.arguments) or call.package or call.arguments == ("ci",):
        return None
    # A skill or a command may be written for any project.
    if target.file.kind not in STANDING_KINDS:
        return None
    start = call.program.start + mention.line_start
    if call.name:
        span, text = Span(start, mention.span.start), f"{manager} run "
    elif call.arguments == ("install",):
        span, text = Span(start, start + len(call.program.written)), manager
    else:
        return None
    return target.document.replace(span, text, f"Use {manager}", safe=False)
