"""A bank is built in this process, from a few draws, or its author is told what to mend."""

import pytest
from support import write
from teacher_files import CORRECTION, EXERCISE, PYTHON, YAML

from grader.authoring.bank import Effort, build
from grader.authoring.mutation import mutants
from grader.authoring.solutions import Solutions
from grader.authoring.soundness import flaws_of_the_bank
from grader.authoring.sources import read_sources
from grader.common.errors import GraderError
from grader.model.case import Origin


def built(folder, files):
    [source] = read_sources(
        write(folder, {"config.yml": "bareme: 20\n", **files})
    ).exercises.values()
    return build(source, [], Effort.REDRAW)


def test_a_bank_has_its_example_then_its_drawn_cases_with_their_answers(tmp_path):
    exercise, [mistake] = built(tmp_path, {YAML: EXERCISE, PYTHON: CORRECTION})
    assert [case.origin for case in exercise.cases] == [Origin.EXAMPLE, *[Origin.DRAWN] * 25]
    assert all(case.answers == [max(case.arguments[0])] for case in exercise.cases)
    assert (mistake.id, mistake.hint) == ("zero", "Pars-tu de 0 ?")


def test_a_wrong_mutant_is_told_from_one_that_does_no_harm(tmp_path):
    exercise, _ = built(tmp_path, {YAML: EXERCISE, PYTHON: CORRECTION})
    solutions = Solutions(tmp_path, exercise)
    is_wrong = {
        mutant.change: any(solutions.is_wrong(mutant.function, case) for case in exercise.cases)
        for mutant in mutants(solutions)
    }
    assert is_wrong["« valeur > record » devient « valeur < record »"]
    assert not is_wrong["« valeur > record » devient « valeur >= record »"]


def test_a_bank_that_a_constant_would_pass_has_a_flaw(tmp_path):
    exercise, mistakes = built(tmp_path, {YAML: EXERCISE, PYTHON: "def sommet(v):\n    return 3\n"})
    [flaw] = flaws_of_the_bank(Solutions(tmp_path, exercise), exercise, mistakes)
    assert "toujours la même valeur" in flaw


BROKEN = [
    (
        {YAML: EXERCISE.replace("  3\n", "  2\n")},
        "ligne 5, clé « exemples ».*la correction donne 3",
    ),
    ({YAML: EXERCISE.replace("entier(", "entiers(")}, "ligne 8, clé « valeurs ».*entier"),
    ({YAML: EXERCISE.replace("-9, 9", "9, -9")}, "ligne 8.*minimum"),
    (
        {YAML: EXERCISE + "condition: len(valeurs) > 9\n"},
        "ligne 10, clé « condition ».*aucune entrée",
    ),
    (
        {YAML: EXERCISE + "proprietes:\n  - nom: P\n    verifie: resultat > 0\n"},
        "ligne 12, clé « verifie ».*fausse",
    ),
    ({PYTHON: "def sommet(v)\n    pass\n"}, "sommet.py, ligne 1.*syntaxe"),
    ({PYTHON: "def sommet(v):\n    v.append(-99)\n    return max(v)\n"}, "modifie ses arguments"),
    (
        {PYTHON: "import random\ndef sommet(v):\n    return max(v) + int(random.random() < 0.5)\n"},
        "hasard",
    ),
    ({PYTHON: ""}, r"il manque la fonction sommet\(valeurs\)"),
    pytest.param(
        {PYTHON: "def sommet(v):\n    while v:\n        pass\n"},
        "sommet.py, ligne 2.*boucle sans fin",
        marks=pytest.mark.slow,
    ),
]


@pytest.mark.parametrize(("changes", "message"), BROKEN)
def test_a_fault_is_named_with_its_line(changes, message, tmp_path):
    with pytest.raises(GraderError, match=message):
        built(tmp_path, {YAML: EXERCISE, PYTHON: CORRECTION, **changes})


DRAWN = "entrees:\n  t: liste(entier(0, 9), 1, 5)\n"
FAULTS = {
    "an exception that is not raised": (
        f"fonction: f(t)\n{DRAWN}exemples: |\n  >>> f([1])\n"
        "  Traceback (most recent call last):\n  ValueError\n",
        "def f(t):\n    return sum(t)\n",
        "annonce ValueError, mais la correction ne lève rien",
    ),
    "arguments that are not left intact": (
        f"fonction: f(t)\n{DRAWN}",
        "def f(t):\n    return t.pop()\n",
        "arguments: libres",
    ),
    "a missing file": (
        f"fonction: f(t)\n{DRAWN}fichiers: [absent.csv]\n",
        "def f(t):\n    return sum(t)\n",
        "absent.csv",
    ),
    "a result that holds itself": (
        f"fonction: f(t)\n{DRAWN}",
        "def f(t):\n    r = []\n    r.append(r)\n    return r\n",
        "se contient",
    ),
    "too few keys": (
        "programme: f\ncas: 0\ncas_limites: |\n  f()  # clavier : 1\n",
        "def f():\n    print(input() + input())\n",
        "clavier",
    ),
    "supplied code that fails": (
        f"fonction: f(t)\n{DRAWN}fourni: A = 1 / 0\n",
        "def f(t):\n    return sum(t)\n",
        "clé « fourni »",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_of_any_form_is_named(fault, tmp_path):
    exercise, correction, reason = FAULTS[fault]
    files = {"exercices/f.yml": f"titre: T\nenonce: E\n{exercise}", "corrections/f.py": correction}
    with pytest.raises(GraderError, match=reason):
        built(tmp_path, files)
