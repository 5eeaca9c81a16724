"""From outcomes to criteria, and from criteria to a mark."""

from __future__ import annotations

import math
from typing import NamedTuple, Sequence

from grader.judge.comparison import holds, same, same_items, succeeds
from grader.model import Case, Comparison, Exercise, Origin, Outcome, Property
from grader.result import Criterion

EXAMPLES, EDGES, ALL_CASES = (
    "Exemples de l'énoncé",
    "Cas limites",
    "Tous les cas, sans modifier les arguments",
)


class Marking(NamedTuple):
    criteria: list[Criterion]  # in the exercise's own points
    right: list[bool]  # for each case that was run: is the returned value right?
    faults: list[int]  # the cases that are wrong, or that changed their arguments
    broken_pair: tuple[Property, int, int] | None
    reorders: bool
    voided: str = ""  # why no criterion counts, whatever was right

    @property
    def passed(self) -> bool:
        return all(criterion.passed for criterion in self.criteria)

    @property
    def share(self) -> float:
        return share(self.criteria)


def share(criteria: list[Criterion]) -> float:
    return sum(criterion.points for criterion in criteria) / sum(criterion.out_of for criterion in criteria)


def alters(case: Case, outcome: Outcome) -> bool:
    """Whether the call changed the caller's data, which reordering a list does not."""
    after = outcome.after
    return after is not None and not (len(after) == len(case.arguments) and all(map(same_items, after, case.arguments)))


def mark(exercise: Exercise, outcomes: Sequence[Outcome]) -> Marking:
    """`outcomes` follow the exercise's cases, and end early if a call was stopped."""
    cases = exercise.cases
    right = [succeeds(exercise, case, outcome) for case, outcome in zip(cases, outcomes)]
    faults = [n for n, o in enumerate(outcomes) if not right[n] or (o.after is not None and alters(cases[n], o))]
    complete = len(outcomes) == len(cases)

    def all_right(origin: Origin) -> bool:
        return all(n < len(right) and right[n] for n, case in enumerate(cases) if case.origin is origin)

    # An admissible answer has every property, even where rounding would say otherwise.
    doubtful = [n for n, outcome in enumerate(outcomes) if not right[n] and not outcome.failure]
    mostly_returns = complete and 2 * sum(not outcome.failure for outcome in outcomes) > len(cases)
    broken_pair, kept = None, []
    for property in exercise.properties:
        pair = _broken_pair(exercise, property, outcomes, right)
        broken_pair = broken_pair or pair
        alone = doubtful if property.pairs is None else []
        kept.append(
            mostly_returns and not pair and all(holds(exercise, property, cases[n], outcomes[n].value) for n in alone)
        )
    passed = [
        all_right(Origin.EXAMPLE),
        all_right(Origin.EDGE),
        *kept,
        complete and not faults and not broken_pair,
    ]
    voided = _voided(cases, outcomes, right) if faults else ""
    reorders = any(o.after is not None and not same(o.after, case.arguments) for case, o in zip(cases, outcomes))
    return Marking(criteria(exercise, [] if voided else passed), right, faults, broken_pair, reorders, voided)


def _broken_pair(
    exercise: Exercise, property: Property, outcomes: Sequence[Outcome], right: list[bool]
) -> tuple[Property, int, int] | None:
    listed = exercise.comparison is not Comparison.PROPERTIES
    for first, second in property.pairs or []:
        if max(first, second) >= len(outcomes) or outcomes[first].failure or outcomes[second].failure:
            continue
        if listed and right[first] and right[second]:
            continue
        if not holds(exercise, property, exercise.cases[first], outcomes[first].value, outcomes[second].value):
            return property, first, second
    return None


def _voided(cases: list[Case], outcomes: Sequence[Outcome], right: list[bool]) -> str:
    if not any(right):
        return "never right"
    returned = [(case, outcome.value) for case, outcome in zip(cases, outcomes) if not outcome.failure]
    filling = [leaf for _, value in returned for leaf in _leaves(value)]  # a table of zeros is a constant too
    if all(same(value, returned[0][1]) for _, value in returned) or all(same(leaf, filling[0]) for leaf in filling):
        return "constant"
    ranks = range(len(cases[0].arguments))
    if any(all(same(value, case.arguments[rank]) for case, value in returned) for rank in ranks):
        return "argument"
    return ""


def _leaves(value: object) -> list[object]:
    return [leaf for item in value for leaf in _leaves(item)] if isinstance(value, (list, tuple)) else [value]


def criteria(exercise: Exercise, passed: Sequence[bool] = ()) -> list[Criterion]:
    """The exercise's criteria; those beyond `passed` have failed. One that has no case does not exist."""
    examples, edges, all_cases = exercise.points
    origins = {case.origin for case in exercise.cases}
    rows = [
        (EXAMPLES, examples, Origin.EXAMPLE in origins),
        (EDGES, edges, Origin.EDGE in origins),
        *((property.name, property.points, True) for property in exercise.properties),
        (ALL_CASES, all_cases, True),
    ]
    flags = [*passed, *[False] * len(rows)]
    return [Criterion(name, ok, points * ok, points) for (name, points, exists), ok in zip(rows, flags) if exists]


def rounded(points: float, out_of: float, step: float) -> float:
    """To the nearest step, halves up, but never up to the full mark."""
    if points >= out_of * (1 - 1e-12):
        return round(out_of, 6)
    steps = math.floor(points / step + 0.5 + 1e-9)
    return round(min(steps, math.ceil(out_of / step - 1e-9) - 1) * step, 6)
