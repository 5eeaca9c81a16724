"""Which cases of a bank pupils are given, in a kit or a page. They can be learnt by heart."""

from __future__ import annotations

from grader.model.case import Origin
from grader.model.exercise import Exercise

_ONE_IN = 4
_TOO_FEW = 16  # of a truth table, every line is needed
_ALWAYS_KEPT = (Origin.EXAMPLE, Origin.EDGE, Origin.WITNESS)


def sample_of(exercise: Exercise) -> set[int]:
    """Give their ranks. A kit adds a few, to tell the known mistakes apart."""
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
