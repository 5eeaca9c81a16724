"""Two lines of a class are one pupil's only if that is sure, or if the teacher says so."""

import pytest
from terms import AVA, LILA, NINO, results

from grader.common.errors import GraderError


@pytest.mark.parametrize("other", ["ORME Lilas", "orme"])
def test_another_spelling_is_named_and_merged_only_by_the_teacher(other, term):
    folders = {
        "ex5": results("ex5", {LILA: 10, NINO: 10}, "1G2"),
        "ex6": results("ex6", {other: 20, NINO: 10}, "1G2"),
    }
    assert term(folders)["1G2"][LILA] == [10, None, 10]
    assert f"« {other};{LILA} »" in term.said
    assert term({}, identites=f"Élève;Vrai nom\n{other};{LILA}")["1G2"][LILA] == [10, 20, 15]
    assert len(term({}, identites=f"Élève;Vrai nom\n{other}")["1G2"]) == 3
    assert not term.said


def test_a_change_of_class_is_named_and_followed_only_by_the_teacher(term):
    folders = {
        "1": results("ex5", {LILA: 10, NINO: 10}, "1G2"),
        "2": results("ex6", {LILA: 20, AVA: 10}, "1G5"),
    }
    assert term(folders)["1G5"][LILA] == [20, 20]
    assert f"{LILA} est dans 1G2 et 1G5" in term.said
    found = term({}, identites=f"Élève;Vrai nom;Classe\n{LILA};;1G5")
    assert found["1G5"][LILA] == [10, 20, 15] and LILA not in found["1G2"]


def test_namesakes_are_merged_by_their_logins_or_by_the_teacher_alone(term):
    def pair(name, first, second):
        marks = {f"{LILA} ({id})": (x, {"identifiant": id}) for id, x in ((first, 4), (second, 20))}
        return results(name, marks, "1G2")

    found = term({"ex5": pair("ex5", "lo", "lila2"), "ex6": pair("ex6", "lila2", "lo")})
    assert found["1G2"] == {f"{LILA} (lila2)": [20, 4, 12], f"{LILA} (lo)": [4, 20, 12]}
    alone = results("ex6", {LILA: 10}, "1G2")
    assert len(term({"ex5": pair("ex5", "7", "8"), "ex6": alone})["1G2"]) == 3
    assert "Plusieurs élèves s'appellent" in term.said
    header = "Élève;Vrai nom;Classe;Résultats\n"
    assert len(term({}, identites=f"{header}{LILA} (7);Lila A")["1G2"]) == 3
    found = term({}, identites=f"{header}{LILA} (7);Lila A\n{LILA};Lila A;;ex6")
    assert found["1G2"]["Lila A"] == [4, 10, 7]


def test_those_whom_a_roster_tells_apart_raise_no_question(term):
    marks = {"MARTIN Thomas": 4, "THOMAS Martin": 20, f"{LILA} (1G2)": 8}
    marks[f"{LILA} (1G5)"] = (12, {"classe": "1G5"})
    found = term({name: results(name, marks, "1G2") for name in ("ex5", "ex6")})
    assert found["1G2"] == {"MARTIN Thomas": [4] * 3, LILA: [8] * 3, "THOMAS Martin": [20] * 3}
    assert not term.said


@pytest.mark.parametrize("lines", [f"{LILA};A\n{LILA};B", "*;Lila;1G2;ex5", "*;;1G2"])
def test_identities_that_disagree_or_are_incomplete_are_refused(lines, term):
    table = f"Élève;Vrai nom;Classe;Résultats\n{lines}"
    with pytest.raises(GraderError, match=r"identites\.csv, ligne"):
        term({"ex5": results("ex5", {LILA: 10})}, identites=table)
