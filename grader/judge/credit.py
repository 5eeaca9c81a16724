"""What a wrong function earns: the best of a repair, a known mistake and its criteria."""

from __future__ import annotations

from typing import Iterable, NamedTuple, Sequence

from grader.judge.criteria import Checklist, share
from grader.judge.guesses import does_no_better_than_chance
from grader.judge.mistakes import matches
from grader.model.exercise import Exercise
from grader.model.mistake import Mistake
from grader.model.outcome import Outcome
from grader.model.result import Criterion, Ground, Slip
from grader.model.slip import Rates

GUESS = 0.1  # the most that a guess earns
_MOST = 0.99


class Credit(NamedTuple):
    ground: Ground
    worth: float  # the share of the points that this ground gives
    slips: Sequence[Slip] = ()  # those that had to be mended first
    cost: float = 0  # what they take off

    @property
    def share(self) -> float:
        return max(0, min(round(self.worth - self.cost, 9), _MOST))

    def less(self, slips: Sequence[Slip], rates: Rates) -> Credit:
        return self._replace(slips=slips, cost=sum(rates.of(slip.nature) for slip in slips))


NOTHING = Credit(Ground.CRITERIA, 0)


def best(credits: Iterable[Credit]) -> Credit:
    """The first of those that earn most."""
    return max(credits, key=lambda credit: credit.share, default=NOTHING)


def of_a_repair(slips: Sequence[Slip], rates: Rates) -> Credit:
    return Credit(Ground.REPAIR, 1).less(slips, rates)


def of_the_criteria(exercise: Exercise, checklist: Checklist, ignores_a_parameter: bool) -> Credit:
    worth = checklist.share
    if worth > GUESS and (
        ignores_a_parameter or does_no_better_than_chance(exercise, checklist.right)
    ):
        return Credit(Ground.GUESS, GUESS)
    return Credit(Ground.CRITERIA, worth)


def of_a_known_mistake(
    exercise: Exercise, mistakes: list[Mistake], outcomes: Sequence[Outcome], right: list[bool]
) -> Credit:
    found = matches(exercise, mistakes, outcomes, right)
    return Credit(Ground.MISTAKE, min((each.mistake.worth for each in found), default=0))


def beyond(own: Credit, starter: Credit) -> Credit:
    """The part of the way from the starter to a right function that the pupil has come."""
    if not starter.share:
        return own
    progress = max(0, own.share - starter.share) / (1 - starter.share)
    return Credit(Ground.STARTER, progress, own.slips)


def paid(criteria: list[Criterion], earned: float) -> list[Criterion]:
    """The same findings, for that share of the points. What is added goes to those that fail."""
    given = share(criteria)
    if earned <= given:
        kept = earned / given if given else 0
        return [each._replace(points=each.points * kept) for each in criteria]
    made_up = (earned - given) / (1 - given)
    return [
        each._replace(points=each.points + (each.out_of - each.points) * made_up)
        for each in criteria
    ]
