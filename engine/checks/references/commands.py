"""Commands that the project cannot run."""

from collections.abc import Iterable, Iterator

from groundrules.engine.base.findings import Fix, Issue
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import closest, listed, mistypes, quoted, slip_for
from groundrules.engine.checks.references.files import dead_issue, is_script
from groundrules.engine.project import manifests
from groundrules.engine.references import context
from groundrules.engine.references.mentions import Mention, mentions
from groundrules.engine.references.missing import STANDING_KINDS
from groundrules.engine.references.missing_commands import governing_manifests, missing_commands
from groundrules.engine.references.missing_paths import missing_paths
from groundrules.engine.references.resolve import command_folder
from groundrules.engine.references.shell import Call
from groundrules.engine.rules.checking import Target, check

_NOUNS = {"make": "target", "just": "recipe", "task": "task", "poe": "task"}
_MOST_NAMED = 4


@check()
def dead_command(target: Target) -> Iterator[Issue]:
    _note_unreadable_manifests(target)
    for reference, manifest in target.once(missing_commands):
        name, call = reference.text, reference.mention and reference.mention.call
        noun = _NOUNS.get(call.runner if call else "", "script")
        message = f"{quoted(manifest.path)} has no {noun} {quoted(name)}, so the agent cannot run it"
        related = _related(name, manifest.scripts)
        reordered = (one for one in related if _parts(one) == _parts(name))
        sure = slip_for(name, manifest.scripts) or next(
            (one for one in reordered if mistypes(name, one)), None
        )
        near = sure or closest(name, manifest.scripts, 0.8)
        if near and near.replace(":", "").replace("-", "").replace(".", "").isidentifier():
            fix = target.document.replace(reference.span, near, f"Change to {quoted(near)}", safe=False)
            yield Issue(reference.span, message, f"did you mean {quoted(near)}?", fix if sure else None)
        elif related:
            yield Issue(
                reference.span, message, f"it has {listed([quoted(one) for one in related[:_MOST_NAMED]])}"
            )
        else:
            yield Issue(reference.span, message, f"name a {noun} that exists, or add this one")
    for found in target.once(missing_paths):
        if is_script(found) and not found.recased:
            yield dead_issue(
                target, found, f"{quoted(found.reference.text)} does not exist, so this command fails"
            )


def _note_unreadable_manifests(target: Target) -> None:
    told: set[str] = set()
    for reference, above in governing_manifests(target):
        # Another checkout may have the manifest, or the file that it includes.
        target.is_conclusive &= bool(above) and all(one.complete for one in above)
        for path in {one.broken for one in above if one.broken} - told:
            told.add(path)
            lost = f"{quoted(reference.text)} and its other commands are not checked"
            target.gaps.append(manifests.unreadable_manifest(target.workspace, path, lost, reference.span))


def _related(name: str, known: Iterable[str]) -> list[str]:
    """The names that have all the words of this one."""
    words = _parts(name)
    longest = max(words, key=len)
    return [other for other in known if longest in other and words <= _parts(other)]


def _parts(name: str) -> set[str]:
    return set(name.replace(":", "-").replace("_", "-").split("-"))


@check()
def wrong_package_manager(target: Target) -> Iterator[Issue]:
    if target.file.published:
        return
    workspace, document = target.workspace, target.document
    for mention in document.once(mentions).calls:
        call = mention.call
        if call is None or call.runner != "npm" or (folder := command_folder(target, mention)) is None:
            continue
        used, manager = call.tool.text, manifests.package_manager(workspace, folder)
        above = () if manager or call.name else manifests.manifests_above(workspace, folder, "npm")
        for path in (one.broken for one in above if one.broken):
            target.gaps.append(
                manifests.unreadable_manifest(workspace, path, f"`{used}` is not checked", mention.span)
            )
        target.is_conclusive &= manager is not None
        if manager is None or manager.name == used or manifests.uses_package_manager(workspace, used):
            continue
        installs = call.arguments[:1] in (("install",), ("i",), ("ci",)) and all(
            word in ("--frozen-lockfile", "--immutable") for word in call.arguments[1:]
        )
        runs = (
            call.name
            and used != "bun"
            and any(
                mention.text in one.scripts for one in manifests.manifests_above(workspace, folder, "npm")
            )
        )
        if not (installs or runs) or _is_alternative(target, mention, manager.name):
            continue
        harm = "installs without its lock file" if installs else "teaches the agent the wrong tool"
        yield Issue(
            call.tool.span.shifted(mention.line_start),
            f"this project uses {manager.name} ({quoted(manager.evidence)}), so {quoted(used)} {harm}",
            f"write the command for {manager.name}",
            _translated(target, mention, call, manager.name),
            ceiling=None if installs else "low",
        )


def _is_alternative(target: Target, mention: Mention, manager: str) -> bool:
    document, block = target.document, mention.block
    around = document.text[
        max(block.span.start, mention.span.start - 300) : min(block.span.end, mention.span.end + 300)
    ]
    # Beside a lock file's name, the command is for a project that has that file.
    return context.says(rf"\b{manager}\b|-lock\.|\.lockb?\b", around) or context.command_is_excused(
        document, block, mention.span
    )


def _translated(target: Target, mention: Mention, call: Call, manager: str) -> Fix | None:
    """Options differ between the managers, so only a command without any is rewritten."""
    if any(word.startswith("-") for word in call.arguments) or call.package or call.arguments == ("ci",):
        return None
    # A skill or a command may be written for any project.
    if target.file.kind not in STANDING_KINDS:
        return None
    start = call.tool.start + mention.line_start
    if call.name:
        span, text = Span(start, mention.span.start), f"{manager} run "
    elif call.arguments == ("install",):
        span, text = Span(start, start + len(call.tool.text)), manager
    else:
        return None
    return target.document.replace(span, text, f"Use {manager}", safe=False)
