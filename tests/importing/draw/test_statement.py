import pytest

from grader.authoring.assumptions import Assumption
from grader.authoring.schema import Standing
from grader.importing.draw.statement import Statement


@pytest.mark.parametrize(
    ("text", "bounds"),
    [
        ("On a `0 <= n < 24`.", {(False, 0), (True, 23)}),
        (r"Pour $1 \leqslant n \leqslant 50$.", {(False, 1), (True, 50)}),
        ("Un entier x, et un entier n compris entre 0 et 200.", {(False, 0), (True, 200)}),
        ("On a x < 100.", set()),
    ],
)
def test_a_bound_is_read_for_its_own_number(text, bounds):
    found = Statement(text, names=["n", "x"]).bounds_of("n")
    assert {(is_upper, included) for is_upper, _, included in found} == bounds


@pytest.mark.parametrize(
    ("text", "key", "standing"),
    [
        ("Une liste non vide.", "non_vide(tab)", Standing.GUARANTEED),
        ("La liste tab peut être vide.", "non_vide(tab)", Standing.LIFTED),
        ("La liste tab ne peut pas être vide.", "non_vide(tab)", Standing.OPEN),
        ("Des entiers relatifs.", "positifs(tab)", Standing.LIFTED),
        ("x est positif.", "positifs(tab)", Standing.OPEN),
        ("tab est rangé dans l'ordre croissant.", "triee(tab)", Standing.GUARANTEED),
        ("x est un indice de tab.", "indice(x, tab)", Standing.GUARANTEED),
        ("Renvoie -1 si x est absent.", "dans(x, tab)", Standing.LIFTED),
        ("Renvoie le plus grand.", "distincts(tab)", Standing.OPEN),
    ],
)
def test_a_statement_settles_only_what_it_speaks_of(text, key, standing):
    statement = Statement(text, names=["tab", "x"])
    assert statement.standing_of(Assumption.of(key), is_alone=True) is standing


@pytest.mark.parametrize(
    ("text", "techniques"),
    [
        ("Écrire une fonction récursive.", ["recursion"]),
        ("On pourra procéder récursivement.", []),
        ("Il est interdit d'utiliser sum.", ["sans sum"]),
        ("N'utilisez aucun appel récursif ici.", ["sans recursion"]),
        ("Sans utiliser de récursivité.", ["sans recursion", "recursion"]),  # in doubt
        ("Sans sum, de façon récursive.", ["sans sum", "sans recursion", "recursion"]),  # in doubt
        ("Une fonction récursive, sans boucle.", ["sans for", "sans while", "recursion"]),
        ("Sans boucle while.", ["sans while"]),
        ("Cherche x par dichotomie.", ["dichotomie"]),
        ("Un tri par insertion.", ["sans sort", "sans sorted", "tri_insertion"]),
        ("Renvoie la somme, comme sum.", []),
    ],
)
def test_the_technique_that_a_statement_names_is_read(text, techniques):
    assert Statement(text).techniques == techniques
