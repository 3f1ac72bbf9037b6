"""Names that just miss a skill of the project."""

from collections.abc import Iterator

from groundrules.engine.base.findings import Issue
from groundrules.engine.base.wording import quoted
from groundrules.engine.checks.references.issues import issue_of
from groundrules.engine.references.judge import faults
from groundrules.engine.references.resolve.names import (
    skill_references,
)
from groundrules.engine.rules.checking import Target, check


@check()
def dead_skill_reference(target: Target) -> Iterator[Issue]:
    for one in faults(target, skill_references):
        message = f"the project has no skill {quoted(one.case.text)}, so the agent cannot load it"
        yield issue_of(one, message, f"did you mean {quoted(one.rests_on('near-skill'))}?")
