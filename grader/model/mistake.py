"""A known mistake: a hint, and how the wrong solutions that earn it behave on each case."""

from __future__ import annotations

from enum import Enum
from typing import Any, List, Mapping

from grader.common.record import NamedTuple
from grader.model.slip import Nature


class Expect(str, Enum):
    RIGHT = "="
    ANYTHING = "?"  # it depends on a tie
    AMONG = "m"  # it shows only on ties: the detail lists the values that it may give
    ALTERS = "a"  # the right answer, but the arguments are changed
    VALUE = "v"  # the detail is the wrong value
    RAISES = "e"  # the detail is the exception's name
    BREAKS = "p"  # properties alone decide: the detail lists those that it lacks


class Expectation(NamedTuple):
    """What a wrong solution does on one case."""

    kind: Expect
    detail: Any = None

    @property
    def depends_on_ties(self) -> bool:
        return self.kind in (Expect.ANYTHING, Expect.AMONG)

    @property
    def is_surely_wrong(self) -> bool:
        return self.kind is not Expect.RIGHT and not self.depends_on_ties


Variant = List[Expectation]  # one for each case of the bank


class Mistake(NamedTuple):
    id: str
    hint: str
    variants: list[Variant]
    worth: float | None = None  # the share of the points that it leaves, if its author says
    causes: Mapping[Nature, str] = {}  # what to ask, if the repair is of that nature
