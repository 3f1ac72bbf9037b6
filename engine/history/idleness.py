"""How long each document has stood unchanged while the repository moved on."""

from collections.abc import Iterable
from datetime import date

from groundrules.engine.history.timeline import Timeline
from groundrules.engine.workspace.history import Idle


def idleness_of(timeline: Timeline, documents: Iterable[str], is_whole: bool) -> dict[str, Idle]:
    """By commits alone, so that neither the clock nor an edit in the work tree moves it."""
    found, read = {}, len(timeline.commits) - 1
    for path in documents:
        age = next((change.age for change in timeline.by_path.get(path, ()) if change.age), 0)
        # The first commit of a shallow clone seems to write every file.
        if not age or (age == read and not is_whole):
            continue
        try:
            now, then = (date.fromisoformat(timeline.commits[at].date or "") for at in (1, age))
        except ValueError:
            continue
        found[path] = Idle(max((now - then).days, 0), age - 1, read)
    return found
