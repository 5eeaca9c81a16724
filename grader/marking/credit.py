"""What a wrong function earns: the best of a repair, a known mistake and its criteria."""

from __future__ import annotations

from typing import Iterable, Sequence

from grader.common.record import NamedTuple
from grader.judge.comparison import succeeds
from grader.judge.mistakes import matches
from grader.marking.criteria import Checklist, share
from grader.marking.guesses import does_no_better_than_chance
from grader.model.exercise import Exercise, Form
from grader.model.mistakes import Mistake, Rates
from grader.model.outcome import Outcome
from grader.model.result import Criterion, Ground, Slip

GUESS = 0.1  # the most that a guess earns
_MOST = 0.99
_MAX_VARIABLES = 30


class Credit(NamedTuple):
    ground: Ground
    worth: float  # the share of the points that this ground gives
    slips: Sequence[Slip] = ()  # those that had to be mended first
    cost: float = 0  # what they take off

    @property
    def share(self) -> float:
        return max(0, min(round(self.worth - self.cost, 9), _MOST))

    def less(self, slips: Sequence[Slip], rates: Rates) -> Credit:
        cost = sum(rates.of(slip.nature) for slip in slips)
        return self._replace(slips=slips, cost=self.cost + cost)


NOTHING = Credit(Ground.CRITERIA, 0)


def best(credits: Iterable[Credit]) -> Credit:
    """The first of those that earn most."""
    return max(credits, key=lambda credit: credit.share, default=NOTHING)


def of_a_repair(slips: Sequence[Slip], rates: Rates, worth: float = 1) -> Credit:
    """`worth` is what the repaired function earns."""
    return Credit(Ground.REPAIR, worth).less(slips, rates)


def of_the_criteria(
    exercise: Exercise, mistakes: list[Mistake], checklist: Checklist, reads_as_a_guess: bool
) -> Credit:
    if checklist.share <= GUESS or exercise.signature.form is Form.CLASS:
        return Credit(Ground.CRITERIA, checklist.share)
    guesses = [each for each in mistakes if each.worth is not None and each.worth <= GUESS]
    if reads_as_a_guess or does_no_better_than_chance(exercise, checklist.right, guesses):
        return Credit(Ground.GUESS, GUESS)
    return Credit(Ground.CRITERIA, checklist.share)


def of_a_known_mistake(
    exercise: Exercise, mistakes: list[Mistake], outcomes: Sequence[Outcome]
) -> Credit:
    right = [succeeds(exercise, *call) for call in zip(exercise.cases, outcomes)]
    found = matches(exercise, mistakes, outcomes, right)
    return Credit(Ground.MISTAKE, min((each.mistake.worth or 0 for each in found), default=0))


def of_a_step(
    exercise: Exercise, mistakes: list[Mistake], variables: Sequence[Outcome], rates: Rates
) -> Credit:
    """For a variable that ends up with what a known mistake returns. Each outcome is a dictionary.

    The work is there, as it is when a result is printed, and is paid as much.
    """
    held = [each.value if isinstance(each.value, dict) else {} for each in variables]
    names = list(dict.fromkeys(name for values in held for name in values))[:_MAX_VARIABLES]
    worths = [
        of_a_known_mistake(exercise, mistakes, [Outcome(each.get(name)) for each in held]).worth
        for name in names
    ]
    return Credit(Ground.STEP, max(worths, default=0), cost=rates.form)


def beyond(own: Credit, starter: Credit) -> Credit:
    """The part of the way from the starter to a right function that the pupil has come."""
    if not starter.share:
        return own
    progress = max(0, own.share - starter.share) / (1 - starter.share)
    return Credit(Ground.STARTER, progress)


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
