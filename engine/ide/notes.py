"""What the thing at an offset means: a command, a glob, an import, a frontmatter key or a hook event."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from groundrules.engine.agents.config.hooks import triggers
from groundrules.engine.agents.config.reading import read_config
from groundrules.engine.agents.frontmatter import format_of
from groundrules.engine.agents.frontmatter_reading import read_keys
from groundrules.engine.agents.frontmatter_scope import files_matching, globs_of, rooted_globs
from groundrules.engine.agents.view import FileView
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import counted, listed, quoted
from groundrules.engine.references.resolve.references import Reference, references
from groundrules.engine.workspace import index

_FILES_SHOWN = 5
_LONGEST_SCRIPT = 2000


class Note(NamedTuple):
    span: Span
    text: str  # plain words and code spans
    code: str = ""  # shown as a block below; it may hold a secret
    language: str = ""


def note_at(target: FileView, offset: int) -> Note | None:
    finders = (_keys, _frontmatter_globs, _hook_events, _references)
    return next((note for finder in finders for note in finder(target, offset)), None)


def _keys(target: FileView, offset: int) -> Iterator[Note]:
    form = format_of(target.file)
    for name, node in read_keys(target.document, form).entries.items() if form else ():
        if form and node.label_span.contains(offset) and (key := form.keys.get(name)):
            facts = [f"{quoted(name)}, for {form.reader}{' (required)' * key.required}: {key.means}"]
            facts += [f"Values: {listed([*map(quoted, key.values)], 'or')}."] if key.values else []
            yield Note(node.label_span, "\n\n".join(facts))


def _frontmatter_globs(target: FileView, offset: int) -> Iterator[Note]:
    for pattern, span in globs_of(target.file, target.document):
        if span.contains(offset) and rooted_globs(pattern, "", "root"):
            yield _matches(span, pattern, files_matching(target.workspace, target.file, pattern))


def _hook_events(target: FileView, offset: int) -> Iterator[Note]:
    config = read_config(target.file, target.document)
    for trigger in triggers(config) if config else ():
        if trigger.event and trigger.span.contains(offset):
            yield Note(trigger.span, f"{quoted(trigger.name)}: {trigger.event.means}")


def _references(target: FileView, offset: int) -> Iterator[Note]:
    for reference in target.once(references):
        if script := reference.script:
            if _with_tool(reference).contains(offset):
                words = f"{quoted(script.name)} at {quoted(f'{script.manifest}:{script.line}')}"
                words += " runs:" if script.runs else ""
                yield Note(reference.span, words, script.runs[:_LONGEST_SCRIPT], "sh")
        elif reference.path and reference.span.contains(offset):
            yield from _about_path(target, reference, reference.path)


def _with_tool(reference: Reference) -> Span:
    mention = reference.mention
    start = mention.line_start + mention.call.program.start if mention.call else reference.span.start
    return Span(start, reference.span.end)


def _about_path(target: FileView, reference: Reference, path: str) -> Iterator[Note]:
    workspace = target.workspace
    if "*" in reference.text:
        if rooted := rooted_globs(reference.text, reference.folder, "root"):
            files = sorted({file for glob in rooted for file in index.matching(workspace, glob)})
            yield _matches(reference.span, reference.text, files)
    elif reference.kind == "import" and not workspace.source(path).problem:
        yield Note(reference.span, f"Imports {quoted(path)}: ≈{workspace.document(path).tokens:,} tokens")


def _matches(span: Span, pattern: str, files: Sequence[str]) -> Note:
    shown = [*files[:_FILES_SHOWN], *["…"] * (len(files) > _FILES_SHOWN)]
    return Note(span, f"{quoted(pattern)} matches {counted(len(files), 'file')}", "\n".join(shown))
