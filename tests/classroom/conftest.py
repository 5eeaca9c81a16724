from pathlib import Path

import pytest
from classes import rows
from support import without_deno, write

from grader.cli import main


@pytest.fixture
def classe(tmp_path, monkeypatch):
    """Grades `files`, a folder's contents or a ZIP's bytes, and gives each mark or state."""
    monkeypatch.chdir(tmp_path)

    def grade(files, roster=None, status=0, source="copies", options=()):
        if isinstance(files, bytes):
            source += ".zip"
            write(tmp_path, {source: files})
        else:
            write(tmp_path / source, files)
        if roster:
            write(tmp_path, {"liste.csv": roster})
            options = [*options, "--eleves", "liste.csv"]
        assert (
            main(without_deno(["classe", source, "--devoir", "ex5", "--sortie", "out", *options]))
            == status
        )
        found = rows() if Path("out/resultats.json").exists() else {}
        return {
            name: row["etat"] if row["note"] is None else row["note"] for name, row in found.items()
        }

    return grade
