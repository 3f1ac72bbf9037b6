"""Completion, hover, links and renames."""
