"""Names of skills that just miss a skill of the project."""

import re
from collections.abc import Iterator

from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.base import paths
from groundrules.engine.base.findings import Issue
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import closest, mistypes, quoted
from groundrules.engine.references.context import command_is_excused
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace, query

_NAME = re.compile(r"[a-z][a-z0-9_-]{2,63}")
_SKILL_BEFORE = re.compile(r"(?i)\bskill:? \**$")
_SKILL_AFTER = re.compile(r"(?i)\** ?(?:skill\b|技能|スキル|스킬)")


@check()
def dead_skill_reference(target: Target) -> Iterator[Issue]:
    for name, span in (*_preloaded(target), *_named_in_text(target)):
        if near := _meant_skill(target.workspace, name):
            fix = target.document.replace(span, near, f"Change to {quoted(near)}", safe=False)
            is_sure = mistypes(name, near)
            yield Issue(
                span,
                f"the project has no skill {quoted(name)}, so the agent cannot load it",
                f"did you mean {quoted(near)}?",
                fix if is_sure else None,
            )


def _preloaded(target: Target) -> Iterator[tuple[str, Span]]:
    root = target.document.data.root if target.file.kind == "subagent" else None
    skills = root and root.get("skills")
    for node in (skills.items or [skills]) if skills else ():
        for name in (node.text or "").replace(",", " ").split():
            if _NAME.fullmatch(name) and (span := node.find(name, target.document.text)):
                yield name, span


def _named_in_text(target: Target) -> Iterator[tuple[str, Span]]:
    document = target.document
    if not any(word in document.text for word in ("kill", "KILL", "技能", "スキル", "스킬")):
        return
    for code in document.markdown.code_spans:
        start, end = code.outer
        if not _NAME.fullmatch(code.text):
            continue
        is_skill = _SKILL_AFTER.match(document.text, end) or _SKILL_BEFORE.search(
            document.text, max(start - 10, 0), start
        )
        if not is_skill or not _meant_skill(target.workspace, code.text):
            continue
        if not command_is_excused(document, code.block, code.span):
            yield code.text, code.span


@query
def _meant_skill(workspace: Workspace, name: str) -> str | None:
    """An unknown name may be a personal skill or a plugin's, so it must be close to one of the project."""
    if any(f"{at}/SKILL.md" in agent_files(workspace) for at in index.named(workspace, name)):
        return None
    skills = _skill_names(workspace)
    if name in skills:
        return None
    words = sorted(re.split("[-_]", name))
    reordered = (one for one in sorted(skills) if sorted(re.split("[-_]", one)) == words)
    near = next(reordered, None) or closest(name, skills, 0.82)
    # Names that differ in a number are members of a series.
    return near if near and re.findall(r"\d+", near) == re.findall(r"\d+", name) else None


@query
def _skill_names(workspace: Workspace) -> frozenset[str]:
    files = agent_files(workspace).values()
    skills = [one for one in files if one.kind == "skill"]
    names = {paths.name(paths.parent(path)) for one in skills for path in (one.path, *one.aliases)}
    names |= {_declared_name(workspace, one.path) for one in skills}
    names |= {paths.name(one.path).partition(".")[0] for one in files if one.kind == "command"}
    return frozenset(filter(_NAME.fullmatch, names))


@query
def _declared_name(workspace: Workspace, path: str) -> str:
    root = workspace.document(path).data.root
    name = root and root.get("name")
    return (name and name.text) or ""
