"""Evidence about a file or a folder that a command cannot do without, where nothing else of its path is left."""

import re

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.wording import squashed
from groundrules.engine.references.evidence.audience import paths_present
from groundrules.engine.references.evidence.case import Case, Place, Sign, signal
from groundrules.engine.references.extract.calls import PROJECT_EXTENSIONS
from groundrules.engine.references.extract.mentions import mentions
from groundrules.engine.references.extract.shapes import extension, is_conventional, is_source, names_file
from groundrules.engine.references.resolve.locate import joined
from groundrules.engine.registry.cues import says, words
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_REPOSITORY_NAME = r"""(?im)\.\w{2,3}[/:][\w.-]++/([\w.-]++)|^[ \t]*+"?name"? ?[:=] ?["']?([\w@/.-]++)|^# (.*)|^module (.*)"""
_NAMING_FILES = ("README.md", "go.mod", "package.json", "pyproject.toml", "Cargo.toml", "composer.json")
_BUILD_FILES = ("Makefile", "justfile", "Justfile", "Taskfile.yml", "package.json", "composer.json")
_REACH = 2000
_LEAST_PRESENT = 3


@signal
def command_needs_it(case: Case) -> Sign:
    mention, text = case.mention, case.text.removeprefix("./")
    if not _is_needed(case, text) or "*" in text or text[0] in "./" or is_conventional(text):
        return None
    # Without a sign of where it belongs, a name such as `script.py` stands for any.
    stem = paths.stem(text.rstrip("/")).lower()
    parts = set(re.split("[-_]", stem))
    is_any_folder = text.isupper() or parts <= words("any-folder")
    if parts <= words("any-script") or (mention.program == "cd" and is_any_folder):
        return None
    present, named = case.target.once(paths_present)
    others_absent = named - present - ("/" in case.text and bool(extension(text)))
    # A skill may be written for a sister project.
    is_ours = others_absent * 2 <= present and (case.is_standing or present >= _LEAST_PRESENT)
    if not is_ours or _comes_from_elsewhere(case, text):
        return None
    return case.at_base(text)


def _is_needed(case: Case, text: str) -> bool:
    program = case.mention.program
    if case.mention.origin == "operand":
        return program == "cd" or (program == "dotnet" and extension(text) in PROJECT_EXTENSIONS)
    # What has no extension may be compiled, or be part of a virtual environment.
    is_known_kind = names_file(text)
    if program == case.text:  # a line of a listing starts with a path too
        is_known_kind = is_source(text) and (text != case.text or extension(text) == "sh")
    return case.mention.origin == "script" and program != "source" and (is_known_kind or program == "dotnet")


def _comes_from_elsewhere(case: Case, text: str) -> bool:
    """The reader may have cloned, fetched or written it, or be on another machine by then."""
    block, span, top = case.mention.block, case.mention.span, text.partition("/")[0]
    earlier = case.document.text[max(block.span.start, span.start - _REACH) : span.start]
    # What another program's output is piped into is the reader's own.
    if says("leaves-the-project", earlier) or re.search(r"\| *\S* *$", earlier[-40:].rpartition("`")[2]):
        return True
    if squashed(top) in case.target.once(_repository_names):
        return True
    return top in case.document.once(_given_to_other_commands)


def _given_to_other_commands(document: Document) -> set[str]:
    """The names in code that is neither a drawn tree, nor a path alone, nor a command that needs them."""
    found = document.once(mentions)
    needed = {
        at
        for one in found.paths
        if one.origin == "script" or one.program in ("cd", "dotnet")
        for at in range(*one.span)
    }
    trees = {tree.code.content for tree in found.trees}
    code = [one.content for one in document.markdown.code_blocks if one.content not in trees]
    code += [one.span for one in document.markdown.code_spans if " " in one.text]
    name = re.compile(r"[\w.-]++")
    return {
        word[0].removesuffix(".git")
        for span in code
        for word in name.finditer(document.text, *span)
        if word.start() not in needed
    }


def _repository_names(target: FileView) -> set[str]:
    text = target.document.text
    called_so = re.findall(r"(?i)(?<![\w.-])([\w.-]++)[/`*]*+ \(?(?:\w++ )?repo(?:sitory)?\b", text)
    return {*map(squashed, called_so)} | _names_in(text) | _own_names(target.workspace)


@query
def _own_names(workspace: Workspace) -> set[str]:
    texts = (workspace.source(path).text for path in _NAMING_FILES if index.is_file(workspace, path))
    # A checkout may have its owner or a branch in its name.
    parts = re.split(r"[+@.]|__", workspace.root.name)
    return {
        *map(squashed, (workspace.root.name, *parts)),
        *(name for text in texts for name in _names_in(text)),
    }


def _names_in(text: str) -> set[str]:
    found = ("".join(groups) for groups in re.findall(_REPOSITORY_NAME, text))
    return {squashed(paths.name(name).removesuffix(".git")) for name in found}


@signal
def stub_missing(case: Case) -> Sign:
    """A `bin/` that the repository fills itself, and into which no script of it builds that name."""
    text = case.text.removeprefix("./")
    if case.mention.origin not in ("code", "script") or not re.fullmatch(r"bin/[a-z][\w-]*", text):
        return None
    workspace, base = case.workspace, case.file.base
    if not any(name[0] != "." for name in index.children(workspace, paths.child(base, "bin"))):
        return None
    # The text of a gem tells of the stubs in an application that uses it.
    if text[4:] in words("application-stubs") and index.matching(workspace, "*.gemspec"):
        return None
    builders = (path for name in _BUILD_FILES if index.is_file(workspace, path := paths.child(base, name)))
    if any("bin/" in (source := workspace.source(path).text) and text[4:] in source for path in builders):
        return None
    is_built = re.search(rf"(?:-o|binstubs) +\S*{text[4:]}", case.document.text)
    return not is_built and Place(joined(base, text) or text, base)
