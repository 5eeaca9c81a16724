"""Which pupils of a roster the name on a copy means."""

import pytest

from grader.classroom.people.lookup import MatchBasis, RosterLookup
from grader.classroom.people.roster import read_roster

ROSTERS = {
    "columns": "Nom;Prénom\nPetit;Léa\nDurand;Martin\nOrme;Lila\nSaule;Nino\nThomas;Ava\n",
    "typed": "Léa Petit\nMartin Durand\nLila Orme\nNino Saule\nAva Thomas\n",
    "reversed": "Petit Léa\nDurand Martin\nOrme Lila\nSaule Nino\nThomas Ava\n",
}


def owners(name, table, group=""):
    """Return the basis, and the rank in the roster of each pupil."""
    pupils = read_roster("e.csv", table.encode()).pupils
    found = RosterLookup(pupils).named(name, group)
    return found.basis, [pupils.index(pupil) for pupil in found.pupils]


@pytest.mark.parametrize("form", ROSTERS)
@pytest.mark.parametrize("name", ["lea_martin", "Martin, Léa", "thomas_petit", "Lea_MARTIN"])
def test_a_pupil_whom_the_list_lacks_is_not_two_classmates(name, form):
    assert owners(name, ROSTERS[form]) == (MatchBasis.NONE, [])


@pytest.mark.parametrize("form", ROSTERS)
@pytest.mark.parametrize("name", ["ORME_SAULE", "Lila et Nino", "lila+nino", "Lila Orme, Nino"])
def test_a_real_pair_is_both_of_them(name, form):
    assert owners(name, ROSTERS[form]) == (MatchBasis.TOGETHER, [2, 3])


@pytest.mark.parametrize(
    ("name", "group", "expected"),
    [
        ("orme_lila (1)", "", (MatchBasis.SURE, [2])),
        ("orme", "", (MatchBasis.PARTIAL, [2])),
        ("lea_martin", "", (MatchBasis.AMBIGUOUS, [0, 1])),
        ("lea_martin", "1G5", (MatchBasis.SURE, [1])),
        ("Les Pythons", "", (MatchBasis.TOGETHER, [1, 2])),
        ("lila_ormes", "", (MatchBasis.NONE, [])),
    ],
)
def test_a_name_is_a_pupils_or_a_teams_and_is_never_guessed(name, group, expected):
    table = (
        "Nom;Prénom;Classe;Groupe\n"
        "Martin;Léa;1G2;\nMartin;Léa;1G5;Les Pythons\nOrme;Lila;1G5;Les Pythons"
    )
    assert owners(name, table, group) == expected


def test_a_class_tells_namesakes_apart_but_excludes_nobody():
    table = "Élève;Classe\nMARTIN Léa;1G2\nMARTIN Léa;1G5\n"
    assert owners("Léa Martin", table, "1g5") == (MatchBasis.SURE, [1])
    assert owners("Léa Martin", table, "1G9") == (MatchBasis.AMBIGUOUS, [0, 1])
