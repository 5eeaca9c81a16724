"""One pupil's row in a class's results: who they are, what they handed in, and their mark.

The mark starts from the attempt that counts. The teacher's points replace those of some exercises,
the late penalty is taken off, and the bonus comes last. A mark or a code that the teacher has
typed replaces all of that but the bonus.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from grader.classroom.adjustments.lines import Adjustment, code_before
from grader.classroom.attempts import DECIMALS, Attempts, after_penalty
from grader.classroom.grading import Graded
from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import HandIn, Layout
from grader.classroom.intake.matching import Attribution
from grader.classroom.people.lookup import MatchBasis
from grader.classroom.people.roster import Pupil
from grader.model.efforts import Effort, greatest
from grader.model.result import Result, Verdict


class State(str, Enum):
    """Whether a row has a mark, and why it may have none."""

    MARKED = "note"
    MISSING = "non_rendu"
    TO_CHECK = "a_verifier"


# A teacher reads these in place of a mark.
STATE_LABELS = {State.MARKED: "", State.MISSING: "Non rendu", State.TO_CHECK: "À vérifier"}


@dataclass(frozen=True, eq=False)
class Row:
    """A pupil of the roster, or a copy that is nobody's for sure."""

    name: str  # no other row has it
    group: str = ""
    pupil: Pupil | None = None
    match: Attribution | None = None
    attempts: Attempts = field(default_factory=Attempts)
    questions: tuple[str, ...] = ()  # about whose copy it is
    adjustment: Adjustment | None = None
    revised: Result | None = None  # with the points that the teacher gives to some exercises
    granted: float = 0  # the part of the bonus that keeps the mark within the scale
    reminders: tuple[str, ...] = ()  # doubts that an adjustment does not settle
    accepted: frozenset[str] = frozenset()  # the exercises whose points the teacher has reviewed

    # The mark

    @property
    def mark(self) -> float | None:
        before = self.mark_before_bonus
        return None if before is None else round(before + self.granted, DECIMALS)

    @property
    def mark_before_bonus(self) -> float | None:
        if self.adjustment and self.is_adjusted:
            return self.adjustment.worth
        if self.revised:
            return after_penalty(self.revised.mark, self.penalty)
        return self.attempts.mark

    @property
    def computed_mark(self) -> float | None:
        """Return the grader's own mark, before any penalty or adjustment."""
        return self.computed.mark if self.computed else None

    @property
    def is_adjusted(self) -> bool:
        """Tell whether the teacher has typed a mark, or a code in its place."""
        return self.adjustment is not None and self.adjustment.sets_the_mark

    @property
    def lateness(self) -> str:
        return self.attempts.counted.lateness if self.attempts.counted else ""

    @property
    def penalty(self) -> float:
        """Return the late penalty. A mark that the teacher has typed bears none."""
        counted = self.attempts.counted
        return counted.penalty if counted and not self.is_adjusted else 0

    @property
    def bonus(self) -> float:
        """Return the bonus that the teacher has typed, which may be more than is granted."""
        return self.adjustment.bonus.value if self.adjustment and self.adjustment.bonus else 0

    @property
    def code(self) -> str:
        """Return the code that Pronote takes in place of the mark, if there is one."""
        return code_before(self.adjustment.code, self.mark) if self.adjustment else ""

    @property
    def state(self) -> State:
        if self.mark is not None:
            return State.MARKED
        may_get_a_mark = self.doubts or self.revised or self.left_to_mark
        return State.TO_CHECK if may_get_a_mark and not self.is_adjusted else State.MISSING

    @property
    def doubts(self) -> tuple[str, ...]:
        """Return every doubt about the copy: whose it is, which attempt counts, what it holds."""
        counted = self.attempts.counted
        return (*self.questions, *self.attempts.doubts, *(counted.doubts if counted else ()))

    @property
    def to_look_at(self) -> tuple[str, ...]:
        """Return what the teacher has still to check. A mark of their own settles the doubts."""
        is_settled = self.is_adjusted or (self.revised and self.mark is not None)
        return self.reminders if is_settled else self.doubts + self.reminders

    @property
    def unsigned(self) -> list[Verdict]:
        """Return the exercises of a copy whose mark the teacher has not replaced."""
        return self.result.verdicts if self.result and not self.is_adjusted else []

    @property
    def left_to_mark(self) -> list[Verdict]:
        """Return the questions that the teacher has still to mark by hand."""
        return [verdict for verdict in self.unsigned if verdict.awaits_the_teacher]

    @property
    def to_review(self) -> list[str]:
        """Return why the teacher should read the copy, before they sign its mark."""
        return [f"{each.name} : {reason}" for each in self.unsigned for reason in each.to_review]

    # The copy

    @property
    def graded(self) -> Graded | None:
        """Return the version that counts."""
        return self.attempts.counted.graded if self.attempts.counted else None

    @property
    def computed(self) -> Result | None:
        """Return the grader's own result."""
        return self.graded.result if self.graded else None

    @property
    def computed_verdicts(self) -> list[Verdict]:
        return self.computed.verdicts if self.computed else []

    @property
    def result(self) -> Result | None:
        """Return the result that the pupil reads, with the teacher's points."""
        result = self.revised or self.computed
        if not (result and self.accepted):
            return result
        verdicts = [
            x._replace(to_review=()) if x.id in self.accepted else x for x in result.verdicts
        ]
        return result._replace(verdicts=verdicts)

    @property
    def hand_in(self) -> HandIn | None:
        if self.graded:
            return self.graded.hand_in
        return self.match.hand_in if self.match else None

    @property
    def files(self) -> list[Entry]:
        """Return the files of the version that counts, then those of the others, set aside."""
        own = list(self.graded.files) if self.graded else []
        origins = {entry.origin for entry in own}
        every = {entry.origin: entry for copy in self.attempts.copies for entry in copy.files}
        others = [entry for origin, entry in every.items() if origin not in origins]
        return own + [entry.aside(Reason.OTHER_VERSION) for entry in others]

    @property
    def efforts(self) -> Mapping[str, Effort]:
        """Return the tries and the hints, by function, from the version that tells of most."""
        return greatest(each for copy in self.attempts.copies for each in copy.efforts.values())

    # The pupil

    @property
    def plain_name(self) -> str:
        """Return the name without the suffix that tells namesakes apart."""
        return self.pupil.name if self.pupil else self.match.name if self.match else self.name

    @property
    def identifier(self) -> str:
        """Return their Moodle participant number or their login, if either is known."""
        if self.pupil and (self.pupil.moodle_id or self.pupil.login):
            return self.pupil.moodle_id or self.pupil.login
        hand_in = self.hand_in
        if hand_in is None or self.is_group_work:
            return ""
        return hand_in.name if hand_in.layout is Layout.REPOSITORY else hand_in.moodle_id

    @property
    def own_names(self) -> list[str]:
        """Return the pupil's names, with the one that they have while Moodle hides who they are."""
        anonymous = [f"Participant {self.identifier}"] if self.identifier.isdigit() else []
        return [self.name, self.plain_name, *anonymous]

    @property
    def copy_names(self) -> list[str]:
        """Return the copy's names, with its archive's, which an earlier release gave to the row."""
        versions = self.match.versions if self.match else ()
        archives = [x.label.removesuffix(".zip") for x in versions if x.layout is Layout.FOLDER]
        return [*(version.name for version in versions), *archives]

    @property
    def is_group_work(self) -> bool:
        return self.match is not None and self.match.basis is MatchBasis.TOGETHER

    @property
    def may_be_anothers(self) -> bool:
        """Tell whether the copy may be that of a pupil who has their own row."""
        return self.match is not None and self.match.basis is MatchBasis.AMBIGUOUS
