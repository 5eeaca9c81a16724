import random

import pytest

from grader.marking.points import apportion, mark_of, rounded, shared_out, weighed
from grader.model.result import Criterion, Status, Verdict


@pytest.mark.parametrize(
    ("points", "step", "mark"),
    [
        (19.99, 0.1, 19.9),
        (12.25, 0.1, 12.3),
        (12.24, 0.1, 12.2),
        (19.8, 0.5, 19.5),
        (19.8, 3, 18),
        (20, 3, 20),
        (20 - 1e-13, 0.1, 20),
    ],
)
def test_a_mark_is_rounded_but_never_up_to_full(points, step, mark):
    assert rounded(points, 20, step) == mark


def test_a_full_mark_keeps_its_decimals():
    assert (rounded(3.34, 3.34, 0.01), rounded(0.069, 0.07, 0.01)) == (3.34, 0.06)


def test_what_is_left_over_goes_to_the_largest_remainders_and_then_to_the_first():
    assert apportion(10, [1, 2, 4], 1) == [1, 3, 6]
    assert shared_out(20, [1] * 6) == [3.34, 3.34, 3.33, 3.33, 3.33, 3.33]
    assert apportion(0, [0, 0], 1) == [0, 0]


def verdict(status, points):
    return Verdict("", "", status, points, 0, [], None, [], None, attempted=True)


@pytest.mark.parametrize(
    ("exercises", "mark"),
    [
        ([(Status.PASSED, 10), (Status.PASSED, 10)], 20),
        ([(Status.PASSED, 10), (Status.PARTIAL, 3.33)], 13.5),
        ([(Status.PASSED, 10), (Status.UNGRADED, 0)], None),
        ([(Status.ABSENT, 0)], 0),
    ],
)
def test_the_mark_adds_the_exercises_up_once_they_are_all_graded(exercises, mark):
    assert mark_of([verdict(*each) for each in exercises], 20, 0.5) == mark


def test_a_fault_that_weighs_next_to_nothing_still_costs_a_step():
    tops = shared_out(20, [10_000, 1])
    assert tops == [20, 0]
    assert mark_of([verdict(Status.PASSED, 20), verdict(Status.FAILED, 0)], 20, 0.1) == 19.9


def test_criteria_are_put_on_the_exercises_scale():
    criteria = [Criterion("a", True, 2, 2), Criterion("b", False, 1, 4), Criterion("c", None, 0, 2)]
    scaled = [("a", True, 2.5, 2.5), ("b", False, 1.25, 5), ("c", None, 0, 2.5)]
    assert weighed(criteria, 10) == (3.75, scaled)


def test_every_figure_adds_up_to_the_one_above_it():
    chance = random.Random(0)
    for _ in range(200):
        scale = chance.choice([5, 10, 20, 100])
        weights, points = (chance.choices([0.5, 1, 2, 3, 7], k=chance.randint(1, 12)) for _ in "ab")
        tops = shared_out(scale, weights)
        assert sum(tops) == pytest.approx(scale)
        assert tops == pytest.approx([scale * each / sum(weights) for each in weights], abs=0.01)
        passed = [chance.random() < 0.6 for _ in points]
        criteria = [Criterion("", ok, each if ok else 0, each) for ok, each in zip(passed, points)]
        earned, shown = weighed(criteria, tops[0])
        assert sum(each.points for each in shown) == pytest.approx(earned)
        assert sum(each.out_of for each in shown) == pytest.approx(tops[0])
        assert (earned == tops[0]) == all(passed)
