"""Values that a teacher's tests give to a function, and how a line of `entrees` writes them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from grader.authoring.objects import Built, code_of

_MAX_SEEN, _MAX_SEEN_LENGTH = 30, 300


class ShapelessError(Exception):
    """These values have a structure that no word can draw."""


def family(value: Any) -> str:
    if isinstance(value, Built):
        return value.kind
    return "number" if type(value) in (int, float) else type(value).__name__


def is_mixed(items: Any) -> bool:
    """Whether they are of several families, as a record's fields are."""
    return len(set(map(family, items))) > 1


def _code(value: Any) -> str:
    return repr(value) if isinstance(value, Built) else code_of(value)


def distinct(values: Sequence[Any]) -> list[Any]:
    return list({_code(value): value for value in values}.values())


def among(values: Sequence[Any]) -> str:
    """The line that draws these very values."""
    texts = [text for text in map(_code, distinct(values)) if len(text) <= _MAX_SEEN_LENGTH]
    if not texts:
        raise ShapelessError
    return either(texts[:_MAX_SEEN])


def either(lines: Sequence[str]) -> str:
    return lines[0] if len(lines) == 1 else f"parmi({', '.join(lines)})"


def is_sorted(items: Any) -> bool:
    try:
        return list(items) == sorted(items)
    except TypeError:
        return False


def has_duplicates(items: Any) -> bool:
    return len(distinct(list(items))) < len(items)
