"""Frontmatter that the agent cannot parse, or does not find."""

import re
from collections.abc import Iterator

from groundrules.engine.agents.frontmatter import Format, Key
from groundrules.engine.agents.frontmatter_reading import has_value, opens_block, read_keys
from groundrules.engine.base.findings import Fix, Issue, Severity
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import quoted
from groundrules.engine.checks.frontmatter.edits import Change, entry_lines, fix_of, quote, takes_new_keys
from groundrules.engine.checks.frontmatter.header import Header, header_of, reader_formats
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.frontmatter import Frontmatter, find_frontmatter
from groundrules.engine.syntax.tree import Problem
from groundrules.engine.syntax.yaml_tree import parse_yaml

_KEY_LINES = r"---[ \t]*\n(?:(?:[\w-]+:|[ \t]+\S).*(?:\n|\Z)|(?<=:\n)(?:- .*\n)+)+"
_VALUE = r"(?m)^([\w-]+):(?:[ \t]+(\S.*(?:\n[ \t]+\S.*)*))?|^[ \t]*-[ \t]+(\*\S*)(?:[ \t]+#.*|[ \t]*)$"
_MORE_FRONTMATTER = r"\s*(?:(?:#.*\n)*[\w-]+:|--|\.\.\.)|\n*[ \t]+\S"
_TEXT_TYPES = ("string", "strings", "globs", "any")


@check(given=header_of, passes_when="the frontmatter is valid")
def frontmatter_parses(target: Target, header: Header) -> Iterator[Issue]:
    document = target.document
    if header.unclosed:
        message = f"the frontmatter is never closed, so {header.form.reader} reads none of its keys"
        yield Issue(document.first_line, message, "end it with a line of `---`", _close(document))
    elif header.error and not _every_reader_copes(target):
        yield _broken(document, header.form, header.error)
    elif document.frontmatter:
        yield from _repeated_keys(document, document.frontmatter, header)


@check(given=header_of, passes_when="the frontmatter comes first")
def frontmatter_comes_first(target: Target, header: Header) -> Iterator[Issue]:
    document = target.document
    reader, late = header.form.reader, header.late_block
    if header.hidden_by_bom:
        message = f"a byte order mark stands before the frontmatter, so {reader} {header.form.if_missing}"
        yield Issue(document.first_line, message, "save the file as UTF-8 without a byte order mark")
    if late is None:
        return
    dashes = Span(late.span.start, late.content.start - 1)
    if document.frontmatter:
        message = f"this is a second frontmatter block, so {reader} reads its keys as plain text"
        fix = _merge(document, document.frontmatter, late, header.form)
        yield Issue(dashes, message, "move its keys into the first block", fix)
    else:
        message = f"the frontmatter does not start on line 1, so {reader} reads its keys as plain text"
        would_fail = late.strict.error and header.form.parser == "yaml"
        fix = None if would_fail else _move_to_top(document, late)
        ceiling: Severity | None = None if header.form.must_start_file else "medium"
        yield Issue(dashes, message, "make `---` the first line of the file", fix, ceiling)


def _every_reader_copes(target: Target) -> bool:
    """A shared folder is judged by its standard, unless all who read it here are known to be more lenient."""
    forms = reader_formats(target)
    if target.file.published or not forms:
        return False
    return all(form and not read_keys(target.document, form).error for form in forms)


def _broken(document: Document, form: Format, error: Problem) -> Issue:
    fix = _quote_values(document, form)
    in_yamls_words = "mapping values are not allowed in this context"
    cause = error.message.replace(in_yamls_words, "a `:` in an unquoted value")
    if document.slice(error.span).startswith("*") or document.text[error.span.start - 1] == "*":
        cause = "an unquoted value starts with `*`"
    consequence = f"{form.reader} {'probably ' if form.unconfirmed else ''}{form.if_broken}"
    message = f"the frontmatter is not valid YAML ({cause}), so {consequence}"
    advice = "write each key as `key: value`, and indent a value's later lines"
    advice = "put the value in quotes" if fix else advice
    return Issue(error.span, message, advice, fix, "medium" if form.unconfirmed else None)


def _repeated_keys(document: Document, block: Frontmatter, header: Header) -> Iterator[Issue]:
    for node in block.strict.duplicates:
        key = document.slice(node.label_span)
        if key in header.form.keys and document.text[node.label_span.start - 1] == "\n":
            message = f"{quoted(key)} is set again below, so this value is lost or the YAML is rejected"
            yield Issue(node.label_span, message, "keep one of them", ceiling="medium")


def _close(document: Document) -> Fix | None:
    keys = re.match(_KEY_LINES, document.text)
    if keys is None:
        return None
    closing = "---\n" if keys[0].endswith("\n") else "\n---\n"
    block = find_frontmatter(keys[0] + closing)
    # A mistyped closing line, or more keys or more of a value after a gap, would be left in the body.
    if block is None or block.strict.error or re.match(_MORE_FRONTMATTER, document.text[keys.end() :]):
        return None
    change = Change(Span(keys.end(), keys.end()), closing)
    return fix_of(document, "Close the frontmatter", change, reshapes=Span(*keys.span()))


def _quote_values(document: Document, form: Format) -> Fix | None:
    """Quotes each value that is no YAML on its own, if that mends the whole block."""
    assert document.frontmatter
    content = document.frontmatter.content
    anchors = set(re.findall(r"\s&([\w-]+)", document.slice(content)))
    changes, pieces, done, is_sure = [], [], content.start, True
    for key, span in _unparsable_values(document, form, content):
        value = document.slice(span)
        if not _is_meant_as_text(key, value) or (value[0] == "*" and value[1:] in anchors):
            return None
        is_sure = is_sure and _has_one_reading(form, value)
        changes.append(Change(span, quote(value)))
        pieces += [document.text[done : span.start], changes[-1].text]
        done = span.end
    if not changes or parse_yaml("".join(pieces) + document.text[done : content.end]).error:
        return None
    return fix_of(document, "Quote the value", *changes, safe=is_sure)


def _unparsable_values(document: Document, form: Format, content: Span) -> Iterator[tuple[Key | None, Span]]:
    """The values of top-level keys, and the items of a list of globs. Any other dash may be inside a text."""
    key, lists_globs = None, False
    for entry in re.compile(_VALUE).finditer(document.text, *content):
        if entry[1]:
            key = form.keys.get(entry[1])
            lists_globs = not entry[2] and key is not None and key.type in ("globs", "strings")
        group = 2 if entry[1] else 3
        value = (entry[group] or "").rstrip()
        if not value or not (entry[1] or lists_globs) or opens_block(value.partition("\n")[0]):
            continue
        if parse_yaml(entry[0]).error:
            yield key, Span(entry.start(group), entry.start(group) + len(value))


def _is_meant_as_text(key: Key | None, value: str) -> bool:
    if value[0] in "\"'" or (key and (key.values or key.type not in _TEXT_TYPES)):
        return False
    if key and key.type in ("string", "any"):
        return True
    is_damaged_glob = key is not None and key.type == "globs" and value[-1] in ",\"'"
    return not (value.startswith(("[", "{", "- ")) or " #" in value or is_damaged_glob)


def _has_one_reading(form: Format, value: str) -> bool:
    """An indented line or a known name may be meant as a key, a `#` as a comment, a first mark as YAML."""
    has_key = any(f"{name}: " in value for name in form.keys)
    return not has_key and not re.search(r"\n|\s#|^[\[{>|&!-]", value)


def _move_to_top(document: Document, block: Frontmatter) -> Fix | None:
    before = Span(0, block.span.start)
    if not document.slice(before).strip():
        title = "Remove the blank lines above the frontmatter"
        return fix_of(document, title, Change(before, ""), safe=True, reshapes=block.span)
    moved = document.slice(block.span).removesuffix("\n") + "\n"
    # The block kept the text above it apart from the text below.
    is_text_above = not document.text.endswith(("\n\n", "-->\n"), *before)
    is_wedged = is_text_above and document.text[block.span.end : block.span.end + 1].strip()
    changes = Change(Span(0, 0), moved), Change(block.span, "\n" if is_wedged else "")
    return fix_of(document, "Move the frontmatter to the top", *changes, reshapes=before)


def _merge(document: Document, first: Frontmatter, second: Frontmatter, form: Format) -> Fix | None:
    """Only where the second block fills gaps: the author must choose between two values."""
    ours, theirs = first.root.entries, second.root.entries
    shared = ours.keys() & theirs.keys()
    clash = any(has_value(ours[key]) and ours[key].plain() != theirs[key].plain() for key in shared)
    if clash or not takes_new_keys(document) or (second.strict.error and form.parser == "yaml"):
        return None
    dropped = [Change(entry_lines(document, ours[key]), "") for key in sorted(shared)]
    if any("#" in document.slice(change.span) for change in dropped):
        return None
    seam = Change(Span(first.content.end, second.content.start), "")
    return fix_of(document, "Merge the two blocks", *dropped, seam, reshapes=second.span)
