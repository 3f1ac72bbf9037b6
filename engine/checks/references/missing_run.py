"""A package's script that is called without the `run` that it needs."""

import re
from collections.abc import Iterator, Mapping

from groundrules.engine.base.findings import Issue, Severity
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import quoted
from groundrules.engine.project.manifests import manifests_above
from groundrules.engine.project.tool import Script
from groundrules.engine.project.tools import npm
from groundrules.engine.references.evidence.weighing import cite
from groundrules.engine.references.extract.calls import Call
from groundrules.engine.references.extract.mentions import mentions
from groundrules.engine.references.resolve.references import command_folder
from groundrules.engine.references.stance import around_mention, stance_in
from groundrules.engine.registry.agents import STANDING_KINDS
from groundrules.engine.registry.cues import words
from groundrules.engine.rules.checking import Target

_NPM_KNOWS = ("docs", "start", "test")
_OTHER_RUNNER = r"\b(?:vitest|jest|mocha|ava)\b"
_REACH = 300


def scripts_without_run(target: Target) -> Iterator[Issue]:
    """A skill may be written for a project whose scripts differ."""
    document = target.document
    for mention in document.once(mentions).calls if target.file.kind in STANDING_KINDS else ():
        call = mention.call
        if call is None or call.name or not call.arguments or call.runner != npm.TOOL.name:
            continue
        name, folder = call.arguments[0], command_folder(target, mention)
        if name not in words("script-names") or folder is None:
            continue
        for manifest in manifests_above(target.workspace, folder, call.runner)[:1]:
            harm, ceiling = _harm(call, manifest.scripts) if name in manifest.scripts else ("", None)
            program, end = call.program.written, mention.span.end + len(name) + 1
            span, meant = Span(mention.span.start, end), f"{program} run {name}"
            # Beside the right form, it is there to be told from it.
            near = document.text[max(span.start - _REACH, 0) : end + _REACH]
            is_plain = document.slice(span) == f"{program} {name}" and meant not in near
            if harm and is_plain and stance_in(around_mention(document, mention), "command").asserts:
                yield Issue(
                    span,
                    f"{quoted(document.slice(span))} {harm}, not the script {quoted(name)}",
                    f"write {quoted(meant)}",
                    document.replace(span, meant, f"Change to {quoted(meant)}", safe=False),
                    ceiling,
                    evidence=cite("script-needs-run", manifest.path),
                )


def _harm(call: Call, scripts: Mapping[str, Script]) -> tuple[str, Severity | None]:
    program, name = call.program.written, call.arguments[0]
    if program == "npm" and name not in _NPM_KNOWS:
        return "is an unknown command", "medium"
    if program == "bun" and call.arguments == ("build",):
        return "starts Bun's bundler", "medium"
    if program == "bun" and name == "test" and re.search(_OTHER_RUNNER, scripts[name].runs):
        uses_both = any("bun test" in one.runs for one in scripts.values())
        return "" if uses_both else "starts Bun's own test runner", "low"
    return "", None
