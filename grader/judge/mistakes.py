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
    """A mistake that shows only on ties says less of the pupil's code, so it yields to any other."""
    sure: dict[str, tuple[Mistake, list[int]]] = {}
    loose: dict[str, tuple[Mistake, list[int]]] = {}
    for mistake in mistakes if len(outcomes) == len(exercise.cases) else []:
        for variant in mistake.variants:
            if all(agrees(exercise, n, expected, outcomes[n], right[n]) for n, expected in enumerate(variant)):
                on_ties = [n for n, expected in enumerate(variant) if expected[0] == Expect.AMONG and not right[n]]
                for found, showing in ((sure, showing_cases(variant)), (loose, on_ties)):
                    if showing:
                        found.setdefault(mistake.id, (mistake, showing))
    return list((sure or loose).values())


def showing_cases(variant: list[list[Any]]) -> list[int]:
    """The cases on which it is wrong, however ties are broken."""
    return [n for n, expected in enumerate(variant) if expected[0] not in (Expect.RIGHT, Expect.ANYTHING, Expect.AMONG)]


def agrees(exercise: Exercise, rank: int, expected: list[Any], outcome: Outcome, right: bool) -> bool:
    kind = expected[0]
    if kind == Expect.RIGHT:
        return right
    if kind == Expect.ALTERS:
        return right and alters(exercise.cases[rank], outcome)
    if kind == Expect.RAISES:
        return outcome.failure is not None and outcome.failure.kind == expected[1]
    if kind == Expect.AMONG:
        return not outcome.failure and any(alike(exercise, outcome.value, value) for value in expected[1])
    if kind == Expect.BREAKS:
        return not outcome.failure and broken_properties(exercise, exercise.cases[rank], outcome.value) == expected[1]
    if kind == Expect.VALUE:
        return outcome.failure is None and not right and alike(exercise, outcome.value, expected[1])
    return True
