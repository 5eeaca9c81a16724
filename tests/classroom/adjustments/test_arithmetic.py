"""What a mark, a code, some points, a bonus or a chosen attempt does to a pupil's mark."""

import pytest
from classes import ready_book, ready_copy, ready_result, ready_row

from grader.classroom.adjustments.arithmetic import (
    looks_like_a_bonus,
    merged,
    on_scale,
    with_adjustment,
)
from grader.classroom.adjustments.lines import Adjustment, Amount
from grader.classroom.rows import State
from grader.model.exercise import Terms
from grader.model.result import Ground, Status

BOOK = ready_book()
ELEVEN = ready_row("Lila", (10, 1))
LATE = ready_row("Lila", ready_copy("retards/a.py", (10, 1)), terms=Terms(late_points=2))
ABSENT = ready_row("Lila")
UNDECIDED = ready_row("Lila", ready_copy("a.py", 20), ready_copy("b.py", 11))


def line(place="ligne 2", bonus=None, points=(), **fields):
    bonus = None if bonus is None else Amount(bonus, is_signed=True)
    points = {id: Amount(value) for id, value in dict(points).items()}
    return Adjustment(place, "Lila", bonus=bonus, points=points, **fields)


def under(row, **fields):
    return with_adjustment(row, line(**fields), None, BOOK)


@pytest.mark.parametrize(
    ("fields", "mark"),
    [
        ({"comment": "vu"}, 11),
        ({"mark": 14}, 14),
        ({"mark": 0}, 0),
        ({"bonus": 2}, 13),
        ({"bonus": -1.5}, 9.5),
        ({"mark": 14, "bonus": 1}, 15),
        ({"mark": 0.1, "bonus": 0.2}, 0.3),
        ({"points": {"vote": 8}}, 18),
        ({"points": {"vote": 6.3}}, 16.5),
        ({"points": {"distance2": 5, "vote": 8}, "bonus": -1}, 12),
        ({"points": {"vote": 8}, "mark": 14}, 14),
    ],
)
def test_a_line_changes_the_mark_and_leaves_the_computed_one(fields, mark):
    row = under(ELEVEN, **fields)
    assert (row.mark, row.computed_mark, row.state) == (mark, 11, State.MARKED)


@pytest.mark.parametrize(("bonus", "mark", "granted"), [(15, 20, 9), (-15, 0, -11)])
def test_a_bonus_is_held_to_the_scale(bonus, mark, granted):
    row = under(ELEVEN, bonus=bonus)
    assert (row.mark, row.bonus, row.granted) == (mark, bonus, granted)


@pytest.mark.parametrize(("points", "mark"), [({"vote": 8}, 16), ({"distance2": 0}, 0)])
def test_a_late_penalty_stays_once_an_exercises_points_are_set(points, mark):
    row = under(LATE, points=points)
    assert (row.mark, row.penalty) == (mark, 2)


def test_a_bonus_comes_after_the_late_penalty():
    assert [under(LATE, bonus=bonus).mark for bonus in (1, 15)] == [10, 20]


def test_a_typed_mark_bears_no_late_penalty():
    row = under(LATE, mark=14)
    assert (row.mark, row.penalty, row.lateness) == (14, 0, "En retard")


@pytest.mark.parametrize(
    ("fields", "mark", "code", "state"),
    [
        ({"code": "Abs"}, None, "Abs", State.MISSING),
        ({"code": "Disp", "bonus": 2}, None, "Disp", State.MISSING),
        ({"code": "Abs*"}, 0, "Abs*", State.MARKED),
        ({"code": "Abs*", "bonus": 2}, 2, "", State.MARKED),
    ],
)
@pytest.mark.parametrize("row", [ELEVEN, UNDECIDED])
def test_a_code_replaces_the_mark_and_counts_as_zero_if_starred(row, fields, mark, code, state):
    row = under(row, **fields)
    assert (row.mark, row.code, row.state, row.to_look_at) == (mark, code, state, ())


@pytest.mark.parametrize(
    ("points", "status"), [(10, Status.PASSED), (6.5, Status.PARTIAL), (0, Status.FAILED)]
)
def test_an_exercise_takes_the_teachers_points_and_the_others_keep_theirs(points, status):
    distance2, vote = under(ELEVEN, points={"vote": points}).result.verdicts
    assert (vote.points, vote.status, vote.justification.ground) == (points, status, Ground.TEACHER)
    assert distance2 == ELEVEN.computed.verdicts[0]


def test_points_make_a_mark_without_a_copy_only_once_every_exercise_has_some():
    half = under(ABSENT, points={"vote": 7})
    assert (half.mark, half.state) == (None, State.TO_CHECK)
    assert under(ABSENT, points={"distance2": 5, "vote": 7}).mark == 12


def test_an_exercise_that_is_not_yet_marked_on_paper_is_ungraded_and_not_begun():
    result = under(ABSENT, points={"vote": 7}).result
    expected = ready_result((Status.UNGRADED, 7))
    assert result.verdicts[0] == expected.verdicts[0]._replace(attempted=False)
    assert result._replace(verdicts=[]) == expected._replace(verdicts=[])


def test_a_bonus_alone_makes_no_mark():
    row = under(ABSENT, bonus=2)
    assert (row.mark, row.state) == (None, State.MISSING)


def test_the_attempt_that_the_teacher_chooses_counts_and_settles_the_doubt():
    for attempt in UNDECIDED.attempts.every:
        row = with_adjustment(UNDECIDED, line(bonus=-1), attempt, BOOK)
        assert (row.mark, row.to_look_at) == (attempt.mark - 1, ())


def test_a_mark_of_the_teachers_settles_the_doubts_and_a_comment_does_not():
    assert under(UNDECIDED, mark=12).to_look_at == ()
    assert under(UNDECIDED, points={"distance2": 5, "vote": 7}).to_look_at == ()
    assert under(UNDECIDED, points={"vote": 7}).to_look_at == UNDECIDED.doubts
    assert under(UNDECIDED, comment="vu").to_look_at == UNDECIDED.doubts


def test_a_pupils_own_line_prevails_over_their_groups_but_bonuses_add_up():
    own = line("own", mark=9, bonus=1, points={"vote": 3}, attempt="v1", comment="Absent.")
    points = {"vote": 8, "distance2": 5}
    shared = line("shared", mark=14, bonus=2, points=points, attempt="v2", comment="Bien.")
    assert merged([own], [shared]) == line(
        "own", 3, {"vote": 3, "distance2": 5}, mark=9, attempt="v1", comment="Absent. Bien."
    )


def test_the_attempt_that_a_group_has_chosen_stays_beside_a_pupils_own_mark():
    assert merged([line("own", mark=9)], [line("shared", attempt="v2")]).attempt == "v2"


def test_lines_complete_each_other_and_what_is_said_twice_counts_once():
    first, second = line(bonus=1, comment="Vu."), line("ligne 3", 1, mark=8, comment="Vu.")
    assert merged([first, second], []) == second
    assert merged([line(comment="Vu.")], [line("shared", mark=14)]) == line(
        "shared", mark=14, comment="Vu."
    )


@pytest.mark.parametrize(
    ("typed", "converted"),
    [((7.5, 10), (15, 20)), ((2, 3), (13.33, 20)), ((12.125, 20), (12.125, 20)), ((8, None),) * 2],
)
def test_a_mark_on_another_scale_is_converted(typed, converted):
    found = on_scale(line(mark=typed[0], out_of=typed[1]), BOOK)
    assert (found.mark, found.out_of) == converted


def test_points_go_to_their_exercises_scale_and_a_bonus_to_the_assignments():
    typed = Adjustment("", "Lila", bonus=Amount(-1, 10, True), points={"vote": Amount(4, 5)})
    found = on_scale(typed, BOOK)
    assert (found.bonus, found.points) == (Amount(-2, 20, True), {"vote": Amount(8, 10)})


@pytest.mark.parametrize(
    ("typed", "computed", "expected"),
    [
        *((0.5, 17, True), (5, 17, True), (8, 20, False), (0, 17, False)),
        *((3, 4, False), (4, 5, False), (5, 2, False), (2, None, False)),
    ],
)
def test_a_small_mark_far_below_the_computed_one_looks_like_a_bonus(typed, computed, expected):
    assert looks_like_a_bonus(typed, computed, 20) is expected


def test_a_bonus_may_be_a_third_of_the_scale_and_no_more():
    assert [looks_like_a_bonus(typed, 15, top=15) for typed in (5, 5.5)] == [True, False]
