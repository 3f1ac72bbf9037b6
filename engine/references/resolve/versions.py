"""Holds a stated version against the files that name one."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from groundrules.engine.agents.placement import is_foreign
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.project.dependencies import format_of
from groundrules.engine.project.ranges import Number, Range, number_of, ranges_in
from groundrules.engine.project.requirements import (
    Requirement,
    known_as,
    own_versions,
    requirements_from,
    requirements_named,
)
from groundrules.engine.references.extract.mentions import Mention
from groundrules.engine.references.extract.versions import (
    CODE,
    FLOOR,
    MOST_STATED,
    OWN,
    PLAIN,
    TAG,
    version_mentions,
    well_known,
)
from groundrules.engine.references.resolve.references import Reference
from groundrules.engine.registry.cues import cue_data, says, words
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block
from groundrules.engine.workspace import index

_RELEASE_OF_CODE = re.compile(r"(?:` \(?v?|@)\d++\.\d++\.\d")
_REACH = 2000
_DEFERRING = ("catalog:", "workspace:")


def package_of(version: Mention) -> str:
    return known_as(version.subject)


def nearest_requirement(target: FileView, version: Mention) -> Requirement | None:
    required, name = requirements_from(target.workspace, target.file.base), package_of(version)
    return next((one for one in required if known_as(one.name) == name), None)


def version_references(target: FileView) -> list[Reference]:
    """One resolves to a manifest unless all that name its package rule it out."""
    if target.file.published and not _RELEASE_OF_CODE.search(target.document.text):
        return []
    found = []
    for mention in islice(version_mentions(target.document), MOST_STATED):
        if _may_be_version(target, mention):
            found.append(Reference(mention, _allowing(target, mention)))
    return found


def _allowing(target: FileView, version: Mention) -> str | None:
    if target.file.published:  # it names the release that it was written for, which a patch does not outdate
        series = number_of(version.text)[:2]
        for requirement in _naming(target, version):
            if any(one.lowest[:2] == series for one in ranges_of(requirement)):
                return requirement.manifest
    # Most statements are true, and the nearest manifest spares reading all others.
    is_plain = version.subject and TAG not in version.note and package_of(version) not in words("services")
    nearest = nearest_requirement(target, version) if is_plain and CODE not in version.note else None
    if nearest and ranges_of(nearest) and _allows(nearest, version):
        return nearest.manifest
    return next((one.manifest for one in _naming(target, version) if _allows(one, version)), None)


def _may_be_version(target: FileView, version: Mention) -> bool:
    name, note = package_of(version), version.note
    if target.file.published:
        # It speaks of its user's project, but for the packages that it is published with.
        is_release = CODE in note and version.text.count(".") == 2
        return is_release and any(one.role == "own" for one in _naming(target, version))
    if OWN in note or TAG in note:
        return bool(_naming(target, version))
    if name in well_known():
        is_too_low = number_of(version.text)[0] < cue_data("oldest-in-use").get(name, 0)
        return not is_too_low and ("." in version.text or name not in words("versioned-by-minor"))
    # `Step 2` or `Level 3` is no version, even if a dependency has that name.
    if PLAIN in note or (name in words("standards") and CODE not in note):
        return False
    is_near = nearest_requirement(target, version) is not None
    return (is_near or CODE in note or version.text.count(".") == 2) and bool(_naming(target, version))


def _naming(target: FileView, version: Mention) -> Sequence[Requirement]:
    """Each place that gives a version to the same thing."""
    if OWN in version.note:
        return own_versions(target.workspace)
    name = package_of(version)
    found = [
        one
        for one in requirements_named(target.workspace, name)
        if one.version and not one.version.startswith(_DEFERRING)
    ]
    # A database's client library has its name, and a version of its own.
    if TAG in version.note or (name in words("services") and CODE not in version.note):
        return [one for one in found if one.role == "image"]
    # An example is often named after the framework that it shows.
    found = [one for one in found if one.role != "own" or name not in well_known()]
    if any(governs(one, target) and one.role != "ci" and ranges_of(one) for one in found):
        found = [one for one in found if _may_be_meant(target, version, one)]
    if any(one.role == "own" for one in found):
        return [one for one in found if one.role == "own" or not one.version.startswith((">", "*"))]
    # An image or a workflow cannot make up for a minimum that the code has.
    minimums = (ranges_of(one) for one in found if one.is_runtime and not _is_pin(one))
    if any(ranges and all(one.is_above(claimed(version)) for one in ranges) for ranges in minimums):
        return [one for one in found if one.role not in ("image", "ci")]
    return [one for one in found if one.role != "ci" or ranges_of(one)]


def _may_be_meant(target: FileView, version: Mention, requirement: Requirement) -> bool:
    """An example that was left behind does not speak for the project, unless the text speaks of it."""
    manifest = requirement.manifest
    is_for_all = target.file.kind in ("root", "nested")
    if governs(requirement, target) or not (is_for_all and is_aside(manifest)) or "template" in manifest:
        return True
    text = target.document.once(_words_near, version.block)
    return any(name.strip("_").removesuffix("s") in text for name in manifest.lower().split("/")[:-1])


def _words_near(document: Document, block: Block) -> str:
    near = [block.parent, block.lead, block]
    while (last := near[-1]) and last.heading:
        near.append(last.heading)
    return " ".join(document.slice(one.span)[:_REACH] for one in near if one).lower()


@lru_cache(maxsize=512)
def ranges_of(requirement: Requirement) -> Sequence[Range]:
    version = requirement.version
    if requirement.is_runtime and version.startswith("^"):
        version = ">=" + version[1:]
    bare = (
        ""
        if requirement.role in ("runtime", "own")
        else (format_of(requirement.manifest) or {}).get("bare", "")
    )
    return ranges_in(version, bare)


def claimed(version: Mention) -> Number:
    """People write `19.0` for all of 19."""
    number = number_of(version.text)
    is_loose = number[1:] == (0,) and package_of(version) not in words("versioned-by-minor")
    return number[:1] if is_loose else number


def _allows(requirement: Requirement, version: Mention) -> bool:
    ranges, number = ranges_of(requirement), claimed(version)
    if FLOOR in version.note:
        is_unknown = not ranges and requirement.is_runtime and not _is_pin(requirement)
        return is_unknown or not all(one.is_above(number) for one in ranges)
    return not ranges or any(one.holds(number) for one in ranges)


def contradicting(target: FileView, version: Mention) -> Requirement | None:
    """Of those that have a say, the one nearest to the file."""
    having_a_say = [one for one in _naming(target, version) if ranges_of(one) and _has_a_say(one, version)]
    above = [one for one in having_a_say if governs(one, target)]
    if above or OWN in version.note:
        return max(above, key=lambda one: (one.manifest.count("/"), one.role != "image"), default=None)
    is_tag = TAG in version.note
    ours = [one for one in having_a_say if (is_tag or one.role != "image") and not is_aside(one.manifest)]
    ours = [one for one in ours if not (one.is_runtime and says("tooling-folder", one.manifest))]
    if FLOOR in version.note:
        # What one package needs is not the minimum of a project that has a manifest of that kind itself.
        beside = index.children(target.workspace, target.file.base)
        ours = [one for one in ours if paths.name(one.manifest) not in beside]
    return min(ours, key=lambda one: (one.role != "own", one.manifest.count("/")), default=None)


def governs(requirement: Requirement, target: FileView) -> bool:
    return paths.is_within(target.file.base, paths.parent(requirement.manifest))


@lru_cache(maxsize=512)
def is_aside(manifest: str) -> bool:
    """Whether it belongs to an example, a fixture or another's code."""
    return is_foreign(paths.parent(manifest)) or bool(says("sample-folder", manifest))


def _has_a_say(requirement: Requirement, version: Mention) -> bool:
    if FLOOR in version.note:
        # A pin says what the team runs, and does not contradict a lower minimum.
        is_minimum = ranges_of(requirement)[0].fixed == 0 or requirement.version.startswith("~>")
        is_target = requirement.name in words("needed-to-build") and not _is_pin(requirement)
        return requirement.is_runtime and (is_minimum or is_target)
    # CI runs one of the versions that would do, so it contradicts only what is given as a pin too.
    return requirement.role != "ci" or version.text.count(".") == 2 == requirement.version.count(".")


def _is_pin(requirement: Requirement) -> bool:
    return bool((format_of(requirement.manifest) or {}).get("pins"))


def is_another_release(requirement: Requirement, version: Mention) -> bool:
    """Whether the two differ in the part that tells releases apart."""
    lowest, number = ranges_of(requirement)[0].lowest, claimed(version)
    is_by_minor = package_of(version) in words("versioned-by-minor") or lowest[0] == 0
    length = min(1 + is_by_minor, len(lowest), len(number))
    return lowest[:length] != number[:length]


def is_undisputed(target: FileView, version: Mention, requirement: Requirement) -> bool:
    """Whether no other manifest could as well be the one that the text means."""
    others = (one for one in _naming(target, version) if one.role == requirement.role)
    return governs(requirement, target) or all(one.version == requirement.version for one in others)
