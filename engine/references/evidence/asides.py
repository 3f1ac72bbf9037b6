"""Signs that a missing path was never meant to be in the repository, and that the case against one is thin."""

import re

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.references.evidence.audience import has_moved
from groundrules.engine.references.evidence.case import MOST_JUDGED, Case, Sign, signal
from groundrules.engine.references.evidence.illustrations import is_thinly_drawn
from groundrules.engine.references.evidence.links import local_link
from groundrules.engine.references.evidence.neighbours import listed_with
from groundrules.engine.references.extract.samples import spilled_samples
from groundrules.engine.references.extract.shapes import extension, is_in_a_tools_folder, is_source, words_in
from groundrules.engine.references.resolve.locate import is_uncommitted, joined
from groundrules.engine.references.resolve.references import path_references
from groundrules.engine.references.resolve.rewordings import reworded
from groundrules.engine.references.resolve.shipped import is_skill_reference
from groundrules.engine.references.resolve.successors import nearest_match, sure_place
from groundrules.engine.registry.cues import words

_ARROW_TO_A_PATH = re.compile(r"`\s*+(?:→|->|=>|⇒)\s*+`([^`\s]++)`")


@signal
def inside_a_sample(case: Case) -> Sign:
    return any(one.contains(case.mention.span.start) for one in case.document.once(spilled_samples))


@signal
def said_elsewhere(case: Case) -> Sign:
    """Once is enough for a text to say whose folder it is."""
    first, slash, _ = case.text.removeprefix("./").partition("/")
    is_foreign = bool(slash) and case.existing == case.folder
    return is_foreign and case.target.once(_is_put_elsewhere, first) and f"{first}/"


def _is_put_elsewhere(target: FileView, folder: str) -> bool:
    missing = [one for one in target.once(path_references) if one.path is None][:MOST_JUDGED]
    inside = (one for one in missing if one.text.removeprefix("./").startswith(f"{folder}/"))
    return any(Case(target, one).stance.name == "elsewhere" for one in inside)


@signal
def old_name(case: Case) -> Sign:
    """As in "`a/old/` → `a/new/`". Between two folders apart, an arrow more often shows a flow."""
    arrow = _ARROW_TO_A_PATH.match(case.document.text, case.mention.span.end, case.mention.span.end + 300)
    if arrow is None:
        return None
    old, new = case.text.strip("/"), arrow[1].strip("/")
    return (paths.parent(old) == paths.parent(new) or paths.name(old) == paths.name(new)) and arrow[1]


@signal
def run_time_file(case: Case) -> Sign:
    if is_source(case.text) or not case.expected or sure_place(case.workspace, case.expected):
        return False
    name = paths.name(case.expected)
    is_data = extension(name) in words("data-extensions") or (extension(name) and case.expected[0] == ".")
    if (is_data and not words("state-names").isdisjoint(words_in(name))) or ".local" in name:
        return True
    listed = [joined(case.folder, one.text) or "" for one in listed_with(case)]
    ignored = sum(is_uncommitted(case.workspace, place) for place in listed)
    return ignored > 1 and ignored * 2 > len(listed)


@signal
def thin_support(case: Case) -> Sign:
    if case.form == "entry":
        return is_thinly_drawn(case)
    if case.form == "link":
        return not local_link(case)
    workspace, shown = case.workspace, paths.relative_to(case.existing, case.folder)
    if case.respelling or case.mention.origin == "script" or reworded(workspace, case.text):
        return False
    if case.existing == case.folder:
        return not (has_moved(workspace, case.expected) or is_skill_reference(case.file, case.text))
    is_a_tools = is_in_a_tools_folder(shown)
    # A borrowed file fits any project that has `docs/`.
    is_anyones = not case.is_standing and shown in words("in-every-project") and not is_source(case.text)
    is_data = extension(case.text) in words("data-extensions")
    return (is_a_tools or is_anyones or is_data) and not nearest_match(workspace, case.expected)
