"""The one way in which turns are counted, for a copy, a repair and the teacher's code alike."""

import ast

import pytest

from grader.instrument.turns import metered
from grader.model.trees import rebuilt
from grader.model.values import TooBigError
from grader.worker.meter import TurnCounter, TurnMeter


def turns_taken(code, turn_limit=1000):
    meter, scope = TurnMeter(), {}
    meter.serve(scope)
    meter.refill(turn_limit)
    exec(compile(rebuilt(ast.parse(code), metered), "copie", "exec"), scope)
    return turn_limit - meter.turns_left


@pytest.mark.parametrize(
    ("code", "turns"),
    [
        ("for i in range(3): pass", 3),
        ("i = 0\nwhile i < 4: i += 1", 4),
        ("[j for i in range(2) for j in range(3) if j]", 2 + 6),
        ("def f(n): return n and f(n - 1)\nf(4)", 5),
        ("assert (lambda: 0)() == 0", 1),
    ],
)
def test_each_turn_of_a_loop_and_each_call_counts_for_one(code, turns):
    assert turns_taken(code) == turns


def test_a_counted_function_keeps_its_docstring():
    assert turns_taken("def f():\n    'doc'\nf()\nassert f.__doc__ == 'doc'") == 1


def test_a_loop_is_stopped_once_no_turn_is_left():
    with pytest.raises(StopIteration):
        turns_taken("while True: pass")


@pytest.mark.parametrize(
    "code", ["[0] * 10**6", "9**10**6", "pow(9, 10**6)", "n = 9\nn **= 10**6", "sum(range(10**6))"]
)
def test_a_huge_value_is_refused_before_it_is_made(code):
    with pytest.raises(TooBigError):
        turns_taken(code)


def test_a_spent_counter_says_so_at_every_later_turn():
    said = []
    counter = TurnCounter(2, lambda: said.append("spent"))
    for _ in range(4):
        counter.count()
    assert (counter.turns_left, said) == (0, ["spent", "spent"])
