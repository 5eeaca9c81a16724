"""Run a failing function again, in other conditions, to test a guess at the cause."""

from __future__ import annotations

import sys
from typing import Any, Callable, Iterable, Sequence

from grader.diagnosis.evidence import Evidence
from grader.judge import display
from grader.judge.comparison import succeeds
from grader.judge.sessions import cut_short
from grader.model.case import Case
from grader.model.outcome import Example, Outcome


def passes(
    evidence: Evidence,
    cases: list[Case],
    change: Callable[[list[Any]], list[Any]] = list,
    shared: bool = False,
) -> bool | None:
    """Whether it gets these cases right, with their arguments changed. None if it was stopped."""
    inputs = [case.script or change(case.arguments) for case in cases]
    outcomes = evidence.run.again(inputs, shared)
    if outcomes[-1].stopped:
        return None
    return all(succeeds(evidence.exercise, *call) for call in zip(cases, outcomes))


def passes_with_shared_strings(evidence: Evidence) -> bool:
    failed = [evidence.exercise.cases[rank] for rank in evidence.wrong]
    return bool(passes(evidence, failed, _interned, shared=True))


def _interned(value: Any) -> Any:
    if isinstance(value, (list, tuple, set, frozenset)):
        return type(value)(map(_interned, value))
    if isinstance(value, dict):
        return {_interned(key): _interned(item) for key, item in value.items()}
    return sys.intern(value) if isinstance(value, str) else value


def passes_in_one_of(evidence: Evidence, orders: Iterable[Sequence[int]]) -> bool:
    """Whether it gets every case right, with its arguments given in one of these orders."""
    for order in orders:
        passed = _passes_in(evidence, order)
        if passed is not False:
            return bool(passed)  # after a stop, another try would pay the limit again
    return False


def _passes_in(evidence: Evidence, order: Sequence[int]) -> bool | None:
    def reordered(arguments: list[Any]) -> list[Any]:
        return [arguments[rank] for rank in order]

    cases = evidence.exercise.cases
    first_failed = cases[evidence.wrong[0]]  # one call rejects most orders
    return passes(evidence, [first_failed], reordered) and passes(evidence, cases, reordered)


def shrunk(evidence: Evidence) -> Example:
    """The plainest failing call that the pack can draw, or else the bank's."""
    failed, exercise = evidence.example.case, evidence.exercise
    is_the_teachers = failed.has_a_message or (exercise.is_guessed and failed.origin.is_written)
    is_as_short = display.is_plain(failed) or (is_the_teachers and failed.is_a_call)
    if is_as_short or not evidence.wrong or evidence.example.outcome.stopped:
        return evidence.example
    found: list[tuple[Case, Outcome]] = []

    def fails(case: Case) -> bool | None:
        if display.has_an_empty_argument(case):
            return False
        [outcome] = evidence.run.again([case.given])
        if outcome.stopped:
            return None
        if succeeds(evidence.exercise, case, outcome):
            return False
        found.append((case, outcome))
        return True

    def difficulty(call: tuple[Case, Outcome]) -> tuple[bool, int]:
        return _difficulty(cut_short(exercise, *call)[0])

    evidence.pack.shrink(exercise, failed, fails)
    best = min(reversed(found), key=difficulty, default=None)
    if best is None or difficulty(best) > _difficulty(failed):
        return evidence.example
    return evidence.quoted(*best)


def _difficulty(case: Case) -> tuple[bool, int]:
    return len(case.answers) > 1, display.clutter(case)
