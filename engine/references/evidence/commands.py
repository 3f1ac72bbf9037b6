"""Evidence about a script or a target."""

import re

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.wording import closest, slip_for
from groundrules.engine.project import manifests
from groundrules.engine.project.lookup import manifests_for
from groundrules.engine.project.manifests import Manifest
from groundrules.engine.project.requirements import requirements_from
from groundrules.engine.project.tool import tools
from groundrules.engine.references.evidence.case import MOST_JUDGED, Case, Sign, signal
from groundrules.engine.references.evidence.places import placeholder
from groundrules.engine.references.extract.mentions import is_shell
from groundrules.engine.references.resolve.references import command_folder, command_references
from groundrules.engine.registry.cues import says, words
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block
from groundrules.engine.workspace import index

_REACH = 2000
_KEY = r"""(?m)^[ \t]*+"?([\w-]++)"? ?[:=]|^\[\w++[.:]"?([\w:-]++)|\bname ?[:=] ?"([\w-]++)"""


def governing(case: Case) -> tuple[Manifest, ...]:
    """The manifests that would have a command, nearest first."""
    folder, call = command_folder(case.target, case.mention), case.mention.call
    if call is None or folder is None:
        return ()
    return manifests_for(case.workspace, folder, call.runner, bool(call.package))


@signal
def ordinary_words(case: Case) -> Sign:
    arguments = case.mention.call.arguments if case.mention.call else ()
    at = arguments.index(case.text) if case.text in arguments else 0
    # `docker compose up starts the stack`
    following = (*arguments[1:3], *arguments[at + 1 : at + 3] * (at > 1))
    return not words("english").isdisjoint((case.text, *following))


@signal
def not_in_manifest(case: Case) -> Sign:
    above = governing(case)
    return bool(above) and not any(one.may_define(case.text) for one in above) and above[0].path


def is_only_caught_by_all(case: Case) -> bool:
    """A target whose name make computes could be any, but is hardly the old name of one that was renamed."""
    narrowed = [one._replace(patterns=tuple(set(one.patterns) - {"%"})) for one in governing(case)]
    return bool(narrowed) and not any(one.may_define(case.text) for one in narrowed)


def _is_a_script(case: Case) -> bool:
    """And not a package, a feature or a service."""
    return case.mention.call is not None and tools()[case.mention.call.runner].scope == "above"


@signal
def stands_for_any(case: Case) -> Sign:
    # A real scope or folder may stand before the blank.
    last = re.split("[/:]", case.text.removesuffix("/..."))[-1]
    is_generic = _letter_words(last) <= words("kinds-of-target") and not _is_a_script(case)
    return (
        is_generic
        or case.text.isupper()
        or not _letter_words(case.text).isdisjoint(words("stand-in-targets"))
    )


def _letter_words(name: str) -> set[str]:
    return {one.lower() for one in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)}


@signal
def other_manifest(case: Case) -> Sign:
    call = case.mention.call
    return call and tools()[call.runner].stranger_in(case.document.text)


@signal
def on_another_machine(case: Case) -> Sign:
    start = case.mention.span.start
    earlier = case.document.text[max(case.mention.block.span.start, start - _REACH) : start]
    return not _is_a_script(case) and bool(says("logs-in-elsewhere", earlier))


@signal
def defined_in_the_text(case: Case) -> Sign:
    return not _is_a_script(case) and case.text in case.document.once(_keys_in_code)


def _keys_in_code(document: Document) -> set[str]:
    blocks = (document.slice(one.content) for one in document.markdown.code_blocks if not is_shell(one))
    return {"".join(names) for text in blocks for names in re.findall(_KEY, text)}


@signal
def may_be_a_program(case: Case) -> Sign:
    """What a dependency installs cannot be read from a manifest, so the name must be plainly a script's."""
    call, name = case.mention.call, case.text
    if call is None or not call.may_be_program:
        return None
    required = {one.name for one in requirements_from(case.workspace, case.folder)}
    if any(name in (one, paths.name(one)) for one in required):
        return call.runner
    if ":" in name or name in words("script-names"):
        return None
    scripts = [one for manifest in governing(case) for one in manifest.scripts.values()]
    if any(name in one.runs.split() for one in scripts):
        return call.runner
    known = [one.name for one in scripts]
    is_near = closest(name, known, 0.8) or (slip_for(name, known) in words("script-names"))
    return not (is_near or _is_made_like_a_script(name, required)) and call.runner


def _is_made_like_a_script(name: str, required: set[str]) -> bool:
    """As `lint-all` is, and `build-storybook` is not."""
    parts = set(name.split("-"))
    others = parts - words("script-names")
    return (
        others < parts and others <= words("script-qualifiers") and not any(name in one for one in required)
    )


@signal
def needs_no_script(case: Case) -> Sign:
    """The words after a first name are often taken as arguments."""
    call, above = case.mention.call, governing(case)
    if call is None or not above:
        return False
    beside = index.children(case.workspace, paths.parent(above[0].path))
    return call.may_be_argument or tools()[call.runner].is_implicit(call.program.written, case.text, beside)


@signal
def defined_elsewhere(case: Case) -> Sign:
    """Unless the command says where it runs, or those listed with it show that this folder is meant."""
    call, block = case.mention.call, case.mention.block
    if call is None or call.package or call.folder or not _is_a_script(case):
        return None
    others = manifests.manifests_defining(case.workspace, call.runner, case.text)
    listed = set(case.target.once(_scripts_by_list).get((_list_of(block), call.runner), ()) if others else ())
    if len(listed) < 2 or any(all(map(other.may_define, listed)) for other in others):
        return others[0].path if others else None
    return may_run_in_a_part(case) and others[0].path


@signal
def in_a_loaded_file(case: Case) -> Sign:
    for manifest in (one for one in governing(case) if not one.may_define(case.text)):
        for path, loaded in tools()[manifest.runner].read_loaded(case.workspace, manifest.path).items():
            scripts = manifest.scripts | {one.name: one for one in loaded.scripts}
            wider = manifest._replace(
                scripts=scripts, patterns=tuple(loaded.patterns), complete=loaded.complete
            )
            if wider.may_define(case.text):
                return path
    return None


def may_run_in_a_part(case: Case) -> bool:
    """Whether another package has the script, and the text around it points there."""
    call, block = case.mention.call, case.mention.block
    if call is None or call.package or call.folder or not _is_a_script(case):
        return False
    own = {one.path for one in governing(case)}
    defining = manifests.manifests_defining(case.workspace, call.runner, case.text)
    others = [one for one in defining if one.path not in own]
    near = [block, block.parent, block.lead, block.heading]
    while (last := near[-1]) and last.heading and last.heading.level > 1:
        near.append(last.heading)
    text = " ".join(case.document.slice(one.span)[:_REACH] for one in near if one).lower()
    is_named = any(paths.name(paths.parent(one.path)).lower() in text for one in others)
    return is_named or bool(others and says("in-a-part", text))


def _list_of(block: Block) -> Block | None:
    return block.parent or block.lead if block.kind in ("item", "row") else block


def _scripts_by_list(target: FileView) -> dict[tuple[Block | None, str], list[str]]:
    found = target.once(command_references)
    return grouped(
        ((_list_of(one.mention.block), one.script.runner), one.text) for one in found if one.script
    )


def lacks_most_commands(target: FileView) -> bool:
    references = target.once(command_references)
    cases = [Case(target, one) for one in references if one.script is None][:MOST_JUDGED]
    doubts = (
        ordinary_words,
        placeholder,
        stands_for_any,
        may_be_a_program,
        needs_no_script,
        defined_elsewhere,
    )
    lacking = {
        case.text
        for case in cases
        if not_in_manifest(case) and not any(doubt(case) for doubt in doubts) and case.stance.asserts
    }
    present = {one.text for one in references if one.script}
    # Most projects have `build` and `test`, so those show little against several that are missing.
    return len(present - words("script-names") if len(lacking) > 2 else present) < len(lacking)
