"""The rules and files that the caller or the config has chosen to leave out."""

from collections.abc import Iterable
from typing import NamedTuple

from groundrules.engine.base.wording import listed, quoted
from groundrules.engine.catalogue.loader import catalogue
from groundrules.engine.catalogue.targeting import is_enabled, rule_settings
from groundrules.engine.registry.agents import agents
from groundrules.engine.workspace.workspace import Workspace, query

_MOST_NAMED = 3


class Selection(NamedTuple):
    left_out: tuple[str, ...] = ()  # in words
    is_narrow: bool = False  # whole kinds of fault went unchecked, and a total would give them full marks


EVERYTHING = Selection()


@query
def selection(workspace: Workspace) -> Selection:
    """The config's `agents` and `overrides` are not among it: they say where rules apply."""
    config, options, rules = rule_settings(workspace), workspace.options, catalogue(workspace).values()
    usual = [rule for rule in rules if rule.on_by_default]
    off = [rule for rule in usual if not is_enabled(rule, config)]
    categories = {rule.category for rule in off if rule.category in config.ignore}
    is_selected = bool(config.select and off)
    ignored = [rule for rule in off if not config.select or {rule.id, rule.category} & {*config.select}]
    classes = options.classes if {rule.rule_class for rule in usual} - {*options.classes} else ()
    readers = [agents()[name].title for name in options.agents if name in agents()]
    parts = {
        "every rule but {}": _named(config.select if is_selected else ()),
        "every class but {}": _named(classes),
        "{}": _named(one.category if one.category in categories else one.id for one in ignored),
        "files that {} does not read": listed(readers, "or"),
        "the files {}": _named(config.exclude),
    }
    return Selection(
        tuple(form.format(names) for form, names in parts.items() if names),
        is_selected or bool(classes or categories),
    )


def _named(names: Iterable[str]) -> str:
    shown = [quoted(name) for name in dict.fromkeys(names)]
    more = len(shown) - _MOST_NAMED
    return listed([*shown[:_MOST_NAMED], f"{more:,} more"] if more > 1 else shown)
