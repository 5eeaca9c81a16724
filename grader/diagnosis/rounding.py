"""Recognise results that would be right, had they not been rounded or truncated."""

from __future__ import annotations

from typing import Any, Callable

from grader.diagnosis.evidence import Evidence
from grader.model.case import Case
from grader.model.outcome import Outcome

_MAX_DECIMALS = 5

Cut = Callable[[float, int], float]


def decimals_kept(evidence: Evidence) -> int | None:
    """If every wrong answer is a right one, cut to the same number of decimals: that number."""
    cases, outcomes = evidence.exercise.cases, evidence.outcomes
    for digits in range(_MAX_DECIMALS + 1):
        if not all(_is_cut(each.value, each.value, round, digits) for each in outcomes):
            continue
        for cut in (round, _truncate):
            if all(_cuts(cases[rank], outcomes[rank], cut, digits) for rank in evidence.wrong):
                return digits
    return None


def _truncate(value: float, digits: int) -> float:
    return float(int(value * 10**digits) / 10**digits)


def _cuts(case: Case, outcome: Outcome, cut: Cut, digits: int) -> bool:
    if outcome.failure:
        return False
    return any(_is_cut(outcome.value, answer, cut, digits) for answer in case.answers)


def _is_cut(got: Any, exact: Any, cut: Cut, digits: int) -> bool:
    if isinstance(exact, (list, tuple)):
        if not isinstance(got, (list, tuple)) or len(got) != len(exact):
            return False
        return all(_is_cut(one, other, cut, digits) for one, other in zip(got, exact))
    if not (isinstance(exact, float) and _is_ordinary(exact) and _is_ordinary(got)):
        return bool(got == exact)
    # The pupil's own value, before it was cut, may have been a hair away from ours.
    nearby = [cut(exact * nudge, digits) for nudge in (1, 1 - 1e-12, 1 + 1e-12)]
    return any(abs(got - value) < 1e-9 * max(1, abs(got)) for value in nearby)


def _is_ordinary(value: object) -> bool:
    return isinstance(value, (int, float)) and abs(value) < 1e15
