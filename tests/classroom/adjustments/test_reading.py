"""Each line of a teacher's table is read as it was meant, or refused by its number."""

import datetime
import io

import openpyxl
import pytest
from classes import ASSIGNMENT, workbook

from grader.classroom.adjustments.reading import read_adjustments
from grader.classroom.exports import wording
from grader.common.errors import GraderError

LEA = "Léa Octet"
SHORT_HEADER = "Élève;Note;Commentaire\n"


def named(value):
    return "workbook" if isinstance(value, bytes) else None


def shown_with_its_sign(value):
    book = openpyxl.load_workbook(io.BytesIO(workbook(["Élève", "Note"], [LEA, value])))
    book.active["B2"].number_format = r"\+0;\-0"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("line", "mark", "comment"),
    [
        ("Léa Octet;12,5;Bel effort", 12.5, "Bel effort"),
        ("Léa Octet;7,5/10;", 15, ""),
        ("Léa Octet,9,retard", 9, "retard"),
        ("Léa Octet,9,retard;;", 9, "retard"),
        ("Léa Octet\t7,5", 7.5, ""),
        ("Léa Octet|7|vu", 7, "vu"),
        ("Léa Octet;9;bien ; mais lent", 9, "bien ; mais lent"),
        ('Léa Octet;9;"deux lignes,\nvoir la ligne 3"', 9, "deux lignes, voir la ligne 3"),
        ("Léa Octet;;\nLéa Octet;8;", 8, ""),
        ("Léa Octet;8;\nLéa Octet;;à revoir", 8, "à revoir"),
    ],
)
@pytest.mark.parametrize("header", ["", SHORT_HEADER], ids=["whole header", "short header"])
def test_a_line_is_read_as_it_was_meant(header, line, mark, comment, adjust):
    lea, tom = adjust(f"{header}Tom Pixel;;\n{line}\n").rows
    assert (lea.mark, lea.adjustment.comment, tom.adjustment) == (mark, comment, None)


@pytest.mark.parametrize(
    ("table", "mark"),
    [
        *((f"{LEA};{typed}", 13) for typed in ("+2", "=+2", "'+2", "+ 2 pts", "+2/20", ";;2")),
        *((f"{LEA};{typed}", 9.5) for typed in ("-1,5", "=-1,5", "−1.5", ";;-1,5")),
        (f"{LEA};14;;+1", 15),
        (f"{LEA};;;-1;5;4/5", 12),
        (f"Élève;VOTE /5\n{LEA};4", 13.5),
        (f"Élève;Bonus (pts)\n{LEA};1", 12),
        (f"Élève;Note (sur 10);Commentaire;Note d'oral\n{LEA};8;;3", 16),
        (workbook(["Élève", "Note"], [LEA, "=+2"]), 13),
        (workbook(["Élève", "Note"], [LEA, "=-1.5"]), 9.5),
        (workbook(["Élève", "Note"], [LEA, -1.5]), 9.5),
        (shown_with_its_sign(2), 13),
    ],
    ids=named,
)
def test_a_number_is_read_however_it_is_typed_and_is_applied_once(table, mark, adjust):
    assert [adjust(table).rows[0].mark for _ in range(2)] == [mark, mark]


@pytest.mark.parametrize(
    ("typed", "mark", "code", "own", "shown"),
    [
        ("absente", None, "Abs", "", "Abs"),
        ("Abs*;malade", 0, "Abs*", "malade", "Abs*. malade"),
        ("0;Abs*. malade", 0, "Abs*", "malade", "Abs*. malade"),
        ("Abs*;Abs*", 0, "Abs*", "", "Abs*"),
        ("14;Abs*", 14, "", "", "Note ajustée"),
        ("14;N.Rdu*. rendu depuis", 14, "", "rendu depuis", "rendu depuis"),
    ],
)
def test_a_code_is_no_part_of_the_teachers_comment(typed, mark, code, own, shown, adjust):
    row = adjust(f"{LEA};{typed}").rows[0]
    assert (row.mark, row.code, row.adjustment.comment) == (mark, code, own)
    assert wording.comment(row) == shown


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('Léa Octet;12;"revois max\nTom Pixel;0;a copié\n', "guillemet"),
        ('Léa Octet;12;"revois max\nTom Pixel;0;a copié"\n', "guillemet"),
        ('Léa Octet;12;"revois max\nTom Pixel;;hospitalisé"', "guillemet"),
        ('"Léa Octet;12;\nTom Pixel,Abs"', "guillemet"),
        ("Léa Octet;12;bienTom Pixel;0;a copié", "collées"),
        ("Léa Octet;12;bienTom Pixel;;hospitalisé", "collées"),
        ("Léa Octet,12,5,bien", "12.5"),
        ("Léa Octet,-1,5", "-1.5"),
        ("Léa Octet;;12", "Est-ce la note"),
        (";12;bien", "manque le nom"),
        *((f"{LEA};{x}", "ni une note") for x in ("bien", "12 abs", "août-20", "Abs ?", "=12+2")),
        *((f"{LEA};{x}", "ni une note") for x in ("=B3+1", "12:30")),
        *((f"{LEA};{x}", "une date") for x in ("01-févr", "01/02/2027")),
        *((f"{LEA};{x}", "pas pu calculer") for x in ("#NOM?", "12;#NOM?", "12;#REF!")),
    ],
)
def test_a_line_that_is_not_clear_is_refused_by_its_number(lines, words, adjust):
    with pytest.raises(GraderError, match=f"ajustements.csv, ligne 3 : .*{words}"):
        adjust(f"{SHORT_HEADER}\n{lines}")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (";;;;+2", "effacerait ce signe"),
        ("+1;;2", r"deux bonus, \+1 et \+2"),
        (";;;;bien;", r"colonne « Points vote \(sur 10\) »"),
        (";vu;½;;;", "entre guillemets"),
        (";;10 %", "pas un nombre de points"),
    ],
)
def test_a_bonus_or_points_that_are_not_clear_are_refused(typed, words, adjust):
    with pytest.raises(GraderError, match=f"ligne 2 : .*{words}"):
        adjust(f"{LEA};{typed}")


@pytest.mark.parametrize(
    ("table", "line"),
    [
        (f"{LEA};12\n{SHORT_HEADER}", 1),
        (f"Élève;Note;Note\n{LEA};12;14\n", 1),
        *((f"Élève;{x}\n{LEA};15", 1) for x in ("Note (%)", "Note 05/10", "Bonus %", "Bonus 2")),
        *(
            (f"Élève;Note;Commentaire;{title}\n{LEA};;;1", 1)
            for title in ("Malus", "Points votte", "Points vote %")
        ),
        (workbook(["Élève", "Note"], [LEA, "=B9"]), 2),
        (workbook(["Élève", "Note"], [LEA, "=12+2"]), 2),
        (workbook(["Élève", "Note"], [LEA], ["Tom Pixel", "75 %"]), 3),
        (workbook(["Élève", "Bonus"], [LEA, datetime.date(2027, 2, 1)]), 2),
    ],
    ids=named,
)
def test_a_table_that_is_not_clear_is_refused_by_its_line(table, line, adjust):
    with pytest.raises(GraderError, match=f"ajustements.csv, ligne {line} : "):
        adjust(table)


def test_a_private_column_goes_to_no_pupil_and_is_mentioned(adjust):
    book = adjust(f"Élève;Note;Commentaire;\n{LEA};9;vu;secret\n")
    assert (book.rows[0].mark, book.rows[0].adjustment.comment) == (9, "vu")
    assert "colonne 4 n'est pas lue" in book.warnings[0]


@pytest.mark.parametrize("name", ["ajustements.xlsx", "Ajustements.XLSX", "ajustements.csv.xlsx"])
def test_a_workbook_is_applied_beside_the_blank_file_and_is_the_one_to_edit(name, adjust, tmp_path):
    adjust("Tom Pixel;;")
    assert adjust(workbook(["Élève", "Note"], [LEA, 12.5]), file=name).rows[0].mark == 12.5
    assert read_adjustments(tmp_path, ASSIGNMENT).file == tmp_path / name


def test_two_files_must_agree(adjust):
    adjust(workbook(["Élève", "Note"], [LEA, 12.5]), file="ajustements.xlsx")
    assert adjust(f"{LEA};12,5").rows[0].mark == 12.5
    with pytest.raises(GraderError, match="ne dit pas la même chose"):
        adjust(f"{LEA};14")


def test_no_other_file_of_adjustments_is_passed_over_in_silence(adjust):
    book = adjust(f"{LEA};14", file="ajustements (1).csv")
    assert book.rows[0].mark == 11 and "ajustements (1).csv n'est pas lu" in book.warnings[0]
    with pytest.raises(GraderError, match=r"ajustements\.ods : ce format"):
        adjust(b"PK", file="ajustements.ods")


def test_a_spreadsheets_error_is_no_comment_on_a_second_sheet(adjust):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for sheet, line in ((book.active, [LEA, 12]), (book.create_sheet(), ["Tom Pixel", 9, "#REF!"])):
        sheet.append(["Élève", "Note", "Commentaire"])
        sheet.append(line)
    book.save(data)
    with pytest.raises(GraderError, match=r"feuille 2, ligne 2 : .*pas pu calculer « #REF! »"):
        adjust(data.getvalue(), file="ajustements.xlsx")


def test_a_spreadsheets_error_is_no_comment_beside_the_teachers_own_remarks(adjust):
    with pytest.raises(GraderError, match=r"ligne 2 : .*pas pu calculer « #REF! »"):
        adjust(f"Élève;Note;Remarque;Commentaire\n{LEA};12;à voir;#REF!")
