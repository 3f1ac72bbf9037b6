"""The rules that a workspace has: the bundled ones, then its packs', then its own."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from groundrules.engine.base import paths
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.source import Source, read_source
from groundrules.engine.base.spelling import canonical
from groundrules.engine.base.wording import quoted
from groundrules.engine.catalogue.building import bundled_rules
from groundrules.engine.catalogue.rule_file import FileProblem, ReadDocument, read_rule
from groundrules.engine.rules.rule import Rule, names_of
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.tree import Problem
from groundrules.engine.workspace import disk, index
from groundrules.engine.workspace.config_files import config_files
from groundrules.engine.workspace.settings import settings
from groundrules.engine.workspace.workspace import Workspace, query

RULES_FOLDER = ".groundrules/rules"
EMACS_LOCK = ".#"  # starts the name of a symlink to nothing, while a file has unsaved changes
_INHERITED = ("generated", "refactoring")


class Loaded(NamedTuple):
    rules: dict[str, Rule]
    problems: list[FileProblem]  # an absolute path is a file of a pack outside the workspace


def load_folder(folder: Path) -> Loaded:
    real_folder = canonical(folder)

    def read(path: str) -> Document:
        is_inside = canonical(path).is_relative_to(real_folder)
        return Document(path, read_source(Path(path)) if is_inside else Source(problem="outside"))

    return _load(list(filter(_is_rule_file, disk.markdown_below(folder, ""))), read)


@query
def catalogue(workspace: Workspace) -> dict[str, Rule]:
    """By id. A rule of the workspace replaces a bundled one that has its id."""
    bundled, added = bundled_rules(), _added_rules(workspace).rules
    return bundled | {name: _in_place_of(bundled.get(name), rule) for name, rule in added.items()}


def _in_place_of(bundled: Rule | None, rule: Rule) -> Rule:
    """A copy that is older than these keys behaves as the rule that it was made from."""
    inherited = {
        key: bundled.frontmatter[key] for key in _INHERITED if bundled and key in bundled.frontmatter
    }
    return replace(rule, frontmatter={**inherited, **rule.frontmatter}) if inherited else rule


def rule_names(workspace: Workspace) -> set[str]:
    return names_of(catalogue(workspace))


def rule_problems(workspace: Workspace) -> list[FileProblem]:
    return _added_rules(workspace).problems


@query
def pack_folders(workspace: Workspace) -> tuple[Path, ...]:
    named = [_named_pack(workspace, folder) for folder in settings(workspace).packs if "\0" not in folder]
    return (*named, *workspace.options.packs)


def _named_pack(workspace: Workspace, written: str) -> Path:
    """The disk cannot follow a symlink that git checked out as text."""
    real = workspace.real_path(written) if workspace.listing().text_links else None
    return workspace.root / real if real else workspace.look(disk.resolved, written)


@query
def _added_rules(workspace: Workspace) -> Loaded:
    added = Loaded({}, [])
    for folder in (*pack_folders(workspace), workspace.root / RULES_FOLDER):
        rules, problems = _load_pack(workspace, folder)
        added.rules.update(rules)
        added.problems.extend(problems)
    for file in config_files(workspace).files:
        packs = file.root and file.root.get("packs")
        for node in packs.items if packs else ():
            written = file.pack(node.text or "")
            if "\0" in written or not _pack_files(workspace, _named_pack(workspace, written)):
                problem = Problem(node.span, f"{quoted(node.text)} holds no rule files")
                added.problems.append(FileProblem(*file.told(problem)))
    return added


def _load_pack(workspace: Workspace, folder: Path) -> Loaded:
    def read(path: str) -> Document:
        if not Path(path).is_absolute():
            return workspace.document(path)
        # A pack's symlinks and `patterns` paths may not lead out of it.
        is_inside = workspace.look(disk.resolved, path).is_relative_to(
            workspace.look(disk.resolved, str(folder))
        )
        return Document(path, workspace.pack_source(Path(path)) if is_inside else Source(problem="outside"))

    return _load([path for path in _pack_files(workspace, folder) if not _is_a_gap(workspace, path)], read)


def _is_a_gap(workspace: Workspace, path: str) -> bool:
    """An own rule that a sparse checkout lacks is not broken. The report names it among what was not checked."""
    real = paths.is_within(path, RULES_FOLDER) and workspace.real_path(path)
    return bool(real and index.is_left_out(workspace, real))


@query
def _pack_files(workspace: Workspace, folder: Path) -> list[str]:
    found = list(filter(_is_rule_file, workspace.look(disk.markdown_below, str(folder))))
    if not folder.is_relative_to(workspace.root):
        return found
    inside = paths.join("", folder.relative_to(workspace.root).as_posix()) or ""
    # The index adds unsaved buffers; the disk adds a pack that git ignores or that is a submodule.
    on_disk = [Path(file).relative_to(workspace.root).as_posix() for file in found]
    plain = set(filter(_is_rule_file, (*on_disk, *index.files_under(workspace, inside))))
    return sorted(plain.union(_only_behind_links(workspace, inside, plain)))


def _only_behind_links(workspace: Workspace, folder: str, plain: set[str]) -> list[str]:
    """A symlink to a folder may give a rule several paths, of which the first counts."""
    linked = sorted(path for path in workspace.listing().through_links if paths.is_within(path, folder))
    by_target = grouped((workspace.real_path(path) or path, path) for path in filter(_is_rule_file, linked))
    known = set(map(workspace.real_path, plain)) if linked else set()
    return [first for target, (first, *_) in by_target.items() if target not in known]


def _is_rule_file(path: str) -> bool:
    name = paths.name(path)
    return name.endswith(".md") and name.lower() != "readme.md" and not name.startswith(EMACS_LOCK)


def _load(files: list[str], read: ReadDocument) -> Loaded:
    loaded = Loaded({}, [])
    for path in files:
        rule, problems = read_rule(path, read)
        loaded.problems.extend(problems)
        if rule and rule.id in loaded.rules:
            message = (
                f"{quoted(paths.name(loaded.rules[rule.id].origin))} already has the id {quoted(rule.id)}"
            )
            document = read(path)
            node = document.data.root and document.data.root.get("id")
            loaded.problems.append(
                FileProblem(path, Problem(node.span if node else document.first_line, message))
            )
        elif rule:
            loaded.rules[rule.id] = rule
    return loaded
