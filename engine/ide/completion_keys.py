"""Completion in frontmatter and in JSON settings: keys, their values, and hook events."""

import re

from groundrules.engine.agents.config.dialect import dialect_of
from groundrules.engine.agents.config.hooks import hook_events
from groundrules.engine.agents.config.reading import shape_of
from groundrules.engine.agents.frontmatter import Key, format_of
from groundrules.engine.agents.view import FileView
from groundrules.engine.ide.suggestion import Completion, Suggestion, completing, path_completion

_TOP_KEY = re.compile(r"^([\w-]+)[ \t]*:", re.MULTILINE)
_INDENT = re.compile(r"^ +", re.MULTILINE)
_WORD = re.compile(r"[\w-]*")
_VALUE = re.compile(r"[\s\[,\"']([^\s\[,\"']*)$")
# A key or a dash, then whole values with what parts them, then perhaps an opening quote.
_BEFORE_A_VALUE = re.compile(
    r"""(?x) (?:[\w-]+[ ]*+:|[ ]*+-|[ ]) [ \[]*+
    (?> (?: "[^"]*+" | '[^']*+' | (?>[^\s,"'\[\]()\#]|\([^()]*+\))++ ) [ ,]++ )*+
    (?P<quote>" (?>[^",]*+,[ ]*+)*+ | ' (?>[^',]*+,[ ]*+)*+ )?"""
)
_JSON_TOKEN = re.compile(r'"((?>[^"\\\n]|\\.)*+)("?)|//.*|[{}\[\],:]')


def frontmatter_completion(target: FileView, before: str, offset: int) -> Completion | None:
    """`before` is the cursor's line up to the cursor."""
    form, document = format_of(target.file), target.document
    if form is None or offset < len("---\n"):
        return None
    if _WORD.fullmatch(before) and not before.startswith("-"):
        present = set(_TOP_KEY.findall(document.text, 0, document.body_start or offset))
        unused = (key for key in form.keys.values() if key.name not in present)
        return completing(before, offset, (Suggestion(k.name, "key", k.means, f"{k.name}: ") for k in unused))
    above = list(_TOP_KEY.finditer(document.text, 0, offset))
    key, value = form.keys.get(above[-1][1]) if above else None, _VALUE.search(before)
    if key is None or value is None:
        return None
    if key.name == "hooks":
        first = _INDENT.search(document.text, above[-1].end(), offset)
        is_event = first and before == first[0] + value[1] and _WORD.fullmatch(value[1])
        return (
            completing(value[1], offset, _events(target, "{}:"))._replace(may_end=True) if is_event else None
        )
    if not (lead := _BEFORE_A_VALUE.fullmatch(before.removesuffix(value[1]))) or "(" in value[1]:
        return None
    if key.type == "globs":
        found = path_completion(target.workspace, value[1], offset, [target.file.base])
    else:
        found = completing(value[1], offset, (Suggestion(name, "value") for name in _values(target, key)))
    # A list may go on in the next line, and a path may stop at a folder. A closed set of values cannot.
    is_open = bool(lead["quote"]) or before.count("[") > before.count("]")
    is_needed = (key.type == "boolean" or bool(key.values)) and before.rstrip().endswith(":")
    return found._replace(may_end=not (is_open or is_needed))


def _values(target: FileView, key: Key) -> list[str]:
    dialect, shape = dialect_of(target.file.owner), shape_of(target.file)
    if key.type == "boolean":
        return ["true", "false"]
    if dialect and shape and key.name in shape.tool_keys:
        return sorted(dialect.tools.known)
    if dialect and shape and key.name in shape.model_keys:
        return list(dialect.models)
    return list(key.values)


def _events(target: FileView, form: str) -> list[Suggestion]:
    events = hook_events(target.file)
    return [Suggestion(name, "event", means, form.format(name)) for name, means in events.items()]


def json_completion(target: FileView, offset: int) -> Completion | None:
    dialect, shape = dialect_of(target.file.owner), shape_of(target.file)
    if dialect is None or shape is None or shape.hooks is None:
        return None
    trail, typed = _json_place(target.document.text, offset)
    hooks = [key for key in shape.hooks.split(".") if key]
    below = trail[len(hooks) :] if trail[: len(hooks)] == hooks else []
    if dialect.hooks.layout == "listed":
        is_event = below == ["[", "trigger"]
    else:
        is_event = below[-1:] == [None] and len(below) == 1 + (dialect.hooks.layout == "named")
    if not is_event or (typed is None and target.document.text.endswith('"', 0, offset)):
        return None
    found = completing(typed or "", offset, _events(target, '"{}"' if typed is None else "{}"))
    return found._replace(may_end=typed is None)


def _json_place(text: str, offset: int) -> tuple[list[str | None], str | None]:
    """The keys that lead to an offset, and the string that is open there.

    `[` stands for a list, and None for an object in which a key comes next.
    """
    trail: list[str | None] = []
    string, typed = "", None
    for token in _JSON_TOKEN.finditer(text, 0, offset):
        mark, typed = token[0][0], None
        if mark == '"':
            string = token[1]
            typed = string if not token[2] and token.end() == offset else None
        elif mark in "{[":
            trail.append("[" if mark == "[" else None)
        elif mark in "}]":
            del trail[-1:]
        elif mark in ",:" and trail and trail[-1] != "[":
            trail[-1] = string if mark == ":" else None
    return trail, typed
