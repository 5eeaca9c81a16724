"""Keep part of a bank: enough to catch each mutant and name each known mistake."""

from __future__ import annotations

from grader.errors import GraderError
from grader.judge.comparison import alike
from grader.judge.mistakes import showing_cases
from grader.model.case import Origin
from grader.model.exercise import Exercise, Pair, Property
from grader.model.mistake import Expectation, Mistake, Variant

_ONE_IN = 4
_TOO_FEW = 16  # of a truth table, every line is needed
_ALWAYS_KEPT = (Origin.EXAMPLE, Origin.EDGE, Origin.WITNESS)


def thin(exercise: Exercise, mistakes: list[Mistake]) -> tuple[Exercise, list[Mistake]]:
    """Give what pupils may have of a bank. An exercise that marks nobody is refused."""
    if exercise.flaws:
        id = exercise.signature.id
        raise GraderError(f"L'exercice {id} ne peut pas être distribué. {exercise.flaws[0]}")
    kept = _sample(exercise)
    _add_witnesses(exercise, mistakes, kept)
    kept -= {rank for rank in kept if exercise.cases[rank].may_hold_a_solution}
    ranks = {old: new for new, old in enumerate(sorted(kept))}
    thinned = exercise._replace(
        cases=[exercise.cases[rank] for rank in ranks],
        properties=[_renumbered(property, ranks) for property in exercise.properties],
        inputs=[],
        condition="",
        keyboard="",
    )
    return thinned, [_on_cases(mistake, list(ranks)) for mistake in mistakes]


def _sample(exercise: Exercise) -> set[int]:
    cases = exercise.cases
    step = _ONE_IN if len(cases) > _TOO_FEW else 1
    kept = set(range(0, len(cases), step))
    kept.update(rank for rank, case in enumerate(cases) if case.origin in _ALWAYS_KEPT)
    kept.update(rank for rank, case in enumerate(cases) if case.is_telling)
    for property in exercise.properties:
        pairs = property.pairs or []
        for pair in pairs[::_ONE_IN]:
            kept.update(pair)
    return kept


def _add_witnesses(exercise: Exercise, mistakes: list[Mistake], kept: set[int]) -> None:
    """A case that shows each mistake, and one that tells it from each of the others."""
    earlier: list[Variant] = []
    for mistake in mistakes:
        for variant in mistake.variants:
            kept.update(showing_cases(variant)[:1])
            for other in earlier:
                kept.update(_telling_case(exercise, variant, other, kept))
        earlier += mistake.variants


def _telling_case(exercise: Exercise, one: Variant, other: Variant, kept: set[int]) -> list[int]:
    if any(_differ(exercise, one[rank], other[rank]) for rank in kept):
        return []
    return [rank for rank in range(len(one)) if _differ(exercise, one[rank], other[rank])][:1]


def _differ(exercise: Exercise, one: Expectation, other: Expectation) -> bool:
    """Whether no pupil can match both expectations."""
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
