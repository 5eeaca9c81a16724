import pytest

from grader.toolchain import cache


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "web_cache", lambda: tmp_path)


def test_a_thing_is_made_again_only_when_its_sources_change():
    made = iter([b"first", b"second", b"third"])

    def get(*sources):
        return cache.cached_bytes("slot", sources, lambda: next(made))

    assert get(b"ab", b"c") == get(b"ab", b"c") == b"first"
    assert get(b"a", b"bc") == b"second"


def test_a_new_build_replaces_the_old_one_in_its_own_slot_only():
    old = cache.cached_folder("slot", [b"old"], lambda folder: None)
    other = cache.cached_folder("other", [b"old"], lambda folder: None)
    new = cache.cached_folder("slot", [b"new"], lambda folder: None)
    assert (old.exists(), other.exists(), new.exists()) == (False, True, True)


def test_an_interrupted_build_is_started_again_from_nothing():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.cached_folder("slot", [], interrupted)
    folder = cache.cached_folder("slot", [], lambda folder: (folder / "all").touch())
    assert [path.name for path in folder.glob("[!.]*")] == ["all"]
