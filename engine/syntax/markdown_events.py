"""The parser's events that matter to us. A keystroke parses only the section that it changed."""

import re
from collections.abc import Iterator
from typing import Any

import pyromark

from groundrules.engine.base.pieces import by_line
from groundrules.engine.base.text import byte_to_offset

Event = tuple[str, Any, int, int]  # name, details, start, end

PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES)
_UNWANTED = frozenset({"Emphasis", "Strong", "TableCell", "Html"})
_HEADING_OR_FENCE = re.compile(r"\n(?=#{1,6} )|\n *+```.*+(?>\n(?! *+```).*+)*+(?:\n *+```)?")
_SHORTEST_SECTION = 400
_LONGEST_REMEMBERED = 8000


def events_by_section(body: str) -> Iterator[tuple[int, list[Event]]]:
    """Each section's offset, and its events with offsets from there."""
    start = 0
    # A link or a footnote may be defined in any section.
    for cut in () if "]:" in body else _HEADING_OR_FENCE.finditer(body):
        if cut[0] == "\n" and cut.end() - start >= _SHORTEST_SECTION:
            section = body[start : cut.end()]
            # Only the parser knows if a heading can start here: it does not in HTML, or in a fence of tildes.
            *events, last = _events(section + "#") or [("", None, 0, 0)]
            if last[0] != "Heading" or last[2] != len(section):
                break
            yield start, events
            start = cut.end()
    yield start, _events(body[start:])


def parse_events(text: str) -> list[Event]:
    """The end of a container is named `End` and its name."""
    offset_of = None if text.isascii() else byte_to_offset(text)
    events: list[Event] = []
    event: Any
    for event, byte_range in PARSER.events_with_range(text):
        if "Text" in event or type(event) is str:
            continue
        if ended := event.get("End"):
            if ended in ("Item", "Table") or "List" in ended or "BlockQuote" in ended:
                events.append(("End" + (ended if type(ended) is str else next(iter(ended))), None, 0, 0))
            continue
        [(name, details)] = event.items()
        if name == "Start":
            [(name, details)] = ((details, None),) if type(details) is str else details.items()
        if name not in _UNWANTED:
            start, end = byte_range["start"], byte_range["end"]
            if offset_of:
                start, end = offset_of(start), offset_of(end)
            events.append((name, details, start, end))
    return events


_events = by_line(parse_events, _LONGEST_REMEMBERED, most=128)
