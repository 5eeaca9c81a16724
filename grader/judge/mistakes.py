"""Recognise a known mistake by its behaviour."""

from __future__ import annotations

from typing import Any, Sequence

from grader.judge.comparison import alike, broken_properties
from grader.judge.points import alters
from grader.model import Exercise, Expect, Mistake, Outcome


def recognise(
    exercise: Exercise, mistakes: list[Mistake], outcomes: Sequence[Outcome], right: list[bool]
) -> tuple[Mistake, list[int]] | None:
    """The one mistake that the outcomes match, and the cases that show it. No hint beats a wrong one."""
    found = matches(exercise, mistakes, outcomes, right)
    return found[0] if len(found) == 1 else None


def matches(
    exercise: Exercise, mistakes: list[Mistake], outcomes: Sequence[Outcome], right: list[bool]
) -> list[tuple[Mistake, list[int]]]:
    found = []
    for mistake in mistakes if len(outcomes) == len(exercise.cases) else []:
        for variant in mistake.variants:
            if all(agrees(exercise, n, expected, outcomes[n], right[n]) for n, expected in enumerate(variant)):
                showing = showing_cases(variant)
                if showing:
                    found.append((mistake, showing))
                    break
    return found


def showing_cases(variant: list[list[Any]]) -> list[int]:
    return [n for n, expected in enumerate(variant) if expected[0] not in (Expect.RIGHT, Expect.ANYTHING)]


def agrees(exercise: Exercise, rank: int, expected: list[Any], outcome: Outcome, right: bool) -> bool:
    kind = expected[0]
    if kind == Expect.RIGHT:
        return right
    if kind == Expect.ALTERS:
        return right and alters(exercise.cases[rank], outcome)
    if kind == Expect.RAISES:
        return outcome.failure is not None and outcome.failure.kind == expected[1]
    if kind == Expect.BREAKS:
        return not outcome.failure and broken_properties(exercise, exercise.cases[rank], outcome.value) == expected[1]
    if kind == Expect.VALUE:
        return outcome.failure is None and not right and alike(exercise, outcome.value, expected[1])
    return True
