"""Counts what a file asks of a model under the rules that none has answered yet.

Such a rule can give no finding, so an editor shows the findings first.
"""

from dataclasses import replace
from typing import NamedTuple

from groundrules.engine.agents.files import AgentFile
from groundrules.engine.base.findings import Gap
from groundrules.engine.catalogue.plan import plan_for
from groundrules.engine.catalogue.targeting import target_for
from groundrules.engine.judging.requests import JudgmentRequest
from groundrules.engine.run.evaluation import only_asks, run_rule
from groundrules.engine.run.outputs import fits
from groundrules.engine.run.results import FileResult
from groundrules.engine.run.runner import crash
from groundrules.engine.workspace.workspace import Workspace


class Questions(NamedTuple):
    pending: tuple[JudgmentRequest, ...] = ()
    gaps: tuple[Gap, ...] = ()

    def added_to(self, result: FileResult) -> FileResult:
        if not any(self):
            return result
        tally = result.tally._replace(
            pending_rules=result.tally.pending_rules | {request.rule for request in self.pending},
            pending_requests=result.tally.pending_requests + len(self.pending),
            gap_causes=result.tally.gap_causes | {gap.cause for gap in self.gaps},
        )
        return replace(
            result, tally=tally, pending=result.pending + self.pending, gaps=result.gaps + self.gaps
        )


def questions_of(workspace: Workspace, file: AgentFile) -> Questions:
    target, pending, gaps = target_for(workspace, file), list[JudgmentRequest](), list[Gap]()
    for planned in plan_for(workspace, file):
        if planned.rule_class != "commercial" and only_asks(workspace, planned) and fits(target, planned):
            try:
                pending += run_rule(target, planned)[1]
            except Exception as error:
                gaps.append(crash(f"rule {planned.rule.id}", target, error))
    return Questions(tuple(pending), tuple(gaps))
