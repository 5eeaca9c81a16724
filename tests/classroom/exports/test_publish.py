"""The files that are written for ready-made results."""

from dataclasses import replace

import pytest
from classes import ready_book, ready_copy, ready_row, snapshot, text

from grader.classroom.exports import moodle, publish
from grader.classroom.history import ClassRun, History
from grader.classroom.people.roster import Pupil
from grader.classroom.results import Provenance
from grader.model.mistakes import Nature
from grader.model.result import Place, Problem, Slip, Status


def published(folder, *rows):
    run = ClassRun(ready_book(*rows), None, History(), Provenance(), Provenance())
    return publish(run, folder, None)


def test_each_row_has_its_marks_and_only_who_handed_in_has_a_page(tmp_path):
    rows = [
        ready_row("Léa", 20, pupil=Pupil("Léa", "1G2")),
        ready_row("Tom", (10, 2.5)),
        replace(ready_row("Zoé", (10, Status.UNGRADED)), questions=("Pourquoi ?",)),
        ready_row("Max"),
    ]
    assert published(tmp_path, *rows).adjustments == tmp_path / "ajustements.xlsx"
    assert text(tmp_path / "notes.csv").splitlines() == [
        "Élève;Classe;Note;Sur;distance2 (sur 10);vote (sur 10);Commentaire",
        "Léa;1G2;20;20;10;10;Tout est juste",
        "Tom;;12,5;20;10;2,5;À revoir : vote",
        "Zoé;;;20;10;;À vérifier",
        "Max;;;20;;;Non rendu",
    ]
    pages = sorted(path.stem for path in (tmp_path / "retours").iterdir())
    assert pages == ["_tout-imprimer", "lea", "tom", "zoe"]


def test_a_patch_is_in_the_teachers_page_alone(tmp_path):
    copy = ready_copy("Tom.py", (10, 3))
    right, wrong = copy.result.verdicts
    slip = Slip(Nature.BOUND, Place("Tom.py", None, 1, ""))
    wrong = wrong._replace(problem=Problem("Relis."), slips=[slip], patch=["+la_solution"])
    copy = replace(copy, result=copy.result._replace(verdicts=[right, wrong]))
    published(tmp_path, ready_row("Tom", copy))
    holders = [path.name for path, data in snapshot(tmp_path).items() if b"la_solution" in data]
    assert holders == ["index.html"]


def test_an_interrupted_run_leaves_the_earlier_results_whole(tmp_path, monkeypatch):
    published(tmp_path, ready_row("Léa", 20))
    before = snapshot(tmp_path)

    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(moodle, "write", interrupt)
    with pytest.raises(KeyboardInterrupt):
        published(tmp_path, ready_row("Léa", 11), ready_row("Tom", 11))
    assert snapshot(tmp_path) == before
