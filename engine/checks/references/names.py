"""Versions that the manifests have left behind, and names that just miss a skill of the project."""

from collections.abc import Iterator

from groundrules.engine.base.findings import Issue
from groundrules.engine.base.wording import quoted
from groundrules.engine.checks.references.issues import issue_of
from groundrules.engine.project import manifests
from groundrules.engine.project.requirements import broken_naming
from groundrules.engine.references.evidence.names import contradicting
from groundrules.engine.references.judge import faults
from groundrules.engine.references.resolve.names import (
    nearest_requirement,
    package_of,
    skill_references,
    version_references,
)
from groundrules.engine.rules.checking import Target, check


@check()
def stale_version(target: Target) -> Iterator[Issue]:
    for mention in (one.mention for one in target.once(version_references)):
        is_known = nearest_requirement(target, mention)
        for path in () if is_known else broken_naming(target.workspace, package_of(mention)):
            lost = f"the version of {mention.subject} is not checked"
            target.gaps.append(manifests.unreadable_manifest(target.workspace, path, lost, mention.span))
    for one in faults(target, version_references):
        if required := contradicting(one.case):
            asked = (
                f"{quoted(required.manifest)} asks for {one.case.mention.subject} {quoted(required.version)}"
            )
            message = f"{asked}, not {one.case.text}, so the agent writes for the wrong version"
            yield issue_of(one, message, "update the number, or leave it to the manifest", asks=False)


@check()
def dead_skill_reference(target: Target) -> Iterator[Issue]:
    for one in faults(target, skill_references):
        message = f"the project has no skill {quoted(one.case.text)}, so the agent cannot load it"
        yield issue_of(one, message, f"did you mean {quoted(one.rests_on('near-skill'))}?")
