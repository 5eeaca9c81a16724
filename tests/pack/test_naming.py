import pytest

from grader.pack.naming import Fit, fit, mentioned

ASSIGNMENTS = ["ex1", "ex5", "ex15", "tri", "tri_fusion"]


@pytest.mark.parametrize(
    ("file", "assignment"),
    [
        ("EX5.py.txt", "ex5"),
        ("Léa - Exercice_05.ipynb", "ex5"),
        ("ex15.py", "ex15"),
        ("ex1 puis exo 5.py", "ex5"),
        ("tri-fusion.py", "tri_fusion"),
        ("ex5/matrice.py", None),
        ("ex50.py", None),
    ],
)
def test_a_files_name_mentions_an_assignment_as_pupils_spell_it(file, assignment):
    assert mentioned(file, ASSIGNMENTS) == assignment


def test_files_rank_from_the_one_named_after_the_assignment_to_anothers():
    files = ["Ex5.py", "mon ex5.py", "copie.py", "ex1.py"]
    assert [fit(file, "ex5", ASSIGNMENTS) for file in files] == sorted(Fit)
