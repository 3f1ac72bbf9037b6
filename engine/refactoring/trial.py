"""Tries a change on a copy of the workspace, and asks the load model and the rules what comes of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from groundrules.engine.agents.discovery import agent_file, agent_files
from groundrules.engine.agents.files import AgentFile
from groundrules.engine.agents.generated import generated_from, stored_sources
from groundrules.engine.agents.generated_marks import carried_lines
from groundrules.engine.agents.imports import imported_files
from groundrules.engine.agents.loading import always_loaded
from groundrules.engine.agents.sources import outputs_of
from groundrules.engine.base import paths
from groundrules.engine.base.edits import apply_edits
from groundrules.engine.base.findings import Finding, Fix, at_least
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.wording import listed, quoted
from groundrules.engine.edits.fixing import has_hard_links
from groundrules.engine.edits.soundness import is_sound
from groundrules.engine.refactoring.reach import hidden, loaders_of, starts, unread
from groundrules.engine.registry.agents import agents
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace

_GUIDES = ("root", "nested", "imported")


class CannotError(Exception):
    """Why a refactoring is not offered."""


class Refactoring(NamedTuple):
    fix: Fix
    saves: dict[str, int]  # always-loaded tokens by agent; below zero where it loads more
    cautions: tuple[str, ...] = ()  # what the user should look at
    kept: tuple[str, ...] = ()  # the text that differed between copies

    @property
    def saving(self) -> str:
        """As `saves ≈900 always-loaded tokens for Claude Code and Codex`."""
        by_amount = grouped((tokens, agents()[name].title) for name, tokens in self.saves.items() if tokens)
        parts = [
            f"{'saves' if tokens > 0 else 'adds'} ≈{abs(tokens):,} always-loaded tokens for {listed(titles)}"
            for tokens, titles in sorted(by_amount.items(), reverse=True)
        ]
        shorter = [part.replace(" always-loaded tokens", "") for part in parts[1:]]
        return "; ".join(parts[:1] + shorter) or "saves no always-loaded tokens"


def readers_of(workspace: Workspace, file: AgentFile, folder: str) -> list[str]:
    """If any agent starts with the file in that folder, all that load it: there or elsewhere, then or later."""
    if not any(file.path in always_loaded(workspace, agent, folder) for agent in file.agents):
        return []
    loading = {one.agent for one in loaders_of(workspace, file.path)}
    importing = (
        agent
        for other in agent_files(workspace).values()
        for agent in set(file.importers).intersection(other.importers) - loading
        if file.path in imported_files(workspace, other.path, agent)
    )
    return sorted({*loading, *importing})


def why_untouchable(workspace: Workspace, file: AgentFile) -> str | None:
    if generated_from(workspace, file.path):
        return f"{quoted(file.path)} is generated, so change its source"
    if file.kind == "local" or index.is_private(workspace, file.path):
        return f"{quoted(file.path)} is one developer's own, and its text is not for a shared file"
    if has_hard_links(workspace.root / file.path):
        return f"{quoted(file.path)} has a hard link, and would change under its other name too"
    return None if workspace.document(file.path).is_readable else f"{quoted(file.path)} cannot be read"


def why_a_source(workspace: Workspace, path: str) -> str | None:
    """What leaves a source leaves its outputs too, at the generator's next run."""
    if outputs := outputs_of(workspace, path):
        return f"{quoted(outputs[0])} is generated from {quoted(path)}, and would lose text"
    generator = next((one.generator for one in stored_sources(workspace) if one.path == path), None)
    return (
        generator and f"{generator} generates the agents' files from {quoted(path)}, and they would lose text"
    )


class Checked:
    """A workspace and its findings. Several trials share the unchanged one, so that it is checked once."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self._found = workspace, dict[str, Sequence[Finding]]()

    @cached_property
    def _analysis(self) -> Analysis:
        """At every level, as a first skill or rule raises it. Without history, which knows no file to come."""
        return Analysis(
            self.workspace.supposing({}, replace(self.workspace.options, every_level=True)), False
        )

    def findings(self, files: Sequence[str]) -> list[Finding]:
        for path in (one for one in files if one not in self._found):
            result = self._analysis.update(path)
            if crash := result and next((gap for gap in result.gaps if gap.kind == "crashed"), None):
                raise CannotError(crash.message)
            self._found[path] = result.findings if result else ()
        return [finding for path in files for finding in self._found[path]]


class Trial:
    def __init__(self, unchanged: Checked, fix: Fix) -> None:
        before = unchanged.workspace
        self._unchanged, self.before, self.fix = unchanged, before, fix
        for path, _ in fix.creates:
            if why := why_not_free(before, path):
                raise CannotError(why)
        texts = dict(fix.creates)
        for path, edits in grouped((edit.path, edit) for edit in fix.edits).items():
            file = agent_file(before, path)
            if file and (why := why_untouchable(before, file)):
                raise CannotError(why)
            texts[path] = apply_edits(before.source(path).raw, edits)
        if not is_sound(before, fix):
            raise CannotError("it would change how the text that stays is read")
        self.changed, self.after = sorted(texts), before.supposing(texts)
        for path in self.changed:
            self._spare_outputs(path)
        self._spare_other_files()

    def _spare_outputs(self, path: str) -> None:
        if why := why_a_source(self.before, path):
            old, new = (one.document(path).once(carried_lines) for one in (self.before, self.after))
            if old.keys() - new.keys():
                raise CannotError(why)

    def _spare_other_files(self) -> None:
        """A new file can hide another, or push it over a limit. No rule is asked, as a config may switch it off."""
        for start in starts(self.before, self.after):
            if lost := hidden(self.before, self.after, start):
                raise CannotError(f"{start} would no longer load {quoted(lost[0])}")
            for path, count in unread(self.after, *start).items():
                if count > unread(self.before, *start).get(path, 0):
                    raise CannotError(f"{start} would not load all of {quoted(path)}")

    def saved(self, agent: str, folder: str) -> int:
        old, new = (
            sum(workspace.document(path).tokens for path in always_loaded(workspace, agent, folder))
            for workspace in (self.before, self.after)
        )
        return old - new

    def findings_brought(self) -> tuple[str, ...]:
        """A caution for each that is low. Raises `CannotError` for a worse one, or a reference that it breaks."""
        folders = {at for path in self.changed for at in paths.ancestors(path)}
        near = (
            one for one in agent_files(self.before).values() if one.kind in _GUIDES and one.base in folders
        )
        checked = sorted({*self.changed, *(one.path for one in near)})
        old, new = self._unchanged.findings(checked), Checked(self.after).findings(checked)
        # One that only moves is not new, though its words may change.
        grown = Counter((one.rule, one.severity) for one in new) - Counter(
            (one.rule, one.severity) for one in old
        )
        known = {one.message for one in old}
        brought = [one for one in new if (one.rule, one.severity) in grown and one.message not in known]
        for one in brought:
            if at_least(one.severity, "medium") or one.category == "references":
                raise CannotError(f"it would bring a finding in {quoted(one.file)}: {one.message}")
        return tuple(
            dict.fromkeys(f"it brings a finding in {quoted(one.file)}: {one.message}" for one in brought)
        )


def why_not_free(workspace: Workspace, path: str) -> str | None:
    """What speaks against a new file there."""
    if workspace.real_path(path) is None:
        return f"{quoted(path)} leads out of the workspace"
    if workspace.source(path).problem != "missing" or index.exists(workspace, path):
        return f"{quoted(path)} already exists"
    if file := next((at for at in paths.ancestors(path) if index.is_file(workspace, at)), None):
        return f"{quoted(file)} is a file, so it cannot hold {quoted(path)}"
    if index.is_ignored(workspace, path, False) or index.in_submodule(workspace, path):
        return f"git would not track {quoted(path)}, so the team would lose the text; see `.gitignore`"
    return None
