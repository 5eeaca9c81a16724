"""A class's whole run, from its download. Where only the owners matter, nothing is graded."""

import csv
import io
import os
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pytest
from classes import GOOD, WRONG, archive, results, snapshot, text, workbook
from support import EX5, RIGHT, WRONG_EX5, default_pack, notebook, write

from grader.classroom.intake import files as inventory
from grader.classroom.pipeline import ClassJob, sort_out
from grader.classroom.results import Provenance
from grader.common.errors import GraderError

LEA, TOM = "Léa Octet_41_assignsubmission_file", "Tom Pixel_7_assignsubmission_file"
LAYOUTS = {
    "flat": {
        "Léa Octet.py": EX5,
        "Tom Pixel_ex5.ipynb": notebook(WRONG_EX5),
        "Tom Pixel_ex6.py": "",
    },
    "folders": {"Léa Octet/tp/ex5.py": EX5, "Tom Pixel/devoir.py": WRONG_EX5},
    "wrapped": {
        "1G2/Léa Octet/ex5.py": EX5,
        "1G2/Tom Pixel/ex5.py": WRONG_EX5,
        "__MACOSX/1G2/._a": "",
        ".DS_Store": "",
    },
    "zips": {
        "Léa Octet/rendu.zip": archive({"d/ex5.py": EX5}),
        "Tom Pixel.zip": archive({"ex5.py": WRONG_EX5}),
    },
    "spread": {
        "Léa Octet/a.py": RIGHT["vote"],
        "Léa Octet/b.py": RIGHT["distance2"],
        "Tom Pixel/ex5.py": WRONG_EX5,
    },
    "by-class": {
        "1G2/Léa Octet.txt": EX5,
        "retards/Tom Pixel/ex5.py": WRONG_EX5,
        "ex5.py": "",
        "sujet.pdf": b"%PDF",
    },
    "by-function": {
        "Léa Octet_distance2.py": RIGHT["distance2"],
        "léa octet_vote.py": RIGHT["vote"],
        "Exercice 5 - Tom Pixel.py": WRONG_EX5,
    },
    "moodle-and-late": {f"{LEA}/ex5.py": EX5, "Tom Pixel/ex5.py": WRONG_EX5},
    "moodle": {f"{LEA}/ex5.py": EX5, f"{TOM}_/ex5.py": WRONG_EX5},
    "moodle-flat": {f"{LEA}_ex5.py": EX5, f"{TOM}_rendu.zip": archive({"ex5.py": WRONG_EX5})},
    "capytale": {
        "rapport.txt": (
            "Créé le 1/1\r\n\r\n1/2 Léa Octet (1G2) : rendu\r\n"
            "2/2 Tom Pixel (1G2) : corrigé (12)\r\n"
        ),
        "octet_lea.py": "from _outils import carre\n" + EX5.replace("(u - v) ** 2", "carre(u - v)"),
        "pixel_tom.py": WRONG_EX5,
        "_outils.py": "def carre(x):\n    return x * x\n",
        "consigne.html": "",
    },
    "classroom": {
        "nsi-ex5-loctet/ex5.py": EX5,
        "nsi-ex5-loctet/.classroom50.yaml": "",
        "nsi-ex5-tom-p/ex5.py": WRONG_EX5,
        "nsi-ex5-tom-p/.classroom50.yaml": "",
        "nsi-ex5-tom-p/grader/ex5.py": EX5,
        "scores.csv": (
            "username,first_name,last_name\nloctet,Octet,Léa\nloctet,Octet,Léa\ntom-p,Pixel,Tom\n"
        ),
    },
}


@pytest.fixture
def owners(tmp_path):
    """Return the name that each copy is given, among a folder's contents or a ZIP's bytes."""

    def sort(files, roster=None):
        is_zipped = isinstance(files, bytes)
        source = tmp_path / ("copies.zip" if is_zipped else "copies")
        write(*((tmp_path, {source.name: files}) if is_zipped else (source, files)))
        listed = write(tmp_path, {"liste.csv": roster}) / "liste.csv" if roster else None
        pack = default_pack()
        job = ClassJob(pack.assignment_named("ex5"), source, Path("out"), listed, Provenance())
        matches = sort_out(pack, job).matches
        return sorted(each.pupils[0].name if each.pupils else each.name for each in matches)

    return sort


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_recognised(layout, zipped, owners):
    files = archive(LAYOUTS[layout]) if zipped else LAYOUTS[layout]
    assert owners(files) == ["Léa Octet", "Tom Pixel"]


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_each_pupil_the_mark_of_their_files(layout, classe):
    assert classe(archive(LAYOUTS[layout])) == {"Léa Octet": GOOD, "Tom Pixel": WRONG}


@pytest.mark.parametrize(
    ("encoding", "form"), [("cp850", "NFC"), ("utf-8", "NFD"), ("utf-8", "NFC")]
)
def test_accents_survive_windows_and_macos_archives(encoding, form, owners):
    names = ["Zoé Chaîne", "Éloïse Noël", "Françoise", "Léa", "É", "Anaïs Müller", "Jérôme", "Loïc"]
    files = {unicodedata.normalize(form, f"{name}.py"): EX5 for name in names}
    assert owners(archive(files, encoding)) == sorted(names)


def test_a_roster_may_be_a_workbook(owners):
    roster = workbook(["Mon lycée"], [], ["Élève", "Classe"], ["OCTET Léa", "1G2"])
    assert owners({"lea_octet.py": EX5}, roster) == ["OCTET Léa"]


def test_nothing_handed_in_is_never_a_zero(classe):
    files = {
        "Vide/ex5.py": "# rien\n",
        "Intact/ex5.py": "def vote(classes):\n    ...\n",
        "Photo/ex5.pdf": b"%PDF-1.4",
        "Abimé/rendu.zip": b"PK\x03\x04",
        "Lycee/ex5.py": "from lycee import *\ndef vote(c):\n    return mode(c)\n",
        "Autre/ex5.py": "def bonjour():\n    return 1\n",
    }
    marks = classe(files, "\n".join(["Absente", *(name.partition("/")[0] for name in files)]))
    assert list(marks.values()) == ["non_rendu"] * 3 + ["a_verifier"] * 3 + [0]


def test_the_file_named_after_the_assignment_wins_and_the_report_says_so(classe):
    assert classe({"A/ex5.py": WRONG_EX5, "A/brouillon.py": EX5, "B/ex5.py": EX5})["A"] == WRONG
    assert "La note porte sur ex5.py" in text(
        "out/index.html"
    ) and "brouillon.py : un autre fichier" in text("out/index.html")


def test_no_copy_reaches_another_or_a_pack(classe, tmp_path):
    pack = {"C/config.yml": "", "C/corrections/vote.py": EX5, "C/ex5.py": "x = 1"}
    write(tmp_path, {"ailleurs.py": EX5, "copies/D/notes.md": ""})
    (tmp_path / "copies/D/ex5.py").symlink_to(tmp_path / "ailleurs.py")
    assert classe({"a.py": EX5, "b.py": "from a import *\nx = 1", **pack}) == {
        "a": GOOD,
        "b": 0,
        "C": 0,
        "D": "a_verifier",
    }


def test_a_path_that_leaves_the_archive_is_listed_and_the_rest_is_graded(classe, capsys):
    assert classe(archive({"a.py": EX5, "../b.py": EX5})) == {"a": GOOD}
    assert "hors de l'archive" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (archive({}), "vide"),
        (archive({"a.py": EX5})[:-30], "abîmée"),
        (archive(dict.fromkeys("abcdef", "")), "trop grosse"),
    ],
    ids=["empty", "damaged", "crowded"],
)
def test_a_bad_archive_is_refused(data, words, owners, monkeypatch):
    monkeypatch.setattr(inventory, "MAX_FILES", 5)
    with pytest.raises(GraderError, match=words):
        owners(data)


def test_names_are_matched_but_never_guessed(classe):
    roster = (
        "Liste de la 1G2\n\nPrénom;NOM\nAnne-Éloïse;LE GALL\nLéa;OCTET\nLou;OCTET\n"
        "Zoé;D'ARC\nMax;TOTAL\nTotal;5\n"
    )
    files = {"anne eloise legall.py": EX5, "octet.py": EX5, "darc.py": WRONG_EX5, "inconnu.py": EX5}
    assert classe(files, roster.encode("cp1252")) == {
        "LE GALL Anne-Éloïse": GOOD,
        "OCTET Léa": "a_verifier",
        "OCTET Lou": "a_verifier",
        "D'ARC Zoé": WRONG,
        "TOTAL Max": "non_rendu",
        "inconnu": GOOD,
        "octet": GOOD,
    }


def test_moodle_gets_its_own_sheet_back_and_namesakes_stay_apart(classe):
    header = (
        "Identifiant,Nom complet,Note,Note maximale,Dernière modification "
        "(note),Feedback par commentaires"
    )
    pupils = [(41, "Léa Octet", ""), (9, "Léa Octet", "Vu"), (3, "Max", "")]
    sheet = "\n".join(
        [header, *(f'Participant{id},{name},,"100,00",-,{said}' for id, name, said in pupils)]
    )
    marks = classe(
        archive({f"{LEA}/ex5.py": EX5, f"{LEA.replace('41', '9')}/ex5.py": WRONG_EX5}), sheet
    )
    assert marks == {"Léa Octet (41)": GOOD, "Léa Octet (9)": WRONG, "Max": "non_rendu"}
    rows = list(csv.reader(io.StringIO(text("out/moodle-notes.csv"))))
    assert [row[:5] for row in rows[1:]] == [
        ["Participant41", "Léa Octet", "100.00", "100,00", "-"],
        ["Participant9", "Léa Octet", "55.00", "100,00", "-"],
        ["Participant3", "Max", "", "100,00", "-"],
    ]
    assert (
        rows[2][5].startswith("Vu<p>")
        and f"{LEA}_retour.html" in zipfile.ZipFile("out/moodle-retours.zip").namelist()
    )


def test_the_teacher_has_the_last_word_and_loses_nothing(classe, tmp_path, capsys):
    classe({"a.py": WRONG_EX5, "b.py": EX5})
    adjusted = "Élève;Note;Commentaire\r\na;12,5;Bel effort\r\nb;abs;\r\nz;3;\r\n".encode("cp1252")
    write(
        tmp_path / "out",
        {"ajustements.csv": adjusted, "notes.csv": "mes notes", "retours/mien.txt": "à moi"},
    )
    assert classe({"c.py": EX5}) == {"a": 12.5, "b": "non_rendu", "c": GOOD}
    said = capsys.readouterr().out
    assert (
        "a : 11 → 12,5" in said
        and "c : nouvelle note, 20" in said
        and "« z » n'est pas dans la classe" in said
    )
    assert all(
        "Bel effort" in text(f"out/{name}")
        for name in ("notes.csv", "index.html", "retours/a.html")
    )
    assert (
        text("out/mis-de-cote/notes (1).csv") == "mes notes"
        and text("out/retours/mien.txt") == "à moi"
    )
    assert (tmp_path / "out/ajustements.csv").read_bytes() == adjusted
    write(tmp_path / "out", {"ajustements.csv": "Élève;Note\na;25\n"})
    assert classe({}, status=2)["a"] == 12.5 and "ligne 2" in capsys.readouterr().err


def test_a_locked_file_is_reported_and_the_others_are_written(classe, monkeypatch, capsys):
    replace = os.replace

    def locked(source, target):
        if str(target).endswith("notes.xlsx"):
            raise PermissionError(13, "")
        replace(source, target)

    monkeypatch.setattr(os, "replace", locked)
    assert classe({"a.py": EX5}, status=2) == {"a": GOOD}
    assert "notes.xlsx : accès refusé" in capsys.readouterr().out


def test_pupils_text_stays_text_and_pages_name_nobody_else(classe, capsys):
    code = "def vote(c):  # <script>\n    print('<script>\\x1b[2J')\n    return '<script>'\n"
    classe(archive({"=1+1.py": code, "<script>\x1b[2J.py": code, "Témoin.py": EX5}), "Témoin")
    for name in ("index.html", "retours/1-1.html", "retours/_tout-imprimer.html"):
        assert "<script>" not in text(f"out/{name}") and "\x1b" not in text(f"out/{name}")
    assert "\r\n'=1+1;" in text("out/notes.csv") and "\x1b" not in capsys.readouterr().out
    assert {cell.data_type for cell in openpyxl.load_workbook("out/notes.xlsx").active["A"]} == {
        "s"
    }
    assert "Témoin" not in text("out/retours/1-1.html")


def test_one_pupil_alone_is_one_copy(classe):
    assert classe({"dupont/ex5.py": EX5, "dupont/brouillon.py": WRONG_EX5}) == {"dupont": GOOD}


def test_a_folder_and_its_archive_are_both_graded_and_reported(classe, capsys):
    assert sorted(
        classe({"Léa/ex5.py": EX5, "Léa.zip": archive({"ex5.py": WRONG_EX5})}).values()
    ) == [WRONG, GOOD]
    assert "seconde version" in capsys.readouterr().out


def test_a_number_or_a_class_before_a_name_is_still_a_pupil(owners):
    assert owners({"12 Dupont/tp.py": EX5, "1G2 Durand/tp.py": EX5}) == ["12 Dupont", "1G2 Durand"]


@pytest.mark.parametrize(
    ("files", "roster"),
    [
        (
            {"Zoé Roux_1_assignsubmission_file/ex5.py": EX5},
            "Identifiant,Nom complet\nParticipant1,Martin Léa\n",
        ),
        (
            {"nsi-ex5-paul-martin/ex5.py": EX5, "nsi-ex5-paul-martin/.git/HEAD": ""},
            "username,name\nmartin,Martin Léa\n",
        ),
    ],
)
def test_a_number_or_the_end_of_a_login_gives_nobody_anothers_mark(files, roster, classe):
    assert classe(files, roster)["Martin Léa"] == "non_rendu"


def test_another_class_takes_nothing_over(classe, tmp_path, capsys):
    classe({"lea.py": EX5, "hugo.py": EX5})
    write(tmp_path, {"out/ajustements.csv": "Élève;Note\nlea;5 sur 20\n"})
    assert (results()["pack"]["nom"], results()["source"]["nom"]) == ("celui d'origine", "copies")
    before = snapshot()
    classe({"lea.py": WRONG_EX5, "zoe.py": WRONG_EX5}, source="1G2", status=2)
    assert "--sortie. S'il s'agit du même travail" in capsys.readouterr().err
    assert snapshot() == before


STARTS_AT = """\
def distance2(a, b):
    s = {}
    for u, v in zip(a, b):  # <b>
        s += (u - v) ** 2
    return s
"""
ODD = "def distance2({0}, b):\n    return len({0}) * {1}\n"


@pytest.mark.slow
def test_unknown_mistakes_are_grouped_and_only_the_teacher_sees_the_patch(classe):
    marks = classe(
        {
            "ana.py": STARTS_AT.format(2),
            "bob.py": STARTS_AT.format(-1),
            "cam.py": ODD.format("a", 7),
            "dan.py": ODD.format("point", 7),
            "eva.py": ODD.format("a", 8),
        }
    )
    assert list(marks.values()) == [7, 7, 0, 0, 0]
    page = text("out/index.html")
    cards = page.split('<section class="card">')[1:4]
    titles = ["une valeur de départ", "mêmes réponses fausses", "erreurs diverses"]
    for card, title, count in zip(cards, titles, ["2 élèves", "2 élèves", "1 élève"]):
        assert title in card and count in card
    assert "<del>-    s = 2</del><ins>+    s = 0</ins>" in cards[0]
    assert "1 étourderie de logique" in cards[0] and "# &lt;b&gt;" in cards[0]
    sheet = text("out/retours/ana.html")
    assert "1 étourderie de logique" in sheet and '<details class="trace">' in sheet
    assert "s = 0" not in sheet + text("out/resultats.json")
