"""Holds a user's YAML to one of registry/schemas/, and keeps what is valid in it."""

import json
from collections.abc import Collection, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from groundrules.engine.base.wording import choices, did_you_mean, listed, quoted
from groundrules.engine.registry.bundled import registry_folder
from groundrules.engine.syntax.tree import Node, Parsed, Problem

if TYPE_CHECKING:
    from jsonschema import ValidationError

_Trail = tuple[str | int, ...]
_TYPE_NAMES = {
    "object": "a mapping", "array": "a list", "string": "text", "integer": "a whole number",
    "number": "a number", "boolean": "true or false", "null": "empty",
}  # fmt: skip


@cache
def schema(name: str) -> Any:
    return json.loads((registry_folder() / "schemas" / f"{name}.json").read_bytes())


def validate(parsed: Parsed, name: str) -> tuple[Node | None, list[Problem]]:
    """The tree without its invalid parts, and a problem for each part dropped."""
    if parsed.error:
        return None, [parsed.error._replace(message=f"not valid YAML: {parsed.error.message}")]
    from jsonschema import Draft7Validator

    validator, root = Draft7Validator(schema(name)), parsed.root
    problems = [Problem(node.label_span, "this key is set again below") for node in parsed.duplicates]
    is_first_pass = True
    # Dropping a part can leave its holder invalid. That is one cause, so it is told once.
    while root and (
        faults := [at for error in validator.iter_errors(root.plain()) for at in _faults(error, root)]
    ):
        problems += [problem for _, problem in faults if is_first_pass]
        root, is_first_pass = _without(root, {trail for trail, _ in faults}, ()), False
    return root, sorted(set(problems))


def suggestion(word: str, known: Collection[str]) -> str:
    """The nearest name, else all of them."""
    return did_you_mean(word, known) or f"; use {choices(known)}"


def _faults(error: "ValidationError", root: Node) -> Iterator[tuple[_Trail, Problem]]:
    trail = tuple(error.absolute_path)
    node = root.get(*trail) or root
    rules: Any = error.schema
    if error.validator == "additionalProperties":
        for key in node.entries.keys() - rules["properties"].keys():
            message = f"unknown key {quoted(key)}{suggestion(key, rules['properties'])}"
            yield (*trail, key), Problem(node.entries[key].label_span, message)
    elif error.validator == "required":
        missing = [f"`{key}`" for key in rules["required"] if key not in node.entries]
        yield trail, Problem(node.head, f"{listed(missing)} must be set")
    else:
        span = node.span if node.span.end > node.span.start and not node.entries else node.label_span
        yield trail, Problem(span, _describe(error, rules, node))


def _describe(error: "ValidationError", rules: Any, node: Node) -> str:
    subject = next((quoted(key) for key in reversed(error.absolute_path) if isinstance(key, str)), "the file")
    if error.validator == "enum":
        known = [choice for choice in rules["enum"] if isinstance(choice, str)]
        return f"{quoted(node.plain())} is not valid for {subject}{suggestion(node.text or '', known)}"
    if error.validator in ("type", "pattern") and "examples" in rules:
        return f"{subject} must be written like `{_in_flow_style(rules['examples'][0])}`"
    if error.validator == "type":
        types = [rules["type"]] if isinstance(rules["type"], str) else rules["type"]
        return f"{subject} must be {listed([_TYPE_NAMES[name] for name in types if name != 'null'], 'or')}"
    if error.validator == "const":
        return f"{subject} must be {rules['const']} for this release of groundrules"
    return f"{subject} is not valid: {error.message}"


def _in_flow_style(example: object) -> str:
    return json.dumps(example).replace('"', "")


def _without(node: Node, dropped: set[_Trail], trail: _Trail) -> Node | None:
    if trail in dropped:
        return None
    value = node.value
    if isinstance(value, dict):
        value = {key: kept for key, item in value.items() if (kept := _without(item, dropped, (*trail, key)))}
    elif isinstance(value, list):
        value = [kept for at, item in enumerate(value) if (kept := _without(item, dropped, (*trail, at)))]
    return Node(value, node.span, node.key_span, node.style)
