"""Flat orders about tools that cannot both be followed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.engine.agents.discovery import agent_file
from groundrules.engine.agents.loading import always_loaded
from groundrules.engine.base.findings import Issue, Related
from groundrules.engine.base.regex import find_all
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import quoted
from groundrules.engine.registry.cues import says
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block
from groundrules.engine.workspace.workspace import Workspace, query

_RIVALS = (
    ("npm", "pnpm", "yarn", "bun"),
    ("uv", "poetry", "pipenv", "pdm", "pip"),
    ("jest", "vitest", "mocha"),
    ("pytest", "unittest"),
    ("maven", "gradle"),
    ("tabs", "spaces"),
)
_JOB_OF = {tool: job for job, tools in enumerate(_RIVALS) for tool in tools}
_TOOL = "|".join(_JOB_OF)
# A whole sentence, with nothing that could narrow it to a part of the project.
_ORDER = rf"""(?xi) ^(?:[-*+][ ])? \**+ \K
    (?: (?:always|only|never|do[ ]not|don['’]t) \**+ [ ] \**+ )? use [ ] [*`]*+ (?:{_TOOL}) `?+
    (?= \**+ (?: [ ](?:only|exclusively|for[ ]indentation|as[ ](?:the|your)[ ](?:package[ ]manager|test[ ]runner)
        | for[ ](?:all[ ])?(?:(?:package|dependency)[ ]management|tests|testing)
        | to[ ](?:install|manage)[ ](?:packages|dependencies)) )?
        (?: ,?[ ]\(?(?:not|never|instead[ ]of)[ ][*`]*+(?:{_TOOL})[*`]*+\)? )?
        \**+ (?: [.!]\**+(?:[ ]|$) | $(?!\n[ ]*+[a-z(]) ) )"""


class _Order(NamedTuple):
    tool: str
    is_ban: bool

    def defies(self, other: "_Order") -> bool:
        if self.tool == other.tool:
            return self.is_ban != other.is_ban
        return _JOB_OF[self.tool] == _JOB_OF[other.tool] and not (self.is_ban or other.is_ban)

    def __str__(self) -> str:
        return f"{'not ' * self.is_ban}to use {self.tool}"


@check()
def conflicting_tools(target: Target) -> Iterator[Issue]:
    document = target.document
    orders = document.once(_orders)
    earlier = dict(_orders_before(target.workspace, target.path)) if orders else {}
    for order, span in orders.items():
        if rival := next((other for other in earlier if order.defies(other)), None):
            path = earlier[rival]
            is_here = path == target.path
            place = f"line {document.lines.number(orders[rival].start)}" if is_here else quoted(path)
            message = f"this says {order}, but {place} says {rival}, so the agent has to guess"
            yield Issue(span, message, related=() if is_here else (Related(path, f"says {rival}"),))
        earlier.setdefault(order, target.path)


def _orders(document: Document) -> dict[_Order, Span]:
    found: dict[_Order, Span] = {}
    for span in find_all(_ORDER, document.text, trusted=True):
        block = document.markdown.block_at(span.start)
        if block and document.markdown.prose[span.start] != " " and _is_unconditional(document, block, span):
            words = re.findall("[a-z]+", document.slice(span).lower())
            found.setdefault(_Order(words[-1], words[0] in ("never", "do", "don")), span)
    return found


def _is_unconditional(document: Document, block: Block, order: Span) -> bool:
    """Whether no heading, lead-in or earlier sentence could confine the order to one case."""
    if block.kind not in ("item", "paragraph") or block.parent or block.quoted:
        return False
    if order.start - block.span.start > len("- **"):
        return False
    heading = block.heading
    while heading and heading is not document.markdown.blocks[0]:
        if not says("general-heading", document.markdown.title(heading)):
            return False
        heading = heading.heading
    lead = block.lead
    return not (lead and lead.kind != "heading" and document.text.endswith((":", "**"), *lead.span))


@query
def _orders_in(workspace: Workspace, path: str) -> tuple[_Order, ...]:
    return tuple(workspace.document(path).once(_orders))


@query
def _orders_before(workspace: Workspace, path: str) -> dict[_Order, str]:
    """In the files that always load ahead of this one. A subfolder's file may overrule those above it."""
    file, found = agent_file(workspace, path), dict[_Order, str]()
    if file is None:
        return found
    for agent in file.agents:
        firsts = _first_orders(workspace, agent, file.base)
        turn = _turns(workspace, agent, file.base)
        found = {order: at for order, at in firsts.items() if turn[at] < turn.get(path, 0)} | found
    return found


@query
def _turns(workspace: Workspace, agent: str, folder: str) -> dict[str, int]:
    return {path: turn for turn, path in enumerate(always_loaded(workspace, agent, folder))}


@query
def _first_orders(workspace: Workspace, agent: str, folder: str) -> dict[_Order, str]:
    """Each order of a folder's own files, with the first of them that gives it."""
    firsts: dict[_Order, str] = {}
    for path in always_loaded(workspace, agent, folder):
        file = agent_file(workspace, path)
        for order in _orders_in(workspace, path) if file and file.base == folder else ():
            firsts.setdefault(order, path)
    return firsts
