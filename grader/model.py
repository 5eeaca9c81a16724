"""What is asked (exercise, assignment, case) and what a call gives (outcome). Plain, immutable records."""

from __future__ import annotations

from enum import Enum
from typing import Any, NamedTuple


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


class Comparison(str, Enum):
    EQUAL = "egalite"
    UNORDERED = "sans_ordre"
    PROPERTIES = "proprietes"


class Property(NamedTuple):
    name: str
    expression: str
    points: float
    pairs: list[list[int]] | None  # for a property with a second call: a case's index, and that call's


class Exercise(NamedTuple):
    signature: Signature
    statement: str
    reminder: str  # what the arguments look like, for a function written for other ones
    forbidden: list[str]
    comparison: Comparison
    tolerance: list[float]  # relative, absolute
    points: list[float]  # for the examples, the edge cases, and every case
    properties: list[Property]
    inputs: list[list[str]]  # a name and its strategy's expression, in drawing order
    condition: str
    cases: list[Case]  # the examples, then the others from the smallest


class Expect(str, Enum):
    """What a known mistake does on one case."""

    RIGHT = "="
    ANYTHING = "?"  # it depends on a tie
    AMONG = "m"  # the same, for a mistake that shows only on ties: the values that it may give
    ALTERS = "a"  # the right answer, but the arguments are changed
    VALUE = "v"
    RAISES = "e"
    BREAKS = "p"  # where properties alone decide: those that it does not have


class Mistake(NamedTuple):
    id: str
    hint: str
    # For each variant, for each case: an `Expect`, then the value, exception or properties that go with it.
    variants: list[list[list[Any]]]


class Stop(str, Enum):
    """Why a call was cut short. No later case of the batch is run."""

    TIME = "temps"
    SLOW = "lenteur"
    WAITING = "attente"
    MEMORY = "memoire"
    SIZE = "taille"
    DISK = "disque"
    CRASH = "plantage"


class Failure(NamedTuple):
    """An exception or a stop, with the pupil's own frames as (block key, line), innermost last."""

    kind: str  # the exception's name, or a `Stop`
    message: str = ""
    frames: tuple[tuple[str, int], ...] = ()

    @property
    def stops(self) -> bool:
        return isinstance(self.kind, Stop)


class Outcome(NamedTuple):
    value: Any = None
    failure: Failure | None = None
    after: list[Any] | None = None  # the arguments after the call, if it touched them
    printed: str = ""

    @property
    def stopped(self) -> bool:
        return self.failure is not None and self.failure.stops
