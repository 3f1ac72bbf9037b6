"""What has left for a repository of its own is not dead, and the text may well go on describing it."""

from groundrules.engine.base import paths
from groundrules.engine.history.timeline import Timeline
from groundrules.engine.registry.cues import says, words
from groundrules.engine.workspace.history import Loss


def has_emigrated(timeline: Timeline, loss: Loss, document: str) -> bool:
    """The commit says so, or brings a submodule; or it deleted the whole package, and gave the text a new address."""
    if says("to-another-repository", timeline.commits[loss.age].subject or ""):
        return True
    if any(one.age == loss.age and one.new for one in timeline.by_path.get(".gitmodules", ())):
        return True
    edits = (one for one in timeline.by_path.get(document, ()) if one.age == loss.age)
    packages = [
        folder
        for folder in paths.ancestors(loss.cause.file)
        if any(timeline.gone.get(f"{folder}/{name}") == loss.age for name in words("package-manifests"))
    ]
    return bool(packages) and any(
        timeline.blobs.text(one.new).count("://") > timeline.blobs.text(one.old).count("://") for one in edits
    )
