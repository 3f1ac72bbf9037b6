"""The files that a published skill ships. Its other paths speak of its user's project."""

import re

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.references.extract.shapes import names_file
from groundrules.engine.registry.cues import words
from groundrules.engine.workspace import index


def shipped_files(target: FileView) -> dict[str, bool]:
    """Whether each exists, for all that look like one. This is far cheaper than reading every reference."""
    workspace, home, text = target.workspace, paths.parent(target.path), target.document.text
    if target.file.kind != "skill":
        return {}
    written = (
        match[0].rstrip(".")
        for folder in words("skill-folders")
        if f"{folder}/" in text and index.is_folder(workspace, paths.child(home, folder))
        for match in re.finditer(folder + r"/[\w./@+-]*+(?:[\[(][\w./@+\[\]()-]*\w)?", text)
    )
    return {one: index.exists(workspace, paths.child(home, one)) for one in written if names_file(one)}
