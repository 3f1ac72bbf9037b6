"""The tools. A model reads each docstring and each field's description."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import AliasChoices, BeforeValidator, Field, WithJsonSchema

from groundrules.engine.agents.context import context_json
from groundrules.engine.base.secrets import mask
from groundrules.engine.base.wording import did_you_mean, listed, quoted
from groundrules.engine.catalogue.loader import catalogue
from groundrules.engine.judging.requests import stored_verdicts
from groundrules.engine.judging.reviews import checked_review, rubric_form
from groundrules.engine.judging.rubrics import Rubric, RubricError, load_rubric
from groundrules.engine.registry.agents import agent_names
from groundrules.engine.run.judgments import (
    HOW_TO_JUDGE,
    current_requests,
    pending_requests,
    request_json,
    submit,
)
from groundrules.server.mcp.checking import checked
from groundrules.server.mcp.paging import page_of, start_of
from groundrules.server.mcp.session import Session

Result = dict[str, Any]
_CHECK_LISTS = ("findings", "passages", "touched", "files")
# The SDK drops an argument that it does not know, so a model's `path` would quietly mean the whole workspace.
Paths = Annotated[
    list[str] | None,
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    Field(
        description="Only these files and folders, relative to the workspace.",
        validation_alias=AliasChoices("paths", "path"),
    ),
]
RuleId = Annotated[
    str,
    Field(
        description="A rule id, such as `dead-path`.", validation_alias=AliasChoices("rule", "rule_id", "id")
    ),
]
Cursor = Annotated[str | None, Field(description="`next_cursor` of the page before.")]
Since = Annotated[
    str | None,
    Field(description="A git ref, such as `HEAD` or `origin/main`: report only what has changed since."),
]
Limit = Annotated[int, Field(ge=1, description="The most entries on a page.")]
RubricName = Annotated[
    str, Field(description="`instructions`, or the path of a rubric's .yml file in the workspace.")
]
# Described to the model but checked by us, so that one bad response does not sink those beside it.
Response = Annotated[
    Any,
    WithJsonSchema(
        {
            "type": "object",
            "properties": {
                "id": {"type": "string"},
                "verdict": {"type": "string", "description": "One of the request's `choices`."},
                "reason": {
                    "type": "string",
                    "description": "One short sentence; it becomes the finding's message.",
                },
                "quote": {
                    "type": "string",
                    "description": "The words at fault, exactly as the content has them.",
                },
            },
            "required": ["id", "verdict", "reason"],
        }
    ),
]
Responses = Annotated[list[Response], Field(validation_alias=AliasChoices("responses", "judgments"))]


class Tools:
    def __init__(self, root: Path) -> None:
        self._session = Session(root)
        self._issued: set[str] = set()

    def check(
        self, paths: Paths = None, cursor: Cursor = None, limit: Limit = 200, since: Since = None
    ) -> Result:
        """Check the workspace's agent instruction files as they are on disk now.

        Returns `first_steps` (what to do first), the score (0-10), level, risk and breakdown, then the findings,
        most urgent first, then the files.
        After changing code, pass `since: "HEAD"`: the findings are then only those that your change brought, and
        `touched` has the passages that name what it altered. For source files among `paths`, also deleted ones, you
        get the findings that they caused, and as `passages` the instructions that speak of them.
        All four lists are paged. Lines and columns start at 1.
        """
        start = start_of(cursor)
        with self._session.current() as analysis:
            places = [
                self._session.as_listed(analysis.workspace, one, must_exist=False) for one in paths or ()
            ]
            whole = checked(analysis, places, since)
        totals = {f"total_{key}": len(whole[key]) for key in _CHECK_LISTS}
        return _paged(whole, _CHECK_LISTS, start, limit) | totals

    def pending_judgments(self, paths: Paths = None, cursor: Cursor = None, limit: Limit = 50) -> Result:
        """List the semantic rules' questions that no model has answered yet, for you to answer.

        Send the answers with `submit_judgments`. Answered requests leave the list; a cursor stays valid.
        """
        start = start_of(cursor)
        with self._session.current() as analysis:
            workspace = analysis.workspace
            places = [self._session.as_listed(workspace, path) for path in paths or ()]
            # Numbered among the answered too, so that submitting one page does not shift the next.
            numbered = enumerate(current_requests(workspace, places).values())
            pending = [(at, request) for at, request in numbered if not stored_verdicts(workspace, request)]
            page = page_of(((at, request_json(workspace, one)) for at, one in pending if at >= start), limit)
            self._issued.update(request["id"] for request in page.items)
        return {
            "how": HOW_TO_JUDGE,
            "requests": page.items,
            "total": len(pending),
            "next_cursor": page.next_cursor,
        }

    # The SDK runs a coroutine on the main thread, the only one that can hold a signal back while it writes.
    async def submit_judgments(self, responses: Responses) -> Result:
        """Store your answers to judgment requests in .groundrules/verdicts.jsonl. A failing verdict becomes a finding.

        An invalid response is refused by its id, and the others are kept. Answering an id again replaces its verdict.
        """
        with self._session.current() as analysis:
            try:
                receipt = submit(analysis.workspace, responses, self._issued)
            except OSError as error:
                raise ToolError(str(error)) from None
            pending = len(pending_requests(analysis.workspace))
        return {
            "accepted": receipt.accepted,
            "refused": [refusal._asdict() for refusal in receipt.refused],
            "warnings": receipt.warnings,
            "pending": pending,
            "next_step": "call `pending_judgments` for the rest"
            if pending
            else "call `check` to see the findings",
        }

    def explain_rule(self, rule: RuleId) -> Result:
        """A rule's page: what it flags, why it matters, examples, and when to ignore it."""
        with self._session.current() as analysis:
            rules = catalogue(analysis.workspace)
        if rule not in rules:
            raise ToolError(f"unknown rule {quoted(rule)}{did_you_mean(rule, rules)}")
        found = rules[rule]
        return {
            "id": found.id,
            "title": mask(found.title),
            "type": found.type,
            "category": found.category,
            "class": found.rule_class,
            "severity": found.severity,
            "page": mask(found.page),
        }

    def context(
        self,
        agent: Annotated[str, WithJsonSchema({"type": "string", "enum": [*agent_names()]})],
        path: Annotated[str, Field(description="The folder it starts in, or the file it works on.")] = "",
        cursor: Cursor = None,
        limit: Limit = 200,
    ) -> Result:
        """The instruction files that an agent loads for a path, in order, and why it does not load the others."""
        if agent not in agent_names():
            raise ToolError(f"unknown agent {quoted(agent)}; the agents are {listed(agent_names())}")
        start = start_of(cursor)
        with self._session.current() as analysis:
            place = self._session.as_listed(analysis.workspace, path, must_exist=False)
            whole = context_json(analysis.workspace, agent, place)
        return _paged(whole, ("loaded", "not_loaded"), start, limit)

    def explain_rubric(self, rubric: RubricName = "instructions") -> Result:
        """A rubric's components, categories and caps, and as `reply` the shape that `submit_review` takes."""
        return rubric_form(self._rubric(rubric))

    def submit_review(
        self,
        file: Annotated[
            str, Field(description="The file that you scored.", validation_alias=AliasChoices("file", "path"))
        ],
        review: Annotated[
            dict[str, Any], Field(description="In the shape of `reply` from `explain_rubric`.")
        ],
        rubric: RubricName = "instructions",
    ) -> Result:
        """Check your scoring of a file against a rubric. Call `explain_rubric` and read the file first.

        Returns it with points clamped and sums recomputed, each change named in `warnings`. A review in another shape
        comes back at zero with `fallback` true. Nothing is stored.
        """
        return checked_review(self._rubric(rubric), self._session.inside(file), review)

    def _rubric(self, name: str) -> Rubric:
        is_bundled = name == "instructions"
        try:
            return load_rubric(name if is_bundled else str(self._session.root / self._session.inside(name)))
        except RubricError as error:
            raise ToolError(str(error)) from None


def _paged(whole: Result, lists: Iterable[str], start: int, limit: int) -> Result:
    """`whole`, with its lists paged as if they were one."""
    entries = [(key, entry) for key in lists for entry in whole[key]]
    page = page_of(enumerate(entries[start:], start), limit)
    shown = {key: [entry for of, entry in page.items if of == key] for key in lists}
    return whole | shown | {"next_cursor": page.next_cursor}
