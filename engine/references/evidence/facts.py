"""Evidence about a stated count or setting."""

import re

from groundrules.engine.project.values import are_equal
from groundrules.engine.references.evidence.case import Case, Sign, signal
from groundrules.engine.references.extract.facts import NAMED
from groundrules.engine.references.resolve.settings import value_in_force
from groundrules.engine.registry.cues import says
from groundrules.engine.workspace import index

_REACH = 120


@signal
def count_differs(case: Case) -> Sign:
    return case.expected


@signal
def partial_count(case: Case) -> Sign:
    start = case.mention.span.start
    before = case.document.text[max(start - _REACH, 0) : start].rpartition("\n")[2]
    is_in_a_list = case.mention.block.kind in ("item", "row")
    return bool(says("a-share", before) or (is_in_a_list and case.around.says("work-done", "intro heading")))


@signal
def partial_checkout(case: Case) -> Sign:
    return index.is_partial(case.workspace)


@signal
def value_differs(case: Case) -> Sign:
    value = case.target.once(value_in_force, case.mention)
    return value.file if value else None


@signal
def other_purpose(case: Case) -> Sign:
    if case.mention.note == NAMED:
        is_for_a_shell = case.mention.subject.isupper() and case.document.text.endswith(
            f"{case.mention.subject}=", 0, case.mention.span.start
        )
        tells = case.around.says("tells-to-set", "before next-words intro")
        return bool(is_for_a_shell or tells or case.around.says("has-an-effect", "next-words"))
    if case.mention.note:
        return bool(case.around.says("someones", "before"))
    clause = re.split("; | [-–—] ", case.around.after)[0]
    return bool(
        says("not-the-setting", clause) or case.around.says("not-the-setting", "before intro heading")
    )


@signal
def gives_both_values(case: Case) -> Sign:
    value = case.target.once(value_in_force, case.mention)
    numbers = re.findall(r"\d[\d_]*+(?:\.\d++)?", f"{case.around.before} {case.around.after}")
    return value is not None and any(are_equal(one, value.text) for one in numbers)


@signal
def configured_value(case: Case) -> Sign:
    value = case.target.once(value_in_force, case.mention)
    # To turn a yes into a no would leave the rest of the sentence wrong.
    return value.text if value and not value.text.isalpha() else None
