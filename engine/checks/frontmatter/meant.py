"""Works out which of the agent's keys an unknown key stands for."""

from functools import cache

from groundrules.engine.agents.frontmatter import Format, formats_named
from groundrules.engine.agents.frontmatter_reading import has_value
from groundrules.engine.agents.frontmatter_scope import globs_in, unmet, way_of
from groundrules.engine.base.wording import closest, squashed
from groundrules.engine.checks.frontmatter.header import Header, read_header
from groundrules.engine.checks.frontmatter.patterns import matches_everything
from groundrules.engine.rules.checking import Target

# Short words lie close to each other by chance: `mode` and `model`, `agents` and `agent`.
_SHORTEST_DISTINCTIVE = 8
_MOST_UNKNOWN_KEYS = 100


def meant_keys(target: Target) -> dict[str, str]:
    """Each misspelled or foreign key, with the key that the file lacks in its place."""
    header = read_header(target)
    if header is None:
        return {}
    form, entries = header.form, header.entries
    unknown = [name for name, node in entries.items() if name not in form.keys and has_value(node)]
    lacking = [name for name in form.keys if not has_value(entries.get(name))]
    found: dict[str, str] = {}
    for name in unknown[:_MOST_UNKNOWN_KEYS]:
        if meant := _misspelled(form, name, lacking):
            found[name] = meant
            lacking.remove(meant)
    return found or _foreign_scope(target, header, unknown)


def _misspelled(form: Format, name: str, lacking: list[str]) -> str | None:
    word = squashed(name)
    if same := [key for key in lacking if word == squashed(key) or form.mistaken.get(name) == key]:
        return same[0]
    if word in _known_anywhere(form.name):
        return None
    vital = [key for key in lacking if form.keys[key].required or key in _scope_keys(form)]
    for key in vital:
        is_abbreviated = len(word) >= len("desc") and key.startswith(word)
        if is_abbreviated or word in (form.name + key, "agent" + key) or key.endswith(f"_{name}"):
            return key
    distinctive = [key for key in lacking if len(key) >= _SHORTEST_DISTINCTIVE]
    return _near(name, vital, 0.75) or _near(name, distinctive, 0.85)


def _near(name: str, keys: list[str], similarity: float) -> str | None:
    # Most unknown keys are plainly the author's own; they should not cost loading the fuzzy matcher.
    alike = [key for key in keys if abs(len(key) - len(name)) <= 2 and len(set(key) ^ set(name.lower())) <= 3]
    return closest(name, alike, similarity) if alike else None


@cache
def _known_anywhere(format_name: str) -> frozenset[str]:
    return frozenset(squashed(key) for form in formats_named(format_name) for key in form.keys)


def _scope_keys(form: Format) -> set[str]:
    return form.glob_keys | form.mode_keys if form.attach else set()


def _foreign_scope(target: Target, header: Header, unknown: list[str]) -> dict[str, str]:
    """Another agent's way to scope a rule, where this agent does something else for want of its own."""
    form, entries = header.form, header.entries
    if not (unknown and form.attach and form.globs):
        return {}
    way = way_of(form, entries)
    is_chosen = bool(way.when or way.mode == "glob") and not unmet(way, form, entries)
    if is_chosen or any(has_value(entries.get(key)) for key in form.glob_keys):
        return {}
    others = [(other, way_of(other, entries)) for other in formats_named(form.name) if other is not form]
    asked = [(one.when[0], one.mode) for _, one in others if one.when and one.when[0] in unknown]
    if any(mode == way.mode != "glob" for _, mode in asked):
        return {}
    for name in unknown:
        if any(name in other.glob_keys for other, _ in others):
            patterns = [glob.pattern for glob in globs_in(target.document, entries[name])]
            is_same = way.mode == "always" and any(map(matches_everything, patterns))
            return {} if is_same else {name: form.globs.key}
    own = next((way.when[0] for way in form.attach if way.when and way.mode != "never"), form.globs.key)
    return {name: own for name, mode in asked[:1] if mode != "never"}
