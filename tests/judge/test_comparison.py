import pytest

from grader.judge.comparison import same, same_items
from grader.model.exercise import Tolerance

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
