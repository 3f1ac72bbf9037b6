"""Evidence about a skill, and what a name that is not known was meant to be."""

import re
from collections.abc import Iterable

from groundrules.engine.base.wording import closest, mistypes, slip_for
from groundrules.engine.references.evidence.case import Case, Sign, signal
from groundrules.engine.references.evidence.commands import governing
from groundrules.engine.references.resolve.names import (
    anchor_names,
    bare_anchor,
    skills,
)
from groundrules.engine.references.resolve.successors import nearest_match
from groundrules.engine.workspace.workspace import Workspace, query


@signal
def near_skill(case: Case) -> Sign:
    """An unknown name may be a personal skill or a plugin's, so it must be close to one of the project."""
    return _near_skill(case.workspace, case.text)


@query
def _near_skill(workspace: Workspace, name: str) -> str | None:
    near = _reordered(name, sorted(skills(workspace))) or closest(name, skills(workspace), 0.82)
    # Names that differ in a number are members of a series.
    return near if near and re.findall(r"\d+", near) == re.findall(r"\d+", name) else None


@signal
def near_match(case: Case) -> Sign:
    if case.form == "anchor":
        known, wanted = anchor_names(case.workspace, case.expected), bare_anchor(case.mention.fragment)
        longer = [name for name in known if name.startswith(wanted)]
        near = longer[0] if len(longer) == 1 else closest(wanted, known, 0.7)
        return near and f"#{known[near]}"
    if case.form == "command":
        return _as_script(closest(case.text, governing(case)[0].scripts, 0.8))
    return "*" not in case.expected and nearest_match(case.workspace, case.expected)


@signal
def mistyped(case: Case) -> Sign:
    if case.form == "command":
        scripts = governing(case)[0].scripts
        reordered = _reordered(case.text, scripts)
        is_slip = reordered and mistypes(case.text, reordered)
        return _as_script(slip_for(case.text, scripts) or (reordered if is_slip else None))
    near = (near_skill if case.form == "skill" else near_match)(case)
    if not isinstance(near, str):
        return None
    # A heading may have gained a number or further words.
    written, meant = (
        one.lstrip("#0123456789-") if case.form == "anchor" else one for one in (case.text, near)
    )
    has_grown = case.form == "anchor" and f"{near}-".startswith(f"{case.text.lower()}-")
    return (has_grown or mistypes(written, meant)) and near


def _as_script(name: str | None) -> str | None:
    return name if name and re.sub("[:./@-]", "", name).isidentifier() else None


def _reordered(name: str, known: Iterable[str]) -> str | None:
    parts = sorted(re.split("[-_:]", name))
    same_length = (one for one in known if len(one) == len(name))
    return next((one for one in same_length if sorted(re.split("[-_:]", one)) == parts), None)
