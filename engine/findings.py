"""A released import path; see `api`."""

from groundrules.engine.base.findings import Edit, Finding, Fix

__all__ = ["Edit", "Finding", "Fix"]
