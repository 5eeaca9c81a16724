import os
import sys

import pytest
from support import write

from grader.common.errors import GraderError
from grader.common.files import FolderFiles, read_text, write_whole


@pytest.mark.parametrize(
    ("name", "words"),
    [("absent", "introuvable"), (".", "un dossier"), ("gros", "trop gros"), ("image", "texte")],
)
def test_a_file_that_cannot_be_read_gets_its_cause_in_french(name, words, tmp_path):
    write(tmp_path, {"gros": "x" * 101, "image": bytes(40)})
    with pytest.raises(GraderError, match=words):
        read_text(tmp_path / name, limit=100)


def test_a_failed_write_names_its_file_and_leaves_nothing(tmp_path):
    write(tmp_path, {"notes/ancien": ""})
    with pytest.raises(OSError) as failure:
        write_whole(tmp_path / "notes", b"neuf")
    assert failure.value.filename == str(tmp_path / "notes")
    assert os.listdir(tmp_path) == ["notes"]


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs privileges")
def test_a_folder_lists_neither_its_links_nor_its_folders(tmp_path):
    write(tmp_path, {"ex5.py": "x = 1", "dossier/secret.py": ""})
    (tmp_path / "lien.py").symlink_to(tmp_path / "dossier/secret.py")
    assert dict(FolderFiles(tmp_path)) == {"ex5.py": b"x = 1"}
