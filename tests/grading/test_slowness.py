"""Limits count work. Slowness costs no point, and a clock never decides a mark."""

import pytest
from slowness import COPIES, checked, verdict_of
from support import grade_code, quick_grader, slow_if

from grader.model.exercise import Limits
from grader.model.result import Status

CUBIC = """
def nb(c, classes):
    n = 0
    for x in classes:
        if x == c:
            n += 1
    return n

def vote(classes):
    for c in classes:
        ok = True
        for d in classes:
            if nb(d, classes) > nb(c, classes):
                ok = False
        if ok:
            return c
"""


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=slow_if(rank % 3)) for rank, name in enumerate(COPIES)]
)
def test_work_decides_between_right_slow_and_endless(name):
    checked(quick_grader(), name)


def test_an_endless_loop_is_shown_at_its_own_line_and_not_at_the_one_around():
    code = "def vote(c):\n while c:\n  j = 0\n  while j >= 0:\n   j += 1\n"
    assert grade_code(code).verdicts[0].problem.place.line == 4


@pytest.mark.parametrize(
    "body",
    [
        "import threading; threading.Event().wait()",
        "while True:\n    sum(range(10**6))",
        pytest.param("sum(range(10**12))", marks=pytest.mark.slow),
    ],
)
def test_what_only_a_clock_stops_is_not_evaluated(body):
    verdict = verdict_of(quick_grader(), body, limits=Limits(call=0.05, waiting=0.3))
    assert verdict.status is Status.UNGRADED
    assert verdict.problem.counterexample and "ne sait pas" in verdict.problem.explanation


def test_counting_leaves_a_function_as_it_was():
    above = "from collections import defaultdict\ndef f():\n    'doc'"
    body = (
        "d = defaultdict(int)\nwhile i < 1100:\n    i += 1\n"
        "    if i < 0 and d[i] < 0:\n        pass\nassert f.__doc__ == 'doc' and not d"
    )
    assert verdict_of(quick_grader(), body, above).status is Status.PASSED


def test_a_session_is_shown_up_to_the_command_that_never_ends():
    code = (
        "class Classifieur:\n    def __init__(self, k):\n        while k:\n            self.k = k\n"
    )
    problem = grade_code(code, exercises=["classifieur"]).verdicts[0].problem
    assert problem.mistake == "boucle_infinie" and "\n" not in problem.counterexample.call


def test_a_trace_shows_no_counter_of_ours():
    code = "def vote(c):\n    i = 0\n    while i < 2:\n        i += 1\n"
    assert grade_code(code, traces=True).verdicts[0].problem.trace.columns == ["", "i"]


@pytest.mark.slow
def test_a_cubic_vote_gets_everything_and_with_a_slip_loses_only_the_slip():
    assert grade_code(CUBIC, exercises=["vote"]).mark == 20
    assert grade_code(CUBIC.replace("return c", "return d"), exercises=["vote"]).mark == 14
