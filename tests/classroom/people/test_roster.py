"""How a class list is read."""

import pytest

from grader.classroom.people.roster import read_roster
from grader.common.errors import GraderError


def pupils_in(table):
    return read_roster("e.csv", table.encode()).pupils


@pytest.mark.parametrize(
    "table",
    [
        "Nom;Prénom;Classe\nOrme;Lila;1G2\nTotal;;",
        "Élève,Division\nOrme Lila,1G2",
        "Liste des élèves\n1. Orme Lila;F;1G2\nEffectif : 1",
    ],
)
def test_a_pupil_is_read_among_titles_and_totals(table):
    assert [(pupil.name, pupil.group) for pupil in pupils_in(table)] == [("Orme Lila", "1G2")]


def test_the_lines_of_one_login_are_one_pupils_pushes():
    [pupil] = pupils_in(
        "username,datetime,late,score,max_score,role\n"
        'lo,2027-01-09,true,"7,5",10,\nLO,2027-01-02,false,10,10,\nprof,2027-01-01,,,,teacher'
    )
    assert [push.share for push in pupil.pushes] == [1, 0.75] and pupil.lateness == "En retard"


def lateness_of(cell, title="En retard"):
    [pupil] = read_roster("e.csv", f"Nom;Prénom;{title}\nOrme;Lila;{cell}".encode()).pupils
    return pupil.lateness, pupil.is_excused


@pytest.mark.parametrize(
    ("cells", "meaning"),
    [
        (
            "non;Non.;à l'heure;A L\u2019HEURE;RAS;excusé;pas de retard;0 min;aucun;FAUX;0",
            ("", True),
        ),
        ("oui;Oui !;x;VRAI;true;1;en retard;2 jours;1h30", ("En retard", False)),
        (";-", ("", False)),
    ],
)
def test_lateness_is_read_as_it_is_meant(cells, meaning):
    assert {lateness_of(cell) for cell in cells.split(";")} == {meaning}


@pytest.mark.parametrize("cell", ["?", "peut-être", "oui mais excusé", "12/01/2027", "3", "#N/A"])
def test_a_lateness_that_is_not_clear_is_refused(cell):
    with pytest.raises(GraderError, match=r"e\.csv, ligne 2 : "):
        lateness_of(cell)


def test_a_status_is_about_lateness_only_where_it_says_so():
    assert lateness_of("Remis - En retard de 2 jours - Noté", "Statut")[0] == "En retard de 2 jours"
    assert lateness_of("No submission - Assignment is overdue by: 3 days", "Status")[0] == ""
    assert lateness_of("En retard", "Statut")[0] == "En retard"
    with pytest.raises(GraderError, match="ligne 2"):
        lateness_of("retard à voir", "Statut")


def test_a_unit_or_a_score_that_is_not_clear_is_refused():
    with pytest.raises(GraderError, match="ligne 1"):
        lateness_of("2", "Retard (jours)")
    with pytest.raises(GraderError, match="ligne 2 : « 80 % »"):
        read_roster("scores.csv", b"username,datetime,score,max_score\nlila,2027-01-02,80 %,100")
