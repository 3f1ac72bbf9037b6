"""Credentials written out in a file that agents read."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.engine.agents.config.servers import servers
from groundrules.engine.base.findings import Fix, Issue
from groundrules.engine.base.secrets import Secret, find_secrets
from groundrules.engine.base.wording import quoted
from groundrules.engine.checks.configuration.shared import config_of
from groundrules.engine.checks.configuration.variables import SPELLINGS
from groundrules.engine.registry.cues import says
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.tree import Node
from groundrules.engine.workspace import index

_VARIABLES = ("env", "environment")
_EXPANDED_FIELDS = (*_VARIABLES, "headers", "args", "command")


class _Setting(NamedTuple):
    """A string of an MCP server in which the agent expands variables."""

    node: Node
    server: str
    variable: str  # the environment variable that it sets, if any


@check()
def secret(target: Target) -> Iterator[Issue]:
    document, workspace = target.document, target.workspace
    found = [one for one in find_secrets(document.text) if _is_real(document, one)]
    if not found:
        return
    is_private = index.is_private(workspace, target.path)
    # An ignored config file is a proper home for a credential; an ignored prompt still goes to the model.
    if is_private and not document.is_markdown:
        return
    reach = "is sent to the model" if is_private else "anyone who can read the repository can use it"
    for one in found:
        subject = f"{one.what} is written out" if one.what else f"{quoted(one.name)} has a literal value"
        fix = _use_variable(target, one)
        yield Issue(
            one.span,
            f"{subject}, so {'it ' * is_private}{reach}",
            f"revoke it, and {_remedy(target, fix)}",
            fix,
            ceiling="medium" if is_private else "high" if one.evidence == "literal" else None,
        )


def _is_real(document: Document, found: Secret) -> bool:
    if found.evidence in ("shape", "sample"):
        return found.evidence == "shape"
    if not document.is_markdown or found.span.start < document.body_start:
        return True
    return found.evidence == "random" and not _is_illustration(document, found.span.start)


def _is_illustration(document: Document, offset: int) -> bool:
    """Whether the words just before a value, or those that introduce its block, present it as an example."""
    block = document.markdown.block_at(offset)
    if block is None:
        return False
    around = [one.span for one in (block.heading, block.lead) if one and one.kind != "code"]
    around_texts = [document.text[max(start, end - 200) : end] for start, end in around]
    before = document.text[max(block.span.start, offset - 200) : offset]
    # A host such as example.com says nothing of the value that is sent to it.
    return any(says("sample-value", text.replace("example.", "")) for text in (before, *around_texts))


def _remedy(target: Target, fix: Fix | None) -> str:
    if fix:
        return f"write `{fix.edits[0].text}` here, with the new value in that environment variable"
    config = config_of(target)
    advice = config and config.dialect.servers.variable_help
    return advice or "keep the new value in an environment variable, which this file can name"


def _use_variable(target: Target, found: Secret) -> Fix | None:
    config, document = config_of(target), target.document
    if not config or not config.dialect.servers.variables:
        return None
    settings = target.once(_settings)
    at = bisect_right(settings, found.span.start, key=lambda setting: setting.node.span.start) - 1
    if at < 0 or settings[at].node.span.end <= found.span.end:
        return None
    node, server, name = settings[at]
    if not name or node.text != document.slice(found.span):
        role = "token" if found.name.lower() == "authorization" else re.sub(r"(?i)^(?:-+|x-)", "", found.name)
        is_telling = (found.evidence == "shape" and role != "API_KEY") or server.lower() in role.lower()
        name = (role if is_telling else f"{server}_{role}").upper()
    name = re.sub(r"^(?=\d)|\W+", "_", name, flags=re.ASCII)
    variable = SPELLINGS[config.dialect.servers.variables[0]] % name
    return document.replace(found.span, variable, f"Read it from the variable {name}", safe=False)


def _settings(target: Target) -> list[_Setting]:
    config = config_of(target)
    if config is None or target.document.is_markdown:
        return []
    found = [
        _Setting(node, server.name, str(trail[-1]) if trail[0] in _VARIABLES else "")
        for server in servers(config)
        for trail, node in server.node.walk()
        if node.text and trail and trail[0] in (*_EXPANDED_FIELDS, *config.dialect.servers.urls)
    ]
    return sorted(found, key=lambda setting: setting.node.span)
