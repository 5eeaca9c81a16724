import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.judge.comparison import same, same_items
from grader.judge.points import rounded

TOLERANCE = (1e-9, 1e-6)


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
    ("points", "step", "mark"), [(19.99, 0.1, 19.9), (12.25, 0.1, 12.3), (19.8, 0.5, 19.5), (20, 3, 20)]
)
def test_a_mark_is_rounded_but_never_up_to_full(points, step, mark):
    assert rounded(points, 20, step) == mark


@settings(derandomize=True, database=None)
@given(st.floats(0, 19.9999), st.sampled_from([0.01, 0.1, 0.25, 0.5, 1]))
def test_rounding_moves_a_mark_by_less_than_a_step(points, step):
    assert abs(rounded(points, 20, step) - points) < step and rounded(points, 20, step) < 20
