"""Tell a call that never ends from one that is only slow."""

from __future__ import annotations

from grader.model.case import Case
from grader.model.exercise import Exercise
from grader.model.outcome import Outcome, Stop
from grader.repair.filtering import extent_of
from grader.runner.channel import Run
from grader.runner.protocol import Program
from grader.runner.workers import Runner
from grader.worker.meter import Cycle

_TRIED = 60  # cases, which start with the examples and the smallest
_TURNS_FOR_A_PAIR, _TURNS_FOR_A_UNIT = 4, 20


def first_endless(
    runner: Runner, noticing: Program, exercise: Exercise
) -> tuple[int, Outcome] | None:
    """The first call whose loop comes back to where it was, with its rank.

    A total that overflows ends a loop, so a case that must raise is no proof.
    """
    run = runner.run_cases(noticing, exercise, _TRIED)
    for rank, (case, outcome) in enumerate(zip(exercise.cases, run.outcomes)):
        failure = outcome.failure
        if failure and failure.kind == Cycle.__name__ and not case.must_raise:
            stop = failure._replace(kind=Stop.ENDLESS, message="", bases=())
            return rank, Outcome(failure=stop, printed=outcome.printed)
    return None


def with_due_patience(runner: Runner, program: Program, exercise: Exercise, stuck: Run) -> Run:
    """Run it again, if its loop was stopped on a case large enough to explain so many turns."""
    usual = runner.limits.patience
    if _turns_explained_by(exercise.cases[len(stuck.outcomes) - 1]) <= usual:
        return stuck
    small = [case.given for case in exercise.cases if _turns_explained_by(case) <= usual]
    if small and runner.run(program, small).outcomes[-1].stop is Stop.STUCK:
        return stuck
    patience = max(map(_turns_explained_by, exercise.cases))
    return runner.run_cases(program, exercise, patience=min(patience, 2 * runner.limits.turns))


def _turns_explained_by(case: Case) -> int:
    """Those of a loop that tries every pair of its items, or counts up to its largest number."""
    items, *largest = extent_of(case)
    return _TURNS_FOR_A_PAIR * items**2 + _TURNS_FOR_A_UNIT * max(largest)
