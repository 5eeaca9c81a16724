"""Typed numbers, as they are written back for the teacher."""

import pytest

from grader.classroom.adjustments.lines import amount_of, confirmed


@pytest.mark.parametrize("text", ["12", "7,5 sur 10", "+2", "+0", "+0,5", "-0,5", "-1 sur 20"])
def test_an_amount_is_written_as_it_is_read(text):
    assert str(amount_of(text)) == text


@pytest.mark.parametrize(
    ("typed", "kept"),
    [(" 2,5", "2,5 sur 20"), ("+2", "+2"), ("3/10", "3/10"), ("Abs", "Abs"), ("", "")],
)
def test_only_a_bare_number_is_given_its_scale(typed, kept):
    assert confirmed(typed, 20) == kept
