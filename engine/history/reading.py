"""Answers a question from the cache where nothing has changed. Until then, it imports little."""

from pathlib import Path

from groundrules.engine.base.caching import digest, stamps_of
from groundrules.engine.base.source import read_source
from groundrules.engine.history.cache import Kept, load, store
from groundrules.engine.history.question import Question
from groundrules.engine.registry.bundled import this_build
from groundrules.engine.workspace.git import common_folder, work_tree
from groundrules.engine.workspace.history import History

_UNTRACED = "so names and paths that were removed or renamed are not traced"


def needs_git(question: Question) -> bool:
    return bool(question.listing.head and (question.documents or question.link_targets))


def read_history(question: Question) -> History:
    """It touches no workspace."""
    root, listing = question.root, question.listing
    if not needs_git(question):
        texts = (read_source(root / path).text for path in question.documents)
        if listing.head or not any("`" in text or "/" in text for text in texts):
            return History("full" if listing.head else "none")
        lack = (
            "this repository has no commit"
            if listing.in_git
            else "git cannot read this folder as a repository"
        )
        return History("none", f"{lack}, {_UNTRACED}")
    folder, kept = common_folder(work_tree(root) or root), load(root, this_build())
    objects = stamps_of(folder, ("shallow", "info/grafts", "objects/pack"))
    if kept.loose_objects and kept.loose_objects != _loose_objects(folder):
        kept = Kept()
    # An imported document may be one that git ignores.
    stamps = stamps_of(root, sorted(listing.files.union(question.documents)))
    untracked = sorted(listing.files - listing.tracked)
    basis = digest([listing.head, objects, list(stamps), untracked, question.as_json()])
    if (kept.basis, kept.stamps) != (basis, stamps) or not all(stamps.values()):
        from groundrules.engine.history.answering import answer

        try:
            kept = answer(question, basis, stamps, kept)
        except Exception as error:
            return History(crash=f"{type(error).__name__}: {error}")
        if kept.history.extent != "full":
            kept = kept._replace(loose_objects=_loose_objects(folder))
        if kept.asked:
            store(root, this_build(), kept)
    return kept.history


def _loose_objects(folder: Path) -> str:
    """Changes when an object that git lacked comes back."""
    return digest(stamps_of(folder, (f"objects/{number:02x}" for number in range(256))))
