"""Find what the teacher must say before a function that passes their tests can be marked."""

from __future__ import annotations

from typing import Iterator

from grader.common.record import NamedTuple
from grader.execution.runs import FunctionRun, FunctionRunner
from grader.marking.guesses import is_no_attempt
from grader.model.exercise import DRAWN_INPUTS, DRAWN_INPUTS_QUESTION


class Doubt(NamedTuple):
    """An open question, and the run that fails on the cases that it decides."""

    key: str
    text: str
    run: FunctionRun


def about_the_inputs(run: FunctionRun) -> list[Doubt]:
    """Doubt a function that fails only on drawn cases, which nobody has confirmed.

    It may rely on something that the statement guarantees, or the solution may be wrong. One that
    only gives ready-made answers is wrong whatever the teacher says.
    """
    cases = run.exercise.cases
    failed = [cases[rank] for rank in (*run.checklist.wrong, *run.checklist.altering)]
    if not run.exercise.is_guessed or any(case.origin.is_written for case in failed):
        return []
    if all(case.breaks for case in failed):  # those are the teacher's choice
        return []
    if is_no_attempt(run.exercise, run.linked, run.outcomes, run.checklist.right):
        return []
    return [Doubt(DRAWN_INPUTS, DRAWN_INPUTS_QUESTION, run)]


def about_the_assumptions(runner: FunctionRunner, run: FunctionRun) -> Iterator[Doubt]:
    """Yield the open assumptions that a function relies on. It is right on every other case."""
    for key, text, cases in run.exercise.questions:
        exercise = run.exercise._replace(cases=cases, properties=[], cost=None)
        if not all(case.answers for case in cases):
            single = [each for each in run.exercise.properties if each.pairs is None]
            exercise = exercise._replace(properties=single)
        again = runner.run(run.linked.entry, exercise, run.replaced)
        if not again.checklist.is_flawless:
            yield Doubt(key, text, again)
