"""A statement, wherever a kit shows it: with its figures and formulas, or as a subject's."""

import json
import shutil

import pytest
from support import SAMPLES, run, write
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


@pytest.mark.slow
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


@pytest.fixture(scope="module")
def subjects(tmp_path_factory):
    """Give a pack of one subject twice: with its statement, and without."""
    folder = tmp_path_factory.mktemp("sujets")
    whole, bare = SAMPLES / "subjects/parcelle", folder / "muet"
    shutil.copytree(whole, bare, ignore=shutil.ignore_patterns("*.md"))
    for source in (whole, bare):
        sources = ("--depuis", source / "corrige", "--depart", source / "eleve")
        assert run(folder, "nouveau", source.name, *sources, "--pack", "pack").returncode == 0
    return folder / "pack"


@pytest.mark.slow
@pytest.mark.parametrize(("others", "home"), [([], ""), (["muet"], "parcelle/")])
def test_a_kit_says_where_a_subject_is_and_prints_it(others, home, subjects, tmp_path):
    run(tmp_path, "kit", ".", "--pack", subjects, "--devoir", "parcelle", *others)
    readme, page = ((tmp_path / x).read_text("utf-8") for x in ("README.md", "enonces.html"))
    assert f"Travaille directement dans `{home}parcelle.py`, puis exécute `corriger.py`" in readme
    assert f"]({home}sujet.md)" in readme and (tmp_path / f"{home}sujet.md").is_file()
    assert page.count("Les parcelles d&#39;un jardin") == 1 and "<h3>Question 2</h3>" in page
    assert '<img src="data:image/png;base64,' in page and "<mfrac>" in page
    assert ("Parcelle.aire(" in page) == ("Parcelle.aire(" in readme) == bool(others)


@pytest.mark.slow
def test_a_subject_is_no_notebook(subjects, tmp_path):
    done = run(tmp_path, "kit", "carnets", "--pack", subjects, "--notebook")
    assert done.returncode == 2 and "Le devoir parcelle est un sujet" in done.stderr
    assert not (tmp_path / "carnets").exists()
