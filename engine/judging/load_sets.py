"""The sets of files that an agent reads together."""

from typing import NamedTuple

from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.loading import always_loaded
from groundrules.engine.base import paths
from groundrules.engine.judging.passages import Passage, passage_text
from groundrules.engine.judging.questions import digest
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace.workspace import Workspace, query

# A longer block is an example or a tree, not a command to run.
_LONGEST_CODE = 200


class LoadSet(NamedTuple):
    own: tuple[str, ...]  # the first of them puts the request
    inherited: tuple[str, ...]  # already judged among themselves, in a set of their own

    @property
    def files(self) -> tuple[str, ...]:
        return self.own + self.inherited


def statements(document: Document) -> Passage:
    """All of a file that can instruct."""
    blocks = [
        block
        for block in document.markdown.blocks
        if block.kind != "code" or block.span.end - block.span.start <= _LONGEST_CODE
        if block.kind != "html" or not document.text.startswith("<!--", block.span.start)
    ]
    return Passage(tuple([block.span for block in blocks]), blocks[0].span.start if blocks else 0)


@query
def statements_digest(workspace: Workspace, path: str) -> bytes:
    document = workspace.document(path)
    return digest(passage_text(document.text, document.once(statements).spans))


@query
def load_sets_of(workspace: Workspace, path: str) -> tuple[LoadSet, ...]:
    return tuple(_sets_by_file(workspace).get(path, ()))


@query
def loads_at_start(workspace: Workspace, path: str) -> bool:
    return path in _loaded_at_start(workspace)


@query
def _loaded_at_start(workspace: Workspace) -> frozenset[str]:
    return frozenset(
        path for agent, folder in _starts(workspace) if not folder for path in _loaded(workspace, agent, "")
    )


@query
def _starts(workspace: Workspace) -> list[tuple[str, str]]:
    """Each agent, with each folder in which it has instructions of its own."""
    files = [
        file for file in agent_files(workspace).values() if file.kind in ("root", "nested", "local", "rule")
    ]
    return sorted(
        {
            (agent, at)
            for file in files
            for agent in file.agents
            for at in ("", *(one.base for one in file.placements))
        }
    )


@query
def _loaded(workspace: Workspace, agent: str, folder: str) -> tuple[str, ...]:
    files = agent_files(workspace)
    loaded = dict.fromkeys(always_loaded(workspace, agent, folder))
    return tuple(path for path in loaded if path in files and files[path].is_instruction)


@query
def _weight(workspace: Workspace, path: str) -> int:
    """How many things the file says, up to the two that a contradiction takes. A lone import says nothing."""
    document, weight = workspace.document(path), 0
    for block in document.markdown.blocks:
        text = document.slice(block.span)
        if block.kind != "heading" and not text.startswith("<!--"):
            lines = (line for line in text.split("\n", 2) if " " in line or not line.startswith("@"))
            weight += sum(1 + any(stop in line[:-1] for stop in (". ", "; ", "。")) for line in lines)
        if weight >= 2:
            return 2
    return weight


@query
def _sets_by_file(workspace: Workspace) -> dict[str, list[LoadSet]]:
    files, found = agent_files(workspace), []
    for agent, folder in _starts(workspace):
        loaded = [path for path in _loaded(workspace, agent, folder) if _weight(workspace, path)]
        above = set(_loaded(workspace, agent, paths.parent(folder))) if folder else set()
        # A personal file has a set to itself, so that the team's verdicts hold for those without one.
        shared = [path for path in loaded if files[path].kind != "local"]
        own = tuple(path for path in shared if path not in above)
        found.append(LoadSet(own, tuple(path for path in shared if path in above)))
        personal = tuple(path for path in loaded if files[path].kind == "local" and path not in above)
        found.append(LoadSet(personal, tuple(shared)))
    by_file: dict[str, list[LoadSet]] = {}
    for load_set in sorted({one for one in found if one.own}, key=lambda one: (-len(one.files), one)):
        is_covered = any(
            set(load_set.files) <= set(other.files) and set(load_set.own) <= set(other.own)
            for other in by_file.get(load_set.own[0], ())
        )
        if not is_covered and sum(_weight(workspace, path) for path in load_set.files) >= 2:
            for path in load_set.files:
                by_file.setdefault(path, []).append(load_set)
    return by_file
