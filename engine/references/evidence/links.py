"""Evidence about a link, its anchor, or an import."""

import re

from groundrules.engine.base import paths
from groundrules.engine.references.evidence.case import Case, Sign, signal
from groundrules.engine.references.extract.shapes import extension, import_file_name, names_file, path_in
from groundrules.engine.references.resolve.names import anchor_names
from groundrules.engine.registry.agents import agents
from groundrules.engine.registry.cues import says
from groundrules.engine.workspace import index

_LONGEST_PATH = 300


@signal
def template_link(case: Case) -> Sign:
    return case.file.kind == "resource" and bool(says("template", case.target.path))


@signal
def not_a_path(case: Case) -> Sign:
    text = case.text
    if not case.expected or len(import_file_name(text) if case.reference.agent else text) >= _LONGEST_PATH:
        return True
    if case.form == "entry":
        # A name that goes on after a space is not read in full.
        goes_on = re.match(r" [^\W_]", case.mention.note) and not text.endswith("/") and "." not in text
        return path_in(text) != text or "*" in text or bool(goes_on)
    return re.search(r"^[~$@]|[*\\]" if case.form == "link" else r"[<{$*]", text) is not None


@signal
def local_link(case: Case) -> Sign:
    text = case.text
    # Without an extension it may be a page of a site; so may all that starts at an unknown root.
    if text[0] == "/":
        return bool(case.respelling) or (
            names_file(text) and extension(text) != "html" and case.existing != case.folder
        )
    return bool(case.respelling) or names_file(text) or text.endswith("/")


@signal
def site_link(case: Case) -> Sign:
    """A page that was pasted in from a site keeps its links, but not the site's address."""
    is_route = case.text.startswith("/") and not extension(case.text) and len(case.text) > 1
    return is_route and case.is_standing and bool(case.around.says("link-to-read", "before"))


@signal
def file_import(case: Case) -> Sign:
    name = import_file_name(case.text)
    if (
        not case.is_bare_import
        or name.startswith(("./", "../"))
        or extension(name) in ("md", "mdc", "mdx", "txt")
    ):
        return True
    if name.startswith("types/"):
        return False  # the scope of TypeScript's declaration packages
    if "/" not in name and extension(name) in ("json", "toml", "yaml", "yml"):
        return True
    # A package or a handle stands in a sentence or a list; a path on a line of its own is an import.
    lines, folder_exists = case.document.lines, case.existing != case.folder
    line = lines.texts[lines.number(case.mention.span.start) - 1]
    if (
        len(line) <= _LONGEST_PATH
        and line.strip() == f"@{name}"
        and "/" in name
        and (folder_exists or names_file(name))
    ):
        return True
    return names_file(name) and (folder_exists or index.is_file(case.workspace, paths.join("", name) or ""))


@signal
def run_on(case: Case) -> Sign:
    name, styles = import_file_name(case.text), (agents()[agent].imports for agent in case.file.importers)
    return (
        any(style and not style.end_unknown for style in styles)
        and (names_file(name) or "/" in name)
        and name
    )


@signal
def from_the_root(case: Case) -> Sign:
    path = paths.join(case.file.base, import_file_name(case.text))
    return path if path and index.is_file(case.workspace, path) else None


@signal
def no_such_heading(case: Case) -> Sign:
    return bool(anchor_names(case.workspace, case.expected)) and case.expected
