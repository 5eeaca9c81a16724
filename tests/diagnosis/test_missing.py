import pytest

from grader.diagnosis.missing import explain_absence
from grader.model.exercise import Signature
from grader.submission.module import Module

SIGNATURE = Signature("moyenne", "", "moyenne_ponderee", ["notes", "poids"], [], [], "")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f():\n    def moyenne_ponderee(a, b): pass", "à l'intérieur d'un autre bloc"),
        ("# def moyenne_ponderee(a, b):", "en commentaire"),
        ("def moyennePonderee(a, b): pass", "Si c'est moyennePonderee"),
        ("def f(notes, poids): pass", "Si c'est f,"),
    ],
)
def test_a_missing_function_is_looked_for_in_the_copy(code, words):
    modules = [Module.of_text("copie.py", code)]
    assert words in explain_absence(SIGNATURE, SIGNATURE.name, modules, []).explanation


@pytest.mark.parametrize("code", ["def f(a, b): pass", "def somme(notes, poids): pass"])
def test_an_unlike_function_or_another_exercises_is_not_suggested(code):
    modules = [Module.of_text("copie.py", code)]
    problem = explain_absence(SIGNATURE, SIGNATURE.name, modules, ["somme"])
    assert problem.explanation == "La fonction moyenne_ponderee(notes, poids) est absente."
