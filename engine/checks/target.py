"""What a check is given, and how it makes itself known."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from groundrules.engine.agents.files import AgentFile
from groundrules.engine.findings import Gap, Issue
from groundrules.engine.workspace.workspace import Workspace

if TYPE_CHECKING:
    from groundrules.engine.catalogue.rule import Rule
    from groundrules.engine.documents.suppressions import Suppression

_T = TypeVar("_T")
_Function = TypeVar("_Function", bound=Callable[..., Iterable[Issue]])


class Target:
    """One file during one run of its rules."""

    rule: "Rule"  # the one that is running

    def __init__(self, workspace: Workspace, file: AgentFile) -> None:
        self.workspace, self.file, self.path = workspace, file, file.path
        self.document = workspace.document(file.path)
        self.notes: dict[str, Any] = {}  # what a check leaves for the later checks of its rule
        self.gaps: list[Gap] = []  # of the running rule
        self.is_conclusive = True  # the running rule has seen all that another checkout would show it
        self.rules_concluded: list[Rule] = []
        self.suppressions_used: set[Suppression] = set()
        self._derived: dict[Callable[..., Any], Any] = {}

    def once(self, derive: Callable[["Target"], _T]) -> _T:
        """`derive(self)`, shared by all rules of this run. Unlike `Document.once`, it may ask the workspace."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        return cast("_T", self._derived[derive])


@dataclass(frozen=True)
class CheckFunction:
    run: Callable[..., Iterable[Issue]]
    about_workspace: bool
    needs_text: bool
    runs_last: bool
    passes_when: str
    about_targets: bool = False

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        """The `args` that it takes."""
        return dict(list(inspect.signature(self.run).parameters.items())[1:])


CHECKS: dict[str, CheckFunction] = {}


def check(
    *,
    about_workspace: bool = False,
    needs_text: bool = True,
    runs_last: bool = False,
    passes_when: str = "",
    about_targets: bool = False,
) -> Callable[[_Function], _Function]:
    """Register a mechanical check under its function's name. The function yields nothing when it passes.

    about_workspace: it does not look at the target, so a rule with no targets runs it once.
    about_targets: it judges all of the rule's targets together.
    needs_text: it is skipped for a file that cannot be read.
    runs_last: it looks at what the other rules did.
    passes_when: the message when a rule negates it; `{name}` stands for an argument.
    """

    def register(function: _Function) -> _Function:
        CHECKS[function.__name__] = CheckFunction(
            function,
            about_workspace,
            needs_text and not about_workspace,
            runs_last,
            passes_when,
            about_targets,
        )
        return function

    return register
