"""Finds where a document names a path or a command. It knows nothing of the repository."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from groundrules.engine.base.text import Span
from groundrules.engine.references.shapes import names_file, path_in
from groundrules.engine.references.shell import Call, steps_in
from groundrules.engine.references.trees import Entry, entries_in
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block, CodeBlock

Origin = Literal["code", "prose", "tree", "script", "operand", "link", "import", "command"]


class Mention(NamedTuple):
    origin: Origin
    text: str
    span: Span
    block: Block
    entered: str = ""  # where the `cd` commands before it lead
    program: str = ""  # that it is given to
    call: Call | None = None
    line_start: int = 0  # what the call's offsets count from


class Tree(NamedTuple):
    entries: tuple[Entry, ...]
    code: CodeBlock


@dataclass
class Mentions:
    paths: list[Mention] = field(default_factory=list)
    calls: list[Mention] = field(default_factory=list)
    trees: list[Tree] = field(default_factory=list)


SHELL_LANGUAGES = frozenset(
    {
        "",
        "bash",
        "sh",
        "shell",
        "zsh",
        "fish",
        "console",
        "terminal",
        "shell-session",
        "powershell",
        "pwsh",
        "cmd",
    }
)
_TREE_LANGUAGES = frozenset({"", "text", "txt", "plaintext", "plain", "tree", "bash", "sh", "shell"})
_AFTER_SLASH = re.compile(r"/[A-Za-z0-9_./*@+-]*+")
_BEFORE_SLASH = re.compile(r"[A-Za-z0-9_.@+-]*+")
_OPENERS = " \t\n(*\"'|（：，、「"
_LONGEST_NAME = 80


def mentions(document: Document) -> Mentions:
    found, markdown = Mentions(), document.markdown
    for code in markdown.code_spans:
        if " " in code.text:
            _add_shell(found, code.text, code.span.start, code.block, "")
        elif path := path_in(code.text):
            span = Span(code.span.start, code.span.start + len(path))
            found.paths.append(Mention("code", path, span, code.block))
    for fence in markdown.code_blocks:
        _add_fence(found, document.slice(fence.content), fence)
    _add_prose(found, document)
    found.paths.sort(key=lambda mention: mention.span)
    return found


def _add_fence(found: Mentions, text: str, fence: CodeBlock) -> None:
    language = fence.language
    if language in _TREE_LANGUAGES and (entries := entries_in(text)):
        found.trees.append(Tree(entries, fence))
    elif language in SHELL_LANGUAGES:
        start, entered, is_continued = fence.content.start, "", False
        for line in text.split("\n"):
            if "<<" in line:
                break  # a here-document holds any text
            if not is_continued:
                entered = _add_shell(found, line, start, fence.block, entered)
            start, is_continued = start + len(line) + 1, line.endswith("\\")


def _add_shell(found: Mentions, line: str, start: int, block: Block, entered: str) -> str:
    for step in steps_in(line):
        for call in step.calls:
            word = call.name or call.tool
            found.calls.append(
                Mention(
                    "command", word.text, word.span.shifted(start), block, entered, step.program, call, start
                )
            )
        for word in (step.script, *step.operands) if step.script else step.operands:
            origin: Origin = "script" if word is step.script else "operand"
            found.paths.append(
                Mention(origin, word.text, word.span.shifted(start), block, entered, step.program)
            )
        if step.enters is not None:
            entered = f"{entered}/{step.enters}"[-300:] if entered else step.enters
    return entered


def _add_prose(found: Mentions, document: Document) -> None:
    markdown = document.markdown
    prose = markdown.prose
    for match in _AFTER_SLASH.finditer(prose):
        before = _BEFORE_SLASH.match(prose[max(match.start() - _LONGEST_NAME, 0) : match.start()][::-1])
        start = match.start() - (before.end() if before else 0)
        following = prose[match.end() : match.end() + 1]
        if (start and prose[start - 1] not in _OPENERS) or prose[max(start - 2, 0) : start] == "](":
            continue
        if following and (following in "<{[$\\" or following.isalnum()):
            continue
        word = prose[start : match.end()].rstrip(".*")
        # Even an agent that does not expand `@path` is pointed at the file.
        if word.startswith("@") and word[1:2] != "/" and names_file(word):
            word, start = word[1:], start + 1
        path = path_in(word)
        if path and "/" in path[1:] and (block := markdown.block_at(start)) and block.kind != "html":
            found.paths.append(Mention("prose", path, Span(start, start + len(path)), block))
