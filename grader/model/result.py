"""The result of grading one copy. Every report is rendered from it."""

from __future__ import annotations

from enum import Enum
from typing import Any, Sequence

from grader.common.record import NamedTuple
from grader.model.mistakes import Nature


class Status(str, Enum):
    """How an exercise went."""

    PASSED = "reussi"
    PARTIAL = "partiel"
    FAILED = "echoue"
    ABSENT = "absent"
    UNGRADED = "non_evalue"


class Place(NamedTuple):
    """A line of the copy, with its text."""

    file: str
    cell: int | None
    line: int
    code: str

    def __str__(self) -> str:
        cell = f", cellule {self.cell}" if self.cell else ""
        return f"{self.file}{cell}, ligne {self.line}"


class Counterexample(NamedTuple):
    """A call that shows the fault, worded for a report."""

    call: str
    expected: str
    got: str
    given: Sequence[Any] = ()  # its arguments, or its script
    raised_at: Place | None = None
    message: str = ""  # the teacher's, for this test


class Slip(NamedTuple):
    """A small fault that one edit mends."""

    nature: Nature
    place: Place


class Trace(NamedTuple):
    """A call, step by step. The first column says when, and the others are variables."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    file: str = ""
    lines: Sequence[int] = ()  # where each row was noted in that file, or 0


class Problem(NamedTuple):
    """The one thing to tell the pupil about an exercise."""

    explanation: str
    mistake: str | None = None  # its id in the JSON report, by which a class's problems are grouped
    counterexample: Counterexample | None = None
    place: Place | None = None
    printed: str = ""
    trace: Trace | None = None
    is_the_packs: bool = False  # whether `mistake` is one that the pack knows
    covers: Nature | None = None  # the kind of slip that it explains, which then gets no question
    questions: Sequence[str] = ()  # those on the faulty lines, with which the explanation ends
    first_wrong_step: str = ""  # of its call: it is looked for only where hints are wanted


class Criterion(NamedTuple):
    """One line of an exercise's marking scheme.

    It may hold and earn nothing, as a starter's do, or fail and earn a part, after a slip.
    """

    name: str
    passed: bool | None  # None if it could not be checked
    points: float
    out_of: float


class Ground(str, Enum):
    """What a wrong function's points rest on."""

    REPAIR = "reparation"
    BORROWING = "emprunt"
    PROGRESS = "progres"
    METHODS = "methodes"
    MISTAKE = "erreur_connue"
    STEP = "etape"
    CRITERIA = "criteres"
    GUESS = "hasard"
    TABLE = "table"
    STARTER = "depart"
    TEACHER = "professeur"
    TESTS = "tests"


class Justification(NamedTuple):
    """Why a wrong function gets its points, with the sentence that says so."""

    ground: Ground
    sentence: str


class Question(NamedTuple):
    """What the teacher must say, before an exercise of a copy can be marked."""

    key: str  # of the exercise's YAML, which keeps the answer
    text: str
    call: str = ""  # a small one that depends on it
    expected: str = ""  # what the solution gives there
    got: str = ""  # what the copy does
    behaviour: str = ""  # the same for copies that answer alike, and empty for those that fail


class Verdict(NamedTuple):
    """The points and the feedback for one exercise."""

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
    justification: Justification | None = None  # None unless it is written, and loses points
    slips: Sequence[Slip] = ()
    patch: Sequence[str] = ()  # the repair, as a diff: for the teacher's eyes only
    behaviour: str = ""  # the same for wrong functions that give the same on every case
    questions: Sequence[Question] = ()  # those that it waits on
    to_review: Sequence[str] = ()  # why the teacher should read it, before they sign its points
    by_hand: bool = False  # only the teacher can mark it
    answer: str = ""  # what the pupil has written for it, if so
    has_points: bool = True  # it has none in a graded test
    hints: Sequence[str] = ()  # in the order in which a pupil gets them, if they were asked for
    fingerprint: int = 0  # a number that then changes with the code that was run

    @property
    def awaits_the_teacher(self) -> bool:
        return self.by_hand and self.status is Status.UNGRADED


class Listing(NamedTuple):
    """Some of the copy's code, to be shown under a title."""

    title: str
    code: str


class FileUse(NamedTuple):
    """What one of the copy's files turned out to hold."""

    name: str
    error: str = ""  # why it could not be read
    functions: Sequence[str] = ()  # those that were asked for, and that it has tackled
    other_code: bool = False  # it holds more than imports, trials and untouched starters
    has_starter: bool = False
    is_used: bool = False  # the mark rests on it
    listings: Sequence[Listing] = ()


class NextUp(NamedTuple):
    """The exercise or the assignment to offer to a pupil who has succeeded."""

    name: str
    title: str


class Result(NamedTuple):
    """The mark and the feedback for one copy."""

    file: str
    title: str
    verdicts: list[Verdict]
    mark: float | None  # None while an exercise is ungraded
    scale: float
    remarks: list[str]
    indicative: bool = False
    files: Sequence[FileUse] = ()
    choices: Sequence[str] = ()  # the remarks that say which of several files was marked
    crashes: Sequence[str] = ()  # the tracebacks of our own faults
    is_a_test: bool = False  # only the examples were checked, and there is no mark
    next_up: NextUp | None = None
    was_cut_short: bool = False  # a worker was stopped by something else than the work that it did

    @property
    def marked(self) -> list[Verdict]:
        """Return the verdicts, but for those that are left to the teacher's hand."""
        return [verdict for verdict in self.verdicts if not verdict.awaits_the_teacher]

    @property
    def so_far(self) -> tuple[float, float] | None:
        """Return the mark and its scale, without the questions that are left to the teacher."""
        if self.mark is not None:
            return self.mark, self.scale
        if self.is_a_test:
            return None
        if not self.marked or any(each.status is Status.UNGRADED for each in self.marked):
            return None
        earned = sum(verdict.points for verdict in self.marked)
        return round(earned, 6), round(sum(verdict.out_of for verdict in self.marked), 6)

    @property
    def passed(self) -> bool:
        statuses = {verdict.status for verdict in self.marked}
        has_nothing_to_check = self.is_a_test and bool(self.verdicts) and not statuses
        return statuses == {Status.PASSED} or has_nothing_to_check
