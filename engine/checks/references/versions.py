"""Versions in the text that the manifests have left behind."""

import re
from collections.abc import Iterator
from dataclasses import replace

from groundrules.engine.base.findings import Issue
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import quoted
from groundrules.engine.project.manifests import unreadable_manifest
from groundrules.engine.project.requirements import (
    Requirement,
    broken_naming,
    requirements_from,
    requirements_named,
)
from groundrules.engine.references import context
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block

Version = tuple[int, ...]

_NUMBER = re.compile(r"[ v=](\d{1,3}(?:\.\d{1,3}){0,2})(?:\.x)?(?!\w|[.,%/-]\d|%|\.\w)")
_NAME_BEFORE = r"(?<![\w./@-])([A-Za-z][\w.-]*(?: CSS)?)[*`]*:?[*`]* ?\(?(?:version )?(>=? ?|≥ ?|[\^~])?$"
_OPEN_ENDED = re.compile(r"\+|[*`]* (?:or|and) (?:later|newer|higher|above|up)| ?以上| ?이상")
_REQUIRED = r"(>=|\^|~=?|==?)? ?v?(\d{1,4}(?:\.\d{1,4}){0,2})(?:\.[x*])*(?:[, ]+<.*)?"
_PACKAGES = {
    "node.js": "node", "nodejs": "node", "golang": "go", "next.js": "next", "nextjs": "next", "vue.js": "vue",
    "tailwind": "tailwindcss", "tailwind css": "tailwindcss", "angular": "@angular/core", "nestjs": "@nestjs/core",
    "sveltekit": "@sveltejs/kit", "laravel": "laravel/framework", "express.js": "express", "nuxt.js": "nuxt",
}  # fmt: skip
# Their releases are told apart by the second number.
_BY_MINOR = frozenset({"python", "go", "rust", "php", "ruby"})
_WELL_KNOWN = _BY_MINOR.union(
    _PACKAGES.values(),
    """astro bun django electron eslint expo fastapi flask jest npm pnpm prisma pydantic react sqlalchemy storybook
    svelte typescript vite vitest webpack yarn zod""".split(),  # noqa: SIM905
)
# What may stand before a whole number that is a version.
_ENDINGS = (*_WELL_KNOWN, *_PACKAGES, "version")
_ORDINARY_WORDS = frozenset(
    {"next", "go", "node", "express", "click", "debug", "requests", "time", "log", "open"}
)
_STACK = (
    r"\b(?:built|written|uses?|using|runs? on|targets?|requires?|required|needs?|stack|languages?|frameworks?|runtimes?"
    r"|dependenc\w+|version|app|project)\b|技术栈|基于|技術スタック"
)
_MORE_VERSIONS = r"\W{0,3}(?:(?:to|and|or|through) )?v?\d"
_SAID_OF_IT = (
    r"^\W*(?:is|has|was|will|can|cannot|does|doesn|lacks|breaks|fails|needs)\b(?! (?:required|used|needed))"
)
_LONGEST_ENTRY = 200
_HISTORY = (
    r"\b(?:since|from|before|after|until|prior|older|earlier|legacy|previous\w*|migrat\w+|upgrad\w+|introduc\w+|added"
    r"|dropp?\w*|removed|deprecat\w+|compatib\w+|features?|syntax|style|was|were|if|when|unlike|vs|not|no|never"
    r"|planned|future|patterns?|apis?|available|supports?)\b|(?<!written )\bin\s*$|迁移|升级|移行"
)


@check()
def stale_version(target: Target) -> Iterator[Issue]:
    document, prose = target.document, target.document.markdown.prose
    for match in _NUMBER.finditer(prose):
        lead = prose[max(match.start() - 40, 0) : match.start() + (match[0][0] != "v")]
        if (
            match[0][1:].isdigit()
            and match[0][0] != "v"
            and not lead.rstrip("*`: (>=≥^~").lower().endswith(_ENDINGS)
        ):
            continue
        named = re.search(_NAME_BEFORE, lead.removesuffix("  "))
        if named is None or (named[1].islower() and named[1] in _ORDINARY_WORDS) or named[1] == "Next":
            continue
        name = _PACKAGES.get(named[1].lower(), named[1].lower())
        nearest = next(
            (one for one in requirements_from(target.workspace, target.file.base) if one.name == name), None
        )
        # `Step 2` or `Level 3` is no version, even if a dependency has that name.
        if name not in _WELL_KNOWN and not (nearest and (match[0][0] == "v" or "." in match[1])):
            continue
        claimed = _version(match[1])
        if name in _BY_MINOR and len(claimed) < 2:
            continue
        is_floor = bool(_OPEN_ENDED.match(prose, match.end())) or (named[2] or "").startswith((">", "≥"))
        everywhere = requirements_named(target.workspace, name)
        for path in () if nearest else broken_naming(target.workspace, name):
            lost = f"the version of {named[1]} is not checked"
            target.gaps.append(unreadable_manifest(target.workspace, path, lost, Span(*match.span(1))))
        if not everywhere or not _all_differ(everywhere, claimed, is_floor):
            continue
        span, block = Span(*match.span(1)), document.markdown.block_at(match.start(1))
        if block is None or context.is_illustration(document, block, span):
            continue
        before, after = context.sentence_at(document, block, span)
        # Two versions of one thing in a sentence are a comparison.
        if context.says(rf"\b{re.escape(named[1].lower())} v?\d", f"{before}; {after}"):
            continue
        if not context.says(_HISTORY, before.removesuffix(f"{named[1]} ")) and not context.says(
            _HISTORY, after[:30]
        ):
            issue = _issue(target, span, named[1], nearest or everywhere[0])
            has_one_answer = nearest or len({one.version for one in everywhere}) == 1
            is_sure = has_one_answer and _names_the_stack(
                document, block, before.rpartition(named[1])[0], after
            )
            yield issue if is_sure else replace(issue, fix=None)


def _names_the_stack(document: Document, block: Block, before: str, after: str) -> bool:
    """Whether the sentence says what the project uses. Any other may tie a fact to that very version."""
    if (
        len(before + after) > _LONGEST_ENTRY
        or re.match(_MORE_VERSIONS, after)
        or context.says(_SAID_OF_IT, after)
    ):
        return False
    around = (before, after[:20], *context.introductions(document, block))
    is_entry = not re.search(r"\w", before) or before.rstrip("* ").endswith((":", "：", "|"))
    return is_entry or any(context.says(_STACK, text) for text in around)


def _version(text: str) -> Version:
    return tuple(map(int, text.split(".")))


def _all_differ(requirements: tuple[Requirement, ...], claimed: Version, is_floor: bool) -> bool:
    # A pin says what the team runs, and does not contradict a lower minimum.
    relevant = [one for one in requirements if not is_floor or _is_minimum(one)]
    return bool(relevant) and all(_differs(one, claimed, is_floor) for one in relevant)


def _is_minimum(requirement: Requirement) -> bool:
    return requirement.is_runtime and (
        requirement.name == "go" or requirement.version.startswith((">=", "^"))
    )


def _differs(requirement: Requirement, claimed: Version, is_floor: bool) -> bool:
    match = re.fullmatch(_REQUIRED, requirement.version.strip())
    if match is None:
        return False
    required = _version(match[2])
    length = min(2 if requirement.name in _BY_MINOR or required[0] == 0 else 1, len(claimed), len(required))
    allows_newer = is_floor or match[1] == ">=" or _is_minimum(requirement)
    return claimed[:length] < required[:length] or (not allows_newer and claimed[:length] > required[:length])


def _issue(target: Target, span: Span, name: str, requirement: Requirement) -> Issue:
    written = target.document.slice(span)
    match = re.fullmatch(_REQUIRED, requirement.version.strip())
    current = ".".join(match[2].split(".")[: written.count(".") + 1]) if match else ""
    return Issue(
        span,
        f"{quoted(requirement.manifest)} asks for {name} {quoted(requirement.version)}, not {written}, "
        "so the agent writes for the wrong version",
        "update the number, or leave it to the manifest",
        target.document.replace(span, current, f"Change to {current}", safe=False) if current else None,
    )
