"""Find a call that can be shown never to end, so that nobody waits for its time limit."""

from __future__ import annotations

from grader.model.exercise import Exercise
from grader.model.outcome import Outcome, Stop
from grader.runner.executor.meter import Cycle
from grader.runner.protocol import Program
from grader.runner.session import Runner

_TRIED = 60  # cases, which start with the examples and the smallest


def first_endless(
    runner: Runner, noticing: Program, exercise: Exercise
) -> tuple[int, Outcome] | None:
    """With its rank. A total that overflows ends a loop, so a case that must raise is no proof."""
    run = runner.run_cases(noticing, exercise, _TRIED)
    for rank, (case, outcome) in enumerate(zip(exercise.cases, run.outcomes)):
        failure = outcome.failure
        if failure and failure.kind == Cycle.__name__ and not case.must_raise:
            stop = failure._replace(kind=Stop.ENDLESS, message="", bases=())
            return rank, Outcome(failure=stop, printed=outcome.printed)
    return None
