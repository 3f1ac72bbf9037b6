"""Finds where a document names a path, a link or a command."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple
from urllib.parse import unquote

from groundrules.engine.base.text import Span
from groundrules.engine.references.extract.calls import Call, usages_in
from groundrules.engine.references.extract.drawings import Entry, entries_in
from groundrules.engine.references.extract.patterns import parts_of
from groundrules.engine.references.extract.shapes import path_in
from groundrules.engine.references.extract.unmarked import is_drawn, paths_in_diagram, paths_in_prose
from groundrules.engine.registry.cues import words
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block, CodeBlock

Origin = Literal[
    "code", "prose", "tree", "script", "operand", "link", "anchor", "import", "command", "version", "skill",
    "name", "member", "lodging", "dependency", "module", "subcommand", "count", "setting",
    "word", "diagram", "branch", "holder", "pattern",
]  # fmt: skip
# A bare name in plain text, a path in a diagram, and the parts of a pattern: these say little about their file.
FAINT = ("word", "diagram", "branch", "holder", "pattern")


class Mention(NamedTuple):
    origin: Origin
    text: str  # the path, the script's name, the version's number
    span: Span  # of that alone: no `@`, `mdc:`, `#fragment` or `:line`
    block: Block
    entered: str = ""  # where the `cd` commands before it lead; in a graph, the node above it
    program: str = ""  # that it is given to
    call: Call | None = None
    line_start: int = 0  # what the call's offsets count from
    fragment: str = ""  # of a link
    is_rooted: bool = False  # a link that starts at the project's root
    note: str = ""  # the rest of an entry's line in a tree
    subject: str = ""  # what a version is of, as written


class Tree(NamedTuple):
    entries: tuple[Entry, ...]
    code: CodeBlock


@dataclass
class Mentions:
    paths: list[Mention] = field(default_factory=list)
    calls: list[Mention] = field(default_factory=list)
    trees: list[Tree] = field(default_factory=list)
    dotted: list[Mention] = field(default_factory=list)  # files only if the repository has that extension


_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:|//|www\.")
_LONGEST_NAME = 80
_DOTTED = re.compile(r"[\w-]++(?:\.[\w-]++)*\.[a-z]\w{0,9}")


def mention_at(document: Document, origin: Origin, text: str, span: Span) -> Mention:
    """In frontmatter or in a config file, it gets a block to itself."""
    return Mention(
        origin, text, span, document.markdown.block_at(span.start) or Block("html", span, None, None, None)
    )


def is_shell(code: CodeBlock) -> bool:
    return not code.language or code.language in words("shell-languages")


def link_mentions(document: Document) -> list[Mention]:
    """Links that stay in the repository. One to a heading of the same file has an empty text."""
    found = []
    for link in {link.span: link for link in document.markdown.links}.values():
        if link.span != link.outer and (parts := _link_parts(link.destination, document.slice(link.span))):
            text, fragment, prefix, length = parts
            span = Span(link.span.start + prefix, link.span.start + prefix + length)
            is_rooted = bool(prefix) or text.startswith("/")
            found.append(Mention("link", text, span, link.block, fragment=fragment, is_rooted=is_rooted))
    return found


@lru_cache(maxsize=1024)
def _link_parts(destination: str, written: str) -> tuple[str, str, int, int] | None:
    """A local link's path and fragment, then the path's offset and length as written."""
    local = destination.removeprefix("mdc:")
    if not local or _SCHEME.match(local):
        return None
    prefix = len(destination) - len(local)
    address, _, fragment = local.partition("#")
    length = len(written[prefix:].partition("#")[0].partition("?")[0])
    return unquote(address.partition("?")[0]), unquote(fragment), prefix, length


def mentions(document: Document) -> Mentions:
    found, markdown = Mentions(), document.markdown
    for code in markdown.code_spans:
        if parts := parts_of(code.text):
            start = code.span.start
            found.paths += [
                Mention(one.origin, one.path, one.span.shifted(start), code.block) for one in parts
            ]
        elif " " in code.text:
            _add_shell(found, code.text, code.span.start, code.block, "")
        elif path := path_in(code.text):
            span = Span(code.span.start, code.span.start + len(path))
            found.paths.append(Mention("code", path, span, code.block))
        elif len(code.text) <= _LONGEST_NAME and _DOTTED.fullmatch(code.text):
            found.dotted.append(Mention("code", code.text, code.span, code.block))
    for fence in markdown.code_blocks:
        _add_fence(found, document.slice(fence.content), fence)
    for start, (path, span) in paths_in_prose(markdown.prose):
        if (block := markdown.block_at(start + span.start)) and block.kind != "html":
            found.paths.append(Mention("prose" if "/" in path else "word", path, span.shifted(start), block))
    found.paths.sort(key=lambda mention: mention.span)
    return found


def _add_fence(found: Mentions, text: str, fence: CodeBlock) -> None:
    if (not fence.language or fence.language in words("tree-languages")) and (entries := entries_in(text)):
        found.trees.append(Tree(entries, fence))
    elif fence.language in words("diagram-languages"):
        _add_diagram(found, text, fence.content.start, fence.block)
    elif is_shell(fence):
        start, entered, is_continued = fence.content.start, "", False
        for line in text.split("\n"):
            if "<<" in line:
                break  # a here-document holds any text
            if not fence.language and is_drawn(line):
                _add_diagram(found, line, start, fence.block)
            elif not is_continued:
                entered = _add_shell(found, line, start, fence.block, entered)
            start, is_continued = start + len(line) + 1, line.endswith("\\")


def _add_diagram(found: Mentions, text: str, start: int, block: Block) -> None:
    for path, span, above in paths_in_diagram(text):
        found.paths.append(Mention("diagram", path, span.shifted(start), block, above))


def _add_shell(found: Mentions, line: str, start: int, block: Block, entered: str) -> str:
    for step in usages_in(line):
        for call in step.calls:
            word = call.name or call.program
            found.calls.append(
                Mention(
                    "command",
                    word.written,
                    word.span.shifted(start),
                    block,
                    entered,
                    step.program,
                    call,
                    start,
                )
            )
        for word in (step.script, *step.operands) if step.script else step.operands:
            origin: Origin = "script" if word is step.script else "operand"
            found.paths.append(
                Mention(origin, word.written, word.span.shifted(start), block, entered, step.program)
            )
        if step.enters is not None:
            entered = f"{entered}/{step.enters}"[-300:] if entered else step.enters
    return entered
