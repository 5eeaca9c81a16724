import pytest
from subject_files import SUBJECTS, imported

from grader.pack.full import NoTools, open_pack


@pytest.fixture(scope="session")
def packs(tmp_path_factory):
    """Return a function that gives the pack of one sample subject, imported once."""
    known = {}

    def pack_of(name):
        if name not in known:
            root = imported(tmp_path_factory.mktemp(name), name, SUBJECTS / name)
            known[name] = open_pack(root, NoTools())
        return known[name]

    return pack_of
