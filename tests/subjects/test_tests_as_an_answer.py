"""A pupil's tests are marked by the wrong variants that they catch."""

import re
import textwrap

import pytest
from support import RIGHT, ROOT, grade_code

from grader.report import data, feedback

THOROUGH = """assert vote(["x"]) == "x"
assert vote(["x", "y", "y"]) == "y"
assert vote(["z", "z", "y"]) == "z"
assert vote(["x", "y", "z", "y", "t"]) == "y"
assert vote(["x", "x", "y", "y", "y", "z"]) == "y"
"""


def graded(tests, above=""):
    code = f"def test_vote():\n{textwrap.indent(tests, '    ')}\n{above}"
    return grade_code(code, exercises=["test_vote"])


@pytest.mark.parametrize("own", ["", RIGHT["vote"], "def vote(classes):\n    return 0\n"])
def test_thorough_tests_earn_everything_whatever_the_pupils_own_function(own):
    assert graded(THOROUGH, own).mark == 20


@pytest.mark.parametrize(
    "tests",
    [
        "assert True",
        "assert 1 + 1 == 2",
        "vote(['a', 'b', 'b'])\nassert True",
        "assert vote(['a', 'b', 'b']) == vote(['a', 'b', 'b'])",
        "assert False",
        "print(vote(['a']))",
        "...",
    ],
)
def test_tests_that_check_nothing_earn_nothing(tests):
    assert graded(tests).mark == 0


def test_weak_tests_earn_a_part_and_are_told_what_they_miss():
    [verdict] = graded("assert vote(['x', 'y', 'y']) == 'y'").verdicts
    assert 0 < verdict.points < 20
    assert "Une fonction fausse réussit tous tes tests" in verdict.problem.explanation


def test_a_test_that_fails_on_right_code_is_shown_and_costs_one_slip():
    [verdict] = graded(THOROUGH + "assert vote(['x', 'y', 'y']) == 'x'").verdicts
    assert (verdict.problem.place.line, verdict.points) == (7, 14)


@pytest.mark.parametrize(
    "tests",
    [
        "assert False, vote.__code__.co_varnames",
        "print(vote.__code__.co_varnames)\nassert vote(['a']) == 'a'",
        "raise Exception(vote.__code__.co_varnames)\nassert vote([])",
        "assert vote([]) is None",
    ],
)
def test_tests_show_nothing_of_the_solution(tests):
    result = graded(tests)
    assert "champion" in (ROOT / "corrections/vote.py").read_text("utf-8")
    assert "champion" not in feedback.render(result, traces=True) + data.render(result)


@pytest.mark.parametrize(
    ("check", "around"),
    [
        (r"self.assertEqual(\1, \2)", "class T(unittest.TestCase):\n    def test_a(self):\n"),
        (r"if \1 != \2: raise ValueError", "def test_vote():\n"),
    ],
)
def test_other_ways_to_fail_count_as_asserts(check, around):
    tests = textwrap.indent(re.sub("assert (.*) == (.*)", check, THOROUGH), " " * 8)
    assert grade_code(f"import unittest\n{around}{tests}", exercises=["test_vote"]).mark == 20


@pytest.mark.parametrize(
    "tests",
    [
        "if vote(['a', 'b', 'b']) != 'b': print('erreur')",
        "try: assert vote(['a', 'b', 'b']) == 'b'\nexcept AssertionError: print('erreur')",
        '"""\n' + ">>> vote(['a'])\n'a'\n" * 3 + '"""',
    ],
)
def test_tests_that_cannot_fail_are_put_before_the_teacher(tests):
    assert graded(tests).verdicts[0].to_review
