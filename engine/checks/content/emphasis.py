"""Emphasis that is spread too thin to work."""

from collections.abc import Iterator

from groundrules.engine.base.findings import Issue
from groundrules.engine.base.regex import find_all
from groundrules.engine.rules.checking import Target, check

_SHOUTED = r"\b(?:IMPORTANT|CRITICAL|MANDATORY|ESSENTIAL|ABSOLUTELY|FORBIDDEN|ALWAYS|NEVER|MUST|DO NOT)\b"


@check()
def emphasis_overuse(target: Target, max_lines: int = 10, max_share: float = 0.1) -> Iterator[Issue]:
    document = target.document
    prose = document.markdown.prose
    # Under RFC 2119, capitals are terms of art.
    if "RFC 2119" in prose:
        return
    by_line = {document.lines.number(span.start): span for span in find_all(_SHOUTED, prose, trusted=True)}
    written = sum(bool(line.strip()) for line in prose.split("\n"))
    if len(by_line) > max(max_lines, max_share * written):
        message = (
            f"{len(by_line):,} of {written:,} lines are stressed in capitals, so none of them stands out"
        )
        yield Issue(list(by_line.values())[max_lines], message)
