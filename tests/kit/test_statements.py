"""A statement's figures and formulas, wherever a kit shows it."""

import json

import pytest
from support import run, write
from teacher_files import CORRECTION, EXERCISE, PYTHON, YAML

STATEMENT = """|
  Renvoie $x_1$ et 2*3*4.

  ![Le sommet](pics/a%20b.png) ![Dehors](../../dehors.png) ![Absente](absente.png)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {
        "config.yml": "devoirs:\n  pic:\n    titre: Le pic\n    exercices: [sommet]\n",
        YAML: EXERCISE.replace("Renvoie le plus grand élément.\n", STATEMENT),
        PYTHON: CORRECTION,
        "exercices/fichiers/pics/a b.png": b"png",
        "exercices/fichiers/autre.png": b"autre",
        "dehors.png": b"secret",
    }
    return write(tmp_path_factory.mktemp("pack"), files)


def test_a_kit_has_its_figures_and_a_page_to_print(folder, tmp_path):
    assert run(folder, "kit", tmp_path, "--pack", ".").returncode == 0
    assert [path.read_bytes() for path in tmp_path.rglob("*.png")] == [b"png"]
    assert (tmp_path / "figures/pics/a b.png").is_file()
    readme, page, starter = (
        (tmp_path / name).read_text("utf-8") for name in ("README.md", "enonces.html", "pic.py")
    )
    assert "Renvoie $x_1$ et 2\\*3\\*4.\n\n![Le sommet](figures/pics/a%20b.png) [Figure" in readme
    assert '<img src="data:image/png;base64,cG5n" alt="Le sommet"> [Figure : Dehors]' in page
    assert "<msub><mi>x</mi><mn>1</mn></msub>" in page
    assert "[Figure : Le sommet] [Figure : Dehors] [Figure : Absente]" in starter


def test_a_notebook_holds_its_figures(folder, tmp_path):
    assert run(folder, "kit", tmp_path, "--notebook", "--pack", ".").returncode == 0
    cells = json.loads((tmp_path / "pic.ipynb").read_bytes())["cells"]
    assert "![Le sommet](data:image/png;base64,cG5n) [Figure : Dehors]" in cells[2]["source"]
