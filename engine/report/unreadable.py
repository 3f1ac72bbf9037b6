"""Names the instruction files whose text no rule could see."""

from collections.abc import Sequence

from groundrules.engine.base import limits
from groundrules.engine.base.findings import Gap
from groundrules.engine.base.source import Unreadable
from groundrules.engine.base.wording import counted, quoted
from groundrules.engine.references.resolve.locate import links_to_the_unknown
from groundrules.engine.run.results import FileResult
from groundrules.engine.workspace.workspace import Workspace

_CAUSES: dict[Unreadable, str] = {
    "missing": "is missing",
    "dangling": "is a link to nothing",
    "outside": "leads out of the workspace",
    "folder": "is a folder",
    "special": "is no regular file",
    "denied": "may not be read",
    "too-large": f"is over {limits.FILE_BYTES >> 20} MiB",
    "not-utf8": "is not UTF-8",
}


def unreadable_in_words(workspace: Workspace, results: Sequence[FileResult]) -> str:
    first, *others = _causes(workspace, results).values()
    return first + f", and {counted(len(others), 'other file')} cannot be read" * bool(others)


def untold_gaps(workspace: Workspace, results: Sequence[FileResult]) -> list[Gap]:
    """A narrow run may lack the rule that reports such a file, which would then pass."""
    quiet = (one for one in results if not (one.findings or one.gaps))
    silent = [one for one in quiet if not _awaits_its_file(workspace, one.file.path)]
    return [
        Gap("unseen", path, f"{cause}, so its text was not checked")
        for path, cause in _causes(workspace, silent).items()
    ]


def _awaits_its_file(workspace: Workspace, path: str) -> bool:
    """A link to what is built, or into a submodule, is no fault in a full run either."""
    return workspace.source(path).problem == "dangling" and links_to_the_unknown(workspace, path)


def _causes(workspace: Workspace, results: Sequence[FileResult]) -> dict[str, str]:
    paths = (one.file.path for one in results if one.file.is_instruction)
    return {
        path: f"{quoted(path)} {_CAUSES[problem]}"
        for path in paths
        if (problem := workspace.source(path).problem)
    }
