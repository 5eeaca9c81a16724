"""Which mark goes into Moodle's worksheet, when it already holds one."""

from pathlib import Path

import pytest
from classes import ready_book, ready_row, worksheet

from grader.classroom.exports import moodle
from grader.classroom.history import ClassRun, History
from grader.classroom.people.roster import read_roster
from grader.classroom.results import Provenance, load_results

FIRST_RELEASE = Path(__file__).parents[1] / "releases/resultats-1.0.0.json"  # Lila has 14/20
KEPT = "ORME Lila a déjà"


def prepared(sheet, mark, history):
    roster = read_roster("feuille.csv", sheet.encode())
    row = ready_row("ORME Lila", *[mark] * (mark is not None), pupil=roster.pupils[0])
    return moodle.prepared(ClassRun(ready_book(row), roster, history, Provenance(), Provenance()))


def remembering(*marks):
    return History(moodle_marks={"1": marks})


@pytest.mark.parametrize(
    ("typed", "mark", "history", "cell", "remembered", "warning"),
    [
        ("", 20, History(), "100.00", [100], ""),
        ("55,00", 20, remembering(55), "100.00", [55, 100], ""),
        ("100,00", 20, remembering(55), "100.00", [55, 100], ""),
        ("60,00", 20, remembering(55), '"60,00"', [55], KEPT),
        ("absent", None, remembering(55), "absent", [55], KEPT),
        ("55,00", None, remembering(55), '"55,00"', [55], "ORME Lila n'a plus de note"),
    ],
)
def test_only_our_own_mark_is_replaced(typed, mark, history, cell, remembered, warning):
    found = prepared(worksheet((1, "ORME Lila", "", typed)), mark, history)
    assert f"Lila,,{cell}," in found.worksheet.decode()
    assert list(found.marks["1"]) == remembered
    assert [each[: len(warning)] for each in found.warnings] == [warning] * bool(warning)


def test_the_first_releases_mark_is_known_as_ours():
    history = History.of(load_results("", FIRST_RELEASE.read_bytes()))
    found = prepared(worksheet((1, "ORME Lila", "", "70,00")), 20, history)
    assert found.marks == {"1": [70, 100]}


@pytest.mark.parametrize(
    ("date", "before", "warns"), [("-", 55, True), ("-", 100, False), ("2027-08-01", 55, False)]
)
def test_a_worksheet_older_than_our_last_upload_gets_a_warning(date, before, warns):
    header = "Identifiant,Nom complet,Note,Note maximale,Dernière modification (note)"
    found = prepared(f"{header}\nParticipant1,ORME Lila,,100,{date}", 20, remembering(before))
    assert ["Moodle ignorera" in each for each in found.warnings] == [True] * warns
