"""The way to `yaml_reader`. PyYAML is a twentieth of a usual check to import, and many workspaces need none."""

from groundrules.engine.syntax.tree import Parsed


def parse_yaml(text: str, offset: int = 0) -> Parsed:
    """Parse `text`, which starts at `offset` in its document."""
    from groundrules.engine.syntax.yaml_reader import read_yaml

    return read_yaml(text, offset)


def plain_scalar(text: str) -> str | int | float | bool | None:
    """The value of an unquoted scalar."""
    from groundrules.engine.syntax.yaml_reader import read_scalar

    return read_scalar(text)
