"""What `grader bilan` writes."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from classes import snapshot, text
from support import ROOT, without_deno, write
from terms import AVA, LILA, NINO, results

from grader.cli import main

GOOD = results("ex6", {LILA: 10}, "1G2")


@pytest.fixture
def bilan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(folders, status=0):
        write(tmp_path / "r", {f"{place}/resultats.json": x for place, x in folders.items()})
        assert main(["bilan", "r"]) == status

    return run


def workbook_of(folder):
    return {x.title: list(x.values) for x in openpyxl.load_workbook(Path(folder, "bilan.xlsx"))}


def test_the_workbook_has_marks_and_means_and_every_output_has_the_warnings(bilan, capsys):
    first, second = results("ex5", {LILA: 10, NINO: "Abs"}), results("ex6", {LILA: 4}, scale=10)
    bilan({"ex5": first, "ex6": second, "knn": "[]"}, status=1)
    sheets = workbook_of("r")
    assert [row[:4] for row in sheets["Classe"][1:]] == [
        (LILA, 10, 4, 9),
        (NINO, "Abs", None, None),
        ("Moyenne de la classe", 10, 4, 9),
        ("Coefficient", 1, 1, None),
    ]
    header, row, _ = sheets["Compétences"]
    assert dict(zip(header, row))["Faire voter les voisins (%)"] == 50
    assert text("r/coefficients.csv") == "Devoir;Coefficient;Classe\r\nex5;\r\nex6;\r\n"
    for said in (capsys.readouterr().out, text("r/bilan.html"), str(sheets["À regarder"])):
        assert "ce fichier est abîmé" in said and "comptent pour une seule" in said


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
    assert "ont changé" not in capsys.readouterr().out.partition("1G2 : 6 élèves")[2]
    row = workbook_of("resultats")["1G2"][2]
    assert row[:6] == ("BOUCLE Théo", marks[0] - 1, *marks[1:], (sum(marks) - 1) / 4)
    assert row[-1] == "ex5 : 2 essais"
