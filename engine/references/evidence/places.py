"""Evidence about the place where a file or a folder should be, whatever names it."""

import re

from groundrules.engine.base import paths
from groundrules.engine.references.evidence.case import Case, Sign, signal
from groundrules.engine.references.extract.shapes import is_stand_in, names_file
from groundrules.engine.references.resolve.locate import is_uncommitted, names_module
from groundrules.engine.references.resolve.shipped import shipped_files
from groundrules.engine.references.resolve.successors import renamed_to, sure_place
from groundrules.engine.workspace import index


@signal
def other_spelling(case: Case) -> Sign:
    return case.respelling


@signal
def names_the_file(case: Case) -> Sign:
    return bool(case.respelling) and names_file(case.text) and "/" in case.text


@signal
def links_the_file(case: Case) -> Sign:
    return bool(case.respelling)


@signal
def still_tracked(case: Case) -> Sign:
    return (
        index.is_tracked(case.workspace, case.expected)
        and not index.exists(case.workspace, case.expected)
        and (case.workspace.link_text(case.expected) is None)
    )


@signal
def published_skill(case: Case) -> Sign:
    is_shipped = case.form == "shipped" and case.text.removeprefix("./") in case.target.once(shipped_files)
    return case.file.published and not is_shipped


@signal
def placeholder(case: Case) -> Sign:
    if case.form == "command":  # `test:*` and `build-<name>` stand for several
        return case.document.text.startswith(("*", "<", "{", "["), case.mention.span.end)
    if case.form == "anchor":
        return re.fullmatch(r"L\d.*|top|.*[:={$<].*", case.mention.fragment) is not None
    absent = case.text if case.form == "entry" or not case.expected else case.expected[len(case.existing) :]
    if case.form in ("link", "import"):
        # These are meant to be followed, so words that are also common in real names do not excuse them.
        absent = re.sub(r"(?i)example|sample|new|old|(?<!file)name|specific", "word", absent)
    return is_stand_in(absent)


@signal
def in_submodule(case: Case) -> Sign:
    return any(index.in_submodule(case.workspace, place) for place in case.places)


@signal
def ignored_by_git(case: Case) -> Sign:
    places = case.places
    if drawn := case.reference.drawn:  # a folder counts as what is drawn in it
        places = [at for at in drawn[1].places if at and case.expected and paths.is_within(at, case.expected)]
    is_personal = case.form == "import" and ".local." in case.text
    return is_personal or any(is_uncommitted(case.workspace, place) for place in places)


@signal
def names_a_module(case: Case) -> Sign:
    is_excused = not (case.form == "link" and case.respelling)
    return is_excused and any(names_module(case.workspace, place) for place in case.places)


@signal
def respelled(case: Case) -> Sign:
    return case.respelling


@signal
def renamed(case: Case) -> Sign:
    return "*" not in case.expected and renamed_to(case.workspace, case.expected)


@signal
def one_reading(case: Case) -> Sign:
    return "*" not in case.expected and sure_place(case.workspace, case.expected)
