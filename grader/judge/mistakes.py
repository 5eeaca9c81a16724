"""Recognise a known mistake by its behaviour."""

from __future__ import annotations

from typing import Sequence

from grader.common.record import NamedTuple
from grader.judge.comparison import alike, altered, broken_properties
from grader.model.case import Case
from grader.model.exercise import Exercise
from grader.model.mistakes import Expect, Expectation, Mistake, Variant
from grader.model.outcome import Outcome


class Match(NamedTuple):
    """A known mistake that a function makes."""

    mistake: Mistake
    showing: list[int]  # the cases that show it


def matches(
    exercise: Exercise, mistakes: list[Mistake], outcomes: Sequence[Outcome], right: list[bool]
) -> list[Match]:
    """Find the known mistakes that give these outcomes.

    One that shows only on ties says less of the code, so it yields to any other.
    """
    if len(outcomes) != len(exercise.cases):
        return []
    sure: dict[str, Match] = {}
    on_ties: dict[str, Match] = {}
    for mistake in mistakes:
        for variant in mistake.variants:
            calls = zip(variant, exercise.cases, outcomes, right)
            if not all(_agrees(exercise, *call) for call in calls):
                continue
            if showing_cases(variant):
                sure.setdefault(mistake.id, Match(mistake, showing_cases(variant)))
            elif _lost_ties(variant, right):
                on_ties.setdefault(mistake.id, Match(mistake, _lost_ties(variant, right)))
    return list((sure or on_ties).values())


def showing_cases(variant: Variant) -> list[int]:
    """Return the cases on which a wrong solution is wrong, however ties are broken."""
    return [rank for rank, expected in enumerate(variant) if expected.is_surely_wrong]


def _lost_ties(variant: Variant, right: list[bool]) -> list[int]:
    return [n for n, each in enumerate(variant) if each.kind is Expect.AMONG and not right[n]]


def _agrees(
    exercise: Exercise, expected: Expectation, case: Case, outcome: Outcome, is_right: bool
) -> bool:
    kind, detail = expected
    if kind is Expect.ANYTHING:
        return True
    if kind is Expect.RIGHT:
        return is_right
    if kind is Expect.ALTERS:
        return is_right and bool(altered(exercise, case, outcome))
    if outcome.failure and outcome.value is None:
        return kind is Expect.RAISES and bool(outcome.failure.kind == detail)
    return _returns_as_expected(exercise, expected, case, outcome.value, is_right)


def _returns_as_expected(
    exercise: Exercise, expected: Expectation, case: Case, value: object, is_right: bool
) -> bool:
    kind, detail = expected
    if kind is Expect.AMONG:
        return any(alike(exercise, value, possible) for possible in detail)
    if kind is Expect.BREAKS:
        return bool(broken_properties(exercise, case, value) == detail)
    return kind is Expect.VALUE and not is_right and alike(exercise, value, detail)
