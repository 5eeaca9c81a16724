"""What the teacher typed is applied to the right pupil, or refused by line."""

import shutil

import pytest
from classes import GOOD, WRONG, moodle, moodle_marks, rows, snapshot, text, workbook, worksheet
from support import EX5, ROOT, WRONG_EX5, write

pytestmark = pytest.mark.slow

CLASS = {"Léa Octet.py": WRONG_EX5, "Tom Pixel.py": EX5}
HEADER = "Élève;Note;Commentaire\n"


def adjust(folder, lines, name="ajustements.csv"):
    write(folder / "out", {name: lines if isinstance(lines, bytes) else HEADER + lines})


@pytest.mark.parametrize(
    ("line", "mark", "comment"),
    [
        ("Léa Octet;12,5;Bel effort", 12.5, "Bel effort"),
        ("octet lea;15/20;", 15, "Note ajustée"),
        ("Léa Octet;7,5/10;", 15, "Note ajustée"),
        ("Léa Octet;Abs*;", 0, "Abs*"),
        ("Léa Octet;absente", "non_rendu", "Abs"),
        ("Léa Octet,9,retard", 9, "retard"),
        ("Léa Octet,9,retard;;", 9, "retard"),
        ("Léa Octet\t7,5", 7.5, "Note ajustée"),
        ("Léa Octet|7|vu", 7, "vu"),
        ("Léa Octet;9;bien ; mais lent", 9, "bien ; mais lent"),
        ('Léa Octet;9;"deux lignes,\nvoir la ligne 3"', 9, "deux lignes, voir la ligne 3"),
        ("Léa Octet;;\nLéa Octet;8;", 8, "Note ajustée"),
        ("Léa Octet;8;\nLéa Octet;;à revoir", 8, "à revoir"),
    ],
)
def test_a_line_is_read_as_it_was_meant(line, mark, comment, classe, tmp_path):
    adjust(tmp_path, f"Tom Pixel;;\n{line}\n")
    assert classe(CLASS) == {"Léa Octet": mark, "Tom Pixel": GOOD}
    assert rows()["Léa Octet"]["commentaire"] == comment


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
        ("Léa Octet 12", "case du nom"),
        ("Léa Octet : très bien", "case du nom"),
        ("Léa Octet;;12", "Est-ce la note"),
        ("Léa Octet;bien", "ni une note"),
        ("Léa Octet;12 abs", "ni une note"),
        ("Léa Octet;août-20", "ni une note"),
        ("Léa Octet;25", "entre 0 et 20"),
        ("Léa Octet;3/0", "entre 0 et 0"),
        (";12;bien", "manque le nom"),
        ("Léa Octte;12", "Est-ce « Léa Octet »"),
        ("Léa;12", "Est-ce « Léa Octet »"),
    ],
)
def test_a_line_that_is_not_clear_is_refused_by_its_number(lines, words, classe, tmp_path, capsys):
    classe(CLASS)
    adjust(tmp_path, f"\n{lines}")
    before = snapshot()
    classe({}, status=2)
    said = capsys.readouterr().err
    assert "ajustements.csv, ligne 3" in said and words in said
    assert snapshot() == before


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (HEADER + "Léa Octet;12\nOCTET Léa;14\n", 3),
        ("Léa Octet;12\n" + HEADER, 1),
        ("Élève;Note;Note\nLéa Octet;12;14\n", 1),
        (workbook(["Élève", "Note"], ["Léa Octet", "=B9"]), 2),
        (workbook(["Élève", "Note"], ["Léa Octet"], ["Tom Pixel", "75 %"]), 3),
    ],
)
def test_a_table_that_is_not_clear_is_refused(content, line, classe, tmp_path, capsys):
    write(tmp_path / "out", {"ajustements.csv": content})
    classe(CLASS, status=2)
    assert f"ligne {line}" in capsys.readouterr().err


def test_a_private_column_goes_to_no_pupil_and_is_mentioned(classe, tmp_path, capsys):
    write(tmp_path / "out", {"ajustements.csv": "Élève;Note;Commentaire;\nLéa Octet;9;vu;secret\n"})
    assert classe(CLASS)["Léa Octet"] == 9
    assert "colonne 4 n'est pas lue" in capsys.readouterr().out
    assert "secret" not in text("out/retours/lea-octet.html")


@pytest.mark.parametrize("name", ["ajustements.xlsx", "Ajustements.XLSX", "ajustements.csv.xlsx"])
def test_a_workbook_is_applied_beside_the_blank_file(name, classe, tmp_path, capsys):
    classe(CLASS)
    adjust(tmp_path, workbook(["Élève", "Note", "Commentaire"], ["Léa Octet", 12.5, "vu"]), name)
    assert classe({})["Léa Octet"] == 12.5
    assert f"Pour changer une note : {tmp_path.joinpath('out', name).relative_to(tmp_path)}" in (
        capsys.readouterr().out
    )


@pytest.mark.parametrize(("in_the_csv", "status"), [("12,5", 0), ("14", 2)])
def test_two_files_must_agree(in_the_csv, status, classe, tmp_path):
    adjust(tmp_path, workbook(["Élève", "Note"], ["Léa Octet", 12.5]), "ajustements.xlsx")
    adjust(tmp_path, f"Léa Octet;{in_the_csv}\n")
    assert classe(CLASS, status=status) == (
        {} if status else {"Léa Octet": 12.5, "Tom Pixel": GOOD}
    )


def test_no_other_file_of_adjustments_is_passed_over_in_silence(classe, tmp_path, capsys):
    adjust(tmp_path, "Léa Octet;3\n", "ajustements (1).csv")
    assert classe(CLASS)["Léa Octet"] == WRONG
    assert "ajustements (1).csv n'est pas lu" in capsys.readouterr().out
    adjust(tmp_path, b"PK", "ajustements.ods")
    classe({}, status=2)
    assert "ajustements.ods" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "mark"),
    [
        (HEADER + "Léa Octet;8/20", 4),
        (HEADER + "Léa Octet;8/10", 8),
        ("Élève;Note sur 20\nLéa Octet;8", 4),
    ],
)
def test_a_new_scale_never_reinterprets_a_mark(content, mark, classe, tmp_path, capsys):
    for name in ("exercices", "corrections"):
        shutil.copytree(ROOT / name, tmp_path / "pack" / name)
    config, options = (ROOT / "config.yml").read_text("utf-8"), ["--pack", "pack"]
    write(tmp_path / "pack", {"config.yml": config})
    adjust(tmp_path, "Léa Octet;8\n")
    classe(CLASS, options=options)
    write(tmp_path / "pack", {"config.yml": config.replace("bareme: 20", "bareme: 10")})
    classe({}, status=2, options=options)
    assert "ligne 2 : le barème est passé de 20 à 10" in capsys.readouterr().err
    write(tmp_path / "out", {"ajustements.csv": content})
    for _ in ("at once", "and at the next run"):
        assert classe({}, options=options) == {"Léa Octet": mark, "Tom Pixel": 10}


def test_a_better_copy_is_pointed_out_until_the_line_is_changed(classe, tmp_path, capsys):
    classe(CLASS)
    adjust(tmp_path, "Léa Octet;8\n")
    classe({})
    assert "Sa copie a changé" not in capsys.readouterr().out
    for _ in ("at once", "and at the next run"):
        assert classe({"Léa Octet.py": EX5})["Léa Octet"] == 8
        assert "Léa Octet : Sa copie a changé" in capsys.readouterr().out
    assert "vaudrait 20" in text("out/index.html") and rows()["Léa Octet"]["a_verifier"]
    adjust(tmp_path, "Léa Octet;15\n")
    classe({})
    assert "Sa copie a changé" not in capsys.readouterr().out


def test_a_line_stays_with_its_pupil_when_a_namesake_comes_or_goes(classe, tmp_path, capsys):
    first, second = f"{moodle('Léa Octet', 41)}/ex5.py", f"{moodle('Léa Octet', 9)}/ex5.py"
    classe({first: WRONG_EX5, "Tom Pixel.py": EX5})
    adjust(tmp_path, "Léa Octet;3/20;pour la première\n")
    assert classe({second: EX5}) == {"Léa Octet (41)": 3, "Léa Octet (9)": GOOD, "Tom Pixel": GOOD}
    assert classe({})["Léa Octet (41)"] == 3
    adjust(tmp_path, "Léa Octet (9);5/20;pour la seconde\n")
    classe({})
    shutil.rmtree((tmp_path / "copies" / second).parent)
    classe({}, status=2)
    assert "ligne 2" in capsys.readouterr().err


def test_a_line_for_a_group_goes_to_each_member_who_has_none(classe, tmp_path):
    sheet = worksheet((1, "Léa Octet", "Binôme A"), (2, "Tom Pixel", "Binôme A"))
    adjust(tmp_path, "Binôme A;14;Bon travail.\nTom Pixel;9;Absent à l'oral.\n")
    assert classe({f"{moodle('Binôme A', 2)}/ex5.py": EX5}, sheet) == {
        "Léa Octet": 14,
        "Tom Pixel": 9,
    }
    assert "oral" not in text("out/retours/lea-octet.html")
    assert rows()["Tom Pixel"]["commentaire"] == "Absent à l'oral. Bon travail."


def test_a_mark_typed_in_moodle_is_kept_and_ours_is_updated(classe, capsys):
    files = {
        f"{moodle(name, id)}/ex5.py": WRONG_EX5 for id, name in enumerate(["A a", "B b", "C c"], 1)
    }
    classe(files, worksheet((1, "A a", "", "85,00"), (2, "B b", "", "0,00"), (3, "C c")))
    assert list(moodle_marks().values()) == ["85,00", "0,00", "55.00"]
    said = capsys.readouterr().out
    assert "A a a déjà 85,00/100" in said and "B b a déjà 0,00/100" in said and "C c" not in said
    downloaded = worksheet(
        (1, "A a", "", "85,00"), (2, "B b", "", "55,00"), (3, "C c", "", "55,00")
    )
    classe(dict.fromkeys(files, EX5) | {next(iter(files)): WRONG_EX5}, downloaded)
    assert list(moodle_marks().values()) == ["85,00", "55,00", "100.00"]
