from importlib import import_module

import pytest

from groundrules.engine import api
from support import check_json


@pytest.mark.parametrize(
    "path",
    [
        "workspace.workspace.Workspace",
        "analysis.Analysis",
        "report.build_report",
        "report_json.report_json",
        "findings.Finding",
    ],
)
def test_a_released_name_stays_where_it_was(path):
    module, _, name = path.rpartition(".")
    assert getattr(import_module(f"groundrules.engine.{module}"), name) is getattr(api, name)


def test_the_api_gives_what_the_command_prints(make):
    root = make({"AGENTS.md": "[a](gone.md)\n"})
    report = api.build_report(api.Analysis(api.Workspace(root)))
    assert [type(one) for one in report.findings] == [api.Finding]
    assert api.report_json(report)["findings"] == check_json(root)["findings"]
