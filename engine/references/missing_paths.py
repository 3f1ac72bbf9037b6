"""Which unresolved paths are faults. Most are not, so each needs evidence from the repository."""

import re

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import globs, paths
from groundrules.engine.references import context
from groundrules.engine.references.audience import (
    has_moved,
    names_the_project,
    paths_present,
    speaks_of_this_project,
)
from groundrules.engine.references.locate import (
    could_be_judged,
    deepest_existing,
    ending_in,
    in_other_case,
    joined,
    locate,
)
from groundrules.engine.references.lone_paths import alone_in_a_true_text, is_otherwise_right
from groundrules.engine.references.mentions import Mention
from groundrules.engine.references.missing import MOST_JUDGED, STANDING_KINDS, Missing, missing
from groundrules.engine.references.neighbours import among_neighbours
from groundrules.engine.references.resolve import (
    Reference,
    context_folders,
    entered_folders,
    homes,
    import_references,
    path_references,
)
from groundrules.engine.references.shapes import extension, is_stand_in, names_file
from groundrules.engine.references.shipped import shipped_files
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

# Programs whose path arguments must exist already.
_READERS = frozenset({"cd", "cat", "pytest", "go", "source", "mypy", "pyright"})
_MODEL_ENDINGS = (".example", ".sample", ".template")
_PROJECTS = ("csproj", "sln", "slnx")
_NOT_ABOUT_FILES = r"\b(?:branch|branches|route|routes|endpoints?|url|label|import|imports|alias)\b|分支"
_HOLDER = r"` \(?(?:in|inside|under|from) (?:the )?`([^`\s]+/)`"
_BRANCHES = r"\bbranch(?:es|ing)?\b|分支|ブランチ|브랜치"
_SOURCE_FOLDERS = frozenset(
    {
        "src",
        "lib",
        "libs",
        "pkg",
        "cmd",
        "internal",
        "packages",
        "apps",
        "crates",
        "scripts",
        "script",
        "tests",
    }
)
_TOP_FOLDERS = frozenset({"docs", "doc", "scripts", "src", "tests", "test", "packages", "apps"})
_POINTER = (
    r"(?:\b(?:see|read|refer to|consult|follow|(?:documented|described|explained) in)|参见|详见)[\s:*]*$"
)


def missing_paths(target: FileView) -> list[Missing]:
    if target.file.published and all(target.once(shipped_files).values()):
        return []
    imports = {one.span.start for one in target.once(import_references)}
    unresolved = [
        one for one in target.once(path_references) if one.path is None and one.span.start not in imports
    ]
    return [
        found
        for one in unresolved[:MOST_JUDGED]
        if one.mention and (found := _judged(target, one, one.mention))
    ]


def _judged(target: FileView, reference: Reference, mention: Mention) -> Missing | None:
    workspace, text = target.workspace, reference.text
    if mention.program == "cp" and text.endswith(_MODEL_ENDINGS) and target.file.kind in STANDING_KINDS:
        return _missing_model(target, reference, mention)
    if mention.origin == "operand" and mention.program not in _READERS and extension(text) not in _PROJECTS:
        return None
    if target.file.published:
        return _missing_from_skill(target, reference, mention)
    if mention.entered and not locate(workspace, mention.entered, target.once(homes)):
        return None
    if _is_link_text(target, mention):
        return None
    nearby = context_folders(target, mention.block)
    folders = (*entered_folders(target, mention), *nearby)
    if locate(workspace, text, nearby):
        return None
    found = (
        _under_known_folder(target, reference, mention, folders)
        or among_neighbours(target, reference, mention)
        or _of_a_familiar_form(target, reference, mention)
        or alone_in_a_true_text(target, reference, mention)
    )
    if found is None or _is_excused(target, found, mention) or not could_be_judged(workspace, text, folders):
        return None
    return found if speaks_of_this_project(target, found) else None


def _missing_model(target: FileView, reference: Reference, mention: Mention) -> Missing | None:
    """The committed file that a setup step copies to make a private one."""
    workspace, base = target.workspace, target.file.base
    expected = joined(base, reference.text)
    is_first = target.document.text.endswith("cp ", 0, mention.span.start)
    if not expected or not is_first or mention.entered or reference.text[0] == "/":
        return None
    if context.command_is_excused(target.document, mention.block, mention.span):
        return None
    is_judged = is_otherwise_right(target, reference.text) and could_be_judged(
        workspace, reference.text, (base,)
    )
    return missing(workspace, reference, expected, base) if is_judged else None


def _is_link_text(target: FileView, mention: Mention) -> bool:
    return target.document.text[mention.span.end : mention.span.end + 3].lstrip("`").startswith(("](", "]["))


def _is_excused(target: FileView, found: Missing, mention: Mention) -> bool:
    absent = found.expected[len(deepest_existing(target.workspace, found.expected)) :]
    document = target.document
    if found.recased and names_file(mention.text) and "/" in mention.text:
        return context.is_illustration(document, mention.block, mention.span)
    if is_stand_in(absent) and not found.recased:
        return True
    if mention.text.count("/") == 1 and not names_file(mention.text) and _is_about_branches(target, mention):
        return True
    if not names_file(mention.text) and not mention.text.endswith("/"):
        sentence = context.sentence_at(document, mention.block, mention.span)
        around = (
            *sentence,
            *context.introductions(document, mention.block),
            *context.headings(document, mention.block)[:1],
        )
        if any(context.says(_NOT_ABOUT_FILES, text) for text in around):
            return True
    # That a script generates or writes something says nothing of the script itself.
    is_run = mention.origin == "script" and target.file.kind in STANDING_KINDS
    is_excused = context.command_is_excused if is_run else context.path_is_excused
    return (
        is_excused(document, mention.block, mention.span)
        or _is_in_absent_folder(target, mention)
        or mention.text in target.once(_made_here)
    )


def _is_in_absent_folder(target: FileView, mention: Mention) -> bool:
    """As in "`run.sh` in `other-checkout/`", where the folder is the one thing to judge."""
    holder = re.match(_HOLDER, target.document.text[mention.span.end : mention.span.end + 200])
    return (
        holder is not None
        and not locate(target.workspace, holder[1], target.once(homes))
        and not ending_in(target.workspace, holder[1])
    )


def _is_about_branches(target: FileView, mention: Mention) -> bool:
    """`docs/` is also how the name of a branch starts."""
    document, block = target.document, mention.block
    near = filter(None, (block, block.parent, block.heading))
    return any(context.says(_BRANCHES, context.prose_of(document, one)) for one in near)


def _made_here(target: FileView) -> set[str]:
    """Paths that the file elsewhere creates, or says may be absent."""
    mentions = [one.mention for one in target.once(path_references) if one.path is None and one.mention]
    return {
        one.text
        for one in mentions[:MOST_JUDGED]
        if one.program in ("mkdir", "touch", "cp", "mv", "tee", "echo", "git")
        or (
            one.origin not in ("operand", "script")
            and context.says_it_is_made(target.document, one.block, one.span)
        )
    }


def _missing_from_skill(target: FileView, reference: Reference, mention: Mention) -> Missing | None:
    """A published skill speaks of its user's project, but for the folders that it ships."""
    folder, text = paths.parent(target.path), reference.text.removeprefix("./")
    if text not in target.once(shipped_files):
        return None
    if not could_be_judged(target.workspace, text, target.once(homes)):
        return None
    found = missing(target.workspace, reference, paths.child(folder, text), folder)
    return None if _is_excused(target, found, mention) else found


def _under_known_folder(
    target: FileView, reference: Reference, mention: Mention, folders: tuple[str, ...]
) -> Missing | None:
    """A path whose first folder exists, or that exists in another case."""
    workspace, text = target.workspace, reference.text
    place = _likeliest_place(workspace, text, folders)
    if place is None:
        return None
    found = missing(workspace, reference, *place)
    is_explicit = names_file(text) or text.endswith("/")
    if "*" in text:
        # A pattern in a dot folder describes a tool's convention.
        if text[0] == ".":
            return None
        is_rooted = index.exists(workspace, globs.fixed_folder(found.expected))
        is_of_files = names_file(text) and "*" not in paths.parent(text)
        return (
            found if is_of_files or (not is_rooted and mention.origin == "code" and text[0] != "/") else None
        )
    if is_explicit or (mention.origin != "prose" and (extension(text) or text.startswith("./"))):
        return found
    if text[0] == "/":
        return None
    # Two bare words around a slash may be a method, a branch, a repository or a pair of alternatives.
    if mention.origin != "prose":
        is_deep = "/" in deepest_existing(workspace, found.expected)[len(found.folder) + 1 :]
        if is_deep or mention.origin != "code" or text.partition("/")[0] in _SOURCE_FOLDERS:
            return found
    return found if text.partition("/")[0] in _SOURCE_FOLDERS and has_moved(workspace, found) else None


@query
def _likeliest_place(workspace: Workspace, text: str, folders: tuple[str, ...]) -> tuple[str, str] | None:
    best, most = None, 0
    for folder in folders:
        path = joined(folder, text)
        if not path or not paths.is_within(path, folder):
            continue
        if in_other_case(workspace, path) and ("/" in text.strip("/") or names_file(text)):
            return path, folder
        existing = deepest_existing(workspace, path)
        if len(existing) - len(folder) > most and index.is_folder(workspace, existing):
            best, most = (path, folder), len(existing) - len(folder)
    return best


def _of_a_familiar_form(target: FileView, reference: Reference, mention: Mention) -> Missing | None:
    """A document to read, or a file under a usual top folder, in a text whose other paths are right."""
    text = reference.text.removeprefix("./")
    if "*" in text or not extension(text) or mention.origin not in ("code", "script") or text[0] in "./":
        return None
    before = context.sentence_at(target.document, mention.block, mention.span).before
    is_reading = extension(text) == "md" and context.says(_POINTER, before)
    is_run_here = mention.origin == "script" and reference.text.startswith("./") and extension(text) == "sh"
    if not (is_reading or is_run_here or text.partition("/")[0] in _TOP_FOLDERS):
        return None
    present, named = target.once(paths_present)
    expected = joined(target.file.base, text)
    if not expected or not (present >= max(2, named * 0.6) or names_the_project(target)):
        return None
    return missing(target.workspace, reference, expected, target.file.base)
