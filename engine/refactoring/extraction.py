"""Moves a section out of what always loads: to a skill, a scoped rule or a nested file."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from groundrules.engine.agents.frontmatter_scope import attaches_to
from groundrules.engine.agents.loading import offered, with_imports
from groundrules.engine.agents.placement import is_project_folder, placements_of
from groundrules.engine.agents.refusals import refusal_of
from groundrules.engine.agents.view import FileView
from groundrules.engine.base import paths
from groundrules.engine.base.edits import newline_of
from groundrules.engine.base.findings import Create, Edit, Fix
from groundrules.engine.base.text import Span, estimate_tokens
from groundrules.engine.base.wording import listed, quoted
from groundrules.engine.refactoring.anchoring import link_to
from groundrules.engine.refactoring.copies import copies_in, statements_of
from groundrules.engine.refactoring.cutting import movable
from groundrules.engine.refactoring.definitions import defined_links, labels_defined
from groundrules.engine.refactoring.destinations import Destination, destinations, rule_header, skill_header
from groundrules.engine.refactoring.marks import marked_stretches
from groundrules.engine.refactoring.naming import description_of, free_name, namesake
from groundrules.engine.refactoring.pointing import pointer
from groundrules.engine.refactoring.reach import Start, loaders_of, unread
from groundrules.engine.refactoring.relocating import Relocation
from groundrules.engine.refactoring.scope import fewest_places, home_folder, named_places, sample_of
from groundrules.engine.refactoring.sections import Section, parents_of, title_of
from groundrules.engine.refactoring.trial import (
    CannotError,
    Checked,
    Refactoring,
    Trial,
    readers_of,
    why_a_source,
    why_untouchable,
)
from groundrules.engine.registry.agents import agents
from groundrules.engine.syntax.markdown import Markdown
from groundrules.engine.workspace import index

Way = Literal["skill", "rule", "nested"]
WAYS: tuple[Way, ...] = get_args(Way)
_RUNS_IN_A_SKILL = r"(?<![\w`])!`|```!"
_ARGUMENT = r"\$(?:ARGUMENTS|\d)\b"


class Wishes(NamedTuple):
    """What the user has chosen. The rest is taken from the section."""

    name: str = ""
    description: str = ""
    folder: str = ""
    globs: Sequence[str] = ()  # from the root


class Extraction:
    """Each step raises `CannotError` where text could be lost to an agent that now loads it."""

    def __init__(self, target: FileView, section: Section, wishes: Wishes | None = None) -> None:
        self._target, self._workspace, self._document = target, target.workspace, target.document
        self._section, self._wishes = section, wishes or Wishes()
        if why := why_untouchable(self._workspace, target.file) or why_a_source(self._workspace, target.path):
            raise CannotError(why)
        self._unchanged = Checked(self._workspace)
        self._base, self._readers = self._loaded_from()
        self._span = movable(target, section)
        self._refuse_a_copy()
        self._places = named_places(target, self._span, section.title, self._base)
        self._name = self._wishes.name or free_name(self._workspace, section, self._places)

    def _refuse_a_copy(self) -> None:
        own = {one.key for one in self._target.once(statements_of) if self._span.contains(one.span.start)}
        for copies in copies_in(self._workspace, self._base):
            views = (
                [copies.model, *(view for view, _ in copies.thinned)]
                if self._target.path in copies.paths
                else []
            )
            for view in (one for one in views if one.path != self._target.path):
                if any(one.key in own for one in view.once(statements_of)):
                    raise CannotError(
                        f"{quoted(view.path)} has a copy of this text; consolidate the files first"
                    )

    def to(self, way: Way) -> Refactoring:
        refactoring = {"skill": self._to_skill, "rule": self._to_rule, "nested": self._to_nested}[way]()
        if max(refactoring.saves.values()) <= 0:
            raise CannotError("the section is so short that nothing would be saved")
        return refactoring

    def _loaded_from(self) -> tuple[str, list[str]]:
        """The topmost folder in which an agent starts with the file, and those agents."""
        file = self._target.file
        folders = dict.fromkeys([*paths.ancestors(file.path), *(one.base for one in file.placements)])
        for folder in sorted(folders, key=len):
            if readers := readers_of(self._workspace, file, folder):
                for start in loaders_of(self._workspace, file.path):
                    if not paths.is_within(start.folder, folder):
                        raise CannotError(f"{start} loads this file too, and would not find the text")
                return folder, readers
        raise CannotError(f"no agent loads {quoted(file.path)} at the start, so nothing would be saved")

    def _to_skill(self) -> Refactoring:
        text, name = self._document.slice(self._span), self._name
        above = (self._document.slice(one.span) for one in parents_of(self._document, self._section.heading))
        if any(re.search(_RUNS_IN_A_SKILL, one) for one in (text, *above)):
            raise CannotError("it has `!` before code, which an agent would run as it loads a skill")
        if other := namesake(self._workspace, name):
            raise CannotError(f"{quoted(other)} has the name {quoted(name)}, and one would hide the other")
        description = self._wishes.description or description_of(
            self._document, self._section, fewest_places(self._places, self._base)
        )
        files = destinations(self._workspace, self._readers, "skill", self._base, name)
        header = skill_header(name, description)
        trial = self._trial(
            f"Extract to a skill, {quoted(name)}", files, [header] * len(files), takes_imports=False
        )
        for path, _, readers in files:
            found = {
                one.place.agent
                for one in placements_of(trial.after, path)
                if not refusal_of(trial.after, one.place, one.path)
            }
            _require(readers, found, path)
        outcome = self._outcome(trial, listing=estimate_tokens(f"{name} {description}"))
        if argument := re.search(_ARGUMENT, text):
            caution = f"an agent may put a skill's arguments in place of {quoted(argument[0])}"
            return outcome._replace(cautions=(*outcome.cautions, caution))
        return outcome

    def _to_rule(self) -> Refactoring:
        files = destinations(self._workspace, self._readers, "rule", self._base, self._name)
        places = list(self._wishes.globs) or fewest_places(self._places, self._base)
        if not places:
            raise CannotError("the section names no path to scope a rule to, or only in passing")
        scope = (f"{at}/**" if index.is_folder(self._workspace, at) else at for at in places)
        globs = [paths.relative_to(one, self._base) for one in scope]
        shown = listed([*map(quoted, globs[:2]), *([f"{len(globs) - 2} more"] if globs[2:] else [])])
        headers = [rule_header(one.place, globs) for one in files]
        takes_imports = len(files) == 1 and files[0].place.imports and len(self._readers) == 1
        trial = self._trial(f"Extract to a rule for {shown}", files, headers, takes_imports)
        samples = [sample_of(self._workspace, at) for at in places]
        for path, _, readers in files:
            found = {
                one.place.agent
                for one in placements_of(trial.after, path)
                if all(attaches_to(trial.after, one.path, one.place.agent, sample) for sample in samples)
            }
            _require(readers, found, path)
        return self._outcome(trial)

    def _to_nested(self) -> Refactoring:
        folder = self._wishes.folder or home_folder(self._workspace, self._places, self._base)
        if not folder:
            raise CannotError("the section is not about the files of one subfolder")
        if folder == self._base or not (paths.is_within(folder, self._base) and is_project_folder(folder)):
            raise CannotError(f"{quoted(folder)} is no subfolder of the project below this file")
        files = destinations(self._workspace, self._readers, "root", folder, "")
        first = files[0].path
        # An agent that adds no file as it works is told where to look.
        is_told = not all(agents()[one].loading.on_touch and _reach(one) == "any" for one in self._readers)
        link = f"[{paths.name(first)}]({link_to(first, self._target.path)})"
        note = f"Before you work in `{paths.relative_to(folder, self._base)}/`, read its {link}."
        notes = [note] if is_told and note not in self._document.text else []
        trial = self._trial(f"Extract to {quoted(first)}", files, [""] * len(files), True, notes)
        for agent in self._readers:
            old, new = (
                {one.path for one in with_imports(workspace, offered(workspace, agent, folder))}
                for workspace in (trial.before, trial.after)
            )
            own = next(one.path for one in files if agent in one.readers)
            if lost := sorted((old | {own}) - new):
                raise CannotError(f"{agents()[agent].title} would not load {quoted(lost[0])} there")
        return self._outcome(trial)

    def _trial(
        self,
        title: str,
        files: list[Destination],
        headers: list[str],
        takes_imports: bool,
        notes: Sequence[str] = (),
    ) -> Trial:
        first = files[0].path
        relocation = Relocation(self._target, self._span, first, takes_imports)
        left = "".join(f"{line}\n\n" for line in (*notes, *relocation.left_behind()))
        edits = [self._removal(left), *relocation.edits_of_links_to_it()]
        creates, newline = [], newline_of(self._document.source.raw)
        texts = [relocation.text(), *(pointer(self._workspace, one, first) for one in files[1:])]
        for (path, _, _), header, text in zip(files, headers, texts, strict=True):
            if index.is_file(self._workspace, path):
                edits += self._appended(path, text)
            else:
                creates.append(Create(path, (header + text).replace("\n", newline)))
        trial = Trial(self._unchanged, Fix(title, False, tuple(edits), tuple(creates)))
        for path, place, readers in files:
            folder = paths.parent(path) if place.kind == "root" else self._base
            for start in (Start(agent, folder) for agent in readers):
                if path in unread(trial.after, *start):
                    raise CannotError(f"{start} would not load all of {quoted(path)}")
        old, new = (
            sum((defined_links(workspace.document(path)) for path in trial.changed), Counter())
            for workspace in (trial.before, trial.after)
        )
        for label, _ in old - new:
            raise CannotError(f"the link {quoted(label)} would lose its definition")
        return trial

    def _removal(self, note: str) -> Edit:
        text, (start, end) = self._document.text, self._span
        if note and text[self._document.body_start : start][-2:].strip("\n"):
            note = f"\n{note}"  # or it would continue the paragraph above
        if end == len(text):  # no empty line is left at the end
            start = start if note else len(text[:start].rstrip("\n")) + 1
            note = note.removesuffix("\n")
        return self._document.edit(Span(start, end), note)

    def _appended(self, path: str, text: str) -> Iterator[Edit]:
        document = self._workspace.document(path)
        if Markdown(f"{document.text}\n\n#", document.body_start).blocks[-1].kind != "heading":
            raise CannotError(f"{quoted(path)} has a code block or a comment that is never closed")
        for one in document.once(marked_stretches):
            if text and not one.is_closed:
                mark = quoted(document.slice(one.opening))
                raise CannotError(f"a tool keeps the end of {quoted(path)}, as no end mark follows {mark}")
        if clashing := sorted(labels_defined(text) & labels_defined(document.text)):
            raise CannotError(f"{quoted(path)} defines the link {quoted(clashing[0])} too")
        first, last = Markdown(text).headings[:1], document.markdown.headings[-1:]
        above = [*parents_of(document, last[0]), *last] if last and last[0] is not title_of(document) else []
        if first and any(one.level < first[0].level for one in above):
            raise CannotError(f"at the end of {quoted(path)} it would become part of another section")
        if text:
            kept = len(document.text.rstrip("\n"))
            yield document.edit(Span(kept, len(document.text)), f"\n\n{text}" if kept else text)

    def _outcome(self, trial: Trial, listing: int = 0) -> Refactoring:
        """A skill's name and description are always in the context."""
        saves = {agent: trial.saved(agent, self._base) - listing for agent in self._readers}
        return Refactoring(trial.fix, saves, trial.findings_brought())


def _reach(agent: str) -> str:
    return next(place.reach for place in agents()[agent].places if place.kind == "root" and place.nested)


def _require(readers: Sequence[str], found: set[str], path: str) -> None:
    if missed := [agents()[agent].title for agent in readers if agent not in found]:
        raise CannotError(f"{listed(missed)} would not load {quoted(path)} where it is needed")
