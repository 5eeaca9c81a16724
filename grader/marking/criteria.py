"""Tell which criteria a function's outcomes meet, and what they earn in the exercise's points."""

from __future__ import annotations

from enum import Enum, auto
from typing import Iterable, Mapping, Sequence

from grader.common.record import NamedTuple
from grader.judge.comparison import altered, holds, result_of, same, succeeds
from grader.judge.sessions import judge_methods, observed_methods
from grader.model.case import Case, Origin
from grader.model.exercise import Arguments, Comparison, Exercise, Form, Pair, Property
from grader.model.outcome import Outcome
from grader.model.result import Criterion

EXAMPLES = "Exemples de l'énoncé"
EDGES = "Cas limites"
ALL_CASES = "Tous les cas"
_POINTS_OF_A_METHOD = 2


class NoCredit(Enum):
    """A reason why a function earns nothing, whatever criteria it meets."""

    NEVER_RIGHT = auto()
    SELDOM_RETURNS = auto()  # and then always the same thing
    CONSTANT = auto()
    UNIFORM = auto()  # such as a table of zeros
    ARGUMENT = auto()


class BrokenPair(NamedTuple):
    """Two cases whose results do not go together as a property says."""

    property: Property
    pair: Pair


class Checklist(NamedTuple):
    """All that a function's outcomes say of it."""

    criteria: list[Criterion]
    right: list[bool]  # for each case that was run: is the returned value right?
    altering: list[int]  # the cases on which it changed its arguments
    broken_pair: BrokenPair | None
    reorders: bool
    no_credit: NoCredit | None
    is_flawless: bool  # on every case, whatever it costs

    @property
    def wrong(self) -> list[int]:
        return [rank for rank, is_right in enumerate(self.right) if not is_right]

    @property
    def passed(self) -> bool:
        return all(criterion.passed for criterion in self.criteria)

    @property
    def share(self) -> float:
        return share(self.criteria)


def share(criteria: list[Criterion]) -> float:
    """Return the share of their points that some criteria have earned."""
    earned = sum(criterion.points for criterion in criteria)
    return earned / sum(criterion.out_of for criterion in criteria)


def unpaid(criteria: Iterable[Criterion]) -> list[Criterion]:
    """Return the same criteria, with no points earned."""
    return [criterion._replace(points=0) for criterion in criteria]


def all_failed(exercise: Exercise) -> list[Criterion]:
    return _criteria(exercise, _Passed.all(exercise, False))


def all_unchecked(exercise: Exercise) -> list[Criterion]:
    return _criteria(exercise, _Passed.all(exercise, None))


class _Passed(NamedTuple):
    examples: bool | None
    edges: bool | None
    properties: Sequence[bool | None]
    methods: Mapping[str, bool | None]
    all_cases: bool | None
    cost: bool | None

    @classmethod
    def all(cls, exercise: Exercise, found: bool | None) -> _Passed:
        methods = dict.fromkeys(observed_methods(exercise), found)
        return cls(found, found, [found for _ in exercise.properties], methods, found, found)


def check(exercise: Exercise, outcomes: Sequence[Outcome], is_cheap: bool = True) -> Checklist:
    """Judge the outcomes, which follow the exercise's cases and end early after a stop."""
    calls = _Calls(exercise, outcomes)
    altering = [
        n for n, call in enumerate(zip(exercise.cases, outcomes)) if altered(exercise, *call)
    ]
    broken_pair = next(filter(None, map(calls.broken_pair, exercise.properties)), None)
    is_flawless = calls.are_complete and all(calls.right) and not altering and not broken_pair
    methods = judge_methods(exercise, list(outcomes))
    findings = _Passed(
        calls.all_right(Origin.EXAMPLE),
        calls.all_right(Origin.EDGE),
        [calls.meet(property) for property in exercise.properties],
        {name: is_flawless or is_right for name, is_right in methods.items()},
        is_flawless,
        is_cheap if is_flawless else None,  # a wrong answer is quickly given
    )
    criteria = _criteria(exercise, findings)
    no_credit = None if all(calls.right) and not altering else calls.why_no_credit()
    if no_credit:
        criteria = unpaid(criteria)
    reorders = exercise.arguments is Arguments.INTACT and calls.reorder_an_argument()
    return Checklist(criteria, calls.right, altering, broken_pair, reorders, no_credit, is_flawless)


def _criteria(exercise: Exercise, found: _Passed) -> list[Criterion]:
    """Name and price each finding. A criterion that has no case does not exist."""
    origins = {case.origin for case in exercise.cases}
    criteria = []
    if Origin.EXAMPLE in origins:
        criteria.append(_criterion(EXAMPLES, found.examples, exercise.points.examples))
    if Origin.EDGE in origins:
        criteria.append(_criterion(EDGES, found.edges, exercise.points.edges))
    for property, passed in zip(exercise.properties, found.properties):
        criteria.append(_criterion(property.name, passed, property.points))
    for method, passed in found.methods.items():
        criteria.append(_criterion(f"Les réponses de {method}", passed, _POINTS_OF_A_METHOD))
    name = ALL_CASES
    if exercise.keeps_its_arguments:
        name += ", sans modifier les arguments"
    criteria.append(_criterion(name, found.all_cases, exercise.points.all_cases))
    if exercise.cost:
        name = f"Un nombre d'étapes qui croît comme {exercise.cost.growth}"
        criteria.append(_criterion(name, found.cost, exercise.cost.points))
    return criteria


def _criterion(name: str, passed: bool | None, points: float) -> Criterion:
    return Criterion(name, passed, points if passed else 0, points)


class _Calls:
    """The cases that were run, beside their outcomes."""

    def __init__(self, exercise: Exercise, outcomes: Sequence[Outcome]) -> None:
        self._exercise = exercise
        self._cases = exercise.cases
        self._outcomes = outcomes
        self._returned = [rank for rank, outcome in enumerate(outcomes) if not outcome.failure]
        self.are_complete = len(outcomes) == len(exercise.cases)
        self.right = [succeeds(exercise, *call) for call in zip(exercise.cases, outcomes)]

    def all_right(self, origin: Origin) -> bool | None:
        ranks = [rank for rank, case in enumerate(self._cases) if case.origin is origin]
        run = [rank for rank in ranks if rank < len(self.right)]
        if not all(self.right[rank] for rank in run):
            return False
        return True if run == ranks else None

    def meet(self, property: Property) -> bool | None:
        """Tell whether a property holds. A call that raises neither has it nor lacks it.

        It must show on a drawn case, since the written ones can be learnt by heart.
        """
        if self.broken_pair(property) or self._a_result_breaks(property):
            return False
        if not self.are_complete:
            return None
        if len(self._returned) == len(self._cases):
            return True
        return any(self._cases[rank].origin is Origin.DRAWN for rank in self._returned)

    def _a_result_breaks(self, property: Property) -> bool:
        if property.pairs is not None:
            return False
        # A right answer has every property, even where rounding would say otherwise.
        wrong = [rank for rank in self._returned if not self.right[rank]]
        return not all(self._holds(property, rank) for rank in wrong)

    def broken_pair(self, property: Property) -> BrokenPair | None:
        has_answers = self._exercise.comparison is not Comparison.PROPERTIES
        returned = set(self._returned)
        for pair in property.pairs or []:
            if not returned.issuperset(pair):
                continue
            if has_answers and self.right[pair.first] and self.right[pair.second]:
                continue
            if not self._holds(property, pair.first, self._outcomes[pair.second].value):
                return BrokenPair(property, pair)
        return None

    def _holds(self, property: Property, rank: int, other: object = None) -> bool:
        value = self._outcomes[rank].value
        return holds(self._exercise, property, self._cases[rank], value, other)

    def reorder_an_argument(self) -> bool:
        return any(
            outcome.after is not None and not same(outcome.after, case.arguments)
            for case, outcome in zip(self._cases, self._outcomes)
        )

    def why_no_credit(self) -> NoCredit | None:
        if self._exercise.signature.form is Form.CLASS:
            return None  # its methods are judged one by one
        if not any(self.right):
            return NoCredit.NEVER_RIGHT
        ranks = self._telling()
        cases = [self._cases[rank] for rank in ranks]
        values = [self._outcomes[rank].value for rank in ranks]
        triviality = _triviality(cases, list(map(result_of, cases, values)))
        if triviality and 2 * len(self._returned) <= len(self._cases):
            return NoCredit.SELDOM_RETURNS
        return triviality

    def _telling(self) -> list[int]:
        """Pick the single calls, if they can show a constant. A session works on its own data."""
        ranks = [rank for rank in self._returned if self._cases[rank].is_a_call]
        cases = [self._cases[rank] for rank in ranks]
        expected = [result_of(case, case.answers[0]) for case in cases if case.answers]
        return self._returned if _all_alike(expected) else ranks


def _triviality(cases: list[Case], values: list[object]) -> NoCredit | None:
    if _all_alike(values):
        return NoCredit.CONSTANT
    if _all_alike(leaves(values)):
        return NoCredit.UNIFORM
    calls = [(case, value) for case, value in zip(cases, values) if case.arguments]
    for rank in range(len(calls[0][0].arguments) if calls else 0):
        if all(same(value, case.arguments[rank]) for case, value in calls):
            return NoCredit.ARGUMENT
    return None


def _all_alike(values: list[object]) -> bool:
    return all(same(value, values[0]) for value in values)


def leaves(value: object) -> list[object]:
    """Return the items of a list, and of the lists in it."""
    if not isinstance(value, (list, tuple)):
        return [value]
    return [leaf for item in value for leaf in leaves(item)]
