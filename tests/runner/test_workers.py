"""What a copy's workers owe the engine."""

import pytest
from support import program

from grader.model.exercise import Limits
from grader.model.outcome import Stop
from grader.runner.interface import Policy
from grader.runner.process.backend import ProcessBackend
from grader.runner.workers import Workers

POLICY = Policy(Limits(call=0.05, waiting=0.3))


@pytest.fixture
def workers():
    with ProcessBackend() as backend, Workers(backend, POLICY) as workers:
        yield workers


def test_a_call_gives_its_value_its_prints_its_changes_and_its_failure(workers):
    body = "print('vu'); a[0].append(1); return {1 / a[0][0]}"
    good, bad = workers.run(program(body), [[[2]], [[0]]]).outcomes
    assert (good.value, good.printed, good.after) == ({0.5}, "vu\n", [[2, 1]])
    assert (bad.failure.kind, bad.failure.frames[-1].line) == ("ZeroDivisionError", 3)


@pytest.mark.parametrize(
    ("body", "stop"),
    [
        ("while True: pass", Stop.STUCK),
        ("import threading; threading.Event().wait(30)", Stop.WAITING),
        ("a[0].append(a[0]); return a", Stop.SIZE),
    ],
)
def test_a_call_is_stopped_and_the_next_batch_is_served(body, stop, workers):
    [stopped] = workers.run(program(body), [[[]], [[]]]).outcomes
    assert stopped.failure.kind is stop
    assert workers.run(program("return 1"), [[0]]).outcomes[0].value == 1


def test_an_interrupted_back_end_runs_nothing():
    backend = ProcessBackend()
    backend.interrupt()
    with Workers(backend, POLICY) as workers, pytest.raises(KeyboardInterrupt):
        workers.run(program("while True: pass"), [[0]])
