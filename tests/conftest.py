from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from support import write

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def own_cache_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GROUNDRULES_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def make(tmp_path):
    """Writes files to a new workspace and returns its root."""
    numbers = count()

    def make_workspace(files, in_git=False):
        root = tmp_path / f"work space {next(numbers)}"
        root.mkdir()
        return write(root, files, in_git)

    return make_workspace


@pytest.fixture
def ignoring_case(tmp_path):
    if not tmp_path.with_name(tmp_path.name.upper()).exists():
        pytest.skip("this file system tells cases apart")


@pytest.fixture
def renames_by_case(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("case"), {"a": ""})
    (folder / "a").rename(folder / "A")
    if [file.name for file in folder.iterdir()] != ["A"]:
        pytest.skip("Wine takes a rename that changes only case for no change")
