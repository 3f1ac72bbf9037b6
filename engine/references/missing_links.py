"""Which unresolved links and imports are faults."""

import re
from itertools import islice

from groundrules.engine.agents.imports import import_path
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.references.context import EXAMPLE, says, sentence_at
from groundrules.engine.references.locate import cannot_be_known, deepest_existing, joined, names_module
from groundrules.engine.references.missing import MOST_JUDGED, Missing, missing
from groundrules.engine.references.resolve import Reference, import_references, link_references
from groundrules.engine.references.shapes import extension, is_stand_in, names_file
from groundrules.engine.registry.agents import agents
from groundrules.engine.workspace import index

_FILE_NAME = r"[\w./ -]*?\.[A-Za-z][A-Za-z0-9]*+(?![A-Za-z0-9_/-]|\.[A-Za-z0-9])|[\w./-]*\w"
_TEMPLATE = r"template|example|sample|/assets/"
_EXAMPLE_LINK = rf"(?:{EXAMPLE})[\s.,:：(]*!?\[[^\[\]]*\]\(\S*\s*$"
_SHOWN_BEFORE = (
    r"(?:\b(?:e\.g|for example|for instance|such as|like|alias|imports? from|(?:not|never|n['’]t) (?:use|write))|例如|比如)"
    r"[\s.,:，：(]*@ $"
)
_SHOWN_AFTER = (
    r"^\W*(?:syntax|notation|(?:via |as an? )?alias|optional|if (?:it exists|present|any|available))\b"
)
_SETTINGS = ("json", "toml", "yaml", "yml")
_LONGEST_PATH = 300


def missing_links(target: FileView) -> list[Missing]:
    # The links of a template are for the file that is made from it.
    if target.file.kind == "resource" and says(_TEMPLATE, target.path):
        return []
    imports = {one.span for one in target.once(import_references)}
    unresolved = (one for one in target.once(link_references) if one.path is None and one.span not in imports)
    return [found for one in islice(unresolved, MOST_JUDGED) if (found := _missing_link(target, one))]


def _missing_link(target: FileView, link: Reference) -> Missing | None:
    workspace, text = target.workspace, link.text
    expected = joined(link.folder, text) if len(text) < _LONGEST_PATH else None
    if (
        not expected
        or text[0] in "~$@"
        or "*" in text
        or "\\" in text
        or cannot_be_known(workspace, expected)
    ):
        return None
    found = missing(workspace, link, expected, link.folder)
    if found.recased:
        return found
    existing = deepest_existing(workspace, expected)
    # Without an extension it may be a page of a site; so may all that starts at an unknown root.
    is_path = names_file(text) or (text.endswith("/") and text[0] != "/")
    if not is_path or (text[0] == "/" and existing == link.folder) or names_module(workspace, expected):
        return None
    if _is_pattern(expected[len(existing) :]) or (extension(text) == "html" and text[0] == "/"):
        return None
    block = link.mention and link.mention.block
    is_example = block and says(_EXAMPLE_LINK, sentence_at(target.document, block, link.span).before)
    return None if is_example else found


def _is_pattern(path: str) -> bool:
    """A link is meant to be followed, so words that are also common in real names do not excuse it."""
    return is_stand_in(re.sub(r"(?i)example|sample|new|old|(?<!file)name|specific", "word", path))


def import_file_name(written: str) -> str:
    """An import less the punctuation, or the unspaced words, that follow its file's name."""
    match = re.match(_FILE_NAME, written[:_LONGEST_PATH])
    return match[0] if match else written


def missing_imports(target: FileView) -> list[Missing]:
    unresolved = (one for one in target.once(import_references) if one.path is None)
    return [found for one in islice(unresolved, MOST_JUDGED) if (found := _missing_import(target, one))]


def _missing_import(target: FileView, one: Reference) -> Missing | None:
    workspace, style = target.workspace, agents()[one.agent].imports
    is_bare = style is not None and style.syntax in ("at", "at-letter")
    name = import_file_name(one.text) if is_bare else one.text
    expected = import_path(target.path, name, one.agent)
    if not expected or len(name) > _LONGEST_PATH or any(mark in one.text for mark in "<{$*"):
        return None
    if name != one.text and index.is_file(workspace, expected):
        # How Copilot ends a path is not documented.
        is_known = target.file.importers != ("copilot",) and (names_file(name) or "/" in name)
        return Missing(one, expected, one.folder) if is_known else None
    if index.exists(workspace, expected) or cannot_be_known(workspace, expected) or ".local." in name:
        return None
    existing = deepest_existing(workspace, expected)
    if _is_pattern(expected[len(existing) :]):
        return None
    if is_bare and (
        not _is_file_name(target, one, name, existing != one.folder) or _is_only_shown(target, one)
    ):
        return None
    if not is_bare and index.exists(workspace, paths.join(paths.parent(target.path), name) or expected):
        return None
    return missing(workspace, one, expected, one.folder)


def _is_only_shown(target: FileView, one: Reference) -> bool:
    """Whether its sentence gives it as an example of a notation, forbids it, or allows for its absence."""
    block = target.document.markdown.block_at(one.span.start)
    if block is None:
        return False
    before, after = sentence_at(target.document, block, one.span)
    return says(_SHOWN_BEFORE, before) or says(_SHOWN_AFTER, after)


def _is_file_name(target: FileView, one: Reference, name: str, folder_exists: bool) -> bool:
    """As opposed to a handle, a decorator or a package."""
    if name.startswith(("./", "../")) or extension(name) in ("md", "mdc", "mdx", "txt"):
        return True
    if name.startswith("types/"):
        return False  # the scope of TypeScript's declaration packages
    if "/" not in name and extension(name) in _SETTINGS:
        return True
    # A package or a handle stands in a sentence or a list; a path on a line of its own is an import.
    lines = target.document.lines
    is_alone = (
        len(line := lines.texts[lines.number(one.span.start) - 1]) <= _LONGEST_PATH
        and line.strip() == f"@{name}"
    )
    if is_alone and "/" in name and (folder_exists or names_file(name)):
        return True
    return names_file(name) and (folder_exists or index.is_file(target.workspace, paths.join("", name) or ""))
