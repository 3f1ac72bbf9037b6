"""What a Python program may rely on. All else in the engine is internal."""

from groundrules.engine.base.findings import Finding
from groundrules.engine.report import build_report
from groundrules.engine.report.json_form import report_json
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Options, Workspace

__all__ = ["Analysis", "Finding", "Options", "Workspace", "build_report", "report_json"]
