"""The result of grading one submission. Every report is rendered from it."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple


class Status(str, Enum):
    PASSED = "reussi"
    PARTIAL = "partiel"
    FAILED = "echoue"
    ABSENT = "absent"
    UNGRADED = "non_evalue"


class Place(NamedTuple):
    file: str
    cell: int | None
    line: int
    code: str

    def __str__(self) -> str:
        return f"{self.file}, {f'cellule {self.cell}, ' if self.cell else ''}ligne {self.line}"


class Counterexample(NamedTuple):
    call: str
    expected: str
    got: str


class Problem(NamedTuple):
    """The one thing to tell the pupil about an exercise."""

    explanation: str
    mistake: str | None = None
    counterexample: Counterexample | None = None
    place: Place | None = None
    printed: str = ""


class Criterion(NamedTuple):
    name: str
    passed: bool
    points: float
    out_of: float


class Verdict(NamedTuple):
    id: str
    name: str
    status: Status
    points: float
    out_of: float
    criteria: list[Criterion]
    problem: Problem | None
    remarks: list[str]
    definition: Place | None
    attempted: bool  # False for a missing function or an untouched starter


class Result(NamedTuple):
    file: str
    title: str
    verdicts: list[Verdict]
    mark: float | None  # None while an exercise is ungraded
    scale: float
    remarks: list[str]
    indicative: bool = False

    @property
    def passed(self) -> bool:
        return bool(self.verdicts) and all(verdict.status is Status.PASSED for verdict in self.verdicts)
