"""Which mark counts for each assignment, and how much it weighs."""

import pytest
from classes import archive, workbook
from support import write
from terms import AVA, LILA, NINO, results

from grader.classroom.results import load_results
from grader.classroom.term import wording
from grader.common.errors import GraderError


def test_means_weigh_marks_on_one_scale_and_skip_what_is_no_mark(term):
    folders = {
        "ex5": results("ex5", {LILA: 10, NINO: "Abs. malade", AVA: None}, "1G2"),
        "ex6": results("ex6", {LILA: 8, NINO: 5, AVA: (0, {"commentaire": "Abs*"})}, "1G2", 10),
    }
    assert term(folders)["1G2"][LILA] == [10, 8, 13]
    assert term({}, coefficients="devoir;coef\nEX6;0,5\nex5;1,5\n") == {
        "1G2": {AVA: ["Abs*", "Non rendu", 0], LILA: [8, 10, 11.5], NINO: [5, "Abs", 10]}
    }
    table = term.report.classes[0].table
    assert list(map(wording.rounded, [*table.column_means, table.mean])) == [4.33, 10, 7.17]


@pytest.mark.parametrize("suffix", ["xlsm", "ods", "numbers"])
def test_coefficients_in_another_format_are_never_passed_over(suffix, term):
    write(term.folder, {f"coefficients.{suffix}": b"PK\x03\x04\0\0\0"})
    with pytest.raises(GraderError, match=suffix):
        term({"ex5": results("ex5", {LILA: 10})})


def test_coefficients_may_be_a_workbook_and_differ_by_class(term):
    folders = {
        f"{group}/{name}": results(name, {pupil: mark})
        for group, pupil in (("1G2", LILA), ("1G5", NINO))
        for name, mark in (("ex5", 10), ("ex6", 20))
    }
    term(folders)
    table = workbook(["Devoir", "Coefficient", "Classe"], ["ex5", 3], ["ex5", 0, "1g5"])
    write(term.folder, {"coefficients.xlsx": table})
    assert term({}) == {"1G2": {LILA: [10, 20, 12.5]}, "1G5": {NINO: [10, 20, 20]}}


@pytest.mark.parametrize(
    "table",
    [
        *(f"Devoir;Coefficient\nex5;{x}" for x in ("deux", "1\nex5;2", "1/2", "46419", "2;1G5")),
        *(f"Devoir;{x}\nex5;50;1G5" for x in ("Coefficient (%)", "Poids;Classe", "Coef;Groupe")),
        "ex5;2",
    ],
)
def test_coefficients_that_are_not_clear_are_refused(table, term):
    with pytest.raises(GraderError, match=r"coefficients\.csv"):
        term({"ex5": results("ex5", {LILA: 10})}, coefficients=table)


def test_a_line_for_one_class_or_none_does_not_reorder_the_assignments(term):
    folders = {
        x: results(x, {LILA: mark}, "1G2") for x, mark in (("ex5", 4), ("ex6", 8), ("knn", 12))
    }
    for table in ("ex5;2;1G5\nex6;\nknn;", "ex6;\nknn;"):
        found = term(folders, coefficients=f"Devoir;Coefficient;Classe\n{table}")
        assert found["1G2"][LILA] == [4, 8, 12, 8]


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
def test_two_results_of_one_assignment_are_attempts(first, second, fields, mark, term):
    folders = {
        first: results("ex5", {LILA: 12, NINO: "Abs", AVA: 10}, "1G2", **fields),
        second: results("ex5", {LILA: 4, NINO: 7, AVA: 5}, "1G2", 10, **fields),
    }
    found = term(folders)["1G2"]
    assert [found[name][0] for name in (LILA, NINO, AVA)] == [mark, 14, 10]
    assert "pas le même barème" in term.said


def test_another_packs_assignment_of_the_same_name_has_its_own_column_and_skills(term):
    other = results("ex5", {LILA: 20}, "1G2", exercises=["tri"], competences={"tri": ["Trier"]})
    found = term({"a": results("ex5", {LILA: 10}, "1G2"), "b": other})
    assert found == {"1G2": {LILA: [10, 20, 15]}}
    [profile] = term.report.classes[0].profiles.values()
    assert profile.skills == {
        "Calculer une distance": 0.5,
        "Faire voter les voisins": 0.5,
        "Trier": 1,
    }


def grading(mark, computed=12, **fields):
    """Of one same copy of Lila's."""
    own = {"note_calculee": computed, "copie": {"empreinte": "a"}}
    adjustment = {"note": mark, "copie": {"empreinte": "a", "note_calculee": computed}}
    own["ajustement"] = None if mark == computed else adjustment
    return results("ex5", {"lila": (mark, own), "nino": 10}, essai_retenu="meilleur", **fields)


def after(earlier, mark):
    return grading(mark, precedents=load_results("", earlier.encode()).editions)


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
def test_two_downloads_of_one_grading_are_one(one, other, mark, term):
    downloads = {"resultats-ex5.zip": one, "resultats-ex5 (1).zip": other}
    write(term.folder, {x: archive({"ex5/resultats.json": y}) for x, y in downloads.items()})
    assert term({}) == {"Classe": {"lila": [mark, mark], "nino": [10, 10]}}
    assert not any(wording.notes(row.cells[0]) for row in term.report.classes[0].table.rows)
