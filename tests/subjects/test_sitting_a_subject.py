"""A subject's copies, through each way of marking them."""

import base64
import csv
import json
import re
import shutil

import pytest
from subject_files import points, sit, source, verdict
from support import BARE, run, write

from grader.model.efforts import Effort
from grader.pack.subjects import Subject
from grader.report import feedback

STARTER, RIGHT = (source("navette", side, "navette.py") for side in ("eleve", "corrige"))
PARCELLE = source("parcelle", "corrige", "parcelle.py")
ANSWER = "# La dernière série est <b>oubliée</b>."


def mended(way):
    return STARTER.replace("    return record\n", f"    return {way}\n") + f"{ANSWER}\n"


def test_a_question_marked_by_hand_shows_its_answer_and_holds_the_mark_back(packs):
    result = sit(packs("navette"), {"navette.py": mended("max(en_cours, record)")})
    assert ANSWER in verdict(result, "question_4").answer
    assert result.mark is None
    assert "4/19, non définitive : il reste 1 point" in feedback.mark_line(result)


def test_a_module_may_be_renamed(packs):
    assert sit(packs("navette"), {"dupont.py": RIGHT}).so_far == (19, 19)


@pytest.mark.slow
def test_a_syntax_error_costs_only_its_method(packs):
    broken = PARCELLE.replace("def perimetre(self):", "def perimetre(self)")
    found = points(sit(packs("parcelle"), {"parcelle.py": broken}))
    assert 0 < found["Parcelle.perimetre"] < 5
    assert (found["Parcelle.aire"], found["Parcelle.deplacer"]) == (5, 4)


OUTSIDE = {
    "assigned": "def tour(self):\n    return {}\nParcelle.perimetre = tour\n",
    "namesake": "def perimetre(self):\n    return {}\nParcelle.perimetre = perimetre\n",
    "lambda": "Parcelle.perimetre = lambda self: {}\n",
    "setattr": "def tour(self):\n    return {}\nsetattr(Parcelle, 'perimetre', tour)\n",
    "subclass": "class Parcelle(Parcelle):\n    def perimetre(self):\n        return {}\n",
}


@pytest.mark.parametrize("way", OUTSIDE)
def test_a_method_may_be_written_after_its_class(packs, way, no_repair):
    def earned(result):
        code = source("parcelle", "eleve", "parcelle.py") + OUTSIDE[way].format(result)
        return points(sit(packs("parcelle"), {"parcelle.py": code}))["Parcelle.perimetre"]

    assert earned("sum(longueur(p, q) for p, q in self.cotes())") == 5
    assert earned("sum(longueur(p, q) for p, q in self.cotes()[1:])") < 5


@pytest.fixture
def a_class(packs, tmp_path):
    subject = packs("navette").subject("navette").files
    ways = dict.fromkeys(["DUPONT Léa", "MARTIN Tom"], "sorted([en_cours, record])[-1]")
    copies = {name: mended(way).replace(ANSWER, f"# {name}") for name, way in ways.items()}
    copies |= {"PETIT Zoé": RIGHT + ANSWER, "VIDAL Max": STARTER}
    for name, code in copies.items():
        write(tmp_path / "copies" / name, {**subject, "navette.py": code})

    def marks():
        pack = packs("navette").root
        done = run(
            tmp_path, "classe", "copies", "--devoir", "navette", "--pack", pack, "--sortie", "r"
        )
        assert "Copies proches" not in done.stdout and "À regarder" not in done.stdout
        lines = (tmp_path / "r/notes.csv").read_text("utf-8-sig").splitlines()
        return {
            x["Élève"]: (x["Note"], x["Commentaire"]) for x in csv.DictReader(lines, delimiter=";")
        }

    return marks


@pytest.mark.slow
def test_a_class_has_no_final_mark_until_the_column_is_filled(a_class, tmp_path):
    write(tmp_path / "copies/MARTIN Tom", {"réponses.txt": "Q4 : le record vient trop tard"})
    assert a_class()["PETIT Zoé"] == ("", "Note non définitive")
    assert "le record vient trop tard" in (tmp_path / "r/index.html").read_text("utf-8")
    assert "&lt;b&gt;oubliée" in (tmp_path / "r/index.html").read_text("utf-8")
    (tmp_path / "r/ajustements.xlsx").unlink()
    write(tmp_path / "r", {"ajustements.csv": "Élève;Note;Points question_4\nPETIT Zoé;;1\n"})
    marks = a_class()
    assert marks["PETIT Zoé"] == ("20", "Tout est juste")
    assert marks["DUPONT Léa"] == ("", "Note non définitive")
    assert marks["VIDAL Max"] == ("", "Non rendu")


@pytest.mark.slow
def test_a_kit_marks_it_from_its_launcher_and_on_each_push(packs, tmp_path):
    run(tmp_path, "kit", "kit", "--pack", packs("navette").root)
    kit = tmp_path / "kit"
    assert (kit / "navette.py").read_text("utf-8") == STARTER
    assert not [x for x in kit.rglob("*") if x.is_file() and b"max(record, en" in x.read_bytes()]
    write(kit, {"navette.py": RIGHT})
    assert "Note indicative : 19/19" in run(kit, python=(*BARE[:2], "corriger.py")).stdout
    pushed = run(kit, "ci", python=BARE, GITHUB_OUTPUT=str(tmp_path / "out"))
    report = json.loads(base64.b64decode((tmp_path / "out").read_text().partition("=")[2]))
    assert (pushed.returncode, report["max_score"]) == (0, 19)
    assert sum(test["score"] for test in report["tests"]) == 19


@pytest.mark.slow
def test_pytest_marks_a_folder(packs, tmp_path):
    write(tmp_path / "copie", {"navette.py": RIGHT})
    options = ("--copie=copie", "--devoir=navette", f"--pack={packs('navette').root}")
    done = run(tmp_path, *options, python=(BARE[0], "-m", "pytest"))
    assert (done.returncode, "Note : 19/19" in done.stdout) == (0, True)


@pytest.mark.slow
def test_verifier_tells_when_the_correction_no_longer_earns_its_points(packs, tmp_path):
    shutil.copytree(packs("navette").root, tmp_path / "pack")
    assert run(tmp_path, "verifier", "--pack", "pack").returncode == 0
    weak = RIGHT[: RIGHT.index("    assert plus_longue_serie([]")] + "    assert True\n"
    write(tmp_path / "pack/corrections/navette", {"navette.py": weak})
    assert "✗ navette_test_plus_longue_serie" in run(tmp_path, "verifier", "--pack", "pack").stdout


def test_a_class_may_become_a_dataclass(packs):
    start, end = PARCELLE.index("    def __init__"), PARCELLE.index("    def __repr__")
    code = PARCELLE[:start] + "    nom: str\n    sommets: list\n\n" + PARCELLE[end:]
    code = code.replace("class Par", "from dataclasses import dataclass\n@dataclass\nclass Par")
    assert sit(packs("parcelle"), {"parcelle.py": code}).so_far == (19, 19)


def test_tests_that_miss_the_subjects_bug_earn_half_at_most(packs):
    code = "".join(x for x in RIGHT.splitlines(True) if not ("[12]" in x or "[6, 0, 7" in x))
    assert 0 < points(sit(packs("navette"), {"navette.py": code}))["test_plus_longue_serie"] <= 2.5


@pytest.mark.slow
def test_modules_may_be_merged(packs):
    controle, edition = (source("badges", "copies/juste", x) for x in ("controle.py", "edition.py"))
    code = re.sub(r"(?m)^import (controle|edition)$|\b(controle|edition)\.", "", edition + controle)
    assert sit(packs("badges"), {"controle.py": code}).mark == 20


def test_a_module_that_only_tells_of_hints_is_still_the_subjects_own():
    starter = b"def carres(n):\n    ...\n"
    told = f"\n# {Effort('carres', 0, 2).line}\n".encode()
    subject = Subject({"carres.py": starter})
    assert subject.has("carres.py", starter + told)
    assert not subject.has("carres.py", starter + told + b"x = 1\n")
