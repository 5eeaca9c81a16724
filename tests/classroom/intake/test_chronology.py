"""What paths and lists say of when some work came: which files are versions, and which are late."""

import pytest
from classes import ASSIGNMENT, GOOD, WRONG, moodle, ready_result
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EX5, RIGHT, WRONG_EX5, default_pack, write

from grader.classroom import pipeline
from grader.classroom.grading import Graded, digest_of
from grader.classroom.intake.chronology import in_order, undated
from grader.classroom.results import Provenance
from grader.model.exercise import Terms

ROSTER = "Nom;Prénom\nOrme;Lila\nSaule;Nino\n"
LILA = "Orme Lila"


@pytest.fixture
def sort_out(tmp_path):
    """Return the rows of a download by name. A copy gets WRONG if it holds WRONG_EX5, else GOOD."""

    def ready(hand_in):
        contents = [entry.read().decode() for entry in hand_in.files]
        result = ready_result(WRONG if WRONG_EX5 in contents else GOOD)
        return Graded(hand_in, hand_in.files, result, digest=digest_of(contents))

    def rows(files, roster=None, **terms):
        pack, assignment = default_pack(), ASSIGNMENT._replace(terms=Terms(**terms))
        source = write(tmp_path / "copies", files)
        listed = roster and write(tmp_path, {"liste.csv": roster}) / "liste.csv"
        job = pipeline.ClassJob(assignment, source, tmp_path / "out", listed, Provenance())
        sorting = pipeline.sort_out(pack, job)
        book = pipeline.gradebook(pack, job, sorting, list(map(ready, sorting.hand_ins)))
        return {row.name: row for row in book.rows}

    return rows


def marks(rows):
    return {name: row.mark for name, row in rows.items()}


@pytest.mark.parametrize(
    "paths",
    [
        "a_v1.py a_v2.py a_v10.py",
        "a.py a_v2.py",
        "aV1.py aV2.py",
        "a_v1.2.py a_v1.10.py",
        "essai1/a.py Essai_2/a.py",
        "a_2026-12-31.py a_2027-01-05.py",
        "a_31-12-2026.py a_05-01-2027.py",
        "20270105_0930/a.py 20270105_1015/a.py",
        "a_2026-12-01_9h15.py a_2026-12-01_10h30.py",
        "a.py retards/a.py",
        "ex5/ ex5-rattrapage/",
    ],
)
def test_paths_that_give_an_order(paths):
    assert in_order(paths.split()[::-1], str) == paths.split()


@pytest.mark.parametrize(
    "paths",
    [
        "a.py a(1).py",
        "brouillon.py final.py",
        "a.py a_v1.py",
        "a.py a_2027-01-05.py",
        "a_v2_2027-01-05.py a_v1_2027-01-06.py",
        "a_v2.py retards/a.py",
        "a_v3.py essai2/a.py",
        "gustav1.py gustav2.py",
    ],
)
def test_paths_that_give_none(paths):
    assert in_order(paths.split(), str) is None


@settings(derandomize=True, max_examples=30, database=None)
@given(st.lists(st.integers(1, 999), min_size=2, max_size=6, unique=True))
def test_numbers_are_ordered_as_numbers_and_leave_the_name(numbers):
    names = [f"orme_v{number}" for number in numbers]
    assert in_order(names, str) == [f"orme_v{number}" for number in sorted(numbers)]
    assert set(map(undated, names)) == {"orme"}


@pytest.mark.parametrize("roster", [None, ROSTER])
@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("Orme Lila_v1.py", "Orme Lila_v2.py"),
        ("Orme Lila v9/ex5.py", "Orme Lila v10/ex5.py"),
        ("Orme Lila/ex5.py", "Orme Lila/ex5_v2.py"),
        ("Orme Lila/v1/ex5.py", "Orme Lila/v2/ex5.py"),
        ("2027-01-05/Orme Lila.py", "2027-01-12/Orme Lila.py"),
        (f"essai 1/{moodle(LILA, 7)}/ex5.py", f"essai 2/{moodle(LILA, 7)}/ex5.py"),
    ],
)
def test_files_whose_paths_give_an_order_are_a_pupils_attempts(first, last, roster, sort_out):
    rows = sort_out({first: EX5, last: WRONG_EX5, "Saule Nino.py": EX5}, roster)
    assert marks(rows) == {LILA: WRONG, "Saule Nino": GOOD}
    assert [attempt.place for attempt in rows[LILA].attempts.every] == [first, last]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("orme.py", "orme (1).py"),
        ("Orme/ex5.py", "Orme/ex5 (1).py"),
        ("Orme/ex5.py", "Orme/ex5_corrigé.py"),
        ("orme_lila_1.py", "orme_lila_2.py"),
        ("Orme/brouillon.py", "Orme/final.py"),
        (f"a/{moodle(LILA, 7)}/ex5.py", f"b/{moodle(LILA, 7)}/ex5.py"),
    ],
)
def test_files_in_no_order_are_attempts_among_which_to_choose(one, other, sort_out):
    rows = sort_out({one: EX5, other: WRONG_EX5, "saule.py": EX5}, ROSTER)
    assert marks(rows) == {LILA: None, "Saule Nino": GOOD}
    assert {x.place: x.mark for x in rows[LILA].attempts.every} == {one: GOOD, other: WRONG}


@pytest.mark.parametrize(
    "paths",
    [
        ("martin.py", "martin (1).py"),
        ("2027-01-05/martin.py", "2027-01-12/martin.py"),
        ("1G2/martin_v1.py", "1G5/martin_v2.py"),
        (f"{moodle('Léa Martin', 1)}/ex5_v1.py", f"{moodle('Léa Martin', 2)}/ex5_v2.py"),
    ],
)
def test_possible_namesakes_are_never_versions(paths, sort_out):
    assert sorted(marks(sort_out(dict(zip(paths, (EX5, WRONG_EX5))))).values()) == [WRONG, GOOD]


def test_each_file_of_a_copy_has_its_own_versions(sort_out):
    wrong_vote = "def vote(classes):\n    return max(classes)\n"
    files = {"d.py": RIGHT["distance2"], "vote_v1.py": wrong_vote, "vote_v2.py": RIGHT["vote"]}
    row = sort_out({f"Orme/{name}": code for name, code in files.items()}, ROSTER)[LILA]
    assert {entry.name for entry in row.graded.files if not entry.reason} == {"d.py", "vote_v2.py"}


def moodle_sheet(first_id):
    statuses = {
        "Lila Orme": "Remis pour évaluation - En retard de 2 jours 3 heures - Noté",
        "Nino Saule": "Submitted for grading - 5 mins late",
        "Ava Haie": "Pas de travail remis - Le devoir est en retard de 3 jours",
        "Max Roux": "Remis pour évaluation",
    }
    lines = [f"Participant{n},{x},{y},,20" for n, (x, y) in enumerate(statuses.items(), first_id)]
    return "\n".join(["Identifiant,Nom complet,Statut,Note,Note maximale", *lines])


@pytest.mark.parametrize(
    ("first_id", "lateness"),
    [(1, ["En retard de 2 jours 3 heures", "En retard de 5 mins", "", ""]), (11, [""] * 4)],
    ids=["this assignment's sheet", "another's"],
)
def test_moodle_says_who_is_late(first_id, lateness, sort_out):
    names = {1: "Lila Orme", 2: "Nino Saule", 4: "Max Roux"}
    files = {f"{moodle(name, id)}/ex5.py": EX5 for id, name in names.items()}
    assert [row.lateness for row in sort_out(files, moodle_sheet(first_id)).values()] == lateness


@pytest.mark.parametrize("roster", [None, ROSTER])
def test_classroom_50_lists_pushes_but_gives_no_mark(roster, sort_out):
    url = "https://example.org/o/nsi-ex5-lila/pull/1"
    scores = (
        "username,first_name,last_name,score,max_score,datetime,review_url,late\n"
        f"lila,Lila,Orme,200,200,2027-01-04T08:00:00Z,{url},false\n"
        f"lila,Lila,Orme,110,200,2027-01-06T08:00:00Z,{url},true\n"
    )
    files = {"scores.csv": scores, "nsi-ex5-lila/ex5.py": WRONG_EX5}
    files["nsi-ex5-lila/.classroom50.yaml"] = "x"
    row = sort_out(files, roster, keeps_the_best=True)[LILA]
    assert [push.score for push in row.attempts.pushes] == ["200/200", "110/200"]
    assert row.mark == WRONG and row.lateness and "envoi plus ancien" in row.doubts[0]


def test_a_no_in_the_list_lifts_the_penalty_of_a_folder(sort_out):
    roster = "Nom;Prénom;En retard\nOrme;Lila;non\nSaule;Nino;\n"
    files = {"retards/orme.py": EX5, "retards/saule.py": EX5}
    assert marks(sort_out(files, roster, late_points=2)) == {LILA: GOOD, "Saule Nino": 18}
