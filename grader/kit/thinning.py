"""Keep part of a bank: enough to catch and name every known mistake, too little to be worth memorising."""

from __future__ import annotations

from typing import Any

from grader.judge.comparison import alike
from grader.judge.mistakes import showing_cases
from grader.model import Exercise, Expect, Mistake, Origin

_ONE_IN = 4
_TOO_FEW = 16  # of a truth table, every line is needed


def thin(exercise: Exercise, mistakes: list[Mistake]) -> tuple[Exercise, list[Mistake]]:
    cases = exercise.cases
    kept = {n for n, case in enumerate(cases) if case.origin in (Origin.EXAMPLE, Origin.EDGE, Origin.WITNESS)}
    kept |= set(range(0, len(cases), _ONE_IN if len(cases) > _TOO_FEW else 1))
    kept |= {n for property in exercise.properties for pair in (property.pairs or [])[::_ONE_IN] for n in pair}
    variants = [(mistake.id, variant) for mistake in mistakes for variant in mistake.variants]
    for rank, (id, variant) in enumerate(variants):
        kept.update(showing_cases(variant)[:1])
        for other in (other for other_id, other in variants[:rank] if other_id != id):
            if not any(_differ(exercise, variant[n], other[n]) for n in kept):
                kept.update([n for n in range(len(cases)) if _differ(exercise, variant[n], other[n])][:1])
    ranks = {old: new for new, old in enumerate(sorted(kept))}
    properties = [
        property._replace(pairs=[[ranks[n] for n in pair] for pair in property.pairs if kept.issuperset(pair)])
        if property.pairs
        else property
        for property in exercise.properties
    ]
    return (
        exercise._replace(cases=[cases[n] for n in ranks], properties=properties, inputs=[], condition=""),
        [
            mistake._replace(variants=[[variant[n] for n in ranks] for variant in mistake.variants])
            for mistake in mistakes
        ],
    )


def _differ(exercise: Exercise, one: list[Any], other: list[Any]) -> bool:
    """Whether no pupil can match both expectations."""
    if {one[0], other[0]} & {Expect.ANYTHING, Expect.AMONG}:
        return False
    return bool(one[0] != other[0]) or not alike(exercise, one[-1], other[-1])
