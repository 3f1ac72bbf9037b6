"""Sums the results up."""

from groundrules.engine.report.building import Report, build_report

__all__ = ["Report", "build_report"]
