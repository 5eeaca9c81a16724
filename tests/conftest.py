import pytest


@pytest.fixture(autouse=True, scope="session")
def _user_folders(tmp_path_factory):
    """The tests trust no pack on the developer's behalf, and leave nothing in their cache."""
    home = tmp_path_factory.mktemp("user")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(home / "state"))
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        yield
