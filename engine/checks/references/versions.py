"""Versions that the manifests have left behind."""

from collections.abc import Iterator

from groundrules.engine.base import paths
from groundrules.engine.base.findings import Issue
from groundrules.engine.base.wording import quoted
from groundrules.engine.checks.references.issues import issue_of
from groundrules.engine.project import manifests
from groundrules.engine.project.requirements import broken_naming
from groundrules.engine.references.extract.versions import TAG
from groundrules.engine.references.judge import faults
from groundrules.engine.references.resolve.versions import (
    contradicting,
    is_another_release,
    is_aside,
    nearest_requirement,
    package_of,
    version_references,
)
from groundrules.engine.registry.agents import STANDING_KINDS
from groundrules.engine.rules.checking import Target, check

_ADVICE = "update the number, or leave it to the manifest"


@check()
def stale_version(target: Target) -> Iterator[Issue]:
    for mention in (one.mention for one in target.once(version_references)):
        is_known = not (mention.subject and target.file.kind in STANDING_KINDS) or nearest_requirement(
            target, mention
        )
        for path in () if is_known else broken_naming(target.workspace, package_of(mention)):
            # A template or a fixture need not parse.
            if paths.is_within(target.file.base, paths.parent(path)) or not is_aside(path):
                lost = f"the version of {mention.subject} is not checked"
                target.gaps.append(manifests.unreadable_manifest(target.workspace, path, lost, mention.span))
    for one in faults(target, version_references):
        mention = one.case.mention
        if required := target.once(contradicting, mention):
            verb = "is at version" if required.role == "own" else f"asks for {mention.subject}"
            asked = f"{quoted(required.manifest)} {verb} {quoted(required.version)}, not {mention.text}"
            issue = issue_of(one, f"{asked}, so the agent writes for the wrong version", _ADVICE, asks=False)
            # What runs in a container here need not be what runs in production.
            is_firm = required.role != "image" or TAG in mention.note
            yield (
                issue if is_firm and is_another_release(required, mention) else issue._replace(ceiling="low")
            )
