"""The graded versions of a copy, and the one that counts."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from grader.classroom.concerns import Concerns, concerns
from grader.classroom.grading import Graded, digest_of
from grader.classroom.hand_ins import HandIn
from grader.classroom.intake.chronology import in_order, when
from grader.classroom.intake.matching import Attribution
from grader.classroom.lateness import LATE
from grader.classroom.people.roster import Push
from grader.common.text import listed, number
from grader.model.exercise import Terms

_UNPLACED = (
    "Sa dernière copie est en retard, et rien ne dit laquelle c'est : {}. Numérotez-les (v1, v2), "
    "pour que la pénalité aille à la bonne."
)


@dataclass(frozen=True, eq=False)
class Attempt:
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
class Attempts:
    every: tuple[Attempt, ...] = ()  # from the earliest, if they are ordered
    counted: Attempt | None = None  # None if the teacher must choose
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
) -> Attempts:
    """`given` are the digests of the teacher's handouts."""
    versions = [Attempt(copies[each], concerns(copies[each], given)) for each in match.versions]
    every, is_ordered = _distinct([x for x in versions if _holds_work(x)] or versions[:1])
    is_unplaced = bool(match.lateness and terms.late_points and not is_ordered)  # on which one?
    last = [] if is_unplaced else every[-1:] if is_ordered else every
    if not match.is_excused:
        every = [_timed(each, match.lateness if each in last else "", terms) for each in every]
    counted = _best(every) if terms.keeps_the_best else _latest(every, is_ordered)
    kept = {attempt.graded for attempt in every}
    set_aside = tuple(each.graded for each in versions if each.graded not in kept)
    attempts = Attempts(tuple(every), counted, is_ordered, (), set_aside, match.pushes)
    if is_unplaced:
        return replace(attempts, counted=None, doubts=(_UNPLACED.format(_described(every)),))
    return replace(attempts, doubts=tuple(_doubts(attempts, terms)))


def _holds_work(attempt: Attempt) -> bool:
    return attempt.graded.result is not None or bool(attempt.concerns.doubts)


def _distinct(versions: list[Attempt]) -> tuple[list[Attempt], bool]:
    """And whether they are in order. Work that is sent again unchanged is no new attempt."""
    ordered = in_order(versions, lambda each: each.place)
    if ordered:
        changed = zip(ordered[1:], ordered)
        return [ordered[0], *(new for new, old in changed if _work(new) != _work(old))], True
    distinct: dict[object, Attempt] = {}
    for attempt in sorted(versions, key=lambda each: when(each.place).is_late):
        distinct.setdefault(_work(attempt), attempt)
    return list(distinct.values()), len(distinct) == 1


def _work(attempt: Attempt) -> object:
    return attempt.graded.digest or attempt


def _timed(attempt: Attempt, lateness: str, terms: Terms) -> Attempt:
    lateness = lateness or (LATE if when(attempt.place).is_late else "")
    if not (lateness and _holds_work(attempt)):
        return attempt
    return replace(attempt, lateness=lateness, penalty=terms.late_points)


def _latest(every: list[Attempt], is_ordered: bool) -> Attempt | None:
    """Where all earn the same, their order does not matter."""
    marks = {attempt.mark for attempt in every}
    return every[-1] if is_ordered or (len(marks) == 1 and None not in marks) else None


def _best(every: list[Attempt]) -> Attempt:
    """One that has no mark yet may be the best, unless another is perfect."""
    unmarked = [each for each in every if each.mark is None]
    marked = [each for each in reversed(every) if each.mark is not None]
    best = max(marked, key=lambda each: each.mark or 0, default=every[-1])
    is_perfect = best.graded.result is not None and best.mark == best.graded.result.scale
    return unmarked[-1] if unmarked and not is_perfect else best


def _doubts(attempts: Attempts, terms: Terms) -> Iterator[str]:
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


def _described(attempts: Iterable[Attempt]) -> str:
    return listed(f"« {each.place} » ({_shown(each.mark)})" for each in attempts)


def _shown(mark: float | None) -> str:
    return "pas de note" if mark is None else number(mark)
