"""What every back end owes the engine."""

import random
import sys
import time

import pytest
from support import BACKENDS

from grader.execution.running import program_of
from grader.model.exercise import Limits
from grader.model.outcome import Stop
from grader.runner.interface import Policy
from grader.runner.workers import Workers
from grader.submission.linking import link
from grader.submission.module import Module, resolve

pytestmark = pytest.mark.parametrize("backend", BACKENDS.values(), ids=BACKENDS)


def program(body):
    return program_of(link(resolve(Module.of_text("copie.py", f"def f(x):\n    {body}\n"), "f")))


def runner_on(backend):
    return Workers(backend, Policy(Limits(call=0.05, waiting=0.3)))


def test_it_gives_values_prints_changes_and_failures(backend):
    with runner_on(backend()) as runner:
        body = "print('vu'); x.append(1); return {1 / x[0]}"
        good, bad = runner.run(program(body), [[[2]], [[0]]]).outcomes
    assert (good.value, good.printed, good.after) == ({0.5}, "vu\n", [[2, 1]])
    assert (bad.failure.kind, bad.failure.frames[-1].line) == ("ZeroDivisionError", 2)


@pytest.mark.parametrize(
    ("body", "stop"),
    [
        ("while True: pass", Stop.STUCK),
        ("import threading; threading.Event().wait(30)", Stop.WAITING),
        ("x.append(x); return x", Stop.SIZE),
    ],
)
def test_it_stops_a_call_and_then_serves_again(body, stop, backend):
    with runner_on(backend()) as runner:
        [stopped] = runner.run(program(body), [[[]], [[]]]).outcomes
        assert stopped.failure.kind is stop
        assert runner.run(program("return 1"), [[0]]).outcomes[0].value == 1


def test_chance_is_seeded_for_the_copy_alone(backend):
    ours = (sys.stdout, time.sleep, random.Random.seed, random.getstate())
    with runner_on(backend()) as runner:
        drawing = program("import random; return random.random(), random.Random().random()")
        values = {runner.run(drawing, [[0]]).outcomes[0].value for _ in range(2)}
    assert len(values) == 1
    assert (sys.stdout, time.sleep, random.Random.seed, random.getstate()) == ours


def test_once_interrupted_it_runs_nothing(backend):
    interrupted = backend()
    interrupted.interrupt()
    with runner_on(interrupted) as runner, pytest.raises(KeyboardInterrupt):
        runner.run(program("while True: pass"), [[0]])
