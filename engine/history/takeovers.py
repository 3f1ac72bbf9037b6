"""A definition may go because something outside the repository's source now supplies the name."""

import re
from collections.abc import Iterator

from groundrules.engine.base import paths
from groundrules.engine.base.source import Source
from groundrules.engine.history.blocks import head_of
from groundrules.engine.history.languages import language_of, stands_in_for_a_standard
from groundrules.engine.history.searching import has_word
from groundrules.engine.history.timeline import Change, Timeline
from groundrules.engine.project.dependencies import entries
from groundrules.engine.registry.cues import says
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace.history import Loss

_PACKAGE_IMPORT = r"""(?m)^import (?:type )?\{([^{}]*+)\} from ["'](?:@\w|(?!src/)[a-z])"""
_HOLDER = r"\b(?:interface|type) (\w++)"
_TELLING_LETTERS = 5  # `dialyxir` brings `dialyzer`


def is_taken_over(timeline: Timeline, loss: Loss) -> bool:
    path = loss.cause.file
    end = next((one for one in timeline.by_path.get(path, ()) if one.age == loss.age), None)
    if end is None or loss.successor or not language_of(path):
        return False
    if stands_in_for_a_standard(language_of(path), loss.name, timeline.blobs.text(end.old)):
        return True
    heirs = (_went_to_an_ignored_file, _went_to_a_librarys_type, _went_to_a_mix_dependency)
    return any(went(timeline, loss, end) for went in heirs)


def _went_to_an_ignored_file(timeline: Timeline, loss: Loss, end: Change) -> bool:
    """The same change began to ignore source nearby, and either deleted the file or made it name that source."""
    old, new = timeline.blobs.text(end.old), timeline.blobs.text(end.new)
    for place, is_open_ended in _newly_ignored(timeline, end):
        name, holder = paths.name(place), paths.parent(place).partition("/")[0]
        is_source = language_of(name) == language_of(end.path)
        may_be_source = is_source or is_open_ended or "." not in name.lstrip(".")
        is_generated = may_be_source and bool(says("generated-source", name))
        if (is_generated or is_source) and holder in ("", "**", end.path.partition("/")[0]):
            stem = name.strip("*.").partition(".")[0]
            is_named = has_word(new, stem) and not has_word(old, stem)
            if is_named or (not end.new and (is_generated or name == paths.name(end.path))):
                return True
    return False


def _newly_ignored(timeline: Timeline, end: Change) -> Iterator[tuple[str, bool]]:
    """Each place, and whether it takes in files of any ending, as `api.gen/` and `*.gen.*` do."""
    for folder in paths.ancestors(end.path):
        path = paths.child(folder, ".gitignore")
        if end.age == 0:
            timeline.blobs.read_from_disk.add(path)  # a later edit of it is part of this change
        for one in (one for one in timeline.by_path.get(path, ()) if one.age == end.age):
            old, new = (
                set(map(str.strip, timeline.blobs.text(blob).split("\n"))) for blob in (one.old, one.new)
            )
            for line in (line for line in new - old if line and line[0] not in "#!"):
                yield paths.child(folder, line.rstrip("*").strip("/")), line.endswith(("/", "*"))


def _went_to_a_librarys_type(timeline: Timeline, loss: Loss, end: Change) -> bool:
    """The same change gave the member's type a base from a package, or put such a type in its place."""
    if loss.kind != "member" or language_of(end.path) != "javascript":
        return False
    old, new = timeline.blobs.text(end.old), timeline.blobs.text(end.new)
    start = sum(len(line) + 1 for line in old.split("\n")[: loss.cause.line - 1])
    head = head_of(old, start)
    holder = re.search(_HOLDER, head)
    if holder is None:
        return False
    imported = {
        name for names in re.findall(_PACKAGE_IMPORT, new) for name in re.findall(r"\b[A-Z]\w*", names)
    }
    if now := re.search(rf"\b(?:interface|type) {holder[1]}\b[^{{;\n]*+", new):
        return any(has_word(now[0], name) and not has_word(head, name) for name in imported)
    uses = [line.strip() for line in old.split("\n") if has_word(line, holder[1])]
    lines = set(map(str.strip, new.split("\n")))
    return any(re.sub(rf"\b{holder[1]}\b", name, use) in lines for use in uses for name in imported)


def _went_to_a_mix_dependency(timeline: Timeline, loss: Loss, end: Change) -> bool:
    """Any dependency may bring tasks, which are named after it. This one came since the task was last changed."""
    if loss.kind != "subcommand" or language_of(end.path) != "elixir":
        return False
    written = next(
        (one.age for one in timeline.by_path[end.path] if one.age > end.age), len(timeline.commits)
    )
    for path in (paths.child(folder, "mix.exs") for folder in paths.ancestors(end.path)):
        if since := [one for one in timeline.by_path.get(path, ()) if one.age < written]:
            then, now = (
                _dependencies(path, timeline.blobs.text(one)) for one in (since[-1].old, since[0].new)
            )
            if any(_is_named_after(loss.name.partition(".")[0], name) for name in now - then):
                return True
    return False


def _is_named_after(task: str, dependency: str) -> bool:
    if len(task) < _TELLING_LETTERS or "_" in task:
        return f"_{task}_" in f"_{dependency}_"
    return task[:_TELLING_LETTERS] in dependency


def _dependencies(path: str, text: str) -> set[str]:
    return {one.name for one in entries(Document(path, Source(text, text))) or () if one.role == "dependency"}
