"""The console for styled output. It is plain in a pipe and under NO_COLOR."""

import os

from rich.console import Console

SEVERITY_STYLES = {"critical": "bold red", "high": "red", "medium": "yellow", "low": "cyan"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """rich would exit with 1, which reads as findings."""
        raise BrokenPipeError


def open_console() -> Console:
    return _Console(
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        markup=False,
        emoji=False,
        highlight=False,
    )
