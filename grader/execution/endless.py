"""Tell a call that never ends from one that is only slow."""

from __future__ import annotations

import re
from typing import Any

from grader.common.record import NamedTuple
from grader.model.case import Case
from grader.model.exercise import Exercise
from grader.model.outcome import Outcome, Stop
from grader.model.values import Record
from grader.runner.channel import BatchResult
from grader.runner.protocol import Program
from grader.runner.workers import Workers
from grader.worker.meter import Cycle

_TRIED = 60  # cases, which start with the examples and the smallest
_TURNS_FOR_A_PAIR, _TURNS_FOR_A_UNIT = 4, 20


def first_endless(
    workers: Workers, noticing: Program, exercise: Exercise
) -> tuple[int, Outcome] | None:
    """Find the first call whose loop comes back to where it was, with its rank.

    A total that overflows ends a loop, so a case that must raise is no proof.
    """
    run = workers.run_cases(noticing, exercise, _TRIED)
    for rank, (case, outcome) in enumerate(zip(exercise.cases, run.outcomes)):
        failure = outcome.failure
        if failure and failure.kind == Cycle.__name__ and not case.must_raise:
            stop = failure._replace(kind=Stop.ENDLESS, message="", bases=())
            return rank, Outcome(failure=stop, printed=outcome.printed)
    return None


def with_due_patience(
    workers: Workers, program: Program, exercise: Exercise, stuck: BatchResult
) -> BatchResult:
    """Run the cases again, if a loop was stopped on one large enough to explain its turns."""
    usual = workers.limits.patience
    if _turns_explained_by(exercise.cases[len(stuck.outcomes) - 1]) <= usual:
        return stuck
    small = [case.given for case in exercise.cases if _turns_explained_by(case) <= usual]
    if small and workers.run(program, small).outcomes[-1].stop is Stop.STUCK:
        return stuck
    patience = max(map(_turns_explained_by, exercise.cases))
    return workers.run_cases(program, exercise, patience=min(patience, 2 * workers.limits.turns))


def _turns_explained_by(case: Case) -> int:
    """Count the turns of a loop over all pairs of its items, or up to its largest number."""
    items, *largest = extent_of(case)
    return _TURNS_FOR_A_PAIR * items**2 + _TURNS_FOR_A_UNIT * max(largest)


class Extent(NamedTuple):
    """How much work a case may call for, judging by its input and its answer."""

    items: int
    largest: int  # of the integers that it is given
    largest_answer: int


def extent_of(case: Case) -> Extent:
    given: list[Any] = list(case.arguments)
    for text in (text for command in case.script for text in (command.code, *command.keys)):
        given += [int(word[:7]) if word.isdecimal() else 0 for word in re.findall(r"\w+", text)]
    items, largest = _items_and_largest(given)
    answer_items, largest_answer = _items_and_largest(case.answers[:1])
    return Extent(items + answer_items, largest, largest_answer)


def _items_and_largest(values: list[Any]) -> tuple[int, int]:
    items, largest = 0, 0
    pending = list(values)
    while pending:
        value = pending.pop()
        items += len(value) if isinstance(value, str) else 1
        if isinstance(value, (list, tuple, set, frozenset)):
            pending += value
        elif isinstance(value, dict):
            pending += value.items()
        elif isinstance(value, Record):
            pending += vars(value).values()
        elif isinstance(value, int):
            largest = max(largest, abs(value))
    return items, largest
