"""One pupil's row of a class's results: their graded versions, and how their mark comes about."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

from grader.classroom.adjustments.lines import Adjustment, code_before
from grader.classroom.grading import Concerns, Graded, concerns, digest_of
from grader.classroom.intake.chronology import in_order, when
from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import HandIn, Layout
from grader.classroom.intake.matching import Attribution
from grader.classroom.people.lookup import Basis
from grader.classroom.people.roster import LATE, Pupil, Push
from grader.common.text import listed, number
from grader.model.exercise import Terms
from grader.model.result import Result

_UNPLACED = (
    "Sa dernière copie est en retard, et rien ne dit laquelle c'est : {}. Numérotez-les (v1, v2), "
    "pour que la pénalité aille à la bonne."
)


@dataclass(frozen=True, eq=False)
class SubmittedVersion:
    graded: Graded
    concerns: Concerns
    lateness: str = ""  # in the source's words
    penalty: float = 0

    @property
    def place(self) -> str:
        return self.graded.hand_in.place

    @property
    def computed_mark(self) -> float | None:
        return self.graded.result.mark if self.graded.result else None

    @property
    def mark(self) -> float | None:
        if self.computed_mark is None or self.concerns.withhold:
            return None
        return max(0, round(self.computed_mark - self.penalty, 6))

    @property
    def begun(self) -> list[str]:
        verdicts = self.graded.result.verdicts if self.graded.result else []
        return [verdict.name for verdict in verdicts if verdict.attempted]


@dataclass(frozen=True)
class SubmittedVersions:
    every: tuple[SubmittedVersion, ...] = ()  # from the earliest, if they are ordered
    counted: SubmittedVersion | None = None  # None if the teacher must choose
    is_ordered: bool = True
    doubts: tuple[str, ...] = ()  # which the teacher's choice settles
    set_aside: tuple[Graded, ...] = ()  # versions that hold no work, or another's very code
    pushes: tuple[Push, ...] = ()  # which a platform has marked, and whose code is not here

    @property
    def digest(self) -> str:
        """Changes when the work does."""
        digests = [attempt.graded.digest for attempt in self.every]
        return digests[0] if len(digests) == 1 else digest_of(digests)

    @property
    def copies(self) -> list[Graded]:
        """The one that counts first."""
        others = [each.graded for each in self.every if each is not self.counted]
        return [*([self.counted.graded] if self.counted else []), *others, *self.set_aside]


def attempts_of(
    match: Attribution, copies: Mapping[HandIn, Graded], given: Collection[str], terms: Terms
) -> SubmittedVersions:
    """`given` are the digests of the teacher's handouts."""
    versions = [
        SubmittedVersion(copies[each], concerns(copies[each], given)) for each in match.versions
    ]
    every, is_ordered = _distinct([x for x in versions if _holds_work(x)] or versions[:1])
    is_unplaced = bool(match.lateness and terms.late_points and not is_ordered)  # on which one?
    last = [] if is_unplaced else every[-1:] if is_ordered else every
    if not match.is_excused:
        every = [_timed(each, match.lateness if each in last else "", terms) for each in every]
    counted = _best(every) if terms.keeps_the_best else _latest(every, is_ordered)
    kept = {attempt.graded for attempt in every}
    set_aside = tuple(each.graded for each in versions if each.graded not in kept)
    attempts = SubmittedVersions(tuple(every), counted, is_ordered, (), set_aside, match.pushes)
    if is_unplaced:
        return replace(attempts, counted=None, doubts=(_UNPLACED.format(_described(every)),))
    return replace(attempts, doubts=tuple(_doubts(attempts, terms)))


def _holds_work(attempt: SubmittedVersion) -> bool:
    return attempt.graded.result is not None or bool(attempt.concerns.doubts)


def _distinct(versions: list[SubmittedVersion]) -> tuple[list[SubmittedVersion], bool]:
    """And whether they are in order. Work that is sent again unchanged is no new attempt."""
    ordered = in_order(versions, lambda each: each.place)
    if ordered:
        changed = zip(ordered[1:], ordered)
        return [ordered[0], *(new for new, old in changed if _work(new) != _work(old))], True
    distinct: dict[object, SubmittedVersion] = {}
    for attempt in sorted(versions, key=lambda each: when(each.place).is_late):
        distinct.setdefault(_work(attempt), attempt)
    return list(distinct.values()), len(distinct) == 1


def _work(attempt: SubmittedVersion) -> object:
    return attempt.graded.digest or attempt


def _timed(attempt: SubmittedVersion, lateness: str, terms: Terms) -> SubmittedVersion:
    lateness = lateness or (LATE if when(attempt.place).is_late else "")
    if not (lateness and _holds_work(attempt)):
        return attempt
    return replace(attempt, lateness=lateness, penalty=terms.late_points)


def _latest(every: list[SubmittedVersion], is_ordered: bool) -> SubmittedVersion | None:
    """Where all earn the same, their order does not matter."""
    marks = {attempt.mark for attempt in every}
    return every[-1] if is_ordered or (len(marks) == 1 and None not in marks) else None


def _best(every: list[SubmittedVersion]) -> SubmittedVersion:
    """One that has no mark yet may be the best, unless another is perfect."""
    unmarked = [each for each in every if each.mark is None]
    marked = [each for each in reversed(every) if each.mark is not None]
    best = max(marked, key=lambda each: each.mark or 0, default=every[-1])
    is_perfect = best.graded.result is not None and best.mark == best.graded.result.scale
    return unmarked[-1] if unmarked and not is_perfect else best


def _doubts(attempts: SubmittedVersions, terms: Terms) -> Iterator[str]:
    counted = attempts.counted
    if counted is None:
        versions = _described(attempts.every)
        yield (
            f"Plusieurs copies, et rien ne dit laquelle est la dernière : {versions}. Donnez "
            "l'essai qui compte dans vos ajustements, ou numérotez-les (v1, v2)."
        )
        return
    begun = dict.fromkeys(name for each in attempts.every for name in each.begun)
    left_out = [name for name in begun if name not in counted.begun]
    if left_out:
        yield f"L'essai qui compte, « {counted.place} », n'a pas {listed(left_out)}. Un autre l'a."
    shares = [push.share or 0 for push in attempts.pushes]
    if terms.keeps_the_best and shares and max(shares) > shares[-1]:
        yield (
            "Classroom 50 a mieux noté un envoi plus ancien, dont le code n'est pas dans le "
            "téléchargement. Seul le dernier est noté ici : ajustez la note, si elle est à garder."
        )


def _described(attempts: Iterable[SubmittedVersion]) -> str:
    return listed(f"« {each.place} » ({_shown(each.mark)})" for each in attempts)


def _shown(mark: float | None) -> str:
    return "pas de note" if mark is None else number(mark)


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
    attempts: SubmittedVersions = field(default_factory=SubmittedVersions)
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
