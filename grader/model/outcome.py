"""What one call gives: a value, an exception, or a stop."""

from __future__ import annotations

from enum import Enum
from typing import Any, Mapping

from grader.common.record import NamedTuple
from grader.model.case import Case


class Stop(str, Enum):
    """Why a call was cut short. No later case of the batch is run."""

    ENDLESS = "sans_fin"  # a loop is shown to come back to where it was
    STUCK = "sur_place"  # a loop has worked for long, and got no closer to its end
    SLOW = "lenteur"  # the batch has used up its turns
    TIME = "temps"
    WAITING = "attente"
    MEMORY = "memoire"
    SIZE = "taille"
    DISK = "disque"
    CRASH = "plantage"


BY_A_CLOCK = (Stop.TIME, Stop.WAITING)
BY_A_COUNT = (Stop.ENDLESS, Stop.STUCK, Stop.SLOW, Stop.SIZE)  # the same on every machine


class Frame(NamedTuple):
    """A line of the pupil's code that was running."""

    block: str  # the key of a block of the pupil's code
    line: int


class Failure(NamedTuple):
    """An exception or a stop."""

    kind: str  # the exception's name, or a `Stop`
    message: str = ""
    frames: tuple[Frame, ...] = ()  # the pupil's own, innermost last
    helper: str = ""  # the supplied helper that raised it, if one did
    bases: tuple[str, ...] = ()  # the classes that the exception inherits from
    command: int | None = None  # for a stop in a session, the rank of the one that was running

    @property
    def stops(self) -> bool:
        return isinstance(self.kind, Stop)


class Outcome(NamedTuple):
    """What one call or one session gave.

    A session goes on after an exception: its `value` is a transcript, and its `failure` is the
    first exception.
    """

    value: Any = None
    failure: Failure | None = None
    after: list[Any] | None = None  # the arguments after the call, if it touched them
    printed: str = ""
    withheld: bool = False  # emptied, because it might have quoted a reference

    @property
    def stopped(self) -> bool:
        return self.failure is not None and self.failure.stops

    @property
    def stop(self) -> Stop | None:
        return Stop(self.failure.kind) if self.failure and self.stopped else None


class Growth(NamedTuple):
    """The mean number of steps of a call, at two sizes. The second count may be cut short."""

    small: int
    large: int
    is_fast: bool
    is_right: bool
    timed_out: bool = False  # a clock has cut the count short


class Example(NamedTuple):
    """A call that may be quoted in a report. A bare outcome may not: it could hold a reference."""

    case: Case
    outcome: Outcome
    load_failures: Mapping[int, Failure]  # by the rank of the step that failed
