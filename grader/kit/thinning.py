"""Keep part of a bank: enough to catch each mutant and name each known mistake."""

from __future__ import annotations

from collections.abc import Collection

from grader.judge.comparison import alike
from grader.judge.mistakes import showing_cases
from grader.marking.guesses import sample_of
from grader.model.exercise import Exercise, Pair, Property
from grader.model.mistakes import Expectation, Mistake, Variant

_ONE_IN = 2  # of the cases of an open question


def thin(
    exercise: Exercise, mistakes: list[Mistake], withheld: Collection[int] = ()
) -> tuple[Exercise, list[Mistake]]:
    """Return what pupils may have of a bank.

    `withheld` are the ranks of cases that would give the solution away.
    """
    kept = sample_of(exercise)
    _add_witnesses(exercise, mistakes, kept)
    kept -= {rank for rank in kept if exercise.cases[rank].may_hold_a_solution}
    kept -= set(withheld)
    ranks = {old: new for new, old in enumerate(sorted(kept))}
    thinned = exercise._replace(
        cases=[exercise.cases[rank] for rank in ranks],
        properties=[_renumbered(property, ranks) for property in exercise.properties],
        inputs=[],
        condition="",
        keyboard="",
        flaws=(),  # they are for the teacher, and may quote the solution
        assumptions=(),
        questions=[each._replace(cases=each.cases[::_ONE_IN]) for each in exercise.questions],
        weakness="",
    )
    return thinned, [_on_cases(mistake, list(ranks)) for mistake in mistakes]


def _add_witnesses(exercise: Exercise, mistakes: list[Mistake], kept: set[int]) -> None:
    """Keep a case that shows each mistake, and one that tells it from each of the others."""
    earlier: list[Variant] = []
    for mistake in mistakes:
        for variant in mistake.variants:
            kept.update(showing_cases(variant)[:1])
            for other in earlier:
                kept.update(_separating_case(exercise, variant, other, kept))
        earlier += mistake.variants


def _separating_case(exercise: Exercise, one: Variant, other: Variant, kept: set[int]) -> list[int]:
    """Return a case that tells two variants apart, unless one that is kept already does."""
    if any(_differ(exercise, one[rank], other[rank]) for rank in kept):
        return []
    return [rank for rank in range(len(one)) if _differ(exercise, one[rank], other[rank])][:1]


def _differ(exercise: Exercise, one: Expectation, other: Expectation) -> bool:
    """Tell whether no pupil can match both expectations."""
    if one.depends_on_ties or other.depends_on_ties:
        return False
    return one.kind is not other.kind or not alike(exercise, one.detail, other.detail)


def _renumbered(property: Property, ranks: dict[int, int]) -> Property:
    if not property.pairs:
        return property
    whole = [pair for pair in property.pairs if pair.first in ranks and pair.second in ranks]
    return property._replace(pairs=[Pair(ranks[first], ranks[second]) for first, second in whole])


def _on_cases(mistake: Mistake, ranks: list[int]) -> Mistake:
    variants = [[variant[rank] for rank in ranks] for variant in mistake.variants]
    return mistake._replace(variants=variants)
