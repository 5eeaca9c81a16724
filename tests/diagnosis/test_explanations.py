import pytest
from support import BACKENDS, default_pack, grade_code, quick_grader

from grader.diagnosis.differences import of_one_call
from grader.model.case import Case, Origin

BODIES = [
    ("for c in classes\n        pass", 2, "deux-points"),
    ("if len(classes) = 1:\n        pass", 2, "écris =="),
    ("if (classes[0:1] = []):\n        pass", 2, "écris =="),
    ("if max(classes, key=len) == 1\n        pass", 2, "deux-points"),
    ("if len(classes) =! 1:\n        pass", 2, "!="),
    ("return = 1", 2, "sans signe ="),
    ("n = len(classes\n    return n", 2, "parenthèse ( ouverte"),
    ("n = [1, 2\n    return n", 2, "crochet [ ouvert"),
    ("return len(classes))", 2, "en trop"),
    ("n = 1\n      return n", 3, "décalée vers la droite sans raison"),
    ("for c in classes:\n    return c", 3, "bloc indenté"),
    ("n = 1\n\treturn n", 3, "tabulations"),
    ("return “A", 2, "guillemets typographiques"),
    ("return 'A", 2, "n'est pas refermée"),
    ("class = classes[0]", 2, "mot réservé"),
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


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(("body", "line", "words"), BODIES)
def test_an_error_is_explained_on_the_pupils_own_line(body, line, words, backend):
    result = grade_code(f"def vote(classes):\n    {body}\n", using=quick_grader(backend))
    problem = result.verdicts[0].problem
    assert words in problem.explanation
    assert (problem.place.file, problem.place.line) == ("copie.py", line)


def test_an_element_within_the_tolerance_is_not_the_one_that_is_blamed():
    exercise = default_pack().exercise("normalisation")
    case = Case(Origin.DRAWN, [], [[0.3, 1.0]])
    assert of_one_call(exercise, case, [0.1 + 0.2, 2.0]).endswith("à l'indice 1.")
