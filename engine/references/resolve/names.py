"""What anchors, versions and the names of skills resolve to."""

import re

from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.project.requirements import Requirement, requirements_from, requirements_named
from groundrules.engine.references.extract.anchors import anchor_in, anchors
from groundrules.engine.references.extract.mentions import Mention
from groundrules.engine.references.extract.names import (
    SKILL_NAME,
    preloaded_skills,
    skill_mentions,
    version_mentions,
    well_known,
)
from groundrules.engine.references.resolve.references import Reference, link_references
from groundrules.engine.registry.cues import cue_data, words
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_REQUIRED = r"(>=|\^|~=?|==?)? ?v?(\d{1,4}(?:\.\d{1,4}){0,2})(?:\.[x*])*(?:[, ]+<.*)?"


def anchor_references(target: FileView) -> list[Reference]:
    """`expected` is the linked file."""
    found = []
    for link in target.once(link_references):
        is_markdown = (
            link.mention.fragment and link.path and (link.path == target.path or link.path.endswith(".md"))
        )
        if link.path and is_markdown and (anchor := anchor_in(target.document, link.mention)):
            exists = bare_anchor(anchor.fragment) in anchor_names(target.workspace, link.path)
            found.append(Reference(anchor, link.path if exists else None, expected=link.path))
    return found


def bare_anchor(anchor: str) -> str:
    """Renderers differ on punctuation and emoji, and an agent finds the heading either way."""
    return "".join(filter(str.isalnum, anchor.lower().removeprefix("user-content-")))


@query
def anchor_names(workspace: Workspace, path: str) -> dict[str, str]:
    return {bare_anchor(name): name for name in workspace.document(path).once(anchors)}


def package_of(version: Mention) -> str:
    return str(cue_data("packages").get(version.subject.lower(), version.subject.lower()))


def nearest_requirement(target: FileView, version: Mention) -> Requirement | None:
    required = requirements_from(target.workspace, target.file.base)
    return next((one for one in required if one.name == package_of(version)), None)


def version_references(target: FileView) -> list[Reference]:
    """One resolves to a manifest unless all that name its package rule it out."""
    found = []
    for mention in version_mentions(target.document):
        name, is_floor = package_of(mention), "+" in mention.note
        # `Step 2` or `Level 3` is no version, even if a dependency has that name.
        if name not in well_known() and ("?" in mention.note or not nearest_requirement(target, mention)):
            continue
        if name in words("versioned-by-minor") and "." not in mention.text:
            continue
        everywhere = requirements_named(target.workspace, name)
        # A pin says what the team runs, and does not contradict a lower minimum.
        relevant = [one for one in everywhere if not is_floor or _is_minimum(one)]
        allowing = (
            [one for one in relevant if not _differs(one, mention.text, is_floor)] if relevant else everywhere
        )
        found.append(Reference(mention, allowing[0].manifest if allowing else None))
    return found


def required_version(requirement: Requirement) -> str:
    """Its number; empty when it is no plain version or minimum."""
    match = re.fullmatch(_REQUIRED, requirement.version.strip())
    return match[2] if match else ""


def _is_minimum(requirement: Requirement) -> bool:
    return requirement.is_runtime and (
        requirement.name == "go" or requirement.version.startswith((">=", "^"))
    )


def _differs(requirement: Requirement, written: str, is_floor: bool) -> bool:
    if not (number := required_version(requirement)):
        return False
    claimed, required = ([*map(int, text.split("."))] for text in (written, number))
    is_by_minor = requirement.name in words("versioned-by-minor") or required[0] == 0
    length = min(2 if is_by_minor else 1, len(claimed), len(required))
    allows_newer = is_floor or requirement.version.strip().startswith(">=") or _is_minimum(requirement)
    return claimed[:length] < required[:length] or (not allows_newer and claimed[:length] > required[:length])


def skill_references(target: FileView) -> list[Reference]:
    preloaded = preloaded_skills(target.document) if target.file.kind == "subagent" else ()
    return [
        Reference(one, _skill(target.workspace, one.text))
        for one in (*preloaded, *skill_mentions(target.document))
    ]


@query
def _skill(workspace: Workspace, name: str) -> str | None:
    by_folder = (f"{at}/SKILL.md" for at in index.named(workspace, name))
    return next((path for path in by_folder if path in agent_files(workspace)), None) or skills(
        workspace
    ).get(name)


@query
def skills(workspace: Workspace) -> dict[str, str]:
    """The project's skills and commands, by each name that calls one."""
    found: dict[str, str] = {}
    for file in agent_files(workspace).values():
        if file.kind == "skill":
            folders = (paths.name(paths.parent(path)) for path in (file.path, *file.aliases))
            found |= dict.fromkeys([*folders, _declared_name(workspace, file.path)], file.path)
        elif file.kind == "command":
            found[paths.name(file.path).partition(".")[0]] = file.path
    return {name: path for name, path in found.items() if SKILL_NAME.fullmatch(name)}


@query
def _declared_name(workspace: Workspace, path: str) -> str:
    root = workspace.document(path).data.root
    name = root and root.get("name")
    return (name and name.text) or ""
