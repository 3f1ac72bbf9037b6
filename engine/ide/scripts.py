"""The files of the workspace that hooks and MCP servers name in their commands."""

import re
from collections.abc import Iterator

from groundrules.engine.agents.config.commands import commands
from groundrules.engine.agents.config.reading import Config, read_config
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.text import Span
from groundrules.engine.references.extract.mentions import mention_at
from groundrules.engine.references.resolve.references import Reference
from groundrules.engine.workspace import index

# A whole word, which may start from a variable: `"$ROOT"/a.sh`, `${ROOT}/a.sh`, `./a.sh`.
_PATH = re.compile(
    r"""(?:\$\{?(\w++)\}?(?:\\?")?/|(?<![^\s"']))([\w.][\w./@+-]*+)(?=[\s"';&|)]|\\"|$)""", re.MULTILINE
)
_CHANGES_FOLDER = re.compile(r"\b(?:cd|pushd)\s")


def script_references(target: FileView) -> Iterator[Reference]:
    config, folder = read_config(target.file, target.document), target.file.base
    if config is None:
        return
    for command in commands(config):
        for node in command.nodes:
            runs_elsewhere = command.folder or config.in_plugin or _CHANGES_FOLDER.search(node.text or "")
            for match in _PATH.finditer(target.document.text, *node.span):
                variable, text = match.groups()
                is_ours = _is_anchor(config, variable) if variable else "/" in text and not runs_elsewhere
                path = paths.join(folder, text) if is_ours else None
                if path and index.is_file(target.workspace, path):
                    yield Reference(
                        mention_at(target.document, "script", text, Span(*match.span(2))), path, folder
                    )


def _is_anchor(config: Config, variable: str) -> bool:
    return variable in (
        config.dialect.plugin_variables if config.in_plugin else config.dialect.root_variables
    )
