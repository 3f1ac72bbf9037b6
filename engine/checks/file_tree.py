"""General checks of the file tree, for any rule to use."""

from collections.abc import Iterator

from groundrules.engine.base import globs, paths
from groundrules.engine.base.findings import Issue
from groundrules.engine.base.wording import counted, listed, quoted
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.workspace import index


@check(about_workspace=True, passes_when="a file matches {path}")
def file_exists(target: Target, path: str) -> Iterator[Issue]:
    if not index.matching(target.workspace, path.removeprefix("./")):
        yield Issue(target.document.first_line, f"no file matches {quoted(path)}")


@check(about_workspace=True, passes_when="a folder matches {path}")
def directory_exists(target: Target, path: str) -> Iterator[Issue]:
    if not index.matching_folders(target.workspace, path):
        yield Issue(target.document.first_line, f"no folder matches {quoted(path)}")


@check(about_workspace=True, passes_when="{path} holds a match for {pattern}")
def directory_contains(target: Target, path: str, pattern: str) -> Iterator[Issue]:
    if not any(globs.covers(pattern, inner) for _, inner in _files_in(target, path)):
        yield Issue(
            target.document.first_line, f"{quoted(path)} holds nothing that matches {quoted(pattern)}"
        )


@check(about_workspace=True, passes_when="{path} holds only files of the types {extensions}")
def directory_file_types(target: Target, path: str, extensions: list[str]) -> Iterator[Issue]:
    allowed = tuple("." + extension.lstrip("*.").lower() for extension in extensions)
    others = sorted(
        file
        for file, _ in _files_in(target, path)
        if not file.lower().endswith(allowed) and paths.name(file) not in (".gitkeep", ".gitignore")
    )
    if others:
        more = f" and {len(others) - 1} more" if others[1:] else ""
        message = f"{quoted(path)} holds {quoted(others[0])}{more}, not only {listed(allowed)} files"
        yield Issue(target.document.first_line, message)


@check(about_workspace=True, passes_when="the number of files that match {pattern} is in range")
def file_count(target: Target, pattern: str, min: int = 0, max: int | None = None) -> Iterator[Issue]:
    count = len(index.matching(target.workspace, pattern.removeprefix("./")))
    if count < min or (max is not None and count > max):
        bound = f"at least {min}" if count < min else f"at most {max}"
        yield Issue(
            target.document.first_line, f"{quoted(pattern)} matches {counted(count, 'file')}, not {bound}"
        )


@check(needs_text=False, passes_when="git tracks this file")
def git_tracked(target: Target) -> Iterator[Issue]:
    if not index.is_tracked(target.workspace, target.path):
        yield Issue(target.document.first_line, f"git does not track {quoted(target.path)}")


def _files_in(target: Target, pattern: str) -> Iterator[tuple[str, str]]:
    """Each file in the matching folders: its path from the root, and from that folder."""
    for folder in index.matching_folders(target.workspace, pattern):
        for file in index.files_under(target.workspace, folder):
            yield file, paths.relative_to(file, folder)
