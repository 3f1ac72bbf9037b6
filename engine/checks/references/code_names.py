"""Names of the code, dependencies and subcommands that the repository no longer has."""

from collections.abc import Iterator

from groundrules.engine.base.findings import Issue
from groundrules.engine.base.wording import quoted
from groundrules.engine.checks.references.issues import dead_place, issue_of
from groundrules.engine.references.judge import Judgement, faults
from groundrules.engine.references.resolve.code_names import (
    dependency_references,
    lodging_references,
    member_references,
    name_references,
    own_command_references,
)
from groundrules.engine.references.resolve.modules import module_references
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.workspace import index


@check()
def dead_name(target: Target) -> Iterator[Issue]:
    for one in faults(target, name_references):
        yield dead_place(one, f"{_subject(one)} does not exist, so the agent will look for it in vain")
    for one in faults(target, lodging_references):
        message = f"{_subject(one)} is no longer in {quoted(one.case.expected)}, so the agent will look in the wrong place"
        home = one.loss.successor if one.loss and index.exists(target.workspace, one.loss.successor) else ""
        yield issue_of(
            one, message, f"it went to {quoted(home)}" if home else "name the place that has it now"
        )
    for one in faults(target, member_references):
        lack = f"{quoted(one.case.mention.subject)} has no member {quoted(one.case.text)}"
        issue = dead_place(one, f"{lack}, so the agent will look for it in vain")
        # In a sentence, a namesake of the type from a library may be meant.
        is_sure = one.case.mention.block.kind == "code" or index.is_folder(
            target.workspace, one.case.expected
        )
        yield issue if is_sure else issue._replace(ceiling="low")
    for one in faults(target, module_references):
        yield dead_place(one, f"the module {quoted(one.case.text)} does not exist, so this import fails")


@check()
def dead_dependency(target: Target) -> Iterator[Issue]:
    for one in faults(target, dependency_references):
        is_own = one.loss is not None and one.loss.kind == "package"
        fault = "a package of this repository" if is_own else "a dependency"
        message = (
            f"{quoted(one.case.text)} is no longer {fault}, so the agent will write for what is not there"
        )
        yield issue_of(one, message, "name what the project uses now, or remove the mention")


@check()
def dead_subcommand(target: Target) -> Iterator[Issue]:
    for one in faults(target, own_command_references):
        yield dead_place(one, f"{_subject(one)} does not exist, so this command fails")


def _subject(fault: Judgement) -> str:
    return f"the {fault.loss.kind if fault.loss else 'name'} {quoted(fault.case.text)}"
