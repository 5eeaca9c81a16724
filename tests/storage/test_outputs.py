"""Files are written into a folder that people also use, and nothing of theirs is lost."""

import json
import os
import sys

import pytest
from support import write

from grader.storage.outputs import Outputs


def deliver(folder, files):
    with Outputs(folder, ".manifeste") as outputs:
        for name, content in files.items():
            outputs.draft(name).write_text(content)
        return outputs.deliver(set_aside=True)


@pytest.mark.parametrize("path", ["../dehors.txt", "{absolute}", "lien/dehors.txt"])
def test_a_manifest_that_leads_outside_touches_nothing_there(path, tmp_path):
    folder, outside = tmp_path / "out", write(tmp_path, {"dehors.txt": "texte"}) / "dehors.txt"
    deliver(folder, {"a.txt": "texte"})
    (folder / "lien").symlink_to(tmp_path)
    manifest = json.loads((folder / ".manifeste").read_text())
    manifest["files"][path.format(absolute=outside)] = manifest["files"]["a.txt"]
    write(folder, {".manifeste": json.dumps(manifest)})
    deliver(folder, {})
    assert outside.read_text() == "texte"
    assert not (folder / "a.txt").exists()  # which shows that the forged digest was a good one


def test_nothing_is_written_through_a_link(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/lien").symlink_to(tmp_path)
    assert list(deliver(tmp_path / "out", {"lien/a.txt": "x"}).failed) == ["lien/a.txt"]
    assert not (tmp_path / "a.txt").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="reads Unix rights")
def test_drafts_are_made_with_ordinary_rights(tmp_path):
    """On Windows, files keep the rights of a private folder when they are moved out of it."""
    (tmp_path / "ordinary").mkdir()
    with Outputs(tmp_path / "out", ".manifeste") as outputs:
        assert os.stat(outputs.draft("a").parent).st_mode == os.stat(tmp_path / "ordinary").st_mode


def test_an_edited_file_is_set_aside_and_one_of_ours_is_replaced(tmp_path):
    deliver(tmp_path, {"a.txt": "1", "b.txt": "1"})
    write(tmp_path, {"a.txt": "le mien"})
    delivery = deliver(tmp_path, {"a.txt": "2", "b.txt": "2"})
    assert {name: path.read_text() for name, path in delivery.set_aside.items()} == {
        "a.txt": "le mien"
    }
    assert [(tmp_path / name).read_text() for name in ("a.txt", "b.txt")] == ["2", "2"]


def test_the_drafts_of_a_killed_run_are_cleared_by_the_next(tmp_path):
    write(tmp_path, {".brouillon-abc/0": "x"})
    deliver(tmp_path, {})
    assert os.listdir(tmp_path) == [".manifeste"]
