"""Put criteria on the teacher's scale, so that every figure adds up to the one above it."""

from __future__ import annotations

import math
from typing import Sequence

from grader.marking.criteria import share
from grader.model.result import Criterion, Status, Verdict

_HUNDREDTH = 0.01


def shared_out(scale: float, weights: Sequence[float]) -> list[float]:
    """Return what each exercise is worth: six of them, out of 20, are worth 3.34 or 3.33."""
    return apportion(scale, weights, _HUNDREDTH)


def apportion(total: float, weights: Sequence[float], unit: float) -> list[float]:
    """Split a total into multiples of `unit` that follow the weights, by largest remainders."""
    if not any(weights):
        return [0.0 for _ in weights]
    units = round(total / unit)
    exact = [units * weight / sum(weights) for weight in weights]
    shares = [math.floor(value + 1e-9) for value in exact]
    neediest = sorted(range(len(shares)), key=lambda rank: round(shares[rank] - exact[rank], 9))
    for rank in neediest[: units - sum(shares)]:
        shares[rank] += 1
    return [round(count * unit, 6) for count in shares]


def weighed(criteria: list[Criterion], top: float) -> tuple[float, list[Criterion]]:
    """Return an exercise's points out of `top`, and its criteria on that scale."""
    points = rounded(share(criteria) * top, top, _HUNDREDTH)
    earned = apportion(points, [each.points for each in criteria], _HUNDREDTH)
    lost = apportion(top - points, [each.out_of - each.points for each in criteria], _HUNDREDTH)
    return points, [
        criterion._replace(points=won, out_of=round(won + missed, 6))
        for criterion, won, missed in zip(criteria, earned, lost)
    ]


def mark_of(verdicts: list[Verdict], scale: float, step: float) -> float | None:
    """Add the exercises up. There is no mark while one of them is ungraded."""
    statuses = {verdict.status for verdict in verdicts}
    if Status.UNGRADED in statuses:
        return None
    if statuses == {Status.PASSED}:
        return scale
    just_below_full = scale * (1 - 1e-9)  # even a fault that weighs next to nothing must show
    earned = sum(verdict.points for verdict in verdicts)
    return rounded(min(earned, just_below_full), scale, step)


def rounded(points: float, out_of: float, step: float) -> float:
    """Round to the nearest step, halves up, but never up to the full mark."""
    if points >= out_of * (1 - 1e-12):
        return round(out_of, 6)
    nearest = math.floor(points / step + 0.5 + 1e-9)
    below_full = math.ceil(out_of / step - 1e-9) - 1
    return round(min(nearest, below_full) * step, 6)
