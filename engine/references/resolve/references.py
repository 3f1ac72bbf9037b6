"""Every path, link, import and command of a file, with what it resolves to."""

from dataclasses import dataclass, field

from groundrules.engine.agents.imports import import_path, imports_in
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.text import Span
from groundrules.engine.project import manifests
from groundrules.engine.project.lookup import script_for
from groundrules.engine.project.tool import Script
from groundrules.engine.references.extract.listings import listing_of
from groundrules.engine.references.extract.mentions import (
    FAINT,
    Mention,
    Tree,
    link_mentions,
    mention_at,
    mentions,
)
from groundrules.engine.references.extract.shapes import extension, import_file_name
from groundrules.engine.references.resolve.locate import ending_in, fills, home_folders, joined, locate
from groundrules.engine.references.resolve.shipped import above_the_skill
from groundrules.engine.references.resolve.trees import Fit, best_fit
from groundrules.engine.registry.agents import agents
from groundrules.engine.syntax.markdown import Block
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_MOST_CONTEXT = 12
_PATH_ORIGINS = frozenset(("code", "prose", "tree", "script", "operand", *FAINT))


@dataclass(slots=True, eq=False)
class Reference:
    """A mention, and what it resolves to."""

    mention: Mention
    path: str | None  # the file or folder that it names, or a manifest; None when not found
    folder: str = ""  # that it was resolved from
    expected: str | None = None  # where it should be, if that is plain from its form
    script: Script | None = None  # of a command
    agent: str = ""  # of an import
    drawn: tuple[Tree, Fit, int] | None = None  # of an entry: its tree, and its position there
    is_exact: bool = True  # false for a glob, a faint mention, and the tail of several paths
    namesake: str | None = None  # a deeper path that ends like it, while the text puts it in another place
    text: str = field(init=False)
    span: Span = field(init=False)
    kind: str = field(init=False)

    def __post_init__(self) -> None:
        mention = self.mention
        self.text, self.span = mention.text, mention.span
        self.kind = "path" if mention.origin in _PATH_ORIGINS else mention.origin


def references(target: FileView) -> list[Reference]:
    """All of them, in the order of the text. Ask through `target.once`."""
    found = [*target.once(import_references), *target.once(link_references), *target.once(command_references)]
    taken = {one.span.start for one in found}
    found += [one for one in target.once(path_references) if one.span.start not in taken]
    return sorted([*found, *target.once(entry_references)], key=lambda one: one.span)


def homes(target: FileView) -> tuple[str, ...]:
    return home_folders(target.file)


def import_references(target: FileView) -> list[Reference]:
    found: dict[int, Reference] = {}
    for agent in target.file.importers:
        style = agents()[agent].imports
        folder = "" if style and style.from_root else target.folder
        for one in imports_in(target.document, agent):
            written = target.document.slice(one.span).partition("#")[0].rstrip()
            span = Span(one.span.start, one.span.start + len(written))
            if span.start not in found:
                path, expected = target.once(_imported, one.target, agent)
                mention = mention_at(target.document, "import", one.target, span)
                found[span.start] = Reference(mention, path, folder, expected, agent=agent)
    return list(found.values())


def _imported(target: FileView, written: str, agent: str) -> tuple[str | None, str | None]:
    """What the agent finds, and where the author meant it to look."""
    path, style = import_path(target.file.read_as or target.path, written, agent), agents()[agent].imports
    if path is not None and index.exists(target.workspace, path):
        return path, path
    meant = import_file_name(written) if style and style.is_bare else written
    return None, import_path(target.file.read_as or target.path, meant, agent)


def link_references(target: FileView) -> list[Reference]:
    found, beside, others = [], target.folder, target.once(homes)
    for link in target.document.once(link_mentions):
        own = target.file.base if link.is_rooted else beside
        # An agent also tries a link from the project's root, and finds the file.
        located = locate(target.workspace, link.text, (own, *others)) if link.text else (target.path, own)
        found.append(Reference(link, *located or (None, own, joined(own, link.text))))
    return found


def path_references(target: FileView) -> list[Reference]:
    """The paths in code spans, prose, diagrams and shell commands."""
    named, folders = target.document.once(mentions), target.once(homes)
    found = [
        _resolved(target, one)
        for one in named.paths
        if one.origin != "pattern" or not fills(target.workspace, one.text, folders)
    ]
    dotted = [_resolved(target, one) for one in named.dotted]
    in_use = {extension(one.path) for one in (*found, *dotted) if one.path}
    if files := [one for one in dotted if extension(one.text) in in_use]:
        found = sorted([*found, *files], key=lambda one: one.span)
    _hold_to_their_lists(target, found)
    return found


def _resolved(target: FileView, mention: Mention) -> Reference:
    workspace, text, own = target.workspace, mention.text, target.once(homes)
    if mention.origin == "pattern" or above_the_skill(workspace, target.file, text):
        return Reference(mention, None, own[0], is_exact=False)
    folders = entered_folders(target, mention) if mention.entered else own
    is_exact = "*" not in text and mention.origin not in FAINT
    if located := locate(workspace, text, folders):
        return Reference(mention, *located, is_exact=is_exact)
    if "*" in text or not (tails := ending_in(workspace, text)):
        return Reference(mention, None, own[0], is_exact=is_exact)
    is_placed = _is_placed(workspace, mention, folders)
    if not (tails[1:] or is_placed):
        return Reference(mention, *tails[0], is_exact=is_exact)
    if nearby := locate(workspace, text, context_folders(target, mention.block)):
        return Reference(mention, *nearby, is_exact=is_exact)
    if is_placed:
        return Reference(mention, None, folders[0], namesake=tails[0].path)
    return Reference(mention, *tails[0], is_exact=False)


def _is_placed(workspace: Workspace, mention: Mention, folders: tuple[str, ...]) -> bool:
    """Whether the text names a real folder for it. One name alone, such as `src/`, is in many packages."""
    if mention.origin == "diagram" and mention.entered and mention.text.endswith("/"):
        above = locate(workspace, mention.entered, folders)
        return above is not None and index.is_folder(workspace, above.path)
    holder = paths.parent(mention.text.removeprefix("./").strip("/"))
    return "/" in holder and ".." not in holder and locate(workspace, holder, folders) is not None


def _hold_to_their_lists(target: FileView, found: list[Reference]) -> None:
    """Among folders that all count from the file's own place, a deeper namesake does not stand in for one."""
    own = target.once(homes)
    folders = (one for one in found if one.path and one.text.endswith("/"))
    for listing, listed in grouped(
        (listing_of(target.document, one.mention), one) for one in folders
    ).items():
        deeper = [one for one in listed if one.folder not in own]
        if listing and len(deeper) == 1 and len(listed) > 2:
            [one] = deeper
            if not locate(target.workspace, one.text, context_folders(target, one.mention.block)):
                one.path, one.folder, one.namesake = None, own[0], one.path


def entered_folders(target: FileView, mention: Mention) -> tuple[str, ...]:
    """Where its `cd` leads, then the file's own folders: each line of a block may start afresh."""
    entered = locate(target.workspace, mention.entered, target.once(homes))
    return (entered.path, *target.once(homes)) if entered else target.once(homes)


def context_folders(target: FileView, block: Block) -> tuple[str, ...]:
    """The folders named in a block, its parent bullets, its lead-in and its headings, nearest first."""
    return target.once(_context_folders, block)


def _context_folders(target: FileView, block: Block) -> tuple[str, ...]:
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
    named = (one for one in target.document.once(mentions).paths if one.origin not in ("word", "diagram"))
    return grouped((mention.block, mention.text) for mention in named)


@query
def _folders_among(workspace: Workspace, named: tuple[str, ...], folders: tuple[str, ...]) -> tuple[str, ...]:
    tries = ((locate(workspace, text, folders), text) for text in named)
    found = (one or next(iter(ending_in(workspace, text)), None) for one, text in tries)
    return tuple(dict.fromkeys(one.path for one in found if one and index.is_folder(workspace, one.path)))


def entry_references(target: FileView) -> list[Reference]:
    found = []
    for tree in target.document.once(mentions).trees:
        folders = (*target.once(homes), *context_folders(target, tree.code.block))
        fit = best_fit(target.workspace, tuple(one.path for one in tree.entries), folders)
        for position, (entry, place) in enumerate(zip(tree.entries, fit.places, strict=True)):
            span = Span(entry.start, entry.start + len(entry.name)).shifted(tree.code.content.start)
            folder = fit.places[entry.parent] if entry.parent >= 0 else fit.folder
            path = place if place is not None and index.exists(target.workspace, place) else None
            mention = Mention("tree", entry.name, span, tree.code.block, note=entry.note)
            found.append(Reference(mention, path, folder or "", place, drawn=(tree, fit, position)))
    return found


def command_references(target: FileView) -> list[Reference]:
    found = []
    for mention in target.document.once(mentions).calls:
        if mention.call and mention.call.name:
            folder = command_folder(target, mention) or ""
            runner, in_package = mention.call.runner, bool(mention.call.package)
            script = script_for(target.workspace, folder, runner, in_package, mention.text)
            found.append(Reference(mention, script.manifest if script else None, folder, script=script))
    return found


def command_folder(target: FileView, mention: Mention) -> str | None:
    """Where a command runs; None when it names a folder or a package that is not here."""
    call, workspace = mention.call, target.workspace
    if call and call.package:
        return manifests.package_folder(workspace, call.runner, call.package)
    if not (mention.entered or (call and call.folder)):
        return target.file.base if target.file.kind != "imported" else target.folder
    written = "/".join(filter(None, (mention.entered, call and call.folder)))
    found = locate(workspace, written, target.once(homes)) or next(iter(ending_in(workspace, written)), None)
    return found.path if found and joined(found.folder, written) == found.path else None
