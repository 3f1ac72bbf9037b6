"""What completion offers, and the offers for a path, which several places share."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.base.text import Span
from groundrules.engine.references.resolve.locate import joined
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace

SuggestionKind = Literal["file", "folder", "script", "key", "value", "event", "rule", "heading"]


class Suggestion(NamedTuple):
    label: str
    kind: SuggestionKind
    detail: str = ""
    written: str = ""  # where that is not the label


class Completion(NamedTuple):
    span: Span  # what has been typed of the word
    suggestions: list[Suggestion]
    # The line may well end here. A list that opened unasked would turn the next Enter into an item.
    may_end: bool = False


def completing(typed: str, offset: int, suggestions: Iterable[Suggestion]) -> Completion:
    return Completion(Span(offset - len(typed), offset), list(suggestions))


def path_completion(workspace: Workspace, typed: str, offset: int, folders: Iterable[str]) -> Completion:
    """The entries of the folder typed so far, as seen from each of `folders`."""
    above, _, name = typed.rpartition("/")
    found: dict[str, Suggestion] = {}
    subfolders = workspace.listing().children
    for start in folders:
        folder = joined(start, above)
        for entry in () if folder is None else index.children(workspace, folder):
            is_folder = paths.child(folder or "", entry) in subfolders
            found.setdefault(entry, Suggestion(entry + "/" * is_folder, "folder" if is_folder else "file"))
    return completing(name, offset, found.values())
