"""Where the editors are, and how long they get."""

import os
import shutil
import sysconfig
import time
from pathlib import Path

from groundrules.engine.registry.agents import agents

EDITORS = Path(__file__).parents[2] / "editors"
SERVER_FOLDER = Path(sysconfig.get_path("scripts"))
# The default is enough for a cold VS Code on a busy two-core machine.
PATIENCE_SECONDS = int(os.environ.get("EDITOR_PATIENCE", "240"))


def tool(package, name):
    """A program that editors/install-tools.sh installed."""
    file = Path(os.environ.get("EDITOR_TOOLS", ".tools"), package, "bin", name).absolute()
    assert file.exists(), f"{file} is missing: run `make test-editors`"
    return file


def on_path(name):
    file = shutil.which(name)
    assert file, f"{name} is not on PATH: run `make test-editors`"
    return file


def isolated_environment(home, *more_path):
    """Keeps an editor away from the user's own config, and lets it find this checkout's server."""
    path = os.pathsep.join(map(str, (*more_path, SERVER_FOLDER, os.environ["PATH"])))
    folders = {f"XDG_{kind}_HOME": str(home) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    return os.environ | folders | {"PATH": path, "LC_ALL": "C.UTF-8"}


def eventually(probe, describe=lambda: ""):
    """The first true result."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := probe()):
        assert time.monotonic() < deadline, f"gave up waiting\n{describe()}"
        time.sleep(0.2)
    return result


def agent_paths():
    """One path for each place where an agent reads a file."""
    places = [place for agent in agents().values() for place in (*agent.places, *agent.plugin_places)]
    paths = {place.path.replace("**", "deep").replace("*", "one") for place in places}
    return sorted(paths | {".groundrules/config.yml", ".groundrules/rules/one.md"})
