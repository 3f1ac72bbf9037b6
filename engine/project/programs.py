"""The programs that the project itself builds or installs."""

import re

from groundrules.engine.base import paths
from groundrules.engine.registry.bundled import registry_data
from groundrules.engine.registry.cues import says
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_MOST_MANIFESTS = 30
_DEEPEST = 3


@query
def own_programs(workspace: Workspace) -> tuple[str, ...]:
    found: set[str] = set()
    for row in registry_data("programs.yml"):
        near = (path for path in index.named(workspace, row["file"]) if path.count("/") <= _DEEPEST)
        ours = sorted(
            (path for path in near if not says("not-our-own", path)), key=lambda path: path.count("/")
        )
        for path in ours[:_MOST_MANIFESTS]:
            if "runs" in row:
                found.update(row["runs"])
            elif "holder" in row:
                found.add(paths.name(paths.parent(path)))
            elif "entries" in row:
                found.update(name.partition(".")[0] for name in index.children(workspace, path))
            elif "beside" not in row or index.exists(
                workspace, paths.child(paths.parent(path), row["beside"])
            ):
                found.update(_named_in(workspace, path, row.get("within", r"[\s\S]+"), row["name"]))
    return tuple(sorted(name for name in found if len(name) > 1))


@query
def _named_in(workspace: Workspace, path: str, within: str, name: str) -> list[str]:
    parts = re.findall(within, workspace.source(path).text, re.MULTILINE)
    return [found for part in parts for found in re.findall(name, part, re.MULTILINE)]
