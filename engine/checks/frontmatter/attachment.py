"""Rules that nothing brings into the agent's context."""

import re
from collections.abc import Iterator

from groundrules.engine.agents.frontmatter import Way
from groundrules.engine.agents.frontmatter_reading import has_value
from groundrules.engine.agents.frontmatter_scope import glob_node, unmet, way_of
from groundrules.engine.agents.placement import is_page
from groundrules.engine.base import paths
from groundrules.engine.base.findings import Fix, Issue
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import choices, listed, quoted
from groundrules.engine.checks.frontmatter.edits import Change, fix_of, quote, set_key, takes_new_keys
from groundrules.engine.checks.frontmatter.header import Header, read_header
from groundrules.engine.checks.frontmatter.meant import meant_keys
from groundrules.engine.checks.frontmatter.patterns import all_usable
from groundrules.engine.checks.frontmatter.purpose import is_pointed_at
from groundrules.engine.checks.frontmatter.values import accepts
from groundrules.engine.registry.cues import says
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.syntax.tree import Node

_SCOPE_IN_PROSE = r"(?im)^\W{0,4}appl(?:y|ies) ?to\W{0,2}:[ \t]*`?([\w./*{},-]*\*[\w./*{},-]*)`?[ \t]*$"
_OPENING_LENGTH = 500


@check(given=read_header, passes_when="the rule can be attached")
def rule_can_attach(target: Target, header: Header) -> Iterator[Issue]:
    document = target.document
    if not header.form.attach or not document.text[document.body_start :].strip():
        return
    form, entries = header.form, header.entries
    deciding = (form.mode_keys | form.glob_keys) & entries.keys()
    given = (key for key in deciding if entries[key].value is not None)
    is_valid = all(accepts(form, form.keys[key], entries[key]) for key in given)
    if not is_valid or target.once(meant_keys):
        return
    way = way_of(form, entries)
    if lacking := unmet(way, form, entries):
        empty, needs = entries.get(lacking[0]), listed([f"`{key}`" for key in lacking])
        yield Issue(
            empty.label_span if empty else entries[way.when[0]].span,
            f"`{_setting(way)}` needs a value for {needs}, so {form.reader} never attaches this rule",
            f"fill in {needs}, or choose another `{way.when[0]}`",
            # Beside globs, a description would only leave them idle.
            _attach_by_globs(target, header)
            if has_value(glob_node(form, entries))
            else _lift_from_body(target, lacking),
        )
    elif way.by_omission and way.when:
        node = entries[way.when[0]]
        message = f"`{way.when[0]}` is an empty list, so {form.reader} never attaches this rule"
        yield Issue(node.label_span, message, "list the globs, or remove the key to load the rule always")
    elif way.by_omission and not _is_called_by_name(target, has_mode=bool(deciding & form.mode_keys)):
        wanted = choices([_setting(one) if one.when else one.needs[0] for one in form.attach[:-1]])
        yield Issue(
            document.first_line,
            f"this rule has no {wanted}, so {form.attached_by or form.reader} loads it only when you name it",
            "set one of them, unless the rule is meant to be attached by hand",
            _lift_from_body(target, ["description"]) or _give_scope(target, header),
            ceiling="low" if deciding & form.mode_keys else None,
        )


def _is_called_by_name(target: Target, has_mode: bool) -> bool:
    """It is a note, some text says to call it, or it is set to manual and is named for a task."""
    name = paths.name(target.path)
    if is_page(target.path, target.file.base) or is_pointed_at(target.workspace, name):
        return True
    calls_itself = re.search(
        rf"(?<![\w.])@{re.escape(name.partition('.')[0])}(?![\w/-])", target.document.text
    )
    place = paths.child(paths.name(paths.parent(target.path)), name)
    return has_mode and bool(calls_itself or says("task-name", place))


def _setting(way: Way) -> str:
    key, value = way.when
    return f"{key}: {str(value).lower() if isinstance(value, bool) else value}"


def _lift_from_body(target: Target, lacking: list[str]) -> Fix | None:
    """The description may be there already, one line too low."""
    document = target.document
    line = re.compile(r"description:[ \t]*(\w.*)\n(?![ \t]+\S)").match(document.text, document.body_start)
    if lacking != ["description"] or not line or not document.frontmatter or not takes_new_keys(document):
        return None
    value = line[1].rstrip()
    written = quote(value) if re.search(r": | #|:$", value) else value
    changes = set_key(document, "description", written), Change(Span(*line.span()), "")
    return fix_of(document, "Move the description into the frontmatter", *changes)


def _attach_by_globs(target: Target, header: Header) -> Fix | None:
    node = glob_node(header.form, header.entries)
    way = next(way for way in header.form.attach if way.mode == "glob")
    if not node or not way.when or not all_usable(target, header.form, node):
        return None
    return fix_of(target.document, f"Set `{_setting(way)}`", set_key(target.document, *way.when))


def _give_scope(target: Target, header: Header) -> Fix | None:
    """By the glob that the text itself states, else everywhere."""
    document, style = target.document, header.form.globs
    if style is None or not takes_new_keys(document):
        return None
    start = document.body_start
    if stated := re.compile(_SCOPE_IN_PROSE).search(document.text, start, start + _OPENING_LENGTH):
        if not all_usable(target, header.form, Node(stated[1], Span(*stated.span(1)))):
            return None
        written = stated[1] if style.bare else quote(stated[1])
        title = f"Apply the rule to {quoted(stated[1])}"
        return fix_of(document, title, set_key(document, style.key, written))
    # The author has switched that off, and only they know which files the rule is for.
    if any(has_value(header.entries.get(key)) for key in header.form.mode_keys):
        return None
    always = next((way for way in header.form.attach if way.mode == "always" and way.when), None)
    key, written = _setting(always).split(": ") if always else (style.key, quote("**"))
    return fix_of(document, "Apply the rule everywhere", set_key(document, key, written))
