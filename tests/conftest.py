import shutil

import pytest

from grader.repair import search
from grader.storage.user_folders import copies_cache


@pytest.fixture(autouse=True, scope="session")
def _user_folders(tmp_path_factory):
    """The tests trust no pack on the developer's behalf, and leave nothing in their cache."""
    home = tmp_path_factory.mktemp("user")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(home / "state"))
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        yield


@pytest.fixture(autouse=True)
def _no_kept_copy(_user_folders):
    """No test is given a copy as another has graded it."""
    shutil.rmtree(copies_cache(), ignore_errors=True)


@pytest.fixture
def no_repair(monkeypatch):
    """Search for no repair, where it does not matter or would hide what is tested."""
    monkeypatch.setattr(search, "BUDGET", 0)
