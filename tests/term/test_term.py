"""`grader bilan`, on results that are written here as the first release wrote them."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from classes import archive, snapshot, text, workbook
from support import ROOT, without_deno, write

from grader.classroom.history import Provenance, editions_in
from grader.cli import main

EXERCISES = {"ex5": ["distance2", "vote"], "ex6": ["plus_proche"], "knn": ["vote"], "tp": ["tri"]}
LILA, NINO, AVA = "ORME Lila", "SAULE Nino", "HAIE Ava"


def results(assignment, marks, group=None, scale=20, exercises=None, **fields):
    """A mark may be a code, None, or a mark and its copy's other fields."""
    ids = exercises or EXERCISES[assignment]
    copies = []
    for name, mark in marks.items():
        mark, own = mark if isinstance(mark, tuple) else (mark, {})
        code, mark = (mark, None) if isinstance(mark, str) else ("", mark)
        works = [] if mark is None else [work(id, mark / len(ids), scale / len(ids)) for id in ids]
        state = "non_rendu" if mark is None else "note"
        copy = {"eleve": name, "classe": group, "etat": state, "note": mark, "sur": scale}
        copy["note_calculee"] = mark
        copies.append(copy | {"exercices": works, "commentaire": code, "a_verifier": []} | own)
    return json.dumps({"version": 1, "devoir": assignment, "copies": copies} | fields)


def work(id, points, top):
    status = "reussi" if points == top else "partiel"
    fields = {"id": id, "fonction": id, "statut": status, "points": points, "sur": top}
    return fields | {"explication": f"Revois {id}.", "contre_exemple": None}


@pytest.fixture
def bilan(tmp_path, monkeypatch):
    """Gives each class's marks and mean, by pupil."""
    monkeypatch.chdir(tmp_path)

    def report(folders, status=0, **tables):
        files = {f"{place}/resultats.json": data for place, data in folders.items()}
        write(tmp_path / "r", files | {f"{name}.csv": data for name, data in tables.items()})
        assert main(["bilan", "r"]) == status
        sheets = workbook_of("r") if status < 2 else {}
        marks = {name: rows for name, rows in sheets.items() if rows[-1][0] == "Coefficient"}
        return {name: {x[0]: list(x[1:-2]) for x in rows[1:-2]} for name, rows in marks.items()}

    return report


def workbook_of(folder):
    return {x.title: list(x.values) for x in openpyxl.load_workbook(Path(folder, "bilan.xlsx"))}


def test_means_weigh_marks_on_one_scale_and_skip_what_is_no_mark(bilan):
    folders = {
        "ex5": results("ex5", {LILA: 10, NINO: "Abs. malade", AVA: None}, "1G2"),
        "ex6": results("ex6", {LILA: 8, NINO: 5, AVA: (0, {"commentaire": "Abs*"})}, "1G2", 10),
    }
    assert bilan(folders)["1G2"][LILA] == [10, 8, 13]
    assert text("r/coefficients.csv") == "Devoir;Coefficient;Classe\r\nex5;\r\nex6;\r\n"
    assert bilan({}, coefficients="devoir;coef\nEX6;0,5\nex5;1,5\n") == {
        "1G2": {AVA: ["Abs*", "Non rendu", 0], LILA: [8, 10, 11.5], NINO: [5, "Abs", 10]}
    }
    assert workbook_of("r")["1G2"][-2:] == [
        ("Moyenne de la classe", 4.33, 10, 7.17, None, None),
        ("Coefficient", 0.5, 1.5, None, None, None),
    ]


def test_coefficients_may_be_a_workbook_and_differ_by_class(bilan, tmp_path):
    folders = {
        f"{group}/{name}": results(name, {pupil: mark})
        for group, pupil in (("1G2", LILA), ("1G5", NINO))
        for name, mark in (("ex5", 10), ("ex6", 20))
    }
    bilan(folders)
    table = workbook(["Devoir", "Coefficient", "Classe"], ["ex5", 3], ["ex5", 0, "1g5"])
    write(tmp_path / "r", {"coefficients.xlsx": table})
    assert bilan({}) == {"1G2": {LILA: [10, 20, 12.5]}, "1G5": {NINO: [10, 20, 20]}}


@pytest.mark.parametrize(
    "table",
    [
        *(f"Devoir;Coefficient\nex5;{x}" for x in ("deux", "1\nex5;2", "1/2", "46419", "2;1G5")),
        *(f"Devoir;{x}\nex5;50;1G5" for x in ("Coefficient (%)", "Poids;Classe", "Coef;Groupe")),
        "ex5;2",
    ],
)
def test_coefficients_that_are_not_clear_are_refused(table, bilan, capsys):
    bilan({"ex5": results("ex5", {LILA: 10})}, status=2, coefficients=table)
    assert "coefficients.csv" in capsys.readouterr().err and not Path("r/bilan.html").exists()


def test_without_rosters_folders_tell_the_classes(bilan):
    first, second = {"lila": 10, "nino": 12}, {"lila": 20, "ava": 4}
    folders = {"A/ex5": first, "A/ex6": first, "B/ex5": second, "B/ex6": second}
    found = bilan({place: results(place[2:], marks) for place, marks in folders.items()})
    assert (found["A"]["lila"], found["B"]["lila"]) == ([10, 10, 10], [20, 20, 20])


@pytest.mark.parametrize(
    "places",
    [
        ("ex5", "ex6"),
        ("resultats-ex5.zip/ex5", "dossier 2/resultats-ex6 (1).zip/ex6"),
        ("2027-01-05 DM1", "2027-02-05 tp 2"),
    ],
)
def test_results_whose_class_nothing_states_are_one_class_and_it_is_said(places, bilan, capsys):
    first, second = {"lila": 10, "nino": 12}, {"Lila": 20, "ava": 4}
    found = bilan(dict(zip(places, [results("ex5", first), results("ex6", second)])))
    assert found == {"Classe": {"ava": [None, 4, 4], "Lila": [10, 20, 15], "nino": [12, None, 12]}}
    assert "comptent pour une seule" in (said := capsys.readouterr().out)
    assert "« *;;son nom;Classe »" in said
    assert list(bilan({}, identites="Élève;Vrai nom;Classe;Résultats\n*;;1G2;Classe")) == ["1G2"]
    assert "À regarder" not in capsys.readouterr().out


def test_a_folder_that_holds_every_result_is_not_trusted_to_be_one_class(bilan, capsys):
    found = bilan({f"automne/{x}": results(x, {"lila": 10}) for x in ("ex5", "ex6")})
    assert list(found) == ["automne"] and "comptent pour une seule" in capsys.readouterr().out


def test_pupils_in_common_never_join_two_classes(bilan, capsys):
    marks = {f"{name} Roux": 10 for name in ("Léa", "Hugo", "Emma", "Tom", "Ava", "Zoé")}
    folders = {"ex5": results("ex5", marks, "TG2"), "ex6": results("ex6", marks)}
    folders["1G5/ex6"] = results("ex6", {LILA: 4})
    assert list(bilan(folders)) == ["1G5", "Classe", "TG2"]
    assert "« *;;TG2;Classe »" in capsys.readouterr().out
    found = bilan({}, identites="Élève;Vrai nom;Classe;Résultats\n*;;TG2;Classe")
    assert found == {"1G5": {LILA: [4, 4]}, "TG2": {name: [10, 10, 10] for name in marks}}


def test_moodles_teams_are_no_classes(bilan):
    marks = {name: (10, {"classe": f"Binôme {n // 2}"}) for n, name in enumerate([LILA, NINO, AVA])}
    assert list(bilan({"ex5": results("ex5", marks)})) == ["Classe"]


@pytest.mark.parametrize("other", ["ORME Lilas", "orme"])
def test_another_spelling_is_named_and_merged_only_by_the_teacher(other, bilan, capsys):
    folders = {
        "ex5": results("ex5", {LILA: 10, NINO: 10}, "1G2"),
        "ex6": results("ex6", {other: 20, NINO: 10}, "1G2"),
    }
    assert bilan(folders)["1G2"][LILA] == [10, None, 10]
    assert f"« {other};{LILA} »" in capsys.readouterr().out
    assert bilan({}, identites=f"Élève;Vrai nom\n{other};{LILA}")["1G2"][LILA] == [10, 20, 15]
    assert len(bilan({}, identites=f"Élève;Vrai nom\n{other}")["1G2"]) == 3
    assert "À regarder" not in capsys.readouterr().out


def test_a_change_of_class_is_named_and_followed_only_by_the_teacher(bilan, capsys):
    folders = {
        "1": results("ex5", {LILA: 10, NINO: 10}, "1G2"),
        "2": results("ex6", {LILA: 20, AVA: 10}, "1G5"),
    }
    assert bilan(folders)["1G5"][LILA] == [20, 20]
    assert f"{LILA} est dans 1G2 et 1G5" in capsys.readouterr().out
    found = bilan({}, identites=f"Élève;Vrai nom;Classe\n{LILA};;1G5")
    assert found["1G5"][LILA] == [10, 20, 15] and LILA not in found["1G2"]


def test_namesakes_are_merged_by_their_logins_or_by_the_teacher_alone(bilan, capsys):
    def pair(name, first, second):
        marks = {f"{LILA} ({id})": (x, {"identifiant": id}) for id, x in ((first, 4), (second, 20))}
        return results(name, marks, "1G2")

    found = bilan({"ex5": pair("ex5", "lo", "lila2"), "ex6": pair("ex6", "lila2", "lo")})
    assert found["1G2"] == {f"{LILA} (lila2)": [20, 4, 12], f"{LILA} (lo)": [4, 20, 12]}
    alone = results("ex6", {LILA: 10}, "1G2")
    assert len(bilan({"ex5": pair("ex5", "7", "8"), "ex6": alone})["1G2"]) == 3
    assert "Plusieurs élèves s'appellent" in capsys.readouterr().out
    header = "Élève;Vrai nom;Classe;Résultats\n"
    assert len(bilan({}, identites=f"{header}{LILA} (7);Lila A")["1G2"]) == 3
    found = bilan({}, identites=f"{header}{LILA} (7);Lila A\n{LILA};Lila A;;ex6")
    assert found["1G2"]["Lila A"] == [4, 10, 7]


def test_two_school_years_are_not_mixed(bilan):
    first, second = results("ex5", {LILA: 10}, "1G2"), results("ex6", {LILA: 20}, "1G2")
    found = bilan({"2025-2026/ex5": first, "2026-27/ex6": second})
    assert found == {"1G2 (2025-2026)": {LILA: [10, 10]}, "1G2 (2026-27)": {LILA: [20, 20]}}


def test_one_class_under_two_labels_is_joined_by_one_line(bilan, capsys):
    marks = {LILA: 10, NINO: 10, AVA: 10}
    assert (
        len(bilan({"a": results("ex5", marks, "1G2"), "b": results("ex6", marks, "1re G2")})) == 2
    )
    assert "« *;;1G2;1re G2 »" in capsys.readouterr().out
    found = bilan({}, identites="Élève;Vrai nom;Classe;Résultats\n*;;1G2;1re G2")
    assert found == {"1G2": {name: [10, 10, 10] for name in marks}}


def test_a_class_is_read_in_a_longer_folder_name(bilan):
    folders = {
        f"{x}-dm{n}": results(y, {"lila": 10})
        for x in ("1G2", "1G5")
        for n, y in ((1, "ex5"), (2, "ex6"))
    }
    assert bilan(folders) == {name: {"lila": [10, 10, 10]} for name in ("1G2", "1G5")}


def test_those_whom_a_roster_tells_apart_raise_no_question(bilan, capsys):
    marks = {"MARTIN Thomas": 4, "THOMAS Martin": 20, f"{LILA} (1G2)": 8}
    marks[f"{LILA} (1G5)"] = (12, {"classe": "1G5"})
    found = bilan({name: results(name, marks, "1G2") for name in ("ex5", "ex6")})
    assert found["1G2"] == {"MARTIN Thomas": [4] * 3, LILA: [8] * 3, "THOMAS Martin": [20] * 3}
    assert "À regarder" not in capsys.readouterr().out


def test_a_line_for_one_class_or_none_does_not_reorder_the_assignments(bilan):
    folders = {
        x: results(x, {LILA: mark}, "1G2") for x, mark in (("ex5", 4), ("ex6", 8), ("knn", 12))
    }
    for table in ("ex5;2;1G5\nex6;\nknn;", "ex6;\nknn;"):
        found = bilan(folders, coefficients=f"Devoir;Coefficient;Classe\n{table}")
        assert found["1G2"][LILA] == [4, 8, 12, 8]


def test_a_copy_that_is_nobodys_is_named_and_does_not_count(bilan, capsys):
    marks = {LILA: (None, {"etat": "a_verifier"}), NINO: 10}
    marks["orme"] = (20, {"classe": None, "a_verifier": ["Nom ambigu"]})
    assert list(bilan({"ex5": results("ex5", marks, "1G2")})["1G2"]) == [LILA, NINO]
    assert "« orme » de ex5, notée 20," in capsys.readouterr().out
    for line in (f"orme;{LILA};1G2;ex5", f"orme;{LILA}"):
        found = bilan({}, identites=f"Élève;Vrai nom;Classe;Résultats\n{line}")
        assert found == {"1G2": {LILA: [20, 20], NINO: [10, 10]}}


@pytest.mark.parametrize(
    ("first", "second", "fields", "mark"),
    [
        ("ex5", "ex5-v2", {}, 8),
        ("2027-01-05/ex5", "2027-01-12/ex5", {}, 8),
        ("ex5", "ex5-rattrapage", {}, 8),
        ("ex5", "ex5-bis", {"essai_retenu": "meilleur"}, 12),
        ("ex5", "ex5-bis", {}, "À vérifier"),
    ],
)
def test_two_results_of_one_assignment_are_attempts(first, second, fields, mark, bilan):
    folders = {
        first: results("ex5", {LILA: 12, NINO: "Abs", AVA: 10}, "1G2", **fields),
        second: results("ex5", {LILA: 4, NINO: 7, AVA: 5}, "1G2", 10, **fields),
    }
    found = bilan(folders)["1G2"]
    assert [found[name][0] for name in (LILA, NINO, AVA)] == [mark, 14, 10]
    assert "pas le même barème" in text("r/bilan.html").replace("&#39;", "'")


def test_another_packs_assignment_of_the_same_name_has_its_own_column_and_skills(bilan):
    other = results("ex5", {LILA: 20}, "1G2", exercises=["tri"], competences={"tri": ["Trier"]})
    found = bilan({"a": results("ex5", {LILA: 10}, "1G2"), "b": other})
    assert found == {"1G2": {LILA: [10, 20, 15]}}
    header, row = workbook_of("r")["Compétences"]
    assert dict(zip(header[2:], row[2:])) == {
        "Calculer une distance (%)": 50,
        "Faire voter les voisins (%)": 50,
        "Trier (%)": 100,
    }


def test_who_is_stuck_and_a_sheet_that_names_nobody_else(bilan):
    marks = {LILA: (14, 20, 14), NINO: (4, 8, 20), AVA: (20, None, None), "=1+1 <b>": (20, 14, 20)}
    names = ("ex5", "ex6", "knn")
    bilan({x: results(x, {y: z[n] for y, z in marks.items()}, "1G2") for n, x in enumerate(names)})
    assert [(row[0], row[2], row[4]) for row in workbook_of("r")["Qui bloque"][1:]] == [
        (AVA, "Rien rendu", "ex6 et knn"),
        (LILA, "vote", "ex5 et knn"),
        (NINO, "distance2", "ex5"),
        (NINO, "plus_proche", "ex6"),
    ]
    sheet = text("r/fiches/saule-nino.html")
    assert "en progrès (+16)" in sheet and "Revois plus_proche." in sheet
    assert "ORME" not in sheet and "HAIE" not in sheet and "1+1 <b>" not in text("r/bilan.html")
    assert {x.data_type for x in openpyxl.load_workbook("r/bilan.xlsx")["1G2"]["A"]} == {"s"}


GOOD = results("ex6", {LILA: 10}, "1G2")


@pytest.mark.parametrize(
    "damaged",
    [
        *("", GOOD[:60], "[]", "[" * 100_000, '{"version": 1}', b"\xff\x00\x81" * 9),
        GOOD.replace('"version": 1', '"version": 2'),
        *(GOOD.replace('"note": 10', f'"note": {x}') for x in ("25", '"dix"', "NaN", "-1")),
        GOOD.replace('"sur": 20,', '"sur": 0,'),
        GOOD.replace(f'"{LILA}"', "null"),
    ],
    ids=range(13),
)
def test_a_damaged_file_is_named_and_the_others_are_read(damaged, bilan, capsys):
    found = bilan({"ex5": results("ex5", {LILA: 12}, "1G2"), "ex6": damaged}, status=1)
    assert found == {"1G2": {LILA: [12, 12]}}
    for said in (capsys.readouterr().out, text("r/bilan.html")):
        assert str(Path("r/ex6/resultats.json")) in said


def test_archives_are_read_and_what_was_set_aside_is_not(bilan, tmp_path):
    write(tmp_path / "r", {"resultats-ex6 (1).zip": archive({"ex6/resultats.json": GOOD})})
    folders = {
        "ex5": results("ex5", {LILA: 12}, "1G2"),
        "ex5/mis-de-cote": results("ex5", {LILA: 2}),
    }
    assert bilan(folders) == {"1G2": {LILA: [12, 10, 11]}}


def test_results_are_known_by_their_contents(bilan, tmp_path, capsys):
    inner = archive({"knn/resultats.json": results("knn", {LILA: 14}, "1G2")})
    files = {
        "1G2 resultats-ex6.zip": archive({"ex6/resultats.json": GOOD}),
        "tout.ZIP": archive({"knn.zip": inner}),
        "ex5 (1).json": results("ex5", {LILA: 12}, "1G2"),
        "photos.zip": archive({"a.jpg": "", "b.json": "{}"}),
    }
    write(tmp_path / "r", files)
    assert bilan({}) == {"1G2": {LILA: [12, 10, 14, 12]}}
    write(tmp_path / "r", {"ex14.zip": inner[:50]})
    bilan({}, status=1)
    assert "ex14.zip : archive ZIP abîmée" in capsys.readouterr().out


FORGED = results("ex6", {LILA: 20}, "1G2")
FOLDER = {"resultats.json": FORGED, ".resultats.json": "{}", "index.html": ""}
NINOS = {"copies/saule_nino/ex5.py": "x"}


@pytest.mark.parametrize(
    "copies",
    [
        {"copies/orme_lila/ex5.py": "x", "copies/orme_lila/v2/resultats.json": FORGED},
        {f"copies/orme/resultats/ex6/{name}": data for name, data in FOLDER.items()} | NINOS,
        {"copies/resultats-ex6.zip": archive(FOLDER), "copies/nino_ex5.py": "x"},
        {"copies/x/resultats.zip": archive(FOLDER), "copies/y/a1.py": "x", "copies/z/a1.py": "x"},
        {"copies/r.zip": archive(FOLDER), "copies/roux.py": "x", "copies/petit.py": "x"},
        {"copies/lo/ex6.py": "x", "copies/lo/notes.json": FORGED},
        {"ORME Lila/v2/resultats.json": FORGED, "SAULE Nino/ex5.py": "x"},
        {"Lila_exercices.zip": archive({"tp.py": "x", **FOLDER})},
        {"dm.zip": archive({"Participant_7_assignsubmission_file/r.zip": archive(FOLDER)})},
        {"copies.zip": archive({"lila/resultats.json": FORGED, "nino/ex5.py": "x"})},
    ],
    ids=lambda copies: next(iter(copies)),
)
def test_nothing_that_was_handed_in_is_read_as_results(copies, bilan, tmp_path, capsys):
    write(tmp_path / "r", copies)
    found = bilan({"1G2-ex5": results("ex5", {LILA: 5, NINO: 12}, "1G2")})
    assert found == {"1G2": {LILA: [5, 5], NINO: [12, 12]}}
    assert "ne compte pas : il est parmi les copies" in capsys.readouterr().out


@pytest.mark.parametrize(("copies", "place"), [("depot", "depot/resultats/ex6"), ("", ".")])
def test_the_source_of_some_results_holds_no_others(copies, place, bilan, tmp_path):
    source = {"emplacement": Provenance.of(tmp_path / "r" / copies).place}
    real = results("ex5", {LILA: 5}, "1G2", source=source)
    forged = results("ex6", {LILA: 20}, "1G2", source=source)
    assert bilan({"ex5": real, place: forged}) == {"1G2": {LILA: [5, 5]}}


@pytest.mark.parametrize(
    ("place", "beside"),
    [
        ("1G2/resultats/ex6", ["1G2/ex5/orme.py", "1G2/ex6/orme.py"]),
        ("tp/notes", ["tp/ex6.py", "tp/copies/orme/ex6.py", "tp/copies/saule/ex6.py"]),
        ("tp/notes", ["tp/sujet.py", "tp/corrige.py"]),
        ("ex6-lila", ["orme.py", "saule/ex5.py"]),
        ("retards/lila", ["copies/orme.py"]),
        ("copies/resultats/ex6", ["copies/orme.py"]),
    ],
)
def test_results_beside_the_copies_are_the_teachers(place, beside, bilan, tmp_path):
    write(tmp_path / "r", dict.fromkeys(beside, "x"))
    source = {"emplacement": Provenance.of(tmp_path / "r/copies").place}
    assert bilan({place: results("ex6", {LILA: 10}, "1G2", source=source)})["1G2"][LILA] == [10, 10]


def grading(mark, computed=12, **fields):
    """Of one same copy of Lila's."""
    own = {"note_calculee": computed, "copie": {"empreinte": "a"}}
    adjustment = {"note": mark, "copie": {"empreinte": "a", "note_calculee": computed}}
    own["ajustement"] = None if mark == computed else adjustment
    return results("ex5", {"lila": (mark, own), "nino": 10}, essai_retenu="meilleur", **fields)


def after(earlier, mark):
    return grading(mark, precedents=editions_in(json.loads(earlier)))


@pytest.mark.parametrize(
    ("one", "other", "mark"),
    [
        (grading(12), grading(12), 12),
        (grading(8), grading(12), 8),
        (after(grading(15), 9), grading(15), 9),
        (grading(15), after(grading(15), 12), 12),
    ],
    ids=["the same", "adjusted since", "adjusted again", "adjustment erased"],
)
def test_two_downloads_of_one_grading_are_one(one, other, mark, bilan, tmp_path):
    downloads = {"resultats-ex5.zip": one, "resultats-ex5 (1).zip": other}
    write(tmp_path / "r", {x: archive({"ex5/resultats.json": y}) for x, y in downloads.items()})
    assert bilan({}) == {"Classe": {"lila": [mark, mark], "nino": [10, 10]}}
    assert "essais" not in text("r/bilan.html")


def test_two_copies_of_one_assignment_under_one_name_keep_unstated_results_apart(bilan, capsys):
    first, second = {"lea": 10, "tom": 10}, {"lea": 20, "noe": 20}
    folders = {"ex5": results("ex5", first), "ex5 (1)": results("ex5", second)}
    found = bilan(folders | {"ex6": results("ex6", {"lea": 4})})
    assert sorted(marks["lea"][0] for marks in found.values()) == [4, 10, 20]
    assert "« *;;son nom;Classe »" in capsys.readouterr().out
    assert len(bilan({}, identites="Élève;Vrai nom;Classe;Résultats\n*;;1G2;Classe")) == 1


def test_nothing_is_written_without_results_and_nothing_of_the_teachers_is_lost(bilan, tmp_path):
    write(tmp_path / "r", {"bilan.xlsx": "le mien"})
    bilan({}, status=2)
    assert list(snapshot("r").values()) == [b"le mien"]
    bilan({"ex6": GOOD})
    assert text("r/mis-de-cote/bilan (1).xlsx") == "le mien"


@pytest.mark.slow
def test_the_example_term(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "exemples/trimestre", "t")

    def grade(name):
        command = ["classe", f"t/{name}", "--devoir", name, "--eleves", "t/eleves.csv"]
        assert main(without_deno(command)) == 0
        copies = json.loads(text(f"resultats/{name}/resultats.json"))["copies"]
        return {copy["eleve"]: copy["note"] for copy in copies}

    marks = [grade(name)["BOUCLE Théo"] for name in ("ex5", "ex6", "ex7", "ex14")]
    write(tmp_path, {"resultats/ex5/ajustements.csv": "Élève;Note\nBOUCLE Théo;-1\n"})
    assert main(["bilan"]) == 0
    assert "ont changé depuis sa correction" in capsys.readouterr().out
    grade("ex5")
    assert main(["bilan"]) == 0
    assert "À regarder :" not in capsys.readouterr().out.partition("1G2 : 6 élèves")[2]
    row = workbook_of("resultats")["1G2"][2]
    assert row[:6] == ("BOUCLE Théo", marks[0] - 1, *marks[1:], (sum(marks) - 1) / 4)
    assert row[-1] == "ex5 : 2 essais"
