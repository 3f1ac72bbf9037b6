"""Names that clash with each other, or with their folder."""

from collections.abc import Iterator

from groundrules.engine.agents.discovery import agent_file, agent_files
from groundrules.engine.agents.frontmatter import format_of
from groundrules.engine.agents.frontmatter_reading import read_keys
from groundrules.engine.base import paths
from groundrules.engine.base.findings import Issue, Related
from groundrules.engine.base.wording import quoted
from groundrules.engine.checks.frontmatter.edits import Change, as_text, fix_of
from groundrules.engine.checks.frontmatter.header import Header, read_header
from groundrules.engine.checks.frontmatter.purpose import is_among_skills, is_another_tools
from groundrules.engine.checks.frontmatter.values import accepts, name_from_path
from groundrules.engine.registry.agents import agents
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, keyed_query, query


@check(given=read_header, passes_when="the skill has its folder's name")
def skill_named_as_folder(target: Target, header: Header) -> Iterator[Issue]:
    node = header.form.name_is_folder and header.entries.get("name")
    if not node or not node.text or not accepts(header.form, header.form.keys["name"], node):
        return
    # Whatever installs such a skill chooses its folder.
    if target.file.published and (not is_among_skills(target.path) or is_another_tools(target)):
        return
    places = [found.path for found in target.file.placements]
    folders = [paths.name(paths.parent(path)) for path in (*places, target.path)]
    if not folders[0] or node.text.strip() in folders or _first_of_name(target.workspace, target.path):
        return
    name, fix = name_from_path(target, header.form.keys["name"]), None
    if name and node.style not in ("|", ">"):
        fix = fix_of(target.document, f"Rename the skill to `{name}`", Change(node.span, as_text(name)))
    yield Issue(
        node.span,
        f"the skill is named {quoted(node.text)} but its folder is {quoted(folders[0])}, "
        "which the Agent Skills specification does not allow",
        "give the skill and its folder the same name",
        fix,
        ceiling="low" if target.file.published else None,
    )


@check(given=read_header, passes_when="no other file has this name")
def name_is_unique(target: Target, header: Header) -> Iterator[Issue]:
    kind = target.file.kind
    reader = header.form.reader
    if header.form.unique_name and (first := _first_of_name(target.workspace, target.path)):
        node = header.entries["name"]
        yield Issue(
            node.span,
            f"{quoted(first)} is also named {quoted(node.text)}, so {reader} loads only one of them",
            f"give each {kind} a name of its own",
            related=(Related(first, "has the same name"),),
        )
    if header.form.yields_to and (winner := _namesake(target, header.form.yields_to)):
        yield Issue(
            target.document.first_line,
            f"{quoted(winner)} has the same name, so {reader} runs it in place of this {kind}",
            f"rename or remove the {kind}",
            related=(Related(winner, "takes precedence"),),
        )


def _namesake(target: Target, format_name: str) -> str | None:
    found = target.file.placements[0]
    name, folder = paths.name(found.path).removesuffix(".md"), paths.child(found.base, found.place.folder)
    if target.file.published or paths.parent(found.path) != folder:
        return None
    own = (one for one in agents()[target.file.owner].places if not one.borrowed)
    places = (one for one in own if one.format == format_name)
    candidates = (paths.child(found.base, place.path.replace("*", name)) for place in places)
    return next((path for path in candidates if index.is_file(target.workspace, path)), None)


@query
def _first_of_name(workspace: Workspace, path: str) -> str | None:
    """The earlier file that has this one's name."""
    file, name = agent_file(workspace, path), _unique_name(workspace, path)
    if file is None or name is None:
        return None
    first = _named(workspace, (file.base, name), file.owner, file.format)[0]
    return None if first == path else first


@keyed_query
def _named(workspace: Workspace, owner: str, format_name: str) -> Iterator[tuple[tuple[str, str], str]]:
    for file in agent_files(workspace).values():
        if (file.owner, file.format) == (owner, format_name) and (name := _unique_name(workspace, file.path)):
            yield (file.base, name), file.path


@query
def _unique_name(workspace: Workspace, path: str) -> str | None:
    file = agent_file(workspace, path)
    form = file and format_of(file)
    if not form or not form.unique_name:
        return None
    entries, error = read_keys(workspace.document(path), form)
    return None if error or "name" not in entries else entries["name"].text or None
