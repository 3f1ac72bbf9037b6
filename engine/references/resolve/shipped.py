"""The files that a published skill ships. Its other paths speak of its user's project."""

import re

from groundrules.engine.agents.files import AgentFile
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.references.extract.shapes import names_file
from groundrules.engine.references.resolve.locate import home_folders, locate
from groundrules.engine.registry.cues import words
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace

_REFERENCES = "references"


def shipped_files(target: FileView) -> dict[str, bool]:
    """Whether each exists, for all that look like one. This is far cheaper than reading every reference."""
    workspace, home, text = target.workspace, paths.parent(target.path), target.document.text
    if target.file.kind != "skill":
        return {}
    written = (
        match[0].rstrip(".")
        for folder in words("skill-folders")
        if f"{folder}/" in text
        and (folder == _REFERENCES or index.is_folder(workspace, paths.child(home, folder)))
        for match in re.finditer(folder + r"/[\w./@+-]*+(?:[\[(][\w./@+\[\]()-]*\w)?", text)
    )
    return {one: index.exists(workspace, paths.child(home, one)) for one in written if names_file(one)}


def is_skill_reference(file: AgentFile, written: str) -> bool:
    """Projects have `scripts/` and `assets/` of their own, but hardly this folder."""
    return (
        file.kind == "skill"
        and written.removeprefix("./").startswith(f"{_REFERENCES}/")
        and written.endswith(".md")
    )


def above_the_skill(workspace: Workspace, file: AgentFile, written: str) -> str | None:
    """The file that a published skill's reference names only from a folder above, where its user's agent does not look."""
    if not (file.published and is_skill_reference(file, written)):
        return None
    found = locate(workspace, written, home_folders(file))
    return (
        found.path if found and not index.exists(workspace, paths.child(found.folder, "SKILL.md")) else None
    )
