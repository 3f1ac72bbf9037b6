"""The breakdown's category, which caps the points of a set-up that is trivial or has rotted."""

from collections.abc import Sequence

from groundrules.engine.registry.bundled import registry_data
from groundrules.engine.report.templates import is_unedited_template
from groundrules.engine.run.results import FileResult
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace.workspace import Workspace


def primary_category(workspace: Workspace, results: Sequence[FileResult]) -> str:
    """Empty when no cap applies."""
    paths = [result.file.path for result in results if result.file.is_instruction]
    if all(map(_is_empty, map(workspace.document, paths))):
        return "TRIV-UNREADABLE" if any(workspace.source(path).problem for path in paths) else "TRIV-EMPTY"
    if all(
        _is_empty(document) or is_unedited_template(document) for document in map(workspace.document, paths)
    ):
        return "TRIV-TEMPLATE"
    dead = len({name for result in results for name in result.dead})
    checked = dead + len({name for result in results for name in result.named})
    rotted = registry_data("scoring.yml")["rotted"]
    return "MAINT-WARN" if checked >= rotted["references"] and dead >= checked * rotted["dead_share"] else ""


def _is_empty(document: Document) -> bool:
    return not document.text[document.body_start :].strip()
