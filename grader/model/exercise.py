"""What is asked: exercises, and the assignments (devoirs) that gather them."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from grader.model.case import Case
from grader.model.slip import Rates


class Limits(NamedTuple):
    call: float = 1.0  # processor seconds for one call
    batch: float = 15.0  # processor seconds for all of an exercise's cases, imports included
    waiting: float = 2.0  # seconds spent blocked
    memory: int = 1024  # megabytes


class Signature(NamedTuple):
    """What is known of an exercise without opening its bank."""

    id: str
    title: str
    name: str
    parameters: list[str]
    aliases: list[str]
    uses: list[str]  # transitive, each helper before those that use it
    starter: str

    def spelt(self, name: str | None = None) -> str:
        return f"{name or self.name}({', '.join(self.parameters)})"


class Item(NamedTuple):
    """An exercise as an assignment asks for it."""

    exercise: str
    name: str
    weight: float = 1
    starter: str = ""


class Assignment(NamedTuple):
    name: str
    title: str
    items: list[Item]
    rates: Rates = Rates()


class Comparison(str, Enum):
    EQUAL = "egalite"
    UNORDERED = "sans_ordre"
    PROPERTIES = "proprietes"


class Tolerance(NamedTuple):
    relative: float = 0
    absolute: float = 0


class Weights(NamedTuple):
    """The points of the criteria that every exercise has."""

    examples: float
    edges: float
    all_cases: float


class Pair(NamedTuple):
    """The ranks of two cases that a property compares."""

    first: int
    second: int


class Property(NamedTuple):
    name: str
    expression: str
    points: float
    pairs: list[Pair] | None  # None if it is about one call


class Input(NamedTuple):
    """A line of `entrees`."""

    name: str
    expression: str


class Exercise(NamedTuple):
    signature: Signature
    statement: str
    reminder: str  # what the arguments look like, for a function written for other ones
    forbidden: list[str]
    comparison: Comparison
    tolerance: Tolerance
    points: Weights
    properties: list[Property]
    inputs: list[Input]  # in drawing order
    condition: str
    cases: list[Case]  # the examples, then the others from the smallest
