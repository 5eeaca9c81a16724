"""From one round to the next, Moodle's sheet gets our new marks and keeps the teacher's own."""

import pytest
from classes import moodle_marks, ready_book, ready_row, worksheet

from grader.classroom import pipeline
from grader.classroom.adjustments.applying import adjusted
from grader.classroom.adjustments.lines import Adjustment
from grader.classroom.adjustments.reading import Adjustments
from grader.classroom.exports import moodle
from grader.classroom.history import ClassRun, History
from grader.classroom.people.roster import read_roster
from grader.classroom.results import Provenance


def filled(sheet, typed=None, computed=17):
    """Return Lila's worksheet, as a run that remembers nothing fills it."""
    roster = read_roster("feuille.csv", sheet)
    book = ready_book(ready_row("Lila", computed, pupil=roster.pupils[0]))
    book = adjusted(book, Adjustments([Adjustment("", "Lila", typed)], None, []), History())
    return moodle.prepared(ClassRun(book, roster, History(), Provenance(), Provenance())).worksheet


@pytest.mark.parametrize("comments", ["", ",Feedback par commentaires"])
def test_a_second_moodle_round_replaces_our_mark_and_not_the_teachers(comments):
    blank = f"Identifiant,Nom complet,Note,Note maximale{comments}\nParticipant1,Lila,,20".encode()
    first = filled(blank)
    assert b",17.00," in first and b",12.00," in filled(first, 12)
    assert b",9.00," in filled(first.replace(b"17.00", b"9.00"), 12)


def test_our_comment_says_which_mark_in_moodle_is_ours():
    blank = b"Identifier,Full name,Grade,Maximum grade,Feedback comments\nParticipant1,Lila,,100"
    downloaded = filled(blank, 12).replace(b"60.00", b'"60,00"')
    assert b",70.00," in filled(downloaded, 14, computed=8)


def test_moodle_can_read_the_date_of_a_mark_that_we_replace():
    header = "Identifiant,Nom complet,Note,Note maximale,Dernière modification (note)"
    sheet = f'{header}\nParticipant1,Lila,"17,00",20,"dimanche 1 août 2027, 16:45"'.encode()
    assert b",12.00,20,2027-08-01 16:45" in filled(sheet, 12)


def test_a_mark_typed_in_moodle_is_kept_and_ours_is_updated(tmp_path, monkeypatch):
    def publish(computed, in_moodle):
        pupils = [(id, name, "", x) for id, name, x in zip("123", ["A a", "B b", "C c"], in_moodle)]
        roster = read_roster("feuille.csv", worksheet(*pupils).encode())
        rows = [ready_row(x.name, mark, pupil=x) for x, mark in zip(roster.pupils, computed)]
        book = ready_book(*rows)
        job = pipeline.ClassJob(book.assignment, tmp_path, tmp_path / "out", None, Provenance())
        return " ".join(pipeline.write(book, job, roster).book.warnings)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "out").mkdir()
    said = publish([11, 11, 11], ["85,00", "0,00", ""])
    assert list(moodle_marks().values()) == ["85,00", "0,00", "55.00"]
    assert "A a a déjà 85,00/100" in said and "B b a déjà 0,00/100" in said and "C c" not in said
    publish([11, 20, 20], ["85,00", "55,00", "55,00"])
    assert list(moodle_marks().values()) == ["85,00", "55,00", "100.00"]
