"""Drawn values are tried in a session that a right copy can follow."""

import ast

import pytest

from grader.authoring.scripts import may_stop_reading


@pytest.mark.parametrize(
    ("code", "may_stop"),
    [
        ("for _ in range(3):\n  if input() == 'a': break", True),
        ("while i < n and not vu:\n  vu = input()", True),
        ("if input():\n  print(input())", True),
        ("any(input() for _ in range(3))", True),
        ("while True:\n  if input() == 'fin': break", False),
        ("while x != 0:\n  x = int(input())", False),
    ],
)
def test_a_correction_that_may_stop_reading_is_told_from_the_others(code, may_stop):
    assert may_stop_reading(ast.parse(code)) == may_stop
