"""Whether a value is a right answer to a case."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any, Callable, Sequence

from grader.model import Case, Comparison, Exercise, Outcome, Property

_SEQUENCES = (list, tuple)
_NUMBERS = (int, float, complex)


def same(got: Any, expected: Any, tolerance: Sequence[float] = (0, 0)) -> bool:
    """Equality of what two values hold: 5 is 5.0, a tuple is a list, and floats have a tolerance."""
    if got == expected:
        return True
    if isinstance(expected, _NUMBERS):
        if not isinstance(got, _NUMBERS) or (isinstance(got, int) and isinstance(expected, int)):
            return False
        if expected != expected:  # NumPy's 0 / 0, which a known mistake may give
            return bool(got != got)
        try:
            return bool(abs(got - expected) <= max(tolerance[0] * abs(expected), tolerance[1]) < math.inf)
        except OverflowError:
            return False
    if isinstance(expected, _SEQUENCES):
        return (
            isinstance(got, _SEQUENCES)
            and len(got) == len(expected)
            and all(same(one, other, tolerance) for one, other in zip(got, expected))
        )
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(same(got[key], value, tolerance) for key, value in expected.items())
        )
    if isinstance(expected, (set, frozenset)) and isinstance(got, (set, frozenset)):
        return same_items(list(got), list(expected), tolerance)
    return False


def same_items(got: Any, expected: Any, tolerance: Sequence[float] = (0, 0)) -> bool:
    """`same`, whatever the order of the outer list."""
    if not (isinstance(got, _SEQUENCES) and isinstance(expected, _SEQUENCES)):
        return same(got, expected, tolerance)
    if len(got) != len(expected):
        return False
    left = list(expected)
    for item in got:
        if item in left:
            left.remove(item)
            continue
        match = next((rank for rank, other in enumerate(left) if same(item, other, tolerance)), None)
        if match is None:
            return False
        del left[match]
    return True


def alike(exercise: Exercise, got: Any, expected: Any) -> bool:
    compare = same_items if exercise.comparison is Comparison.UNORDERED else same
    return compare(got, expected, exercise.tolerance)


def is_right(exercise: Exercise, case: Case, value: Any) -> bool:
    if case.answers:
        return value in case.answers or any(alike(exercise, value, answer) for answer in case.answers)
    return not broken_properties(exercise, case, value)


def succeeds(exercise: Exercise, case: Case, outcome: Outcome) -> bool:
    """Whether the call returned, and returned a right answer."""
    return not outcome.failure and is_right(exercise, case, outcome.value)


def broken_properties(exercise: Exercise, case: Case, value: Any) -> list[str]:
    """The names of the properties of a single call that the value does not have."""
    return [p.name for p in exercise.properties if p.pairs is None and not holds(exercise, p, case, value)]


def holds(exercise: Exercise, property: Property, case: Case, value: Any, other: Any = None) -> bool:
    """A value of the wrong shape makes the expression raise, and so does not have the property."""
    try:
        return bool(predicate(exercise, property.expression)(*case.arguments, value, other))
    except Exception:
        return False


def predicate(exercise: Exercise, expression: str) -> Callable[..., object]:
    """A property's expression as a function of the arguments, `resultat` and `autre`."""
    return _compiled(", ".join(exercise.signature.parameters), expression, tuple(exercise.tolerance))


@lru_cache(maxsize=None)
def _compiled(parameters: str, expression: str, tolerance: tuple[float, ...]) -> Callable[..., object]:
    words = {
        "math": math,
        "proche": lambda got, expected: same(got, expected, tolerance),
        "memes_elements": lambda got, expected: same_items(got, expected, tolerance),
    }
    function: Callable[..., object] = eval(f"lambda resultat, autre, {parameters}: (\n{expression}\n)", words)
    return lambda *values: function(*values[-2:], *values[:-2])
