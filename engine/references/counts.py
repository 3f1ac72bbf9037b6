"""How many of a file's references were checked, and how many are dead."""

from groundrules.engine.agents.view import FileView
from groundrules.engine.references.missing import Missing
from groundrules.engine.references.missing_commands import missing_commands
from groundrules.engine.references.missing_entries import missing_entries
from groundrules.engine.references.missing_links import missing_imports, missing_links
from groundrules.engine.references.missing_paths import missing_paths
from groundrules.engine.references.resolve import link_references, references
from groundrules.engine.references.shipped import shipped_files


def all_missing(target: FileView) -> list[Missing]:
    """The imports, links, paths and tree entries that the repository lacks."""
    finders = (missing_imports, missing_links, missing_paths, missing_entries)
    return [one for finder in finders for one in target.once(finder)]


def reference_counts(target: FileView) -> tuple[int, int]:
    """Checked and dead. What only looks like a reference counts as neither."""
    dead = len(target.once(all_missing)) + len(target.once(missing_commands))
    if target.file.published:
        links = sum(one.path is not None for one in target.once(link_references))
        return dead + links + sum(target.once(shipped_files).values()), dead
    return dead + sum(one.path is not None for one in target.once(references)), dead
