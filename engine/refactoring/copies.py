"""Which files are copies of one text, and which could be their source."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.imports import import_chains
from groundrules.engine.agents.loading import always_loaded
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.refactoring.passages import Passage, needed_by, passages_of
from groundrules.engine.refactoring.reach import in_reach, loaders_of
from groundrules.engine.refactoring.sections import title_of
from groundrules.engine.refactoring.trial import readers_of, why_untouchable
from groundrules.engine.registry.agents import agents
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace

SHARED_NAME = "AGENTS.md"
_LEAST_SHARE = 0.3  # of the shorter text, for two to be copies
_LONGEST_SIGNPOST = 200


class Copies(NamedTuple):
    source: str  # the model's own path, or a new file that takes what the model shares
    model: FileView
    shared: frozenset[Hashable]  # the keys of the source's passages
    thinned: list[tuple[FileView, list[str]]]  # each copy, with those of its readers that need an import

    @property
    def is_new(self) -> bool:
        return self.source != self.model.path

    @property
    def paths(self) -> set[str]:
        return {self.model.path, *(view.path for view, _ in self.thinned)}

    @property
    def has_own_title(self) -> bool:
        """A new source cannot take a title such as `# CLAUDE.md`."""
        name = paths.name(self.model.path)
        return self.is_new and any(name in one.words for one in title_passage(self.model))

    def share_enough(self) -> bool:
        return all(view is self.model or _is_copy(view, self.model, self.shared) for view, _ in self.thinned)

    def taken(self) -> list[Passage]:
        """The model's passages that the source has."""
        model = self.model
        if not self.is_new:
            return model.once(passages_of)
        shared = needed_by(model, [one for one in model.once(statements_of) if one.key in self.shared])
        return shared if self.has_own_title else [*title_passage(model), *shared]

    def differing(self, view: FileView) -> list[Passage]:
        return [one for one in view.once(statements_of) if one.key not in self.shared]

    def staying(self, view: FileView) -> list[Passage]:
        """All that a copy keeps. Its title goes only with the last of its text, and if the source has it."""
        kept, title = needed_by(view, self.differing(view)), title_passage(view)
        is_same = [one.words for one in title] == [one.words for one in title_passage(self.model)]
        return [*title, *kept] if kept or self.has_own_title or not is_same else []


def copies_in(workspace: Workspace, folder: str) -> list[Copies]:
    """The ways to make one source, the best first: the one that takes in most files, then `AGENTS.md`."""
    files = [
        file
        for file in agent_files(workspace).values()
        if file.kind in ("root", "nested", "rule") and file.base == folder
        if readers_of(workspace, file, folder) and not why_untouchable(workspace, file)
    ]
    views = [
        FileView(workspace, file) for file in sorted(files, key=lambda file: agents()[file.owner].precedence)
    ]
    models, common = [view for view in views if view.file.kind != "rule"], paths.child(folder, SHARED_NAME)
    found = [
        _around(workspace, views, one.path, one)
        for one in models
        if not one.file.placements[0].place.successor
    ]
    if len(views) > 1 and not index.exists(workspace, common):
        with_common = workspace.supposing({common: "text"})
        found += [_around(with_common, views, common, one) for one in models]
    return sorted(filter(None, found), key=lambda one: (-len(one.paths), one.source != common))


def title_passage(view: FileView) -> list[Passage]:
    return [one for one in view.once(passages_of) if one.block is title_of(view.document)]


def statements_of(view: FileView) -> list[Passage]:
    """The title, headings and leads go with what they stand above."""
    passages = view.once(passages_of)
    headings = {title_of(view.document), *(one.block.heading for one in passages)}
    serving = {one for one in headings if one and not one.quoted}.union(*(one.leads for one in passages))
    return [one for one in passages if one.block not in serving]


def _around(then: Workspace, views: list[FileView], source: str, model: FileView) -> Copies | None:
    """`then` is the workspace with the source in it."""
    others = [one for one in views if one is not model and _is_copy(one, model, model.once(_keys))]
    thinned = list(_able_to_load(then, others, source))
    shared = model.once(_keys)
    if source != model.path:
        shared &= frozenset().union(*(view.once(_keys) for view, _ in thinned))
        own = list(_able_to_load(then, [model], source))
        thinned = own + thinned if own and thinned else []
    return Copies(source, model, shared, thinned) if thinned else None


def _keys(view: FileView) -> frozenset[Hashable]:
    return frozenset(one.key for one in view.once(statements_of))


def _is_copy(view: FileView, model: FileView, shared: frozenset[Hashable]) -> bool:
    same = [one.words for one in view.once(statements_of) if one.key in shared]
    shorter = min(sum(len(one.words) for one in each.once(statements_of)) for each in (view, model))
    # Each agent needs its own line that sends it elsewhere.
    is_signpost = len(same) == 1 and len(same[0]) < _LONGEST_SIGNPOST and ".md" in same[0]
    is_imported = any(
        view.path in import_chains(view.workspace, model.path, one) for one in view.file.importers
    )
    return bool(same) and sum(map(len, same)) >= _LEAST_SHARE * shorter and not (is_signpost or is_imported)


def _able_to_load(
    then: Workspace, views: list[FileView], source: str
) -> Iterator[tuple[FileView, list[str]]]:
    """A pointer that the agent may not follow is not enough."""
    for view in views:
        file = view.file
        readers = readers_of(view.workspace, file, file.base)
        lacking = [agent for agent in readers if not _loads_too(then, source, view, agent)]
        if set(lacking) <= set(file.importers):
            yield view, lacking


def _loads_too(then: Workspace, source: str, view: FileView, agent: str) -> bool:
    """Wherever it loads the copy, and as early."""
    folders = [one.folder for one in loaders_of(view.workspace, view.path) if one.agent == agent]
    return all(
        source in always_loaded(then, agent, at)
        if not folders or view.path in always_loaded(view.workspace, agent, at)
        else source in in_reach(then, agent, at)
        for at in folders or [view.file.base]
    )
