"""Variables in an MCP server's settings, written in a syntax that its agent does not expand."""

import re
from collections.abc import Iterator

from groundrules.engine.agents.config.reading import Config
from groundrules.engine.agents.config.servers import Server, servers
from groundrules.engine.base.findings import Issue
from groundrules.engine.base.wording import quoted
from groundrules.engine.checks.configuration.shared import config_of, place_of, rewrite
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.syntax.shell import SHELLS, program_name
from groundrules.engine.syntax.tree import Node

# Each group is named for its syntax in the registry, with `_` for `-`.
_VARIABLE = (
    r"\$\{env:(?P<env_prefix>\w++)\}|\$\{input:(?P<input>[\w.-]++)\}"
    r"|\$\{(?P<editor>workspace(?:Folder|Root)\w*+|userHome|pathSeparator)\}"
    r"|\$\{(?P<braces>[A-Z_][A-Z0-9_]*+)(?P<default>:-[^{}]*+)?\}|\{env:(?P<bare_braces>\w++)\}"
    r"|(?:^|(?<=^Bearer ))\$(?P<bare>[A-Z_][A-Z0-9_]*+)$"
)
SPELLINGS = {"braces": "${%s}", "env-prefix": "${env:%s}", "bare-braces": "{env:%s}"}
_PER_VALUE = 5


@check(given=config_of)
def foreign_variable_syntax(target: Target, config: Config) -> Iterator[Issue]:
    if (expanded := config.dialect.servers.variables) is None:
        return
    for server in servers(config):
        for node in _values(config, server):
            found = [(match, _syntax(match)) for match in re.finditer(_VARIABLE, node.text or "")]
            foreign = {match[0]: (match, syntax) for match, syntax in found if syntax not in expanded}
            for match, syntax in list(foreign.values())[:_PER_VALUE]:
                yield _issue(config, node, match, syntax)


def _syntax(match: re.Match[str]) -> str:
    return next(name for name, text in match.groupdict().items() if text).replace("_", "-")


def _values(config: Config, server: Server) -> Iterator[Node]:
    """The strings that nothing but the agent could expand."""
    for key in ("env", "environment", "headers", "http_headers"):
        yield from table.entries.values() if (table := server.node.get(key)) else ()
    yield from filter(None, map(server.node.get, config.dialect.servers.urls))
    words = server.words
    if not any(program_name(word.text or "") in SHELLS for word in words):
        # Proxies for remote servers expand the variables in a header themselves.
        pairs = zip([None, *words], words, strict=False)
        yield from (word for before, word in pairs if not before or before.text != "--header")


def _issue(config: Config, node: Node, match: re.Match[str], syntax: str) -> Issue:
    spec, name = config.dialect.servers, match[syntax.replace("-", "_")]
    # A default may be a credential, so it is never quoted.
    shown = match[0].replace(match["default"], ":-…") if match["default"] else match[0]
    message = f"{config.dialect.title} does not expand {quoted(shown)}, so the server does not get its value"
    span = place_of(config, node.span, match[0])
    if not spec.variables:
        return Issue(span, message, spec.variable_help)
    spelling = SPELLINGS[spec.variables[0]]
    if syntax == "editor":
        return Issue(span, message, "use a relative path, or an environment variable")
    # After a dollar sign, the place found is the inside of another variable.
    if syntax == "input" or match["default"] or config.document.text[span.start - 1] == "$":
        return Issue(span, message, f"use an environment variable, as in `{spelling % 'NAME'}`")
    meant = spelling % name
    return Issue(span, message, f"write {quoted(meant)}", rewrite(config, span, match[0], meant))
