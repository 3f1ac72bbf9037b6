"""Tells the files that an agent is to find by their keys from those that are used in another way."""

import re

from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.load_settings import declared_files
from groundrules.engine.agents.placement import is_page
from groundrules.engine.base import paths
from groundrules.engine.registry.cues import says
from groundrules.engine.rules.checking import Target
from groundrules.engine.workspace.workspace import Workspace, query


def needs_no_keys(target: Target) -> bool:
    """Whether the settings or another tool supply them, or the file is only a text to be read."""
    file, document = target.file, target.document
    if target.path in declared_files(target.workspace, file.owner) or is_another_tools(target):
        return True
    if document.frontmatter or not document.is_markdown:
        return False
    if file.kind == "skill":
        return file.published and not is_among_skills(target.path)
    return is_page(target.path, file.base) or paths.name(target.path) in _all_pointers(target.workspace)


def is_another_tools(target: Target) -> bool:
    return target.file.published and bool(says("tool-folder", target.path))


def is_among_skills(path: str) -> bool:
    """Only there is a folder named for its skill; elsewhere, for a tool or for what it holds."""
    *above, folder, _ = f"/{path}".split("/")
    return "skills" in above and folder not in ("skill", "skills")


@query
def is_pointed_at(workspace: Workspace, name: str) -> bool:
    """Whether another instruction names the file, which is how a manual rule is meant to be reached."""
    return not _all_pointers(workspace).isdisjoint([name, f"@{name.partition('.')[0]}"])


@query
def _all_pointers(workspace: Workspace) -> frozenset[str]:
    files = agent_files(workspace).values()
    pointing = (file.path for file in files if file.is_instruction and file.kind != "skill")
    return frozenset(name for path in pointing for name in _pointers(workspace, path))


@query
def _pointers(workspace: Workspace, path: str) -> frozenset[str]:
    words = {word.rstrip(".") for word in re.findall(r"(?a)@?[\w.-]+", workspace.source(path).text)}
    files = {word.lstrip("@") for word in words if word.endswith((".md", ".mdc"))}
    own = {paths.name(path), "@" + paths.stem(path)}
    return frozenset((files | {word for word in words if word[:1] == "@"}) - own)
