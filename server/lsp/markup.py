"""Markdown for hovers and reports. Whatever comes from a workspace stays text: no link, image or HTML."""

import re

from lsprotocol import types

from groundrules.engine.base.secrets import mask
from groundrules.engine.rules.rule import Rule
from groundrules.engine.syntax.markdown import Markdown
from groundrules.server.lsp.client import Client

# Besides Markdown's marks, the parts of a bare address that renderers turn into a link.
_ACTIVE = re.compile(r"[\\`*\[\]<&|~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|(?<=\w)@", re.IGNORECASE)
_CODE_SPAN = re.compile(r"(`[^`\n]+`(?!`))")
_BACKTICKS = re.compile(r"`+")
_LANGUAGE = re.compile(r"\w*")


def text(words: str) -> str:
    """Plain words, in which only code spans keep their meaning."""
    pieces = _CODE_SPAN.split(mask(words))
    pieces[::2] = [_ACTIVE.sub(r"\\\g<0>", piece) for piece in pieces[::2]]
    return "".join(pieces)


def code(words: str) -> str:
    return f"`{' '.join(mask(words).replace('`', chr(39)).split())}`"


def fenced(content: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(content))])
    return f"{fence}{language}\n{mask(content).rstrip()}\n{fence}"


def page(rule: Rule, source: str) -> str:
    """A rule's page or a part of it. Only a bundled page keeps its markup."""
    if not rule.origin:
        return source.strip()
    pieces, done = [], 0
    for block in Markdown(source).code_blocks:
        pieces.append(text(source[done : block.block.span.start].strip()))
        language = block.language if _LANGUAGE.fullmatch(block.language) else ""
        pieces.append(fenced(source[block.content.start : block.content.end], language))
        done = block.block.span.end
    return "\n\n".join(filter(None, [*pieces, text(source[done:].strip())]))


def content(client: Client, capability: str, markdown: str) -> types.MarkupContent:
    formats = client.supports(capability)
    is_plain = formats and types.MarkupKind.Markdown not in formats
    return types.MarkupContent(
        types.MarkupKind.PlainText if is_plain else types.MarkupKind.Markdown, markdown
    )
