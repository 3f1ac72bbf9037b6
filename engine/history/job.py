"""Asks history what a workspace needs to know, and hands it the answer."""

from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.sources import source_files
from groundrules.engine.history.question import Question
from groundrules.engine.history.reading import read_history
from groundrules.engine.project.programs import own_programs
from groundrules.engine.workspace.workspace import Workspace, query

_DESCRIBING = ("root", "nested", "imported", "rule", "skill")


def catch_up_on_history(workspace: Workspace) -> None:
    """Reads it here and now, if it is due."""
    if workspace.is_history_due:
        workspace.take_history(read_history(question_of(workspace)), workspace.disk_version)


def question_of(workspace: Workspace) -> Question:
    listing = workspace.saved_listing
    programs = own_programs(workspace) if listing.head else ()
    return Question(workspace.root, listing, *_asked(workspace), programs, _described(workspace))


@query
def _described(workspace: Workspace) -> tuple[tuple[str, str], ...]:
    files, (documents, published, _) = agent_files(workspace) | source_files(workspace), _asked(workspace)
    own = (files[path] for path in documents if path not in published and not workspace.listing().left_out)
    return tuple((one.path, one.base * (one.kind == "nested")) for one in own if one.kind in _DESCRIBING)


@query
def _asked(workspace: Workspace) -> tuple[tuple[str, ...], frozenset[str], tuple[str, ...]]:
    files, links = agent_files(workspace) | source_files(workspace), workspace.listing().links
    documents = [path for path, file in files.items() if file.is_instruction or file.kind == "resource"]
    targets = (workspace.link_target(path) for path in files if path in links)
    return (
        tuple(path for path in documents if path not in links and workspace.real_path(path) == path),
        frozenset(path for path in documents if files[path].published),
        tuple(filter(None, targets)),
    )
