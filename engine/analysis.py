"""A released import path; see `api`."""

from groundrules.engine.run.analysis import Analysis, Status

__all__ = ["Analysis", "Status"]
