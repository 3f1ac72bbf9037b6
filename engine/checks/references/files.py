"""Paths, links and symlinks that lead nowhere."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from groundrules.engine.base import paths
from groundrules.engine.base.findings import Fix, Issue
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import closest, mistypes, quoted
from groundrules.engine.references import context
from groundrules.engine.references.anchors import anchors
from groundrules.engine.references.counts import all_missing
from groundrules.engine.references.labels import label_edits
from groundrules.engine.references.locate import cannot_be_known, in_other_case
from groundrules.engine.references.missing import Missing
from groundrules.engine.references.missing_entries import missing_entries
from groundrules.engine.references.missing_links import import_file_name, missing_links
from groundrules.engine.references.missing_paths import missing_paths
from groundrules.engine.references.resolve import link_references, references
from groundrules.engine.references.suggestions import nearest_match, new_place, rewritten, sure_place
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.syntax.markdown import Block
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query


def repointed(target: Target, found: Missing, path: str, *, safe: bool = False) -> Fix | None:
    """A fix that makes a reference name `path`; None when it cannot be written there, or would read wrongly."""
    reference, document = found.reference, target.document
    span, origin = reference.span, reference.mention.origin if reference.mention else ""
    text = rewritten(reference.text, path, found.folder)
    if origin in ("code", "prose") and not reference.text.startswith("."):
        # Such a path is read from the root too, and may have been written from there.
        from_root = rewritten(reference.text, path, "")
        is_alike = from_root.count("/") == reference.text.count("/") != text.count("/")
        text = from_root if is_alike or text.startswith("../") else text
    if reference.kind == "link":
        text = re.sub(r"[\s()<>%#?]", lambda match: quote(match[0]), text)
    elif re.search(r"[^\w\u0300-\u036f\u3099\u309a./@+\[\]()-]", text):
        return None
    if reference.kind == "import":
        name = import_file_name(document.slice(span))
        span = Span(span.start, span.start + len(name)) if reference.text.startswith(name) else span
    block = document.markdown.block_at(span.start)
    if (origin == "tree" and text.startswith("../")) or _stands_beside(target, found, path):
        return None
    if (
        block
        and context.is_about_its_name(document, block, span)
        and (found.recased or reference.kind == "path")
    ):
        return None
    labels = label_edits(document, span, found.expected, path) if reference.kind == "link" else []
    edits = tuple(document.edit(*change) for change in (*labels, (span, text)))
    return Fix(f"Change to {quoted(text)}", safe, edits)


def _stands_beside(target: Target, found: Missing, path: str) -> bool:
    """Whether its own block or list names that path too, and so tells the two apart."""
    span = found.reference.span
    block = target.document.markdown.block_at(span.start)
    if block is None or (block.kind == "code" and is_script(found)):
        return False
    return _group_of(block) in target.once(_groups_by_path).get(path, ())


def _group_of(block: Block) -> object:
    return (block.kind, block.lead) if block.kind in ("item", "row") else block


def _groups_by_path(target: Target) -> dict[str, set[object]]:
    groups: dict[str, set[object]] = {}
    for one in target.once(references):
        is_label = target.document.text[one.span.end : one.span.end + 3].lstrip("`").startswith("](")
        if one.path and not is_label and (block := target.document.markdown.block_at(one.span.start)):
            groups.setdefault(one.path, set()).add(_group_of(block))
    return groups


def dead_issue(target: Target, found: Missing, message: str) -> Issue:
    workspace = target.workspace
    sure = None if "*" in found.expected else sure_place(workspace, found.expected)
    place = None if "*" in found.expected else sure or nearest_match(workspace, found.expected)
    if place is None:
        return Issue(found.reference.span, message, "name what has taken its place, or remove the mention")
    fix = repointed(target, found, sure) if sure else None
    return Issue(found.reference.span, message, f"did you mean {quoted(place)}?", fix)


def is_script(found: Missing) -> bool:
    return found.reference.mention is not None and found.reference.mention.origin == "script"


@check()
def dead_path(target: Target) -> Iterator[Issue]:
    for found in (*target.once(missing_paths), *target.once(missing_entries)):
        if not found.recased and not is_script(found):
            written, mention = found.reference.text, found.reference.mention
            shown = (
                found.expected + "/" * written.endswith("/")
                if mention and mention.origin == "tree"
                else written
            )
            fault = "matches no file" if "*" in written else "does not exist"
            yield dead_issue(target, found, f"{quoted(shown)} {fault}, so the agent will look for it in vain")


@check()
def dead_link(target: Target) -> Iterator[Issue]:
    for found in target.once(missing_links):
        if not found.recased:
            message = f"{quoted(found.reference.text)} does not exist, so the agent cannot follow this link"
            yield dead_issue(target, found, message)


@check()
def path_case(target: Target) -> Iterator[Issue]:
    for found in target.once(all_missing):
        if not found.recased:
            continue
        reference, document = found.reference, target.document
        block = document.markdown.block_at(reference.span.start)
        is_safe = not block or context.only_points(document, block, reference.span, reference.kind != "path")
        is_recoded = found.recased.lower() != found.expected.lower()
        form = "with its accents encoded another way" if is_recoded else quoted(found.recased)
        yield Issue(
            reference.span,
            f"{quoted(reference.text)} is spelled {form} in the repository, so it is not found on Linux",
            "write it in the same Unicode form" if is_recoded else "write it in the same letter case",
            repointed(target, found, found.recased, safe=is_safe),
        )


@check()
def dead_anchor(target: Target) -> Iterator[Issue]:
    document = target.document
    for link in target.once(link_references):
        # The file may be there in another checkout, as when it is built or in a submodule.
        target.is_conclusive &= not link.fragment or bool(
            link.path and _is_readable(target.workspace, link.path)
        )
        if not link.fragment or not link.path or not (link.path == target.path or link.path.endswith(".md")):
            continue
        known = _anchor_names(target.workspace, link.path)
        if (
            not known
            or re.fullmatch(r"L\d.*|top|.*[:={$<].*", link.fragment)
            or _bare(link.fragment) in known
        ):
            continue
        written = re.compile(r"#[^\s)>]*", re.ASCII).match(document.text, link.span.end)
        # Where brackets or escapes hide its end, a fix would replace only a part of it.
        if written is None or unquote(written[0][1:]) != link.fragment:
            continue
        span, wanted = Span(*written.span()), _bare(link.fragment)
        longer = [name for name in known if name.startswith(wanted)]
        near = longer[0] if len(longer) == 1 else closest(wanted, known, 0.7)
        where = "" if link.path == target.path else f" of {quoted(link.path)}"
        message = f"no heading{where} matches {quoted('#' + link.fragment)}, so the link points at no section"
        if near:
            anchor = "#" + known[near]
            fix = document.replace(span, anchor, f"Change to {quoted(anchor)}", safe=False)
            is_sure = f"{known[near]}-".startswith(f"{link.fragment.lower()}-") or mistypes(
                link.fragment.lstrip("0123456789-"), known[near].lstrip("0123456789-")
            )
            yield Issue(span, message, f"did you mean {quoted(anchor)}?", fix if is_sure else None)
        else:
            yield Issue(span, message, "name a heading that exists, or link to the whole file")


def _bare(anchor: str) -> str:
    """Renderers differ on punctuation and emoji, and an agent finds the heading either way."""
    return "".join(filter(str.isalnum, anchor.lower().removeprefix("user-content-")))


@query
def _is_readable(workspace: Workspace, path: str) -> bool:
    return workspace.source(path).problem in (None, "folder")


@query
def _anchor_names(workspace: Workspace, path: str) -> dict[str, str]:
    return {_bare(name): name for name in workspace.document(path).once(anchors)}


@check(needs_text=False)
def dangling_symlink(target: Target) -> Iterator[Issue]:
    if target.document.source.problem != "dangling":
        return
    workspace = target.workspace
    written = workspace.link_text(target.path) or ""
    expected = paths.join(paths.parent(target.path), written)
    if expected and (index.in_submodule(workspace, expected) or cannot_be_known(workspace, expected)):
        return
    place = expected and (in_other_case(workspace, expected) or new_place(workspace, expected))
    better = paths.relative_to(place, paths.parent(target.path)) if place and place != target.path else None
    yield Issue(
        target.document.first_line,
        f"this symlink points at {quoted(written)}, which leads to no file, so the agent loads nothing",
        f"point it at {quoted(better)}" if better else "point it at a file that exists, or remove it",
    )
