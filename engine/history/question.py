"""What is asked of history. It holds no workspace, so another process can answer it."""

from pathlib import Path
from typing import Any, NamedTuple

from groundrules.engine.workspace.listing import Listing


class Question(NamedTuple):
    root: Path
    listing: Listing
    documents: tuple[str, ...]  # the instruction files
    published: frozenset[str]  # those of them that speak of other projects
    link_targets: tuple[str, ...]  # of the agents' files that are symlinks
    programs: tuple[str, ...]  # that the project builds
    described: tuple[
        tuple[str, str], ...
    ] = ()  # the documents whose sections are watched, each with its own folder

    def as_json(self) -> list[Any]:
        """All but the root and the listing."""
        return [self.documents, sorted(self.published), self.link_targets, self.programs, self.described]

    @classmethod
    def of_json(cls, root: Path, listing: Listing, data: list[Any]) -> "Question":
        documents, published, link_targets, programs, described = map(tuple, data)
        sections = tuple((path, folder) for path, folder in described)
        return cls(root, listing, documents, frozenset(published), link_targets, programs, sections)
