"""Bonuses, one exercise's points, and the codes of Pronote's column."""

import io

import openpyxl
import pytest
from classes import GOOD, WRONG, rows, snapshot, text, workbook
from support import EX5, RIGHT, WRONG_EX5, write

pytestmark = pytest.mark.slow

CLASS = {"Léa Octet.py": WRONG_EX5, "Tom Pixel.py": EX5}
LEA = "Léa Octet"
HEADER = "Élève;Note;Commentaire;Bonus;Points distance2 (sur 10);Points vote (sur 10);Essai\n"


@pytest.fixture
def adjust(classe, tmp_path):
    def run(content, status=0, files=CLASS, roster=None):
        has_its_header = isinstance(content, bytes) or content.startswith("Élève")
        write(
            tmp_path / "out", {"ajustements.csv": content if has_its_header else HEADER + content}
        )
        return classe(files, roster, status=status)

    return run


def shown_with_its_sign(value):
    book = openpyxl.load_workbook(io.BytesIO(workbook(["Élève", "Note"], [LEA, value])))
    book.active["B2"].number_format = r"\+0;\-0"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "mark"),
    [
        *((f"{LEA};{typed}", 13) for typed in ("+2", "=+2", "'+2", "+ 2 pts", "+2/20", ";;2")),
        *((f"{LEA};{typed}", 9.5) for typed in ("-1,5", "=-1,5", "−1.5", ";;-1,5")),
        (f"{LEA};+15", 20),
        (f"{LEA};-15", 0),
        (f"{LEA};14;;+1", 15),
        (f"{LEA};;;;;8", 18),
        (f"{LEA};;;-1;5;4/5", 12),
        (f"{LEA};;;;;10", 20),
        (f"Élève;VOTE /5\n{LEA};4", 18),
        (f"{LEA};9;bien ; mais lent", 9),
        (workbook(["Élève", "Note"], [LEA, "=+2"]), 13),
        (workbook(["Élève", "Note"], [LEA, "=-1.5"]), 9.5),
        (workbook(["Élève", "Note"], [LEA, -1.5]), 9.5),
        (shown_with_its_sign(2), 13),
    ],
    ids=lambda value: "workbook" if isinstance(value, bytes) else None,
)
def test_what_is_typed_is_applied_once(content, mark, adjust):
    for _ in range(2):
        assert adjust(content) == {LEA: mark, "Tom Pixel": GOOD}
    assert rows()[LEA]["note_calculee"] == WRONG


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (f"{LEA};+25", "entre -20 et 20"),
        (f"{LEA};;;;;12", "entre 0 et 10"),
        (f"{LEA};;;;;+2", "effacerait ce signe"),
        (f"{LEA};+1;;2", "deux bonus"),
        (f"{LEA};+1\n{LEA};+2", "un autre bonus"),
        (f"{LEA};;;;;bien;", "colonne « Points vote (sur 10) »"),
        (f"{LEA};#NOM?", "pas pu calculer"),
        (f"{LEA};=12+2", "ni une note"),
        (f"{LEA},-1,5", "-1.5"),
        (f"{LEA};;Tom Pixel;8;", "collées"),
    ],
)
def test_what_is_not_clear_is_refused(content, words, adjust, capsys):
    adjust(content, status=2)
    assert words in capsys.readouterr().err


def test_a_sign_that_a_spreadsheet_has_dropped_is_noticed(adjust, tmp_path, capsys):
    adjust(f"{LEA};+2")
    before = snapshot()
    adjust(f"{LEA};2", status=2)
    assert "colonne « Bonus »" in capsys.readouterr().err
    assert [x.name for x, data in snapshot().items() if data != before[x]] == ["ajustements.csv"]
    assert adjust(f"{LEA};2 sur 20") == {LEA: 2, "Tom Pixel": GOOD}


def test_the_workbook_that_is_offered_keeps_what_is_typed(classe, capsys):
    classe(CLASS)
    assert "ajustements.xlsx" in capsys.readouterr().out
    book = openpyxl.load_workbook("out/ajustements.xlsx")
    assert {cell.number_format for row in book.active for cell in row} == {"@"}
    book.active["B2"], book.active["B3"] = "+2", "5"
    book.save("out/ajustements.xlsx")
    assert classe({}) == {LEA: WRONG + 2, "Tom Pixel": 5}


def test_every_output_adds_up_to_the_mark(adjust):
    assert adjust(f"{LEA};;;-1;;6,5")[LEA] == 15.5
    assert [each["points"] for each in rows()[LEA]["exercices"]] == [10, 6.5]
    assert f"{LEA};15,5;20;10;6,5;Note ajustée. Malus (-1)" in text("out/notes.csv")
    page = text("out/retours/lea-octet.html")
    assert all(said in page for said in ("15,5/20", "6,5/10", "retire 1 point.", "fixés par ton"))


def test_points_make_a_mark_only_once_every_exercise_has_some(adjust):
    files = {"Tom Pixel.py": RIGHT["vote"]}
    roster = f"{LEA}\nTom Pixel\nAva Haie"
    marks = adjust(f"{LEA};;;;7\nTom Pixel;;;;3\nAva Haie;+2", files=files, roster=roster)
    assert marks == {LEA: "a_verifier", "Tom Pixel": 13, "Ava Haie": "non_rendu"}
    assert "sans effet" in rows()["Ava Haie"]["a_verifier"][0]
    assert adjust(f"{LEA};;;;7;5", files=files, roster=roster)[LEA] == 12


def test_a_bonus_follows_a_new_copy_and_the_teacher_is_told(adjust):
    adjust(f"{LEA};-2")
    assert adjust(f"{LEA};-2", files={"Léa Octet.py": EX5})[LEA] == 18
    assert "a changé" in rows()[LEA]["a_verifier"][0]


def test_the_column_of_marks_holds_the_codes(adjust):
    roster = f"Ava Haie\n{LEA}\nMax Roux\nNino Saule\nTom Pixel"
    adjust(f"Ava Haie;absente\n{LEA};Disp\nMax Roux;N.Rdu*;rien", roster=roster)
    column = [cell.value for cell in openpyxl.load_workbook("out/notes.xlsx").active["B"]]
    assert column == ["Note", "Abs", "Disp", "N.Rdu*", None, GOOD]
    assert "\r\nAva Haie;Abs;20;" in text("out/notes.csv")
    assert rows()["Max Roux"]["note"] == 0
