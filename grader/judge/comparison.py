"""Tell whether a call's value is a right answer, and whether it left its arguments alone."""

from __future__ import annotations

import math
from functools import lru_cache, partial
from typing import Any, Callable

from grader.judge import outputs
from grader.model import quantities
from grader.model.case import Case
from grader.model.exercise import Arguments, Comparison, Exercise, Property, Tolerance
from grader.model.outcome import Outcome
from grader.model.values import Instance, Printed, Raised, Transcript, with_leaves

EXACT = Tolerance()
_SEQUENCES = (list, tuple)
_SETS = (set, frozenset)
_NUMBERS = (int, float, complex)


def same(got: Any, expected: Any, tolerance: Tolerance = EXACT) -> bool:
    """Compare what two values hold: 5 is 5.0, a tuple is a list, floats have a tolerance."""
    if got == expected:
        return True
    if isinstance(expected, _NUMBERS):
        got = got if isinstance(got, _NUMBERS) else _as_a_float(got)
        return isinstance(got, _NUMBERS) and _close(got, expected, tolerance)
    if isinstance(expected, _SEQUENCES):
        return isinstance(got, _SEQUENCES) and _same_in_order(got, expected, tolerance)
    if isinstance(expected, dict):
        return isinstance(got, dict) and _same_by_key(got, expected, tolerance)
    if isinstance(expected, _SETS):
        return isinstance(got, _SETS) and same_items(list(got), list(expected), tolerance)
    if quantities.is_a_number(expected):
        are_exact = all(hasattr(each, "denominator") for each in (got, expected))
        return not are_exact and same(got, _as_a_float(expected), tolerance)
    return type(got) is type(expected) and _same_record(got, expected, tolerance)


def _as_a_float(value: Any) -> Any:
    """Turn a decimal or a fraction into a float, and leave any other value as it is."""
    try:
        return float(value) if quantities.is_a_number(value) else value
    except OverflowError:
        return math.inf


def _same_record(got: Any, expected: Any, tolerance: Tolerance) -> bool:
    if isinstance(expected, Transcript):
        return _same_in_order(got.steps, expected.steps, tolerance)
    if isinstance(expected, Raised):
        return expected.kinds[0] in got.kinds
    if isinstance(expected, Printed):
        is_shown = outputs.same_output(got.text, expected.text, partial(same, tolerance=tolerance))
        return is_shown and same(got.value, expected.value, tolerance)
    if isinstance(expected, Instance):  # the copy's own version of the class may keep more
        asked = {name: each for name, each in got.attributes.items() if name in expected.attributes}
        return got.kind == expected.kind and _same_by_key(asked, expected.attributes, tolerance)
    return False


def same_line(got: str, expected: str, tolerance: Tolerance) -> bool:
    return outputs.same_line(got, expected, partial(same, tolerance=tolerance))


def _close(got: complex, expected: complex, tolerance: Tolerance) -> bool:
    if isinstance(got, int) and isinstance(expected, int):
        return False
    if expected != expected:  # NumPy's 0 / 0, which a known mistake may give
        return got != got
    try:
        allowed = max(tolerance.relative * abs(expected), tolerance.absolute)
        return abs(got - expected) <= allowed < math.inf
    except OverflowError:
        return False


def _same_in_order(got: Any, expected: Any, tolerance: Tolerance) -> bool:
    if len(got) != len(expected):
        return False
    return all(same(one, other, tolerance) for one, other in zip(got, expected))


def _same_by_key(got: dict[Any, Any], expected: dict[Any, Any], tolerance: Tolerance) -> bool:
    if got.keys() != expected.keys():
        return False
    return all(same(got[key], value, tolerance) for key, value in expected.items())


def same_items(got: Any, expected: Any, tolerance: Tolerance = EXACT) -> bool:
    """Compare as `same` does, whatever the order of the outer list."""
    if not (isinstance(got, _SEQUENCES) and isinstance(expected, _SEQUENCES)):
        return same(got, expected, tolerance)
    left = list(expected)
    return len(got) == len(left) and all(_take(item, left, tolerance) for item in got)


def _take(item: Any, left: list[Any], tolerance: Tolerance) -> bool:
    """Remove the item from the list, and tell whether it was there."""
    if item in left:
        left.remove(item)
        return True
    for rank, other in enumerate(left):
        if same(item, other, tolerance):
            del left[rank]
            return True
    return False


def alike(exercise: Exercise, got: Any, expected: Any) -> bool:
    """Compare two values as the exercise asks."""
    if isinstance(expected, Transcript) and isinstance(got, Transcript):
        pairs = zip(got.steps, expected.steps)
        return len(got.steps) == len(expected.steps) and all(alike(exercise, *x) for x in pairs)
    compare = _same_in_any_order if exercise.comparison is Comparison.UNORDERED else same
    return compare(got, expected, exercise.tolerance)


def _same_in_any_order(got: Any, expected: Any, tolerance: Tolerance) -> bool:
    """Compare lists in any order. In a dictionary, it is each value's order that is free."""
    if isinstance(got, dict) and isinstance(expected, dict) and got.keys() == expected.keys():
        return all(same_items(got[key], value, tolerance) for key, value in expected.items())
    return same_items(got, expected, tolerance)


def is_right(exercise: Exercise, case: Case, value: Any) -> bool:
    """Tell whether a value is one of the case's answers, or else has all the properties."""
    if not case.answers:
        return not broken_properties(exercise, case, value)
    return value in case.answers or any(alike(exercise, value, answer) for answer in case.answers)


def has_the_items(case: Case, value: Any, tolerance: Tolerance = EXACT) -> bool:
    """Tell whether a value is one of the case's answers, whatever the order of its items."""
    return any(same_items(value, answer, tolerance) for answer in case.answers)


def succeeds(exercise: Exercise, case: Case, outcome: Outcome) -> bool:
    """Tell whether the call gave a right answer, or raised what it must."""
    failure = outcome.failure
    if failure and (failure.stops or not case.must_raise):
        return False
    if failure and not case.script:
        return is_right(exercise, case, Raised([failure.kind, *failure.bases]))
    return is_right(exercise, case, outcome.value)


def is_faultless(exercise: Exercise, case: Case, outcome: Outcome) -> bool:
    """Tell whether the call succeeds, and leaves its arguments as it should."""
    return succeeds(exercise, case, outcome) and not altered(exercise, case, outcome)


def result_of(case: Case, value: Any) -> Any:
    """Return a call's result. In a session, that is what it returns, prints or changes."""
    if not (isinstance(value, Transcript) and case.is_a_call):
        return value
    for command, step in zip(case.script, value.steps):
        if isinstance(step, Printed):
            return step.value if command.shows else "\n".join(outputs.Output.of(step.text).lines)
        if command.shows:
            return step
    return None


def altered(exercise: Exercise, case: Case, outcome: Outcome) -> list[int]:
    """Return the ranks of the arguments that were wrongly changed. Reordering is allowed."""
    if outcome.after is None or exercise.arguments is not Arguments.INTACT:
        return []
    if len(outcome.after) != len(case.arguments):  # they could not even be sent back
        return list(range(len(case.arguments)))
    pairs = enumerate(zip(outcome.after, case.arguments))
    return [rank for rank, (after, before) in pairs if not same_items(after, before)]


def broken_properties(exercise: Exercise, case: Case, value: Any) -> list[str]:
    """Name the properties of a single call that the value does not have."""
    single = [each for each in exercise.properties if each.pairs is None]
    return [each.name for each in single if not holds(exercise, each, case, value)]


def holds(
    exercise: Exercise, property: Property, case: Case, value: Any, other: Any = None
) -> bool:
    """Tell whether a value has a property. It does not if the expression raises."""
    if not case.is_a_call or case.must_raise:
        return True
    results = [result_of(case, value), other]
    if _holds_of(exercise, property, [*results, *case.arguments]):
        return True
    floats = with_leaves(results, _as_a_float)  # the expression may be written for floats
    return _holds_of(exercise, property, [*floats, *case.arguments])


def _holds_of(exercise: Exercise, property: Property, values: list[Any]) -> bool:
    try:
        return bool(predicate(exercise, property)(*values))
    except Exception:
        return False


def predicate(exercise: Exercise, property: Property) -> Callable[..., object]:
    """Compile a property into a function of `resultat`, `autre` and the arguments."""
    parameters = ", ".join(exercise.signature.parameters)
    return _compiled(parameters, property.expression, exercise.tolerance)


@lru_cache(maxsize=None)
def _compiled(parameters: str, expression: str, tolerance: Tolerance) -> Callable[..., object]:
    words = {
        "math": math,
        "proche": partial(same, tolerance=tolerance),
        "memes_elements": partial(same_items, tolerance=tolerance),
    }
    code = f"lambda resultat, autre, {parameters}: (\n{expression}\n)"
    function: Callable[..., object] = eval(code, words)
    return function
