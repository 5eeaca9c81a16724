"""One pupil's line of a class's results, and how its mark comes about."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

from grader.classroom.adjustment import Adjustment
from grader.classroom.amounts import code_before
from grader.classroom.attempts import Attempts
from grader.classroom.entries import Entry, Reason
from grader.classroom.grading import Graded
from grader.classroom.hand_ins import HandIn, Layout
from grader.classroom.intake.matching import Attribution
from grader.classroom.people.lookup import Basis
from grader.classroom.people.roster import Pupil
from grader.model.result import Result


class State(str, Enum):
    MARKED = "note"
    MISSING = "non_rendu"
    TO_CHECK = "a_verifier"


# What a teacher reads in place of a mark.
STATE_LABELS = {State.MARKED: "", State.MISSING: "Non rendu", State.TO_CHECK: "À vérifier"}


@dataclass(frozen=True, eq=False)
class Row:
    name: str  # no other row has it
    group: str = ""
    pupil: Pupil | None = None
    match: Attribution | None = None
    attempts: Attempts = field(default_factory=Attempts)
    questions: tuple[str, ...] = ()  # about whose copy it is
    adjustment: Adjustment | None = None
    revised: Result | None = None  # with the points that the teacher gives to some exercises
    granted: float = 0  # of the bonus, as far as the scale allows
    reminders: tuple[str, ...] = ()  # doubts that an adjustment does not settle

    @property
    def graded(self) -> Graded | None:
        return self.attempts.counted.graded if self.attempts.counted else None

    @property
    def hand_in(self) -> HandIn | None:
        if self.graded:
            return self.graded.hand_in
        return self.match.hand_in if self.match else None

    @property
    def files(self) -> list[Entry]:
        """Those of every version."""
        own = list(self.graded.files) if self.graded else []
        origins = {entry.origin for entry in own}
        others = {x.origin: x for copy in self.attempts.copies for x in copy.files}
        return own + [
            x.aside(Reason.OTHER_VERSION) for x in others.values() if x.origin not in origins
        ]

    @property
    def computed(self) -> Result | None:
        return self.graded.result if self.graded else None

    @property
    def result(self) -> Result | None:
        return self.revised or self.computed

    @property
    def plain_name(self) -> str:
        """Without what tells namesakes apart."""
        return self.pupil.name if self.pupil else self.match.name if self.match else self.name

    @property
    def identifier(self) -> str:
        """A participant number or a login."""
        if self.pupil and (self.pupil.moodle_id or self.pupil.login):
            return self.pupil.moodle_id or self.pupil.login
        hand_in = self.hand_in
        if hand_in is None or self.is_group_work:
            return ""
        return hand_in.name if hand_in.layout is Layout.REPOSITORY else hand_in.moodle_id

    @property
    def own_names(self) -> list[str]:
        """With the one that it has while Moodle hides who it is."""
        anonymous = [f"Participant {self.identifier}"] if self.identifier.isdigit() else []
        return [self.name, self.plain_name, *anonymous]

    @property
    def copy_names(self) -> list[str]:
        """With that of its archive, which an earlier release gave to the row."""
        versions = self.match.versions if self.match else ()
        archives = [x.label.removesuffix(".zip") for x in versions if x.layout is Layout.FOLDER]
        return [*(each.name for each in versions), *archives]

    @property
    def is_group_work(self) -> bool:
        return self.match is not None and self.match.basis is Basis.TOGETHER

    @property
    def is_adjusted(self) -> bool:
        return self.adjustment is not None and self.adjustment.sets_the_mark

    @property
    def may_be_anothers(self) -> bool:
        """Whether it is the copy of a pupil who has their own row."""
        return self.match is not None and self.match.basis is Basis.AMBIGUOUS

    @property
    def computed_mark(self) -> float | None:
        return self.computed.mark if self.computed else None

    @property
    def lateness(self) -> str:
        return self.attempts.counted.lateness if self.attempts.counted else ""

    @property
    def penalty(self) -> float:
        """A mark that the teacher has typed bears none."""
        return (
            self.attempts.counted.penalty if self.attempts.counted and not self.is_adjusted else 0
        )

    @property
    def bonus(self) -> float:
        return self.adjustment.bonus.value if self.adjustment and self.adjustment.bonus else 0

    @property
    def mark_before_bonus(self) -> float | None:
        if self.adjustment and self.is_adjusted:
            return self.adjustment.worth
        if self.revised:
            return None if self.revised.mark is None else max(0, self.revised.mark - self.penalty)
        return self.attempts.counted.mark if self.attempts.counted else None

    @property
    def mark(self) -> float | None:
        before = self.mark_before_bonus
        return None if before is None else round(before + self.granted, 6)

    @property
    def code(self) -> str:
        """What Pronote takes in place of the mark."""
        return code_before(self.adjustment.code, self.mark) if self.adjustment else ""

    @property
    def doubts(self) -> tuple[str, ...]:
        counted = self.attempts.counted
        return (
            *self.questions,
            *self.attempts.doubts,
            *(counted.concerns.doubts if counted else ()),
        )

    @property
    def state(self) -> State:
        if self.mark is not None:
            return State.MARKED
        is_open = self.doubts or self.revised
        return State.TO_CHECK if is_open and not self.is_adjusted else State.MISSING

    @property
    def to_look_at(self) -> tuple[str, ...]:
        is_settled = self.is_adjusted or (self.revised and self.mark is not None)
        return self.reminders if is_settled else self.doubts + self.reminders
