"""Finds where a document names a skill."""

import re
from collections.abc import Iterator

from groundrules.engine.references.extract.mentions import Mention, mention_at
from groundrules.engine.syntax.document import Document

_SKILL_WORDS = ("kill", "KILL", "技能", "スキル", "스킬")
SKILL_NAME = re.compile(r"[a-z][a-z0-9_-]{2,63}")
_SKILL_BEFORE = re.compile(r"(?i)\bskill:? \**$")
_SKILL_AFTER = re.compile(r"(?i)\** ?(?:skill\b|技能|スキル|스킬)")


def preloaded_skills(document: Document) -> Iterator[Mention]:
    skills = document.data.root and document.data.root.get("skills")
    for node in (skills.items or [skills]) if skills else ():
        for name in (node.text or "").replace(",", " ").split():
            if SKILL_NAME.fullmatch(name) and (span := node.find(name, document.text)):
                yield mention_at(document, "skill", name, span)


def skill_mentions(document: Document) -> Iterator[Mention]:
    text = document.text
    for code in document.markdown.code_spans if any(word in text for word in _SKILL_WORDS) else ():
        start, end = code.outer
        if SKILL_NAME.fullmatch(code.text) and (
            _SKILL_AFTER.match(text, end) or _SKILL_BEFORE.search(text, max(start - 10, 0), start)
        ):
            yield Mention("skill", code.text, code.span, code.block)
