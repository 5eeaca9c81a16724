"""What is written for pupils holds no solution."""

import pytest
from teacher_files import SOLVED, roles, sections

from grader.common.text import readable
from grader.importing.draw.exercises import FoundExercise
from grader.importing.write.writing import (
    assignment_title,
    solution_of,
    statement_of,
    without_solutions,
)

OTHER = "def f(k):\n    k -= -1\n\n    return k"


BOX = "class Boite:\n    def __init__(self):\n        self.x = 0"


BOXES = f"{BOX}\n    def lire(self):\n        return self.x\nassert Boite().lire() == 0\n"


@pytest.mark.parametrize(
    ("file", "text", "stays"),
    [
        (SOLVED, f"## Autre méthode\nAvec k :\n```python\n{OTHER}\n```\n## Suite", False),
        (SOLVED, f"Elle lève une erreur sinon. Version améliorée :\n\n{OTHER}", False),
        (SOLVED, "> " + OTHER.replace("\n", "\n> "), False),
        (SOLVED, ">>> " + OTHER.replace("\n", "\n... "), False),
        (SOLVED, f"<pre><code>{OTHER}</code></pre>", False),
        (SOLVED, "Ou bien `def f(k): return -~k`, plus court.", False),
        (SOLVED, f"Corrige-la :\ndef f(n):\n    return n\n## Ensuite\n{OTHER}", False),
        (BOXES, f"{BOX}\n    def lire(self):\n        k = 0\n        return k", False),
        (BOXES, BOX, True),
        (SOLVED, 'def f(k):\n    """Le suivant."""', True),
        (SOLVED, "def f(k):\n    pass", True),
        (SOLVED, OTHER.replace("-1", "..."), True),
        (SOLVED, OTHER.replace("k -= -1", "..."), True),
        (SOLVED, OTHER.replace("k -= -1", "# à compléter"), True),
        (SOLVED, OTHER.replace("f(", "g("), True),
        (SOLVED, f"Cette fonction est trop lente.\n## Le code\n{OTHER}", True),
        (SOLVED, f"{OTHER}\n\nTrouve l'erreur.", True),
        (sections(code=OTHER, corr="def f(n):\n    return n + 1"), OTHER, True),
    ],
)
def test_a_statement_shows_no_finished_definition_of_what_it_asks(file, text, stays, tmp_path):
    read = roles(tmp_path, {"a.py": file})
    statement = f"Avant.\n\n{text}\n\nAprès."
    kept = without_solutions(statement, solution_of(read), read)
    assert (kept == statement) == stays == (not read.material.notes)
    assert stays or ("k" not in kept and kept.startswith("Avant.") and kept.endswith("Après."))


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("CompteBancaire", "Compte bancaire"),
        ("est_premier", "Est premier"),
        ("taille_ABR", "Taille ABR"),
        ("ABRÉquilibré", "ABR équilibré"),
        ("_", "_"),
    ],
)
def test_a_name_is_made_readable(name, title):
    assert readable(name) == title


def test_a_devoir_is_titled_by_its_page_or_its_exercises_or_as_it_was_typed(tmp_path):
    read = roles(tmp_path, {"a.py": SOLVED})
    assert assignment_title("t_poo", read, ["CompteBancaire", "Pile"]) == "Compte bancaire et Pile"
    assert assignment_title("t_poo", read, ["CompteBancaire"] * 5) == "t_poo"
    read = roles(tmp_path, {"a.py": SOLVED, "a.md": "# Les objets\nÉcrire `f`."})
    assert assignment_title("t_poo", read, ["f"]) == "Les objets"


def test_a_docstring_keeps_its_lines_and_its_drawing(tmp_path):
    docstring = '"""Affiche ceci,\n    pour 2 :\n     *\n    ***\n    """'
    read = roles(tmp_path, {"a.py": f"def f(n):\n    {docstring}\n    print(n)\n"})
    statement = statement_of(FoundExercise(read.definition("f")), read, is_alone=True)
    assert statement == "Affiche ceci,\npour 2 :\n```\n *\n***\n```"
