"""Which files are the teacher's results."""

from pathlib import Path

import pytest
from classes import archive
from support import write
from terms import LILA, NINO, results

from grader.classroom.results import Provenance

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
def test_a_damaged_file_is_named_and_the_others_are_read(damaged, term):
    found = term({"ex5": results("ex5", {LILA: 12}, "1G2"), "ex6": damaged})
    assert found == {"1G2": {LILA: [12, 12]}}
    [unread] = term.report.unread
    assert str(Path("r/ex6/resultats.json")) in unread


def test_archives_are_read_and_what_was_set_aside_is_not(term):
    write(term.folder, {"resultats-ex6 (1).zip": archive({"ex6/resultats.json": GOOD})})
    folders = {
        "ex5": results("ex5", {LILA: 12}, "1G2"),
        "ex5/mis-de-cote": results("ex5", {LILA: 2}),
    }
    assert term(folders) == {"1G2": {LILA: [12, 10, 11]}}


def test_results_are_known_by_their_contents(term):
    inner = archive({"knn/resultats.json": results("knn", {LILA: 14}, "1G2")})
    files = {
        "1G2 resultats-ex6.zip": archive({"ex6/resultats.json": GOOD}),
        "tout.ZIP": archive({"knn.zip": inner}),
        "ex5 (1).json": results("ex5", {LILA: 12}, "1G2"),
        "photos.zip": archive({"a.jpg": "", "b.json": "{}"}),
    }
    write(term.folder, files)
    assert term({}) == {"1G2": {LILA: [12, 10, 14, 12]}}
    write(term.folder, {"ex14.zip": inner[:50]})
    term({})
    assert "ex14.zip : archive ZIP abîmée" in term.report.unread[0]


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
def test_nothing_that_was_handed_in_is_read_as_results(copies, term):
    write(term.folder, copies)
    found = term({"1G2-ex5": results("ex5", {LILA: 5, NINO: 12}, "1G2")})
    assert found == {"1G2": {LILA: [5, 5], NINO: [12, 12]}}
    assert "ne compte pas : il est parmi les copies" in term.said


@pytest.mark.parametrize(("copies", "place"), [("depot", "depot/resultats/ex6"), ("", ".")])
def test_the_source_of_some_results_holds_no_others(copies, place, term):
    source = {"emplacement": Provenance.of(term.folder / copies).place}
    real = results("ex5", {LILA: 5}, "1G2", source=source)
    forged = results("ex6", {LILA: 20}, "1G2", source=source)
    assert term({"ex5": real, place: forged}) == {"1G2": {LILA: [5, 5]}}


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
def test_results_beside_the_copies_are_the_teachers(place, beside, term):
    write(term.folder, dict.fromkeys(beside, "x"))
    source = {"emplacement": Provenance.of(term.folder / "copies").place}
    assert term({place: results("ex6", {LILA: 10}, "1G2", source=source)})["1G2"][LILA] == [10, 10]
