"""What a model must know of the repository to answer a question. It is part of what a verdict is keyed by."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.placement import is_foreign
from groundrules.engine.base import paths
from groundrules.engine.project.requirements import requirements_in
from groundrules.engine.registry.cues import cue_data
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_LONGEST_FACTS = 8000
_LONGEST_CONFIG = 1500
_LARGEST_FAMILY = 4
_MOST_PACKAGES = 30

# To read a further manifest here would void the verdicts that are stored.
_MANIFESTS = ("Cargo.toml", "composer.json", "go.mod", "package.json", "pyproject.toml", "requirements.txt")
_FORMATTERS = {"Cargo.toml": "rustfmt", "go.mod": "gofmt"}
_LINTER_CONFIG = (
    r"\.?(?:prettier|eslint|stylelint|oxlint|oxfmt)(?:rc|\.config)(?:\.\w+)?|biome\.jsonc?|dprint\.json|\.?ruff\.toml"
    r"|\.flake8|\.pylintrc|\.?rustfmt\.toml|\.golangci\.\w+|\.rubocop\.yml|\.clang-format|\.swiftlint\.yml"
    r"|\.formatter\.exs|analysis_options\.yaml|\.php-cs-fixer(?:\.dist)?\.php"
)
_LINTER_TABLE = r"(?m)^\[tool\.(?:ruff|black|isort|pylint|flake8)\b.*(?>\n(?!\[).*)*+"
_GIT_HOOK_MANAGERS = (".pre-commit-config.yaml", "lefthook.yml", ".lefthook.yml", ".husky", ".githooks")


@query
def stack_facts(workspace: Workspace, folder: str) -> str:
    """Names without versions: a version bump is `stale-version`'s business, and keeps the verdict."""
    holders = {paths.parent(path) for name in _MANIFESTS for path in index.named(workspace, name)}
    below = [at for at in holders if paths.is_within(at, folder) and not is_foreign(at)]
    below.sort(key=lambda at: (len(at.split("/")) if at else 0, at))
    folders = {*paths.ancestors(folder), *below[:_MOST_PACKAGES]}
    names = defaultdict(set)
    for requirement in (one for at in folders for one in requirements_in(workspace, at)):
        is_shown = requirement.role in ("dependency", "indirect") and not requirement.name.startswith(
            "@types/"
        )
        if is_shown and paths.name(requirement.manifest) in _MANIFESTS:
            names[paths.name(requirement.manifest)].add(requirement.name)
    lines = [f"dependencies in {manifest} files: {_summary(names[manifest])}" for manifest in sorted(names)]
    unread = [name for name in cue_data("words")["unread-manifests"].split() if index.named(workspace, name)]
    if len(below) > _MOST_PACKAGES:
        unread.append("the manifests of further packages")
    return _cut("\n".join(lines + [f"not read: {name}" for name in unread]), _LONGEST_FACTS) if lines else ""


def _summary(names: set[str]) -> str:
    """A large family of packages stands as `@scope/*`."""
    scopes = Counter(name.partition("/")[0] for name in names if name.startswith("@"))
    large = {scope for scope, count in scopes.items() if count > _LARGEST_FAMILY}
    shown = {f"{scope}/*" if (scope := name.partition("/")[0]) in large else name for name in names}
    return ", ".join(sorted(shown))


@query
def linter_facts(workspace: Workspace, folder: str) -> str:
    found = (fact for at in (folder, *paths.ancestors(folder)) for fact in _linters_in(workspace, at))
    return _cut("\n".join(found), _LONGEST_FACTS)


def _linters_in(workspace: Workspace, folder: str) -> Iterator[str]:
    for name in index.children(workspace, folder):
        path = paths.child(folder, name)
        if formatter := _FORMATTERS.get(name):
            yield f"{path}: the toolchain comes with {formatter}"
        elif re.fullmatch(_LINTER_CONFIG, name):
            yield _config(path, workspace.source(path).text)
        elif name == "pyproject.toml" and (tables := re.findall(_LINTER_TABLE, workspace.source(path).text)):
            yield _config(path, "\n".join(tables))


def _config(path: str, text: str) -> str:
    lines = (line.strip() for line in text.split("\n"))
    settings = "\n".join(line for line in lines if line and not line.startswith(("#", "//")))
    return f"{path}:\n{_cut(settings, _LONGEST_CONFIG)}"


@query
def guard_facts(workspace: Workspace) -> str:
    """The team's deny rules and hooks. A personal settings file guards nobody else."""
    lines = []
    for file in agent_files(workspace).values():
        if file.kind == "settings" and not file.published and ".local." not in file.path:
            root = workspace.document(file.path).data.root
            for keys in (("permissions", "deny"), ("permissions", "ask"), ("permission",), ("hooks",)):
                if root and (node := root.get(*keys)) and node.value:
                    value = json.dumps(node.plain(), ensure_ascii=False, default=str)
                    lines.append(f"{file.path} {'.'.join(keys)}: {_cut(value, _LONGEST_CONFIG)}")
    managers = (name for name in _GIT_HOOK_MANAGERS if index.exists(workspace, name))
    hooks = [f"git hooks are set up in {name}" for name in managers]
    return _cut("\n".join((lines or ["no agent has a deny rule or a hook"]) + hooks), _LONGEST_FACTS)


def _cut(text: str, longest: int) -> str:
    """At a space, since half of a secret would not be known for one and masked."""
    if len(text) <= longest:
        return text
    end = max(text.rfind(" ", 0, longest), text.rfind("\n", 0, longest), 0)
    return f"{text[:end]} [the rest is left out]"
