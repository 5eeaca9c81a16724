"""What stops a batch: its turns, its calls, or a loop that gets no closer to its end."""

import ast

import pytest

from grader.instrument.limits import limited
from grader.model.outcome import Stop
from grader.model.runnable import Runnable
from grader.worker.work import WorkLimit


def stop_of(body):
    def stop(why):
        raise SystemExit(Stop(why))

    code = limited(Runnable(ast.parse(f"def f(i=0):\n {body}\nf()"), "copie"))
    try:
        exec(code.bytecode, WorkLimit(stop, turns=20_000, calls=50, patience=4000).builtins)
    except SystemExit as stopped:
        return stopped.code


@pytest.mark.parametrize(
    ("body", "stop"),
    [
        ("while i < 20_000: i += 1", None),
        ("while i < 20_001: i += 1", Stop.SLOW),
        ("return f()", Stop.SLOW),
        ("while i >= 0: i += 1", Stop.STUCK),
        ("for x in iter(int, 1): pass", Stop.STUCK),
        ("while i < 9: j = i", Stop.ENDLESS),
    ],
)
def test_slow_code_is_told_from_a_loop_that_gets_nowhere(body, stop):
    assert stop_of(body) is stop
