"""Evidence from what the repository once had."""

import re

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.history.searching import line_at
from groundrules.engine.references.evidence.audience import names_the_project
from groundrules.engine.references.evidence.case import Case, Sign, signal
from groundrules.engine.references.evidence.commands import (
    defined_elsewhere,
    needs_no_script,
    not_in_manifest,
)
from groundrules.engine.references.evidence.paths import unknown_folder
from groundrules.engine.references.extract.shapes import extension, is_source, is_stand_in
from groundrules.engine.references.resolve.locate import cannot_be_known, names_module
from groundrules.engine.references.resolve.losses import Standing, pasts
from groundrules.engine.references.resolve.modules import renamed_module
from groundrules.engine.references.resolve.references import path_references
from groundrules.engine.registry.cues import says, words
from groundrules.engine.workspace import index
from groundrules.engine.workspace.history import Loss

_LEAD = 120
_SHORT_LINES = 40
_PLACES = ("file", "folder")


def _lost(case: Case, *standings: Standing) -> Sign:
    trace = case.trace
    return (
        trace is not None
        and trace.standing in standings
        and not _is_beside_the_point(case)
        and trace.loss.name
    )


def _is_beside_the_point(case: Case) -> bool:
    """Whether it may be there still, out of git's sight, or the text may mean a namesake."""
    if case.trace is None:
        return True
    loss, workspace = case.trace.loss, case.workspace
    if not index.exists(workspace, loss.cause.file) and cannot_be_known(workspace, loss.cause.file):
        return True
    if loss.has_emigrated and case.trace.folder not in case.homes:
        return True
    if loss.kind in _PLACES:
        return case.form != "module" and _means_another_place(case, loss.name)
    if case.form == "command":  # an include, a plugin or another package may supply it
        return not not_in_manifest(case) or any(
            doubt(case) for doubt in (needs_no_script, defined_elsewhere, unknown_folder)
        )
    if case.form in ("name", "dependency") and not case.target.once(_is_about_this_project):
        return True
    # The stance does not read what stands in backticks or in a comment beside it.
    if case.form == "name" and says("renamed", line_at(case.document.text, case.mention.span.start)):
        return True
    if case.form == "name" and _belongs_to_another(case, loss):
        return True
    if loss.kind == "dependency":
        return bool(says("ships-with-its-platform", loss.name))
    if loss.kind == "environment variable":
        return loss.name.partition("_")[0] in words("vendor-prefixes") or "_" not in loss.name
    is_minor = loss.kind in ("constant", "member", "config key") and not loss.name.isupper()
    return is_minor and bool(says("not-the-product", loss.cause.file))


def _belongs_to_another(case: Case, loss: Loss) -> bool:
    """Code defines what its language calls, and tests define namesakes of an agent's tools."""
    if says("called-by-the-language", case.text):
        return True
    return bool(says("not-the-product", loss.cause.file)) and f"`{case.text}` tool" in case.document.text


def _is_about_this_project(target: FileView) -> bool:
    """A long guide that was written for any project names much that some project has had."""
    if (
        target.file.kind in ("root", "nested", "local", "imported")
        or target.document.lines.count <= _SHORT_LINES
    ):
        return True
    own = paths.parent(target.path)
    named = (one.path for one in target.once(path_references) if one.path and "/" in one.text.strip("./"))
    has_lost_paths = any(
        "/" in loss.name for past in target.once(pasts).get("path", {}).values() for loss in past.losses
    )
    return (
        any(not paths.is_within(path, own) for path in named) or has_lost_paths or names_the_project(target)
    )


def _means_another_place(case: Case, path: str) -> bool:
    mention, text = case.mention, case.text
    if index.exists(case.workspace, path) or case.document.text.startswith(("](", "`]("), mention.span.end):
        return True
    if case.file.published and not paths.is_within(path, paths.parent(case.target.path)):
        return case.form != "link"
    if not extension(text) and not text.endswith("/") and names_module(case.workspace, path):
        return True
    if path.partition("/")[0] in words("output-folders") and not is_source(path):
        return True
    if mention.program == "cd" and " clone " in case.document.slice(mention.block.span):
        return True
    if _is_in_a_sample(case):
        return True
    is_for_output = case.trace and case.trace.loss.kind == "folder" and not case.trace.loss.successor
    if is_for_output and case.around.says("saving-to", "before"):
        return True
    if case.form == "entry":  # only the topmost missing entry is a cause
        return not index.is_folder(case.workspace, case.reference.folder)
    is_bare = "/" not in text.removeprefix("./").strip("/") and case.form == "path"
    is_everywhere = not is_source(text) or text.partition(".")[0] in words("kinds-of-file")
    return mention.program in words("makers") or (is_bare and is_everywhere and not case.is_standing)


def _is_in_a_sample(case: Case) -> bool:
    """Of a prompt, a message or an output: no command that the agent would run."""
    mention = case.mention
    is_run = (
        mention.origin == "operand"
        and re.fullmatch(r"[\w./-]+", mention.program)
        and mention.program.islower()
    )
    is_quoted = mention.origin == "diagram" or (mention.origin == "operand" and not is_run)
    return is_quoted and bool(case.around.says("for-example", "before intro"))


@signal
def existed_when_written(case: Case) -> Sign:
    return _lost(case, "stood")


@signal
def existed_at_head(case: Case) -> Sign:
    return _lost(case, "fresh")


@signal
def outlived_rewording(case: Case) -> Sign:
    is_readable = _is_in_english(case) or not case.around.says("any-word", "before after")
    return is_readable and _lost(case, "reworded")


@signal
def outlived_retelling(case: Case) -> Sign:
    return _is_in_english(case) and _lost(case, "retold")


def _is_in_english(case: Case) -> bool:
    """Only then would the stance show that a new sentence tells of the past."""
    return bool(says("in-english", f"{case.around.before} {case.around.after}"))


@signal
def only_illustrates(case: Case) -> Sign:
    """The code of an example is there to be copied; its comments, and a name after "e.g.", are not."""
    line = line_at(case.document.text, case.mention.span.start).lstrip()
    is_code = case.mention.block.kind == "code" and not line.startswith(("#", "//"))
    return not is_code and bool(case.around.says("for-example", "before intro")) and _lost(case, "stood")


@signal
def written_after_removal(case: Case) -> Sign:
    if case.trace is None or case.mention.origin not in ("code", "prose"):
        return None
    if _is_in_english(case):
        # An item or a row that starts with it is an inventory.
        is_told = (
            case.mention.block.kind == "paragraph"
            or case.mention.span.start - case.mention.block.span.start > _LEAD
        )
        return is_told and _lost(case, "later")
    return bool(case.around.says("any-word", "before after")) and _lost(case, "later", "retold", "reworded")


@signal
def not_in_own_package(case: Case) -> Sign:
    is_plain = case.expected and not cannot_be_known(case.workspace, case.expected)
    return bool(is_plain) and not cannot_be_known(case.workspace, f"{case.expected}.py") and case.existing


@signal
def not_a_member(case: Case) -> Sign:
    return not is_stand_in(case.text) and case.expected


@signal
def moved(case: Case) -> Sign:
    trace = case.trace
    if not (trace and trace.loss.is_sure and trace.is_only and _lost(case, "stood")):
        return None
    loss, place = trace.loss, case.mention.origin
    is_retyped = loss.kind == "file" and extension(loss.name) != extension(loss.successor)
    is_elsewhere = paths.parent(loss.name) != paths.parent(loss.successor)
    is_placed = (
        place == "tree" or not paths.is_within(loss.successor, trace.folder) or trace.folder not in case.homes
    )
    if is_retyped or (
        is_elsewhere and (is_placed or case.around.says("says-where", "before after intro heading"))
    ):
        return None
    return "*" not in case.text and index.exists(case.workspace, loss.successor) and loss.successor


@signal
def succeeded_by(case: Case) -> Sign:
    loss = case.trace and case.trace.loss
    if not (loss and loss.successor) or "*" in case.text:
        return None
    if case.form == "module":
        return renamed_module(case.mention, loss.name, loss.successor)
    return (loss.kind not in _PLACES or index.exists(case.workspace, loss.successor)) and loss.successor
