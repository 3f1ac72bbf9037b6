"""Whether what history has lost is really what the text means."""

import re

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.history.searching import line_at
from groundrules.engine.references.evidence.audience import names_the_project
from groundrules.engine.references.evidence.case import Case
from groundrules.engine.references.evidence.commands import (
    in_a_loaded_file,
    is_only_caught_by_all,
    may_run_in_a_part,
    needs_no_script,
    not_in_manifest,
)
from groundrules.engine.references.evidence.paths import unknown_folder
from groundrules.engine.references.extract.samples import spilled_samples
from groundrules.engine.references.extract.shapes import extension, is_source
from groundrules.engine.references.resolve.locate import cannot_be_known, names_module
from groundrules.engine.references.resolve.losses import pasts
from groundrules.engine.references.resolve.references import entry_references, path_references
from groundrules.engine.registry.cues import says, words
from groundrules.engine.workspace import index
from groundrules.engine.workspace.history import Loss

_SHORT_LINES = 40
PLACES = ("file", "folder")


def is_beside_the_point(case: Case) -> bool:
    """Whether it may be there still, out of git's sight, or the text may mean a namesake."""
    if case.trace is None:
        return True
    loss, workspace = case.trace.loss, case.workspace
    if not index.exists(workspace, loss.cause.file) and cannot_be_known(workspace, loss.cause.file):
        return True
    if loss.has_emigrated and case.trace.folder not in case.homes:
        return True
    if loss.kind in PLACES:
        return case.form != "module" and _means_another_place(case, loss.name)
    if case.form == "command":  # an include, a plugin or another package may supply it
        return not (not_in_manifest(case) or (loss.successor and is_only_caught_by_all(case))) or any(
            doubt(case) for doubt in (needs_no_script, may_run_in_a_part, unknown_folder, in_a_loaded_file)
        )
    if case.form in ("name", "dependency") and not case.target.once(_is_about_this_project):
        return True
    # The stance does not read what stands in backticks or in a comment beside it.
    if case.form == "name" and says("renamed", line_at(case.document.text, case.mention.span.start)):
        return True
    if case.form == "name" and (_belongs_to_another(case, loss) or _is_in_a_sample(case)):
        return True
    if loss.kind == "dependency":
        return bool(says("ships-with-its-platform", loss.name))
    if loss.kind == "environment variable":
        return (
            not words("vendor-prefixes").isdisjoint((loss.name, loss.name.partition("_")[0]))
            or "_" not in loss.name
        )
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
    own = target.folder
    named = [one.path for one in target.once(path_references) if one.path and "/" in one.text.strip("./")]
    drawn = [one.path for one in target.once(entry_references) if one.path and is_source(one.path)]
    named += drawn * (len(drawn) > 2)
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
    if case.file.published and not paths.is_within(path, case.target.folder):
        return case.form != "link"
    base, namesakes = case.file.base, index.named(case.workspace, paths.name(path))
    if (
        "*" in text
        and not paths.is_within(path, base)
        and any(paths.is_within(one, base) for one in namesakes)
    ):
        return True  # only the glob's first folders are compared, and its own package has such a folder too
    if not extension(text) and not text.endswith("/") and names_module(case.workspace, path):
        return True
    if path.partition("/")[0] in words("output-folders") and not is_source(path):
        return True
    if mention.program == "cd" and " clone " in case.document.slice(mention.block.span):
        return True
    is_workflow = path.startswith(".github/workflows/") and "/" not in text
    if _is_in_a_sample(case) or (
        is_workflow and not case.around.says("of-workflows", "before after intro heading")
    ):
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
    if mention.origin == "name":
        is_quoted = _is_in_sample_text(case)
    return is_quoted and bool(case.around.says("for-example", "before intro heading"))


def _is_in_sample_text(case: Case) -> bool:
    """In a fence that holds no code, or in one within that."""
    start, fences = case.mention.span.start, case.document.markdown.code_blocks
    fence = next((one for one in fences if one.content.contains(start)), None)
    is_code = re.search(r"[(=;]|\bimport\b", line_at(case.document.text, start))
    is_text = fence is not None and fence.language in ("", "text", "markdown", "md") and not is_code
    return is_text or any(one.contains(start) for one in case.document.once(spilled_samples))
