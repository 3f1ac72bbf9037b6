"""Commands whose paths exist, but not as seen from the folder where they run."""

import re
from collections.abc import Iterator

from groundrules.engine.base import paths
from groundrules.engine.base.findings import Issue
from groundrules.engine.base.wording import quoted
from groundrules.engine.project.requirements import requirements_in
from groundrules.engine.project.tools import cmake
from groundrules.engine.references.evidence.weighing import cite
from groundrules.engine.references.extract.mentions import Mention
from groundrules.engine.references.extract.shapes import is_source
from groundrules.engine.references.resolve.locate import locate
from groundrules.engine.references.resolve.references import Reference, homes, path_references
from groundrules.engine.references.stance import around_mention, stance_in
from groundrules.engine.registry.agents import STANDING_KINDS
from groundrules.engine.registry.cues import says, words
from groundrules.engine.rules.checking import Target
from groundrules.engine.syntax.shell import read_shell
from groundrules.engine.workspace import index

_REACH = 500


def scripts_under_source(target: Target) -> Iterator[Issue]:
    """`node main.js` for `src/main.js`. Any other folder may be where the reader is taken to be."""
    workspace, document = target.workspace, target.document
    folder = paths.child(target.file.base, "src")
    if target.file.kind not in STANDING_KINDS or not index.is_folder(workspace, folder):
        return
    for one in target.once(path_references):
        mention, text = one.mention, one.text.removeprefix("./")
        is_run = (
            mention.origin == "script" and mention.program in words("script-runners") and not mention.entered
        )
        if not (is_run and one.path and is_source(text)) or locate(workspace, text, target.once(homes)):
            continue
        namesakes = [path for path in index.named(workspace, paths.name(text)) if path.endswith("/" + text)]
        if f"{folder}/{text}" not in namesakes or not all(
            paths.is_within(path, folder) for path in namesakes
        ):
            continue
        if (
            not _may_run_in(target, mention, folder)
            and stance_in(around_mention(document, mention), "command").asserts
        ):
            meant = paths.rewritten(one.text, f"{folder}/{text}", target.file.base)
            yield Issue(
                one.span,
                f"{quoted(one.text)} is in {quoted(folder + '/')}, so this command fails",
                f"did you mean {quoted(meant)}?",
                document.replace(one.span, meant, f"Change to {quoted(meant)}", safe=False),
                "medium",
                evidence=cite("script-missing", one.text),
            )


def _may_run_in(target: Target, mention: Mention, folder: str) -> bool:
    block, document = mention.block, target.document
    near = (
        document.slice(one.span)[:_REACH] for one in (block, block.parent, block.lead, block.heading) if one
    )
    if requirements_in(target.workspace, folder) or any(says("in-a-part", text) for text in near):
        return True
    return bool(says("works-in-source", document.text)) or index.is_ignored(
        target.workspace, paths.child(target.file.base, mention.text.removeprefix("./")), False
    )


def unconfigurable_folders(target: Target) -> Iterator[Issue]:
    workspace = target.workspace
    if (
        target.file.published
        or "cmake " not in target.document.text
        or not index.named(workspace, cmake.LISTS)
    ):
        return
    for one in target.once(path_references):
        folder, mention = one.path, one.mention
        if not folder or mention.program not in ("cd", "cmake") or not index.children(workspace, folder):
            continue
        is_project = index.exists(workspace, paths.child(folder, cmake.LISTS))
        if is_project or not one.is_exact or not _is_configured(target, one):
            continue
        if stance_in(around_mention(target.document, mention), "command").asserts:
            yield Issue(
                one.span,
                f"{quoted(folder)} has no {quoted(cmake.LISTS)}, so cmake cannot configure it",
                "name the folder of the CMake project",
                evidence=cite("no-manifest-there", cmake.LISTS),
            )


def _is_configured(target: Target, reference: Reference) -> bool:
    """Whether the first `cmake` from this word on, in its line or the next two, has it as the source."""
    mention, entered = reference.mention, ""
    for command in read_shell(_from_its_command_on(target, mention))[0]:
        written = [word.written for word in command.words]
        if written[:1] == ["cd"] and written[1:]:
            entered = paths.child(entered, written[1])
        elif written[:1] == ["cmake"]:
            source = cmake.source_folder(cmake.TOOL.arguments(command.words))
            return source is not None and paths.join(entered, source.written) == paths.join("", mention.text)
    return False


def _from_its_command_on(target: Target, mention: Mention) -> str:
    text, span = target.document.text, mention.span
    start = text.rfind(f"{mention.program} ", max(span.start - _REACH, 0), span.start)
    following = text[start : min(span.end + _REACH, mention.block.span.end)].partition("`")[0]
    return "\n".join(re.split(r"\r?\n", following)[:3]) if start >= 0 else ""
