"""A line goes to the pupil, the group or the attempt that it means, or else it is refused."""

from dataclasses import replace

import pytest
from classes import ready_copy, ready_row

from grader.classroom.people.lookup import MatchBasis
from grader.classroom.people.roster import Pupil
from grader.common.errors import GraderError

ORDERED = ready_row("Lila", ready_copy("a/ex5_v1.py", 20), ready_copy("a/ex5_v2.py", 11))
UNORDERED = ready_row("Lila", ready_copy("a/brouillon.py", 20), ready_copy("a/final.py", 11))


def marks(book):
    return [row.mark for row in book.rows]


def from_moodle(name, id, points):
    return ready_row(name, ready_copy("Léa Octet.py", points, moodle_id=id))


@pytest.mark.parametrize("name", ["Léa Octet", "octet lea", "LOCTET", "poste12"])
def test_a_pupil_is_found_by_their_name_their_login_or_their_copy(name, adjust):
    pupil = Pupil("Léa Octet", login="loctet")
    lea = ready_row("Léa Octet", ready_copy("poste12.py", 11), pupil=pupil)
    assert marks(adjust(f"{name};15", lea, ready_row("Tom Pixel", 20))) == [15, 20]


@pytest.mark.parametrize(("login", "expected"), [("TomPixel", [15, 20]), ("other", [11, 15])])
def test_a_known_login_prevails_over_the_name(login, expected, adjust):
    lea = ready_row("Léa Octet", 11, pupil=Pupil("Léa Octet", login=login))
    assert marks(adjust("tompixel;15", lea, ready_row("Tom Pixel", 20))) == expected


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Léa Octet 12", "case du nom"),
        ("Léa Octet : très bien", "case du nom"),
        ("Léa Octte;12", "Est-ce « Léa Octet »"),
        ("Léa;12", "Est-ce « Léa Octet »"),
    ],
)
def test_a_name_that_is_almost_a_pupils_is_refused(line, words, adjust):
    with pytest.raises(GraderError, match=f"ligne 2 : .*{words}"):
        adjust(line)


def test_a_line_for_nobody_of_the_class_is_without_effect_and_mentioned(adjust):
    book = adjust("Zoé Saule;12")
    assert marks(book) == [11, 20] and "n'est pas dans la classe" in book.warnings[0]


def test_a_line_stays_with_its_pupil_when_a_namesake_comes_or_goes(adjust):
    alone = from_moodle("Léa Octet", "41", 11)
    both = from_moodle("Léa Octet (41)", "41", 11), from_moodle("Léa Octet (9)", "9", 20)
    adjust("Léa Octet;3/20", alone)
    assert [marks(adjust("Léa Octet;3/20", *both)) for _ in range(2)] == [[3, 20]] * 2
    adjust("Léa Octet (9);5/20", *both)
    with pytest.raises(GraderError, match="ligne 2"):
        adjust("Léa Octet (9);5/20", alone)


def test_a_line_for_a_group_goes_to_each_member_who_has_none(adjust):
    copy = ready_copy("Binôme A.py", 20)
    lea = ready_row("Léa Octet", copy, pupil=Pupil("Léa Octet"), basis=MatchBasis.TOGETHER)
    tom = replace(lea, name="Tom Pixel", pupil=Pupil("Tom Pixel"))
    book = adjust("Binôme A;14;Bon travail.\nTom Pixel;9;Absent à l'oral.", lea, tom)
    assert [(row.mark, row.adjustment.comment) for row in book.rows] == [
        (14, "Bon travail."),
        (9, "Absent à l'oral. Bon travail."),
    ]


@pytest.mark.parametrize(
    ("row", "typed"),
    [
        (ORDERED, "a/ex5_v1.py"),
        (ORDERED, "« EX5_v1.py »"),
        (ORDERED, "1"),
        (UNORDERED, "brouillon"),
    ],
)
def test_an_attempt_is_named_by_its_path_its_rank_or_a_word(row, typed, adjust):
    [row] = adjust(f"Élève;Essai\nLila;{typed}", row).rows
    assert (row.mark, row.to_look_at) == (20, ())


@pytest.mark.parametrize(
    ("row", "typed", "advice"),
    [
        (UNORDERED, "2", "« a/brouillon.py » ou « a/final.py »"),
        (ORDERED, "ex5", "« a/ex5_v1.py » ou « a/ex5_v2.py »"),
        (ready_row("Lila", 11), "v9", "Effacez cette case"),
    ],
)
def test_what_names_no_single_attempt_is_refused(row, typed, advice, adjust):
    with pytest.raises(GraderError, match=f"ne désigne pas un essai de Lila.*{advice}"):
        adjust(f"Élève;Essai\nLila;{typed}", row)
