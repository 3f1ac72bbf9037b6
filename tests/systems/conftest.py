import pytest
from systems.test_checkouts import cloned

from support import Symlink, commit, git


def as_text(source, links):
    """A clone in which those files are symlinks to what they hold, checked out as on Windows."""
    commit(source)
    for link in links:
        blob = git(source, "rev-parse", f"HEAD:{link}").strip()
        git(source, "update-index", "--cacheinfo", f"120000,{blob},{link}")
    git(source, "commit", "-qm", "Link")
    return cloned(source, "core.symlinks=false")


@pytest.fixture(params=["real", "text"])
def linking(request, make):
    def made(files, links):
        if request.param == "text":
            return as_text(make(files | links), links)
        return make(files | {link: Symlink(target) for link, target in links.items()}, in_git=True)

    return made
