"""A case: the arguments of one call, and the answers that are right."""

from __future__ import annotations

from enum import Enum
from typing import Any, NamedTuple


class Origin(str, Enum):
    EXAMPLE = "exemple"
    EDGE = "limite"
    WITNESS = "temoin"  # the smallest input that shows a known mistake or a mutant
    DRAWN = "tirage"
    SECOND = "second"  # a property's second call


class Case(NamedTuple):
    origin: Origin
    arguments: list[Any]
    answers: list[Any]  # empty where properties alone decide
