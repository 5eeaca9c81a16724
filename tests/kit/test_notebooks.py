"""`kit --notebook`, under an ordinary Python. `tests/web` tries it under Pyodide."""

import json
import re
import sys

import pytest
from support import EX5, RIGHT, WRONG_EX5, run, write

# As IPython does: each cell is added to `In`, and one that fails stops nothing.
KERNEL = """
import json, sys
scope = {"In": [""]}
for cell in json.loads(sys.argv[1]):
    scope["In"].append(cell)
    try:
        exec(cell, scope)
    except (SyntaxError, EOFError, NameError):
        pass
"""


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("carnets")
    assert run(folder, "kit", ".", "--notebook", "--devoir", "ex5", "ex7", "fleur").returncode == 0
    return folder


def cells_of(kit, name):
    cells = json.loads((kit / f"{name}.ipynb").read_bytes())["cells"]
    return [cell["source"] for cell in cells if cell["cell_type"] == "code"]


def output_of(kit, *cells):
    return run(kit, json.dumps(cells), python=(sys.executable, "-S", "-c", KERNEL)).stdout


def test_the_last_run_of_each_function_counts_and_drafts_leave_no_trace(kit):
    drafts = ["import math\ndef vote(classes)\n    return 1", "x = (", WRONG_EX5, "corriger()"]
    last = [EX5.replace("return", "math.pi; return"), "corriger()", "corriger(vote)"]
    reports = output_of(kit, *cells_of(kit, "ex5"), "import math", *drafts, *last)
    untouched, wrong, right, alone = re.split(r"(?m)^ex5.ipynb(?: · .*)?$", reports)[1:]
    assert "cellule 3, ligne 1" in untouched and "dans l'alphabet" in wrong
    assert "10/10\n\nNote indicative : 20/20\nLa suite" in right and "Remarque" not in right
    assert "✓ distance2" not in alone and "20/20" in alone


def test_each_call_gives_one_more_hint_and_the_output_keeps_count(kit):
    cells = [WRONG_EX5, "corriger()", "corriger(indice=True)", "corriger('vote', indice=True)"]
    _, plain, first, second = output_of(kit, cells_of(kit, "ex5")[0], *cells).split("ex5.ipynb")[:4]
    assert "corriger(indice=True)" in plain and "Indice" not in plain
    assert "Indice 1 sur 3" in first and "Indice 2" not in first
    assert "Indice 2 sur 3" in second and second.endswith("vote, 1 essai, 2 indices.\n")


def test_helpers_of_an_earlier_notebook_are_asked_for_in_this_one(kit):
    nearest = "def k_plus_proches(e, x, k):\n    return [distance2(x, x)]"
    said = output_of(kit, *cells_of(kit, "ex7")[:-1], nearest, "corriger()")
    assert "Écris d'abord distance2(a, b) dans ex7.ipynb" in said


@pytest.mark.slow
def test_a_program_is_right_in_its_notebook_and_once_handed_in(kit, tmp_path):
    start, supplied, _, _, end = cells_of(kit, "fleur")
    program = (
        "x = [float(input()), float(input())]\n"
        "espece = min(IRIS, key=lambda e: distance2(e[0], x))[1]\n"
        "print(f'Espèce : {espece}' if min(x) > 0 else 'Mesure impossible')"
    )
    cells = [start, supplied, RIGHT["distance2"], program, end]
    drafts = ["print('essai')", "z = y", "x = y", program]
    assert "20/20" in output_of(kit, *cells[:3], *drafts, *cells[3:])
    rows = [{"cell_type": "code", "source": cell} for cell in cells]
    files = {
        "copies/Ana Roy/fleur.ipynb": json.dumps({"cells": rows}),
        "copies/Ana Roy/correcteur.py": (kit / "correcteur.py").read_bytes(),
        "copies/Eli Fay/fleur.ipynb": (kit / "fleur.ipynb").read_bytes(),
        "copies/Eli Fay/correcteur.py": (kit / "correcteur.py").read_bytes(),
    }
    said = run(write(tmp_path, files), "classe", "copies", "--devoir", "fleur").stdout
    assert "1 note, 0 à vérifier, 1 non rendu.\nMoyenne : 20/20" in said


def test_outside_a_notebook_it_says_so(kit):
    code = "from correcteur import corriger; corriger()"
    assert "dans un notebook" in run(kit, python=(sys.executable, "-c", code)).stdout
