"""Every path, link, import and command of a file, with what it resolves to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import unquote

from groundrules.engine.agents.imports import import_path, imports_in
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.text import Span
from groundrules.engine.project import manifests
from groundrules.engine.project.scripts import Script
from groundrules.engine.references.locate import ending_in, home_folders, joined, locate
from groundrules.engine.references.mentions import Mention, Tree, mentions
from groundrules.engine.references.trees import Fit, best_fit
from groundrules.engine.registry.agents import agents
from groundrules.engine.syntax.markdown import Block, Link
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:|//|www\.")
_MOST_CONTEXT = 12


@dataclass(slots=True)
class Reference:
    kind: Literal["path", "link", "import", "command"]
    text: str  # the path, or the name of the script or target
    span: Span  # of that alone: no `@`, `mdc:`, `#fragment` or `:line`
    path: str | None  # the file or folder that it names, or a command's manifest; None when not found
    folder: str = ""  # that it was resolved from
    fragment: str = ""  # of a link
    script: Script | None = None  # of a command
    mention: Mention | None = None
    agent: str = ""  # of an import
    is_exact: bool = True  # false for a glob, and for the tail of several paths


def references(target: FileView) -> list[Reference]:
    """All of them, in the order of the text. Ask through `target.once`."""
    found = [*target.once(import_references), *target.once(link_references), *target.once(command_references)]
    taken = {one.span.start for one in found}
    found += [one for one in target.once(path_references) if one.span.start not in taken]
    for tree, fit in target.once(fitted_trees):
        found += tree_references(target, tree, fit)
    return sorted(found, key=lambda one: one.span)


def homes(target: FileView) -> tuple[str, ...]:
    return home_folders(target.file)


def import_references(target: FileView) -> list[Reference]:
    found: dict[int, Reference] = {}
    for agent in target.file.importers:
        style = agents()[agent].imports
        folder = "" if style and style.from_root else paths.parent(target.path)
        for one in imports_in(target.document, agent):
            path = import_path(target.path, one.target, agent)
            path = path if path is not None and index.exists(target.workspace, path) else None
            written = target.document.slice(one.span).partition("#")[0].rstrip()
            span = Span(one.span.start, one.span.start + len(written))
            found.setdefault(span.start, Reference("import", one.target, span, path, folder, agent=agent))
    return list(found.values())


def link_references(target: FileView) -> list[Reference]:
    """Links that stay in the repository. One to a heading of the same file has an empty text."""
    links = {link.span: link for link in target.document.markdown.links}
    return [found for link in links.values() if (found := _link_reference(target, link))]


def _link_reference(target: FileView, link: Link) -> Reference | None:
    parts = _link_parts(link.destination, target.document.slice(link.span))
    if parts is None or link.span == link.outer:
        return None
    text, fragment, prefix, length = parts
    span = link.span
    if length != span.end - span.start:
        span = Span(span.start + prefix, span.start + prefix + length)
    own = target.file.base if prefix or text.startswith("/") else paths.parent(target.path)
    # An agent also tries a link from the project's root, and finds the file.
    found = locate(target.workspace, text, (own, *target.once(homes))) if text else (target.path, own)
    path, folder = found or (None, own)
    mention = Mention("link", text, span, link.block)
    return Reference("link", text, span, path, folder, fragment, None, mention)


@lru_cache(maxsize=1024)
def _link_parts(destination: str, written: str) -> tuple[str, str, int, int] | None:
    """A local link's path and fragment, then the path's offset and length as written."""
    local = destination.removeprefix("mdc:")
    if not local or _SCHEME.match(local):
        return None
    prefix = len(destination) - len(local)
    address, _, fragment = local.partition("#")
    length = len(written[prefix:].partition("#")[0].partition("?")[0])
    return unquote(address.partition("?")[0]), unquote(fragment), prefix, length


def path_references(target: FileView) -> list[Reference]:
    """The paths in code spans, prose and shell commands."""
    workspace, folders = target.workspace, target.once(homes)
    found = []
    for mention in target.document.once(mentions).paths:
        text = mention.text
        located = locate(workspace, text, entered_folders(target, mention) if mention.entered else folders)
        is_exact = "*" not in text
        if located is None and is_exact and (tails := ending_in(workspace, text)):
            nearby = (
                locate(workspace, text, context_folders(target, mention.block)) if tails[1:] else tails[0]
            )
            located, is_exact = nearby or tails[0], nearby is not None
        path, folder = located or (None, folders[0])
        found.append(Reference("path", text, mention.span, path, folder, mention=mention, is_exact=is_exact))
    return found


def entered_folders(target: FileView, mention: Mention) -> tuple[str, ...]:
    """Where its `cd` leads, then the file's own folders: each line of a block may start afresh."""
    entered = locate(target.workspace, mention.entered, target.once(homes))
    return (entered.path, *target.once(homes)) if entered else target.once(homes)


def context_folders(target: FileView, block: Block) -> tuple[str, ...]:
    """The folders named in a block, its parent bullets, its lead-in and its headings, nearest first."""
    around = [block]
    while around[-1].parent:
        around.append(around[-1].parent)
    around += filter(None, (block.lead, around[-1].lead))
    heading = block.heading
    while heading:
        around.append(heading)
        heading = heading.heading
    by_block = target.once(_paths_by_block)
    named = tuple(text for one in around for text in by_block.get(one, ())[:_MOST_CONTEXT])
    return _folders_among(target.workspace, named, target.once(homes))


def _paths_by_block(target: FileView) -> dict[Block, list[str]]:
    by_block: dict[Block, list[str]] = {}
    for mention in target.document.once(mentions).paths:
        by_block.setdefault(mention.block, []).append(mention.text)
    return by_block


@query
def _folders_among(workspace: Workspace, named: tuple[str, ...], folders: tuple[str, ...]) -> tuple[str, ...]:
    found = (
        locate(workspace, text, folders) or next(iter(ending_in(workspace, text)), None) for text in named
    )
    return tuple(dict.fromkeys(one.path for one in found if one and index.is_folder(workspace, one.path)))


def fitted_trees(target: FileView) -> list[tuple[Tree, Fit]]:
    fitted = []
    for tree in target.document.once(mentions).trees:
        folders = (*target.once(homes), *context_folders(target, tree.code.block))
        fitted.append((tree, best_fit(target.workspace, tuple(one.path for one in tree.entries), folders)))
    return fitted


def tree_references(target: FileView, tree: Tree, fit: Fit) -> Iterator[Reference]:
    for entry, place in zip(tree.entries, fit.places, strict=True):
        span = Span(entry.start, entry.start + len(entry.name)).shifted(tree.code.content.start)
        folder = fit.places[entry.parent] if entry.parent >= 0 else fit.folder
        path = place if place is not None and index.exists(target.workspace, place) else None
        mention = Mention("tree", entry.name, span, tree.code.block)
        yield Reference("path", entry.name, span, path, folder or "", mention=mention)


def command_references(target: FileView) -> list[Reference]:
    found = []
    for mention in target.document.once(mentions).calls:
        if mention.call and mention.call.name:
            folder = command_folder(target, mention)
            script = _script(target.workspace, folder or "", mention.call.runner, mention.text)
            path = script.manifest if script else None
            found.append(
                Reference("command", mention.text, mention.span, path, folder or "", "", script, mention)
            )
    return found


def command_folder(target: FileView, mention: Mention) -> str | None:
    """Where a command runs; None when it names a folder or a package that is not here."""
    call, workspace = mention.call, target.workspace
    if call and call.package:
        return manifests.package_folder(workspace, call.package)
    written = "/".join(filter(None, (mention.entered, call and call.folder)))
    if not written:
        return target.file.base if target.file.kind != "imported" else paths.parent(target.path)
    found = locate(workspace, written, target.once(homes)) or next(iter(ending_in(workspace, written)), None)
    return found.path if found and joined(found.folder, written) == found.path else None


@query
def _script(workspace: Workspace, folder: str, runner: str, name: str) -> Script | None:
    for manifest in manifests.manifests_above(workspace, folder, runner):
        if name in manifest.scripts:
            return manifest.scripts[name]
    return None
