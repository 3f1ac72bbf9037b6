"""What anchors and the names of skills resolve to."""

from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.references.extract.anchors import anchor_in, anchors
from groundrules.engine.references.extract.names import (
    SKILL_NAME,
    preloaded_skills,
    skill_mentions,
)
from groundrules.engine.references.resolve.references import Reference, link_references
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query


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
            found[paths.stem(file.path)] = file.path
    return {name: path for name, path in found.items() if SKILL_NAME.fullmatch(name)}


@query
def _declared_name(workspace: Workspace, path: str) -> str:
    root = workspace.document(path).data.root
    name = root and root.get("name")
    return (name and name.text) or ""
