"""Permission rules, `Tool` or `Tool(specifier)`, in settings and in frontmatter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.engine.agents.config.dialect import Tools
from groundrules.engine.agents.config.reading import Config
from groundrules.engine.base.text import Span
from groundrules.engine.syntax.tree import Node

_RULE = r"(?s)([\w*.-]++)(?:\((.*)\))?"
_LISTED_TOOL = r"([^\s,()\[\]'\"]++)(?:\((?>[^()]++|\([^()]*+\))*+\)?)?"
_ANY_COMMAND = (
    r"(?:(?:/usr)?(?:/bin/)?(?:(?:ba|z|da|fi)?sh(?: -l?c)?|pwsh|powershell|eval|exec|sudo)[: ])?\*+"
)


class Permission(NamedTuple):
    list_path: str
    node: Node
    text: str
    tool: str  # empty when the rule is malformed
    specifier: str | None


def permissions(config: Config) -> Iterator[Permission]:
    lists = config.dialect.permissions
    for path in (*lists.allow, *lists.stricter) if config.shape.permissions else ():
        for node in config.at(f"{path}.*"):
            if (text := node.text) is not None and node.key_span is None:
                rule = re.fullmatch(_RULE, text.strip())
                yield Permission(path, node, text, rule[1] if rule else "", rule[2] if rule else None)


def listed_tools(config: Config, key: str) -> Iterator[tuple[str, Span]]:
    """The names under a frontmatter key, which holds a list or one string."""
    value = config.root.get(key)
    for node in (value.items or [value]) if value else ():
        # Reading the text as written keeps each name's place. Only a block can have a comment inside it.
        for match in re.finditer(_LISTED_TOOL, config.document.slice(node.span)) if node.text else ():
            if match[1].startswith("#"):
                break
            yield match[1], Span(*match.span(1)).shifted(node.span.start)


def runs_any_command(tools: Tools, tool: str, specifier: str | None) -> bool:
    return tool in tools.shells and (specifier is None or bool(re.fullmatch(_ANY_COMMAND, specifier)))
