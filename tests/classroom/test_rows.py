"""What a row says of its pupil, of their copy and of its state, before any adjustment."""

from dataclasses import replace

import pytest
from classes import ready_copy, ready_row

from grader.classroom.intake.files import Reason
from grader.classroom.intake.hand_ins import Layout
from grader.classroom.people.lookup import MatchBasis
from grader.classroom.people.roster import Pupil
from grader.classroom.rows import State
from grader.model.exercise import Terms
from grader.model.result import Status

NOTHING_BEGUN = (Status.ABSENT, Status.ABSENT)


def laid_out(copy, layout, **fields):
    return replace(copy, hand_in=replace(copy.hand_in, layout=layout, **fields))


@pytest.mark.parametrize(
    ("copies", "mark", "state"),
    [
        ([11], 11, State.MARKED),
        ([0], 0, State.MARKED),
        ([], None, State.MISSING),
        ([None], None, State.MISSING),
        ([ready_copy("a.py", None, failure="panne.")], None, State.TO_CHECK),
        ([ready_copy("a.py", NOTHING_BEGUN, has_starter=True)], None, State.TO_CHECK),
        ([ready_copy("a.py", 20), ready_copy("b.py", 11)], None, State.TO_CHECK),
    ],
)
def test_a_row_with_no_mark_is_to_check_only_if_there_is_a_doubt(copies, mark, state):
    row = ready_row("Lila", *copies)
    assert (row.mark, row.state, bool(row.to_look_at)) == (mark, state, state is State.TO_CHECK)


def test_a_late_row_shows_its_mark_before_and_after_the_penalty():
    row = ready_row("Lila", ready_copy("retards/a.py", 11), terms=Terms(late_points=2))
    assert (row.computed_mark, row.lateness, row.penalty, row.mark) == (11, "En retard", 2, 9)


def test_a_pupil_with_no_copy_has_nothing_but_their_name():
    row = ready_row("Lila")
    assert (row.lateness, row.penalty, row.bonus, row.code) == ("", 0, 0, "")
    assert (row.computed_mark, row.hand_in, row.files, row.copy_names) == (None, None, [], [])
    assert set(row.own_names) == {"Lila"}


def test_a_row_has_its_copy_even_while_no_attempt_counts():
    row = ready_row("Lila", ready_copy("a.py", 20), ready_copy("b.py", 11))
    assert row.hand_in.label == "a.py" and [entry.name for entry in row.files] == ["a.py", "b.py"]


def test_the_files_of_other_versions_are_listed_as_set_aside():
    row = ready_row("Lila", ready_copy("v1.py", 20), ready_copy("v2.py", 11))
    files = [(entry.origin, entry.reason) for entry in row.files]
    assert files == [("v2.py", None), ("v1.py", Reason.OTHER_VERSION)]
    assert row.hand_in.label == "v2.py"


@pytest.mark.parametrize(
    ("copy", "fields", "identifier"),
    [
        (ready_copy("a.py", 20, moodle_id="7"), {}, "7"),
        (ready_copy("a.py", 20, moodle_id="7"), {"basis": MatchBasis.TOGETHER}, ""),
        (ready_copy("a.py", 20, moodle_id="7"), {"pupil": Pupil("Lila", moodle_id="8")}, "8"),
        (ready_copy("a.py", 20), {"pupil": Pupil("Lila", login="lorme")}, "lorme"),
        (laid_out(ready_copy("lorme.py", 20), Layout.REPOSITORY), {}, "lorme"),
    ],
)
def test_an_identifier_comes_from_the_roster_or_from_a_copy_of_ones_own(copy, fields, identifier):
    assert ready_row("Lila", copy, **fields).identifier == identifier


def test_a_row_answers_to_the_names_of_its_pupil_and_of_its_copy():
    copy = laid_out(ready_copy("Lila.py", 20, moodle_id="7"), Layout.FOLDER, label="rendu.zip")
    row = ready_row("Lila (7)", copy)
    assert row.own_names == ["Lila (7)", "Lila", "Participant 7"]
    assert row.copy_names == ["Lila", "rendu"]
    assert ready_row("Lila (7)", copy, pupil=Pupil("Lila Orme")).plain_name == "Lila Orme"


def test_only_an_ambiguous_copy_may_be_anothers():
    rows = [ready_row("Lila", 20, basis=basis) for basis in (MatchBasis.AMBIGUOUS, MatchBasis.SURE)]
    assert [row.may_be_anothers for row in [*rows, ready_row("Lila")]] == [True, False, False]
