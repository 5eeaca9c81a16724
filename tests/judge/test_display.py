import pytest

from grader.judge.display import abridged_call


@pytest.mark.parametrize(
    ("argument", "shown"),
    [
        ([1, 1, 1, 1, 1, 1], "[1, 1, 1, 1, 1, 1]"),
        (["un"] * 130 + ["deux"] * 140, "['un'] * 130 + ['deux'] * 140"),
        ([3, 4] + [0] * 400 + [1], "[3, 4] + [0] * 400 + [1]"),
        ("a" * 500 + "b", "'a' * 500 + 'b'"),
        (list(range(400)), "[0, 1, 2, 3, 4, 5, 6, 7, …, 397, 398, 399] (400 éléments)"),
    ],
)
def test_a_long_argument_is_shown_short(argument, shown):
    assert abridged_call("f", [argument, 2]) == f"f({shown}, 2)"
