"""Everything that a config file makes its agent run."""

from collections.abc import Iterator
from typing import NamedTuple

from groundrules.engine.agents.config.hooks import handlers
from groundrules.engine.agents.config.reading import Config, text_at
from groundrules.engine.agents.config.servers import Server, servers
from groundrules.engine.syntax.tree import Node


class Command(NamedTuple):
    subject: str  # what runs it, for a message
    nodes: list[Node]  # one line for a shell, or a program and its arguments
    in_shell: bool
    folder: str = ""  # where it is told to run


def commands(config: Config) -> Iterator[Command]:
    for handler in handlers(config):
        folder = text_at(handler.node, "cwd")
        if handler.node.get("args"):
            yield Command("the hook", Server("", handler.node).words, False, folder)
            continue
        for key in config.dialect.hooks.commands:
            if (node := handler.node.get(key)) and node.text:
                yield Command("the hook", [node], True, folder)
    for path in config.shape.commands:
        yield from (Command(f"`{path}`", [node], True) for node in config.at(path) if node.text)
    for server in servers(config):
        if words := server.words:
            is_line = config.dialect.servers.splits_command and len(words) == 1
            yield Command("the MCP server", words, is_line, text_at(server.node, "cwd"))
