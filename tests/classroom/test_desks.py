"""The one file of the teacher's page."""

import json
from pathlib import Path

import pytest
from support import run, write

from grader.classroom import desks
from grader.common.errors import GraderError
from grader.storage.archives import zipped

PACK = {
    "config.yml": b"devoirs: {d: [double]}",
    "exercices/double.yml": b"titre: D\nfonction: double(x)\nenonce: E\n"
    b"entrees: {x: 'entier(0, 99)'}",
    "corrections/double.py": b"def double(x):\n    return 2 * x\n",
}
# As release 1.9.0 writes it.
NOTES = {"version": 1, "pack": {"nom": "le mien", "emplacement": "page"}, "saisies": [{"a": 1}]}


def desk_in(files):
    return desks.desk_in("b.zip", {Path(name): data for name, data in files.items()})


@pytest.mark.parametrize("folder", ["", "bureau/", "Téléchargements/bureau (1)/"])
def test_a_desk_is_found_in_any_folder_and_keeps_facts_that_it_does_not_know(folder):
    files = PACK | {"bureau.json": json.dumps(NOTES).encode(), "notes.txt": b"", "../x": b""}
    desk = desk_in({folder + name: data for name, data in files.items()})
    assert (desk.pack, desk.origin.name, desk.facts) == (PACK, "le mien", [{"a": 1}])


@pytest.mark.parametrize("name", ["exercices/../../x", "exercices/C:x", "exercices/a\\..\\x", "/x"])
def test_no_file_leads_out_of_the_pack(name):
    assert desk_in(PACK | {name: b""}).pack == PACK


def test_solutions_alone_are_no_desk():
    assert desk_in({"tp/exercices/a.py": b"", "tp/b.py": b""}) is None


@pytest.mark.parametrize(
    ("notes", "cause"), [(b"{", "abîmé"), (b"[]", "abîmé"), (b'{"version": 2}', "plus récente")]
)
def test_notes_that_cannot_be_read_are_named(notes, cause):
    with pytest.raises(GraderError, match=f"^b.zip : .*{cause}"):
        desk_in(PACK | {"bureau.json": notes})


@pytest.mark.slow
def test_commands_read_a_desk_and_neither_change_it_nor_leave_it_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(write(tmp_path / "tmp", {"keep": ""})))
    copies = {"1g2/ana.py": "def double(x):\n    return x + x\n"}
    write(tmp_path, {"bureau.zip": zipped(PACK), "vide.zip": zipped({"a": b""}), **copies})
    assert "20/20" in run(tmp_path, "classe", "1g2", "--devoir", "d", "--pack", "bureau.zip").stdout
    assert "Décompressez-le" in run(tmp_path, "trancher", "--pack", "bureau.zip").stderr
    assert "aucun exercice" in run(tmp_path, "exercices", "--pack", "vide.zip").stderr
    assert [path.name for path in (tmp_path / "tmp").iterdir()] == ["keep"]
