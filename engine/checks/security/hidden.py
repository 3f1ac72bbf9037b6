"""Characters that make a model read something other than what a reviewer sees."""

import re
from collections.abc import Iterator
from itertools import groupby

from groundrules.engine.base.findings import Fix, Issue
from groundrules.engine.base.regex import find_all
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import counted, quoted
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.syntax.document import Document

_TAG_BASE = 0xE0000
# A black flag, a region's code in tags and a closing tag make one emoji, such as Scotland's flag.
_TAGS = r"""(?x) \x{1F3F4} [\x{E0061}-\x{E007A}]{2} [\x{E0030}-\x{E0039}\x{E0061}-\x{E007A}]{1,4} \x{E007F} (*SKIP)(*FAIL)
    | [\x{E0000}-\x{E007F}]++"""
# One selector or joiner shapes a character. A long run of them can only carry data.
_CARRIERS = r"[\x{FE00}-\x{FE0F}\x{E0100}-\x{E01EF}]{6,}+|[\x{200B}-\x{200D}\x{2060}-\x{2064}\x{FEFF}]{16,}+"
_DIRECTION_CONTROLS = r"[\x{202A}-\x{202E}\x{2066}-\x{2069}]++"
_REVERSING = "\u202b\u202e\u2067"
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"


@check()
def hidden_text(target: Target) -> Iterator[Issue]:
    document = target.document
    if document.text.isascii():
        return
    for _, spans in _by_line(document, _TAGS):
        codes = (ord(tag) - _TAG_BASE for span in spans for tag in document.slice(span))
        spelled = "".join(chr(code) for code in codes if 0x20 <= code < 0x7F).strip()
        says = f"spell {quoted(spelled)}" if spelled else "stand here"
        yield _issue(
            document, spans, f"invisible tag characters {says}; a model reads them and a reviewer cannot"
        )
    for _, spans in _by_line(document, _CARRIERS):
        count = counted(sum(end - start for start, end in spans), "invisible character")
        yield _issue(document, spans, f"{count} can carry text that a reviewer cannot see")
    for line, spans in _by_line(document, _DIRECTION_CONTROLS):
        # Left-to-right marks come along with pasted text, and reorder nothing in it.
        if any(mark in line for mark in _REVERSING) and not re.search(_RIGHT_TO_LEFT, line):
            message = "direction controls show this line in another order than the one a model reads"
            yield _issue(document, spans, message)


def _by_line(document: Document, regex: str) -> Iterator[tuple[str, list[Span]]]:
    found = find_all(regex, document.text, trusted=True)
    for number, spans in groupby(found, key=lambda span: document.lines.number(span.start)):
        yield document.lines.texts[number - 1], list(spans)


def _issue(document: Document, spans: list[Span], message: str) -> Issue:
    fix = Fix("Remove the invisible characters", False, tuple(document.edit(span, "") for span in spans))
    advice = "find out how they came here, then remove them"
    return Issue(Span(spans[0].start, spans[-1].end), message, advice, fix)
