"""Real exceptions, since the words of Python's messages change with its version."""

import pytest
from support import grade_code

BODIES = [
    ("for c in classes\n        pass", 2, "deux-points"),
    ("n = 1\nreturn n", 3, "en dehors de toute fonction"),
    ("return clases[0]", 2, "Voulais-tu écrire classes"),
    ("return sqrt(4)", 2, "from math import sqrt"),
    ("return math.pi", 2, "import math"),
    ("return 2.5 ^ 2", 2, "**"),
    ("return classes[len(classes)]", 2, "indice sort de la liste"),
    ("compte = {}\n    compte[classes[0]] += 1", 3, "n'est pas dans le dictionnaire"),
    ("return 1 / 0", 2, "division par zéro"),
    ("triees = list(classes).sort()\n    return triees[0]", 3, ".sort() modifie la liste"),
    ("l = []\n    l = l.append(1)\n    return len(l)", 4, ".append() modifie la liste"),
    ("max = 0\n    return max(classes)", 3, "masque la fonction max"),
    ("return vote(classes, 1)", 2, "nombre d'arguments"),
    ("return vote(classes)", 2, "s'appelle elle-même sans fin"),
    ("return classes['A']", 2, "Un indice doit être un entier"),
    ("for i in len(classes):\n        pass", 2, "Tu parcours un entier"),
    ("return open('notes.txt').read()", 2, "ouvre un fichier"),
]


@pytest.mark.parametrize(("body", "line", "words"), BODIES)
def test_an_error_is_explained_on_the_pupils_own_line(body, line, words):
    problem = grade_code(f"def vote(classes):\n    {body}\n").verdicts[0].problem
    assert words in problem.explanation
    assert (problem.place.file, problem.place.line) == ("copie.py", line)
