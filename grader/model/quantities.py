"""Dates, times, durations, decimals and fractions: values that JSON and marshal do not know.

The worker loads this module at each start. Their libraries are imported only when one is made.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The library of each type.
LIBRARIES = {
    "date": "datetime",
    "time": "datetime",
    "datetime": "datetime",
    "timedelta": "datetime",
    "Decimal": "decimal",
    "Fraction": "fractions",
}
_MAX_DIGITS = 2000  # beyond which comparing two numbers would be slow


def kind_of(value: object) -> str:
    """Return the name of its type among `LIBRARIES`, or nothing. A pupil's `Fraction` is none."""
    for base in type(value).__mro__:
        if LIBRARIES.get(base.__name__) == base.__module__:
            return base.__name__
    return ""


def is_a_number(value: object) -> bool:
    """Tell whether it is a `Decimal` or a `Fraction`."""
    return kind_of(value) in ("Decimal", "Fraction")


def type_named(kind: str) -> Any:
    """Import one of the types of `LIBRARIES`."""
    return getattr(__import__(LIBRARIES[kind]), kind)


def fields_of(value: Any) -> list[Any] | None:
    """Return the plain values that `made_of` takes, or None for an infinite or a huge decimal."""
    kind = kind_of(value)
    if kind == "timedelta":
        return [kind, value.days, value.seconds, value.microseconds]
    if kind == "Fraction":
        return [kind, value.numerator, value.denominator]
    if kind == "Decimal":
        return [kind, str(value)] if _is_of_a_usual_size(value) else None
    return [kind, type_named(kind).isoformat(value)]


def made_of(fields: Any) -> Any:
    """Undo `fields_of`. Fields that a worker has forged raise what malformed JSON does."""
    kind, *parts = fields
    made = type_named(kind)
    if kind in ("date", "time", "datetime"):
        return made.fromisoformat(*parts)
    if kind == "Fraction" and len(parts) != 2:
        raise ValueError("a fraction is two integers")
    try:
        value = made(*parts)
    except ArithmeticError:
        raise ValueError("no such number") from None
    if kind == "Decimal" and not _is_of_a_usual_size(value):
        raise ValueError("an infinite or a huge decimal")
    return value


def _is_of_a_usual_size(decimal: Any) -> bool:
    is_short = len(str(decimal)) <= _MAX_DIGITS
    return is_short and decimal.is_finite() and abs(decimal.adjusted()) <= _MAX_DIGITS
