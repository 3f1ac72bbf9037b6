"""What a set-up earns in the breakdown by what it has."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from groundrules.engine.base.text import estimate_tokens
from groundrules.engine.base.wording import counted
from groundrules.engine.registry.agents import agents
from groundrules.engine.report.reach import Reach
from groundrules.engine.report.shares import Share, constants, share_of
from groundrules.engine.report.specifics import explained_text, true_names
from groundrules.engine.report.templates import written_blocks
from groundrules.engine.report.upkeep import kept_current
from groundrules.engine.run.practices import Practice
from groundrules.engine.run.results import FileResult
from groundrules.engine.workspace.workspace import Workspace

_MOST_READ = 20  # the longest files; a workspace may have thousands of copies


def merits_by_component(
    workspace: Workspace, results: Sequence[FileResult], practices: Sequence[Practice], reach: Reach
) -> dict[str, Share]:
    loading = (one for one in results if reach.when[one.file.path] not in ("never", "published"))
    own = [one for one in loading if one.file.is_instruction]
    own.sort(key=lambda one: (reach.when[one.file.path] != "always", -one.tokens))
    signs: dict[str, Share | None] = {
        "true-names": true_names(own, reach),
        "lean-start": _lean_start(reach),
        "loads-when-needed": _loads_when_needed(workspace, own, reach),
        "explained-text": explained_text(workspace.document(one.file.path) for one in own[:_MOST_READ]),
        "kept-current": kept_current(workspace, own),
        "several-agents": _several_agents(own, reach),
        "one-text": _one_text(reach),
    }
    signs |= {one.rule.id: share_of(one.earned, f"{one.rule.id} is not earned") for one in practices}
    substance, merits = _substance(workspace, own), {}
    for component, bundled in constants("merits").items():
        added = (one.rule.id for one in practices if one.rule.origin and one.rule.component == component)
        weights = dict.fromkeys(added, 1) | bundled
        found = {name: signs.get(name, Share(0, (f"{name} was not checked",))) for name in weights}
        # A sign that cannot be told leaves the component to the others.
        parts = {name: part for name, part in found.items() if part is not None}
        earned = sum(weights[name] * part.value for name, part in parts.items())
        value = earned / sum(weights[name] for name in parts)
        lacks = (lack for part in (substance, *parts.values()) for lack in part.lacks)
        merits[component] = Share(value * substance.value, tuple(lacks))
    return merits


def _enough(name: str) -> Any:
    return constants("enough")[name]


def _new_tokens(workspace: Workspace, results: Iterable[FileResult]) -> Iterator[int]:
    """Of each file, the written text that no earlier one has. Lazy, so that few files are parsed again."""
    seen: set[str] = set()
    for result in islice(results, _MOST_READ):
        blocks = workspace.document(result.file.path).once(written_blocks) - seen
        seen |= blocks
        yield sum(map(estimate_tokens, blocks))


def _substance(workspace: Workspace, own: Sequence[FileResult]) -> Share:
    total = 0
    for tokens in _new_tokens(workspace, own):
        if (total := total + tokens) >= _enough("written_tokens"):
            break
    lack = f"only {counted(total, 'token')} of instructions" if total else "no instructions for this project"
    return share_of(total / _enough("written_tokens"), lack)


def _lean_start(reach: Reach) -> Share:
    """By the agent that loads most. Each doubling costs the same."""
    limits = constants("start")
    tokens, agent = max(((tokens, agent) for agent, tokens in reach.tokens_at_start.items()), default=(0, ""))
    if not tokens:
        return share_of(limits["nothing"], "no file loads at the start")
    excess = math.log(tokens / limits["lean"], limits["heavy"] / limits["lean"])
    return share_of(1 - excess, f"{agents()[agent].title} starts with about {tokens:,} tokens")


def _loads_when_needed(workspace: Workspace, own: Sequence[FileResult], reach: Reach) -> Share:
    by_count, count = _enough("scoped_files"), 0
    # A command is a prompt that the user types, not guidance that the agent finds.
    scoped = (one for one in own if reach.when[one.file.path] != "always" and one.file.kind != "command")
    for tokens in _new_tokens(workspace, scoped):
        if (count := count + (tokens >= _enough("scoped_tokens"))) == len(by_count):
            break
    if not count:
        return share_of(0, "no skill, scoped rule or nested file with content")
    return share_of(by_count[count - 1], f"only {counted(count, 'file')} for one area or task")


def _several_agents(own: Sequence[FileResult], reach: Reach) -> Share:
    places = (at.place for one in own if reach.when[one.file.path] == "always" for at in one.file.placements)
    if any(agents()[place.agent].standard for place in places):
        return Share(1)
    served = [agents()[agent].title for agent, tokens in reach.tokens_at_start.items() if tokens]
    lack = f"only {served[0]} starts with instructions" if served else "no agent starts with instructions"
    return share_of(len(served) > 1, lack)


def _one_text(reach: Reach) -> Share:
    return share_of(len(reach.sources) < 2, f"{len(reach.sources)} texts are kept by hand")
