"""Every file of results shows a mark as the teacher's adjustments and terms have made it."""

import openpyxl
import pytest
from classes import ASSIGNMENT, ready_book, ready_copy, ready_row, rows, text
from support import write

from grader.classroom import pipeline
from grader.classroom.exports import wording
from grader.classroom.people.lookup import MatchBasis
from grader.classroom.people.roster import Pupil, Push
from grader.classroom.results import Provenance


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Write the results of ready-made rows in `out`, under a table of adjustments if given."""
    monkeypatch.chdir(tmp_path)
    job = pipeline.ClassJob(ASSIGNMENT, tmp_path, tmp_path / "out", None, Provenance())
    job.folder.mkdir()

    def run(*rows, table=None):
        write(job.folder, {"ajustements.csv": table} if table else {})
        return pipeline.write(ready_book(*rows), job, None)

    return run


def test_every_output_adds_up_to_the_mark(publish):
    publish(ready_row("Léa Octet", (10, 1)), table="Élève;Bonus;Points vote\nLéa Octet;-1;6,5")
    assert [each["points"] for each in rows()["Léa Octet"]["exercices"]] == [10, 6.5]
    assert "Léa Octet;15,5;20;10;6,5;Note ajustée. Malus (-1)" in text("out/notes.csv")
    page = text("out/retours/lea-octet.html")
    assert all(said in page for said in ("15,5/20", "6,5/10", "retire 1 point.", "fixés par ton"))


def test_the_column_of_marks_holds_the_codes(publish):
    class_ = [ready_row(name) for name in ("Ava", "Max", "Nino")]
    table = "Élève;Note;Commentaire\nAva;absente\nLéa;Disp\nMax;N.Rdu*;rien"
    publish(*class_, ready_row("Léa", 11), ready_row("Tom", 20), table=table)
    column = [cell.value for cell in openpyxl.load_workbook("out/notes.xlsx").active["B"]]
    assert column == ["Note", "Abs", "N.Rdu*", None, "Disp", 20]
    assert "\r\nAva;Abs;20;" in text("out/notes.csv")
    assert rows()["Max"]["note"] == 0


def test_the_workbook_that_is_offered_keeps_what_is_typed(publish):
    class_ = ready_row("Léa", 11), ready_row("Tom", 20)
    offered = publish(*class_).adjustments
    book = openpyxl.load_workbook(offered)
    assert {cell.number_format for row in book.active for cell in row} == {"@"}
    book.active["B2"], book.active["B3"] = "+2", "5"
    book.save(offered)
    assert [row.mark for row in publish(*class_).book.rows] == [13, 5]


def test_the_pupil_and_the_teacher_see_every_attempt(publish):
    pushes = (Push("", "200/200", 1, False), Push("", "110/200", 0.55, False))
    publish(ready_row("Léa", ready_copy("a_v1.py", 20), ready_copy("a_v2.py", 11), pushes=pushes))
    tries = [(each["note_calculee"], each["retenu"]) for each in rows()["Léa"]["essais"]]
    assert tries == [(20, False), (11, True)] and "200/200" in text("out/index.html")
    for page in ("out/index.html", "out/retours/lea.html"):
        assert "a_v1.py" in text(page) and "a_v2.py" in text(page)


def test_two_classes_get_a_mean_each_and_an_ambiguous_copy_counts_in_none(publish):
    lila = ready_row("Lila", 20, pupil=Pupil("Lila", "1G2"))
    nino = ready_row("Nino", 11, pupil=Pupil("Nino", "1G5"))
    published = publish(lila, nino, ready_row("roux", 20, basis=MatchBasis.AMBIGUOUS))
    means = ["Moyenne : 15,5/20.", "Moyenne de 1G2 : 20/20.", "Moyenne de 1G5 : 11/20."]
    assert wording.summary(published.book, published.overview)[1:] == means
