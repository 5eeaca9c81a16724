import pytest

from grader.repair import search


@pytest.fixture(autouse=True, scope="session")
def _user_folders(tmp_path_factory):
    """The tests trust no pack on the developer's behalf, and leave nothing in their cache."""
    home = tmp_path_factory.mktemp("user")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(home / "state"))
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        yield


@pytest.fixture
def no_repair(monkeypatch):
    """Search for no repair, where it does not matter or would hide what is tested."""
    monkeypatch.setattr(search, "BUDGET", 0)
