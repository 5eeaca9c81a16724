"""Each cell of a teacher's table is understood, or refused by its line. Nothing is graded here."""

import datetime
import json
from dataclasses import replace

import pytest
from classes import ready_book, ready_row, workbook
from support import ROOT

from grader.classroom.adjustments.applying import adjusted
from grader.classroom.adjustments.lines import confirmed
from grader.classroom.adjustments.reading import read_adjustments
from grader.classroom.exports import moodle, results, wording
from grader.classroom.exports.run import ClassRun
from grader.classroom.gradebook import Gradebook
from grader.classroom.history import History, Provenance, read_history
from grader.classroom.people.roster import read_roster
from grader.cli.tools import LazyTools
from grader.common.errors import GraderError
from grader.pack.full import open_pack

HEADER = "Élève;Note;Commentaire;Bonus;Points vote (sur 10)\n"


@pytest.fixture(scope="module")
def ex5():
    return open_pack(ROOT, LazyTools()).assignment_named("ex5")


@pytest.fixture
def lila(ex5, tmp_path):
    """Her row under these adjustments. Each call leaves its results for the next."""

    def adjust(table, computed=17):
        if isinstance(table, str):
            table = (table if table.startswith("Élève") else f"{HEADER}Lila;{table}").encode()
        (tmp_path / "ajustements.csv").write_bytes(table)
        history = read_history(tmp_path, has_adjustments=True)
        book = adjusted(
            ready_book(ready_row("Lila", computed)), read_adjustments(tmp_path, ex5), history
        )
        run = ClassRun(book, None, history, Provenance(), Provenance())
        (tmp_path / "resultats.json").write_bytes(results.dumped(run, {}, ""))
        return book.rows[0]

    return adjust


@pytest.mark.parametrize(
    ("table", "computed", "mark"),
    [
        *(("12", 17, 12), ("8", 20, 8), ("0", 17, 0), ("5", 2, 5), ("4", 5, 4), ("2", 2, 2)),
        *(("5 sur 20", 17, 5), ("5/20", 17, 5), (confirmed(" 2,5", 20), 17, 2.5)),
        *(("+2", 17, 19), (confirmed("+2", 20), 17, 19), (";;-0,5", 17, 16.5)),
        *((";;;5", 17, 13.5), (";;;2 sur 10", 17, 10.5), (";;2 sur 20", 17, 19)),
        ("Élève;Bonus (pts)\nLila;1", 17, 18),
        ("Élève;Note (sur 10);Commentaire;Note d'oral\nLila;8;;3", 17, 16),
    ],
)
def test_a_plain_change_is_applied_without_a_question(table, computed, mark, lila):
    row = lila(table, computed)
    assert (row.mark, row.to_look_at) == (mark, ())


@pytest.mark.parametrize(
    ("table", "line"),
    [
        *((typed, 2) for typed in ("5", "2;Bel effort", "0,5", ";;;2")),
        ("Élève;Note sur 20\nLila;2", 2),
        (workbook(["Élève", "Note"], ["Lila", 2]), 2),
        *((f";;{typed}", 2) for typed in ("1/2", "-1/2", "3/4", "1/10", "1 sur 2", "½", "10 %")),
        *((typed, 2) for typed in ("+1/2", "-1/4", "01-févr", "01/02/2027", "46419", "12:30")),
        *((typed, 2) for typed in ("Abs ?", "oui", "=B3+1", "12;#NOM?", "12;#REF!")),
        ("Élève;Bonus (sur 2)\nLila;1", 2),
        *((f"Élève;{x}\nLila;15", 1) for x in ("Note (%)", "Note 05/10", "Bonus %", "Bonus 2")),
        *(
            (f"{HEADER[:-1]};{x}\nLila;;;;;1", 1)
            for x in ("Malus", "Points votte", "Points vote %")
        ),
        (workbook(["Élève", "Bonus"], ["Lila", datetime.date(2027, 2, 1)]), 2),
        (workbook(["Élève", "Note"], ["Lila", "=12+2"]), 2),
    ],
    ids=lambda value: "workbook" if isinstance(value, bytes) else None,
)
def test_a_doubtful_value_is_refused_by_its_line(table, line, lila):
    with pytest.raises(GraderError, match=f"ajustements.csv, ligne {line} : "):
        lila(table)


def test_a_mark_that_was_applied_stays_until_it_is_changed(lila):
    lila("5 sur 20;;1")
    assert [lila("5;;1").mark, lila("5").mark, lila("5;vu", computed=20).mark] == [6, 5, 5]
    with pytest.raises(GraderError, match="« 4 sur 20 »"):
        lila("4")


def test_what_an_earlier_release_has_applied_stays(lila, tmp_path):
    copy = {"eleve": "Lila", "classe": None, "note_calculee": 17, "sur": 20, "exercices": []}
    copy |= {"etat": "note", "commentaire": "", "a_verifier": []}
    bonus = {"ajustement": {"bonus": 2, "copie": {"empreinte": "", "note_calculee": 17}}}
    for table, fields in (("5", {"note": 5}), ("+1/10", {"note": 19, **bonus})):
        earlier = {"version": 1, "devoir": "ex5", "copies": [copy | fields]}
        (tmp_path / "resultats.json").write_text(json.dumps(earlier))
        assert [lila(table).mark, lila(table).mark] == [fields["note"]] * 2


@pytest.mark.parametrize(
    ("table", "mark", "code", "own", "shown"),
    [
        ("Abs*;malade", 0, "Abs*", "malade", "Abs*. malade"),
        ("0;Abs*. malade", 0, "Abs*", "malade", "Abs*. malade"),
        ("Abs*;Abs*", 0, "Abs*", "", "Abs*"),
        ("14;Abs*", 14, "", "", "Note ajustée"),
        ("14;N.Rdu*. rendu depuis", 14, "", "rendu depuis", "rendu depuis"),
    ],
)
def test_a_starred_code_is_no_comment(table, mark, code, own, shown, lila):
    row = lila(table)
    assert (row.mark, row.code, row.adjustment.comment) == (mark, code, own)
    assert wording.comment(row) == shown


def filled(sheet, row, assignment):
    """The worksheet, as a run that remembers nothing fills it."""
    roster = read_roster("feuille.csv", sheet)
    book = Gradebook(assignment, 20, 0.5, [replace(row, pupil=roster.pupils[0])], [], [], {})
    return moodle.prepared(ClassRun(book, roster, History(), Provenance(), Provenance())).worksheet


@pytest.mark.parametrize("comments", ["", ",Feedback par commentaires"])
def test_a_second_moodle_round_replaces_our_mark_and_not_the_teachers(comments, lila, ex5):
    blank = f"Identifiant,Nom complet,Note,Note maximale{comments}\nParticipant1,Lila,,20".encode()
    first = filled(blank, lila(""), ex5)
    assert b",17.00," in first and b",12.00," in filled(first, lila("12"), ex5)
    assert b",9.00," in filled(first.replace(b"17.00", b"9.00"), lila("12"), ex5)


def test_our_comment_says_which_mark_in_moodle_is_ours(lila, ex5):
    blank = b"Identifier,Full name,Grade,Maximum grade,Feedback comments\nParticipant1,Lila,,100"
    downloaded = filled(blank, lila("12"), ex5).replace(b"60.00", b'"60,00"')
    assert b",70.00," in filled(downloaded, lila("14", computed=8), ex5)


def test_moodle_can_read_the_date_of_a_mark_that_we_replace(lila, ex5):
    header = "Identifiant,Nom complet,Note,Note maximale,Dernière modification (note)"
    sheet = f'{header}\nParticipant1,Lila,"17,00",20,"dimanche 1 août 2027, 16:45"'.encode()
    assert b",12.00,20,2027-08-01 16:45" in filled(sheet, lila("12"), ex5)
