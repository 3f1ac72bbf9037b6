"""What a check is given, and how it makes itself known."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from groundrules.engine.agents.files import AgentFile
from groundrules.engine.agents.view import FileView
from groundrules.engine.base.findings import Gap, Issue
from groundrules.engine.rules.rule import CheckFunction, Rule
from groundrules.engine.syntax.suppressions import Suppression
from groundrules.engine.workspace.workspace import Workspace

_Function = TypeVar("_Function", bound=Callable[..., Iterable[Issue]])


class Catalogue(NamedTuple):
    """The queries that the few checks which are about rules need from above."""

    rules: Callable[[Workspace], dict[str, Rule]]
    targets_of: Callable[[Workspace, str], tuple[str, ...]]


class Target(FileView):
    """One file during one run of its rules."""

    rule: Rule  # the one that is running

    def __init__(self, workspace: Workspace, file: AgentFile, catalogue: Catalogue) -> None:
        super().__init__(workspace, file)
        self.catalogue = catalogue
        self.notes: dict[str, Any] = {}  # what a check leaves for the later checks of its rule
        self.gaps: list[Gap] = []  # of the running rule; note them before any issue, as a check is cut short
        self.is_conclusive = True  # the running rule has seen all that another checkout would show it
        self.rules_concluded: list[Rule] = []
        self.suppressions_used: set[Suppression] = set()


CHECKS: dict[str, CheckFunction] = {}


def check(
    *,
    about_workspace: bool = False,
    needs_text: bool = True,
    runs_last: bool = False,
    passes_when: str = "",
    about_targets: bool = False,
    given: Callable[[Target], object] | None = None,
) -> Callable[[_Function], _Function]:
    """Register a mechanical check under its function's name. The function yields nothing when it passes.

    about_workspace: it does not look at the target, so a rule with no targets runs it once.
    about_targets: it judges all of the rule's targets together.
    needs_text: it is skipped for a file that cannot be read.
    runs_last: it looks at what the other rules did.
    passes_when: the message when a rule negates it; `{name}` stands for an argument.
    given: what this makes of the target is the second argument; with None, the check passes.
    """

    def register(function: _Function) -> _Function:
        def run_given(target: Target) -> Iterable[Issue]:
            return function(target, found) if given and (found := given(target)) else ()

        run, reads = run_given if given else function, needs_text and not about_workspace
        made = CheckFunction(run, about_workspace, reads, runs_last, passes_when, about_targets)
        CHECKS[function.__name__] = made
        return function

    return register
