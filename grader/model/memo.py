"""Work that depends on a bank alone is done once for a whole class."""

from __future__ import annotations

from functools import wraps
from typing import Callable, TypeVar

from grader.model.exercise import Exercise

Derived = TypeVar("Derived")

_MAX_BANKS = 64


def once_per_bank(derive: Callable[[Exercise], Derived]) -> Callable[[Exercise], Derived]:
    """An exercise holds lists, which `lru_cache` cannot hash: its cases' identity is the key."""
    known: dict[int, tuple[Exercise, Derived]] = {}

    @wraps(derive)
    def remembered(exercise: Exercise) -> Derived:
        found = known.get(id(exercise.cases))
        if found is None:
            if len(known) >= _MAX_BANKS:
                known.clear()
            found = known[id(exercise.cases)] = (exercise, derive(exercise))
        return found[1]

    return remembered
