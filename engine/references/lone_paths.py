"""Judges a path of which no folder is left, by how well the rest of its file describes the repository."""

import re
from collections import Counter

from groundrules.engine.agents.view import FileView
from groundrules.engine.project.requirements import requirements_from
from groundrules.engine.references import context
from groundrules.engine.references.locate import joined
from groundrules.engine.references.mentions import Mention
from groundrules.engine.references.missing import STANDING_KINDS, Missing, missing
from groundrules.engine.references.resolve import Reference, references
from groundrules.engine.references.shapes import extension, is_conventional, is_source, is_stand_in

_USUAL_FOLDERS = frozenset(
    "apps backend cmd crates docs e2e examples frontend internal packages pkg scripts src test tests".split()  # noqa: SIM905
)
_PACKAGE_FOLDERS = ("apps", "cmd", "crates", "internal", "packages")
# Frameworks give these names a meaning, so a text names them as a kind of file.
_KINDS_OF_FILE = frozenset(
    """__init__ __main__ actions app build config conftest constants d default doc error errors helpers index layout
    lib loading main middleware mod models not-found page proxy route script service setup spec stories template test types
    utils""".split()  # noqa: SIM905
)
_PROJECT_FILES = frozenset(
    """ARCHITECTURE.md CHANGELOG.md CONTRIBUTING.md README.md Dockerfile Makefile Taskfile.yml justfile
    docker-compose.yml""".split()  # noqa: SIM905
)
_IN_GENERAL = (
    r"\b(?:each|every|per|conventions?|naming|names?|patterns?|suffix|prefix|\w*case|users?|consumers?|their"
    r"|repos?|repositor\w+|upstream|librar\w+|sdk|imports?|urls?|routes?|served?|bundle[sd]?|compile[sd]|ported|original"
    r"|should|prefer|consider|can|may|or)\b|→|->|命名|规范|規則|每个"
)
# A folder on the user's machine, or one that is filled in.
_OTHER_PLACE = r"[`\s](?:~|\$\{?\w+\}?|%\w+%|\.\.|[\w./-]*<[\w -]+>|/(?:etc|var|opt|usr|tmp))[/\\]|https?://"
_PLACED = r"(?:\b(?:in|see|under|at|by|from|edit|update|read|run|use)(?: the)?|[:：(（在见])[\s*]*$|^[\W\d]*$"
_LEAST_PRESENT = 3
_REACH = 400


def alone_in_a_true_text(target: FileView, reference: Reference, mention: Mention) -> Missing | None:
    """Source code, a document or a usual folder, which a text that is otherwise right points at."""
    text = reference.text.removeprefix("./")
    if target.file.kind not in STANDING_KINDS or mention.origin not in ("code", "script"):
        return None
    if not _is_particular(text, mention) or not is_otherwise_right(target, text):
        return None
    document, block = target.document, mention.block
    before, after = context.sentence_at(document, block, mention.span)
    # Source code is nearly always this repository's; other bare names must be pointed at.
    if "/" not in text and not is_source(text) and not context.says(_PLACED, before):
        return None
    # `context.go` is a method, unless the project is in Go.
    if "/" not in text and is_source(text) and extension(text) not in target.once(_languages):
        return None
    around = (
        before,
        after[:40],
        *context.introductions(document, block),
        *context.headings(document, block)[:1],
    )
    if any(context.says(_IN_GENERAL, one) for one in around):
        return None
    for one in filter(None, (block, block.parent, block.lead, block.heading)):
        if re.search(_OTHER_PLACE, document.text[max(one.span.start, one.span.end - _REACH) : one.span.end]):
            return None
    first = text.partition("/")[0].lower()
    if any(one.name == first for one in requirements_from(target.workspace, target.file.base)):
        return None
    expected = joined(target.file.base, text)
    return missing(target.workspace, reference, expected, target.file.base) if expected else None


def _is_particular(text: str, mention: Mention) -> bool:
    """Whether it can only be a file or a folder of a repository, and one in particular."""
    first, _, rest = text.partition("/")
    is_run = mention.origin == "script" and bool(rest) and extension(text) == "sh"
    if "*" in text or not first[:1].isalnum() or (is_conventional(text) and not is_run):
        return False
    if first in _PACKAGE_FOLDERS and rest and "." not in rest:
        return True
    if first in _USUAL_FOLDERS:
        return text.endswith("/") or is_source(text) or extension(text) == "md"
    if rest:
        # With a top folder second, it starts at the name of another repository.
        is_foreign = "." in first or rest.partition("/")[0] in _USUAL_FOLDERS
        return not is_foreign and (is_source(text) or extension(text) == "md")
    # `Node.js` and its like are products.
    if is_source(text):
        return extension(text) != "js" and text.partition(".")[0] not in _KINDS_OF_FILE
    return text in _PROJECT_FILES


def is_otherwise_right(target: FileView, text: str) -> bool:
    """All that is missing with one folder has one cause."""
    present, absent = target.once(_tally)
    others = absent.total() - absent[text.partition("/")[0]]
    return present >= _LEAST_PRESENT and present >= others * 3


def _tally(target: FileView) -> tuple[int, Counter[str]]:
    """How many of the distinct paths exist, and how many are absent under each first name."""
    found = {
        one.text: one.path is not None
        for one in target.once(references)
        if one.kind != "command" and "*" not in one.text and not is_conventional(one.text)
        if (one.path and (one.mention is None or one.mention.origin != "prose")) or _counts_against(one.text)
    }
    absent = Counter(
        text.removeprefix("./").partition("/")[0] for text, exists in found.items() if not exists
    )
    return sum(found.values()), absent


def _languages(target: FileView) -> set[str]:
    return {"sh", *(extension(one.path) for one in target.once(references) if one.path)}


def _counts_against(text: str) -> bool:
    return (is_source(text) or extension(text) == "md" or text.endswith("/")) and not is_stand_in(text)
