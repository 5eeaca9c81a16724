import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.judge.comparison import same, same_items
from grader.marking.points import rounded, shared_out, weighed
from grader.model.exercise import Tolerance
from grader.model.result import Criterion

TOLERANCE = Tolerance(1e-9, 1e-6)


@pytest.mark.parametrize(
    ("got", "expected", "verdict"),
    [
        (5, 5.0, True),
        (1e-17, 0.0, True),
        (1e9 + 0.5, 1e9, True),
        (1.00001, 1.0, False),
        (10**12 + 1, 10**12, False),
        ((1, [2.0]), [1, (2,)], True),
        ({"a": (1,)}, {"a": [1]}, True),
        ({1}, [1], False),
        ("AB", ["A", "B"], False),
        (float("nan"), 0.0, False),
        (1.0, float("inf"), False),
        (10**400, 1.0, False),
    ],
)
def test_values_are_compared_for_what_they_hold(got, expected, verdict):
    assert same(got, expected, TOLERANCE) is verdict


def test_order_may_be_free_but_counts_are_not():
    assert same_items(("B", "A", "A"), ["A", "A", "B"])
    assert not same_items(["B", "B", "A"], ["A", "A", "B"])


@pytest.mark.parametrize(
    ("points", "step", "mark"),
    [(19.99, 0.1, 19.9), (12.25, 0.1, 12.3), (19.8, 0.5, 19.5), (20, 3, 20)],
)
def test_a_mark_is_rounded_but_never_up_to_full(points, step, mark):
    assert rounded(points, 20, step) == mark


@settings(derandomize=True, database=None)
@given(st.floats(0, 19.9999), st.sampled_from([0.01, 0.1, 0.25, 0.5, 1]))
def test_rounding_moves_a_mark_by_less_than_a_step(points, step):
    assert abs(rounded(points, 20, step) - points) < step and rounded(points, 20, step) < 20


WEIGHTS = st.lists(st.sampled_from([0.5, 1, 2, 3, 7]), min_size=1, max_size=12)


@settings(derandomize=True, database=None)
@given(st.sampled_from([5, 10, 20, 100]), WEIGHTS, WEIGHTS, st.randoms(use_true_random=False))
def test_every_figure_adds_up_to_the_one_above_it(scale, weights, points, chance):
    tops = shared_out(scale, weights)
    assert sum(tops) == pytest.approx(scale)
    assert tops == pytest.approx([scale * each / sum(weights) for each in weights], abs=0.01)
    passed = [chance.random() < 0.6 for _ in points]
    criteria = [Criterion("", ok, each if ok else 0, each) for ok, each in zip(passed, points)]
    earned, shown = weighed(criteria, tops[0])
    assert sum(each.points for each in shown) == pytest.approx(earned)
    assert sum(each.out_of for each in shown) == pytest.approx(tops[0])
    assert (earned == tops[0]) == all(passed)
