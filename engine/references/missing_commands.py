"""Which unresolved scripts and targets are faults."""

from collections.abc import Iterator
from typing import NamedTuple

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.wording import closest
from groundrules.engine.project import manifests
from groundrules.engine.project.manifests import Manifest
from groundrules.engine.project.requirements import requirements_from
from groundrules.engine.references.context import command_is_excused, says
from groundrules.engine.references.mentions import Mention
from groundrules.engine.references.missing import MOST_JUDGED, STANDING_KINDS
from groundrules.engine.references.resolve import Reference, command_folder, command_references
from groundrules.engine.references.shell import Call
from groundrules.engine.syntax.markdown import Block
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query


class MissingCommand(NamedTuple):
    reference: Reference
    manifest: Manifest


_ENGLISH = frozenset(
    """a an the it this that these them your my sure sense use of to is are for in on and or not with as be do
    changes target targets task tasks script scripts command name recipe foo bar xxx x""".split()  # noqa: SIM905
)
# Names that projects give to scripts, and that no well-known package gives to a program.
_SCRIPT_WORDS = frozenset(
    """analyze bench benchmark build bump bundle check clean codegen compile coverage debug dev docs e2e fix fmt format
    generate lint migrate precommit prepare preview quality release reset seed start test tests typecheck type-check
    check-types validate verify watch""".split()  # noqa: SIM905
)
_IN_A_PART = (
    r"\b(?:cd|within|inside|each|per|individual|director(?:y|ies)|folders?|packages?|workspaces?)\b|目录"
)
_REACH = 2000


def missing_commands(target: FileView) -> list[MissingCommand]:
    if target.file.published:
        return []
    references = target.once(command_references)
    found = [
        MissingCommand(one, manifest)
        for one in [one for one in references if one.script is None][:MOST_JUDGED]
        if one.mention and one.mention.call
        if (manifest := _lacking(target, one.mention, one.mention.call))
    ]
    if target.file.kind not in STANDING_KINDS:
        # Most commands of a file written for any project are absent.
        present = {one.text for one in references if one.script}
        return found if len(present) >= len({one.reference.text for one in found}) else []
    return found


def governing_manifests(target: FileView) -> Iterator[tuple[Reference, tuple[Manifest, ...]]]:
    """Each command that is not known to exist, with the manifests that would have it."""
    for one in () if target.file.published else target.once(command_references):
        call = one.mention and one.mention.call
        if one.script is None and one.mention and call and one.text not in _ENGLISH:
            folder = command_folder(target, one.mention)
            yield (
                one,
                () if folder is None else manifests.manifests_above(target.workspace, folder, call.runner),
            )


def _lacking(target: FileView, mention: Mention, call: Call) -> Manifest | None:
    workspace, name = target.workspace, mention.text
    folder = command_folder(target, mention)
    if folder is None or name in _ENGLISH or not _ENGLISH.isdisjoint(call.arguments[1:3]):
        return None
    # `test:*` and `build-<name>` stand for several.
    if target.document.text[mention.span.end : mention.span.end + 1] in ("*", "<", "{", "["):
        return None
    above = manifests.manifests_above(workspace, folder, call.runner)
    if not above or any(one.may_define(name) for one in above):
        return None
    if call.may_be_program and _may_be_program(workspace, folder, call.runner, name):
        return None
    # Makefiles often take the words after the first goal as arguments.
    if call.runner == "make" and not call.is_first_name:
        return None
    if _is_implicit(workspace, above[0], call, name) or command_is_excused(
        target.document, mention.block, mention.span
    ):
        return None
    # Unless the command says where it runs, the text around it may.
    if not (call.package or call.folder) and _may_run_elsewhere(target, mention, call.runner):
        return None
    return above[0]


def _may_run_elsewhere(target: FileView, mention: Mention, runner: str) -> bool:
    """Whether another folder has the script, unless the commands listed with it show that this one is meant."""
    workspace, block = target.workspace, mention.block
    others = manifests.manifests_defining(workspace, runner, mention.text)
    if not others:
        return False
    listed = target.once(_scripts_by_list).get((_list_of(block), runner), set())
    if len(listed) < 2:
        return True
    if any(all(map(other.may_define, listed)) for other in others):
        return True
    near = filter(None, (block, block.parent, block.lead, block.heading))
    words = " ".join(target.document.slice(one.span)[:_REACH] for one in near).lower()
    return says(_IN_A_PART, words) or any(
        paths.name(paths.parent(one.path)).lower() in words for one in others
    )


def _list_of(block: Block) -> Block | None:
    return block.parent or block.lead if block.kind in ("item", "row") else block


def _scripts_by_list(target: FileView) -> dict[tuple[Block | None, str], set[str]]:
    lists: dict[tuple[Block | None, str], set[str]] = {}
    for one in target.once(command_references):
        if one.script and one.mention:
            lists.setdefault((_list_of(one.mention.block), one.script.runner), set()).add(one.text)
    return lists


def _is_implicit(workspace: Workspace, manifest: Manifest, call: Call, name: str) -> bool:
    """Whether the tool knows what to do with the name without a script."""
    beside = index.children(workspace, paths.parent(manifest.path))
    if call.runner == "make":
        return "." in name or any(name + suffix in beside for suffix in (".c", ".cc", ".cpp"))
    return (
        name == "env"
        or (name == "start" and "server.js" in beside)
        or (call.tool.text == "bun" and "." in name)
    )


@query
def _may_be_program(workspace: Workspace, folder: str, runner: str, name: str) -> bool:
    """What a dependency installs cannot be read from a manifest, so the name must be plainly a script's."""
    if any(name in (one.name, paths.name(one.name)) for one in requirements_from(workspace, folder)):
        return True
    if ":" in name or name in _SCRIPT_WORDS:
        return False
    scripts = [one for one in manifests.scripts_from(workspace, folder) if one.runner == runner]
    is_run_by_a_script = any(name in one.runs.split() for one in scripts)
    return is_run_by_a_script or closest(name, (one.name for one in scripts), 0.8) is None
