"""What is asked of history. It holds no workspace, so another process can answer it."""

from pathlib import Path
from typing import NamedTuple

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
