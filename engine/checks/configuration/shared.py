"""What the checks of config files have in common."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from groundrules.engine.agents.config.reading import Config, nodes_at, read_config, shape_of
from groundrules.engine.base.findings import Fix, Issue
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import listed, quoted
from groundrules.engine.rules.checking import Target
from groundrules.engine.syntax.tree import Node

_TYPE_NAMES = {
    "string": "a string",
    "boolean": "`true` or `false`",
    "number": "a number",
    "object": "an object",
    "list": "a list",
    "strings": "a list of strings",
    "string-map": "an object of strings",
}
_PYTHON_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "boolean": (bool,),
    "number": (int, float),
    "object": (dict,),
    "list": (list,),
    "strings": (list,),
    "string-map": (dict,),
}
_LONGEST_NAME = 64


def config_of(target: Target) -> Config | None:
    """None too when the agent cannot parse the file: then that is its one finding."""
    config = target.once(_config)
    target.is_conclusive &= config is not None or not target.document.data.extensions
    return config


def _config(target: Target) -> Config | None:
    config = read_config(target.file, target.document)
    if config and any(found.message not in config.shape.allows for found in target.document.data.extensions):
        return None
    return config


def tempered(target: Target, issues: Iterable[Issue]) -> Iterator[Issue]:
    """At most medium, in a file that the vendor does not document."""
    shape = shape_of(target.file)
    for issue in issues:
        yield replace(issue, ceiling=issue.ceiling or "medium") if shape and shape.unconfirmed else issue


def wrong_types(root: Node, types: Mapping[str, str], consequence: str) -> Iterator[Issue]:
    for path, expected in types.items():
        for node in nodes_at(root, path):
            yield from wrong_type(node, f"`{path}`", expected, consequence)


def wrong_type(node: Node, subject: str, expected: str, consequence: str) -> Iterator[Issue]:
    """`expected` is one or more of the type names, with `|` between them."""
    options = expected.split("|")
    fitting = next((one for one in options if type(node.value) in _PYTHON_TYPES[one]), None)
    wanted = listed([_TYPE_NAMES[one] for one in options], "or")
    if fitting is None:
        span = node.label_span if node.entries or node.items or node.value is None else node.span
        yield Issue(span, f"{subject} is not {wanted}, so {consequence}", f"make it {wanted}")
    elif fitting in ("strings", "string-map"):
        for member in (*node.items, *node.entries.values()):
            if member.text is None:
                message = f"{subject} holds a value that is not a string, so {consequence}"
                yield Issue(member.span, message, "write the value as a string, in quotes")


def near_miss(name: str, known: Collection[str]) -> str | None:
    """The known name that this one misspells. It is strict, as vendors add similar names."""
    if name in known or len(name) > _LONGEST_NAME:
        return None
    from rapidfuzz.distance import OSA

    bare = squashed(name)
    slips = 0 if len(bare) < 3 else 1 if len(bare) < 10 else 2
    distance, best = min(((OSA.distance(bare, squashed(one)), one) for one in known), default=(0, None))
    return best if best and distance <= (slips if len(best) > 3 else 0) else None


def squashed(name: str) -> str:
    return re.sub(r"[-_ ]", "", name).lower()


def place_of(config: Config, span: Span, part: str) -> Span:
    """Where `part` is written within the span; all of the span when escapes hide it."""
    start = config.document.text.find(part, *span) if part else -1
    return span if start < 0 else Span(start, start + len(part))


def rewrite(config: Config, span: Span, old: str, new: str) -> Fix | None:
    """Each such fix puts to work something that was idle, so none is safe to apply unseen."""
    place = place_of(config, span, old)
    if config.document.slice(place) != old or json.dumps(new, ensure_ascii=False)[1:-1] != new or "'" in new:
        return None
    return config.document.replace(place, new, f"Change to {quoted(new)}", safe=False)


def rename_key(config: Config, table: Node, span: Span, old: str, new: str) -> Fix | None:
    """None where the table could end up with the key twice, or where TOML spells the key in several headers."""
    rivals = [key for key in table.entries if key != old and (key == new or near_miss(key, [new]))]
    is_repeated = (
        config.document.language == "toml"
        and len(re.findall(rf"{re.escape(old)}[\"' ]*[.\]]", config.document.text)) > 1
    )
    return None if rivals or is_repeated else rewrite(config, span, old, new)


def choices(values: Collection[str]) -> str:
    return listed([f"`{value}`" for value in values], "or")
