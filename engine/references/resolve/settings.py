"""Holds the stated value of a setting against the config or the source."""

import re
from collections.abc import Sequence
from itertools import islice

from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.project.values import (
    Value,
    are_equal,
    defaults_of,
    languages_at,
    tool_values,
    values_in,
)
from groundrules.engine.references.extract.facts import DEFAULT, setting_mentions
from groundrules.engine.references.extract.mentions import Mention
from groundrules.engine.references.extract.versions import MOST_STATED
from groundrules.engine.references.resolve.counts import places_on
from groundrules.engine.references.resolve.references import Reference
from groundrules.engine.references.resolve.versions import is_aside
from groundrules.engine.references.surroundings import around
from groundrules.engine.registry.cues import cue_data
from groundrules.engine.workspace import index


def setting_references(target: FileView) -> list[Reference]:
    """One resolves to a file that gives that value, or may. With no file that gives any, it is no reference."""
    found = []
    for mention in () if target.file.published else islice(setting_mentions(target.document), MOST_STATED):
        if values := _values(target, mention):
            fitting = (one.file for one in values if not one.text or are_equal(one.text, mention.text))
            found.append(Reference(mention, next(fitting, None)))
    return found


def _values(target: FileView, setting: Mention) -> Sequence[Value]:
    workspace, name = target.workspace, setting.subject
    if not setting.note:
        return [
            one for one in tool_values(workspace, name) if _governs(one, target) or not is_aside(one.file)
        ]
    on_line = places_on(target, target.document.lines.span_at(setting.span.start))
    files = [one.path for one in on_line if one.path and one.is_exact and index.is_file(workspace, one.path)]
    if files:
        return [
            value for path in files if not path.endswith(".md") for value in values_in(workspace, path, name)
        ]
    # A name of one word, or an environment variable's, is as likely another program's.
    is_particular = re.search(r"[a-z](?:_[a-z]|[A-Z])", name) and target.file.kind in ("root", "nested")
    return defaults_of(workspace, name, setting.text) if setting.note == DEFAULT and is_particular else ()


def _governs(value: Value, target: FileView) -> bool:
    return paths.is_within(target.file.base, paths.parent(value.file))


def value_in_force(target: FileView, setting: Mention) -> Value | None:
    """None unless one value is plainly the one that the text speaks of."""
    values = _values(target, setting)
    if not setting.note:
        above = [one for one in values if _governs(one, target)]
        nearest = {one.language: one for one in sorted(above, key=lambda one: one.file.count("/"))}
        meant = _languages_meant(target, setting)
        values = [nearest[one] for one in sorted(meant)] if meant <= nearest.keys() else []
    return values[0] if values and all(are_equal(one.text, values[0].text) for one in values) else None


def _languages_meant(target: FileView, setting: Mention) -> frozenset[str]:
    """Those that the nearest words name; else all that are in use."""
    text = around(target.document, setting.block, setting.span)
    for place in (f"{text.before} {text.after}", *text.intro, *text.headings, paths.name(target.path)):
        said = set(re.findall(r"[a-z][a-z\d+#]*+(?:-format)?", place.lower()))
        named = {one for one, about in cue_data("languages").items() if said & set(about["names"].split())}
        if named:
            return frozenset(named)
    return languages_at(target.workspace, target.file.base)
