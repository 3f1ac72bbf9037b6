"""The patterns that `make docs` derives for the extension cover the registry."""

import json

import pytest
from editors.tools import EDITORS, agent_paths
from wcmatch import glob

PATTERNS = json.loads((EDITORS / "vscode/src/served-files.json").read_text())


def is_served(path):
    return glob.globmatch(f"project/{path}", PATTERNS, flags=glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB)


def test_vscode_serves_every_place_where_an_agent_reads():
    assert [path for path in agent_paths() if not is_served(path)] == []


@pytest.mark.parametrize("path", ["src/app.py", "package.json", ".vscode/settings.json"])
def test_vscode_leaves_other_files_alone(path):
    assert not is_served(path)
