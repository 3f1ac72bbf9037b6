"""A released import path; see `api`."""

from groundrules.engine.report.json_form import report_json

__all__ = ["report_json"]
