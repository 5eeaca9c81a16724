"""A pupil's attempts: which versions of a copy are attempts, which are late, and which counts."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise

from grader.classroom.grading import Graded, digest_of
from grader.classroom.intake.chronology import in_order, when
from grader.classroom.intake.matching import Attribution
from grader.classroom.people.roster import LATE, Push
from grader.model.exercise import Terms

DECIMALS = 6  # A sum of marks is rounded to these, which drops the noise of floating point.


@dataclass(frozen=True, eq=False)
class Attempt:
    """One graded version of a pupil's copy."""

    graded: Graded
    doubts: tuple[str, ...] = ()  # what the teacher must check in it
    is_withheld: bool = False  # its computed mark may leave some of the work out
    lateness: str = ""  # in the source's words
    penalty: float = 0

    @property
    def place(self) -> str:
        return self.graded.hand_in.place

    @property
    def holds_work(self) -> bool:
        """Tell whether it was graded, or may hold work that could not be."""
        return self.graded.result is not None or bool(self.doubts)

    @property
    def computed_mark(self) -> float | None:
        return self.graded.result.mark if self.graded.result else None

    @property
    def mark(self) -> float | None:
        """Return its mark after the late penalty, unless that mark is withheld."""
        return None if self.is_withheld else after_penalty(self.computed_mark, self.penalty)

    @property
    def standing(self) -> float | None:
        """Return that mark, without the questions that are marked by hand."""
        so_far = self.graded.result.so_far if self.graded.result else None
        return after_penalty(so_far[0], self.penalty) if so_far and not self.is_withheld else None

    @property
    def is_perfect(self) -> bool:
        return self.graded.result is not None and self.mark == self.graded.result.scale

    @property
    def begun(self) -> list[str]:
        """Return the names of the exercises that it has begun."""
        verdicts = self.graded.result.verdicts if self.graded.result else []
        return [verdict.name for verdict in verdicts if verdict.attempted]


@dataclass(frozen=True)
class Attempts:
    """All the attempts of one pupil, or of one group."""

    every: tuple[Attempt, ...] = ()  # from the earliest, if they are ordered
    counted: Attempt | None = None  # None if the teacher must choose
    is_ordered: bool = True
    is_lateness_unclear: bool = False  # the latest bears a penalty, and nothing says which it is
    set_aside: tuple[Graded, ...] = ()  # versions that hold no work, or another's very code
    pushes: tuple[Push, ...] = ()  # those that a platform has marked, and whose code is not here
    doubts: tuple[str, ...] = ()  # about which one counts: the teacher's choice settles them

    @property
    def mark(self) -> float | None:
        """Return the mark of the one that counts, before any adjustment."""
        return self.counted.mark if self.counted else None

    @property
    def digest(self) -> str:
        """Return a digest that changes when the work does."""
        digests = [attempt.graded.digest for attempt in self.every]
        return digests[0] if len(digests) == 1 else digest_of(digests)

    @property
    def copies(self) -> list[Graded]:
        """Return every version that was handed in, from the one that counts."""
        first = [self.counted.graded] if self.counted else []
        others = [attempt.graded for attempt in self.every if attempt is not self.counted]
        return [*first, *others, *self.set_aside]

    @property
    def left_out(self) -> list[str]:
        """Return the exercises that some attempt has begun, and the counted one has not."""
        begun = dict.fromkeys(name for attempt in self.every for name in attempt.begun)
        return [name for name in begun if self.counted and name not in self.counted.begun]

    @property
    def has_a_better_push(self) -> bool:
        """Tell whether the platform gave more to an earlier push than to the latest."""
        shares = [push.share or 0 for push in self.pushes]
        return bool(shares) and max(shares) > shares[-1]


def attempts_among(versions: list[Attempt], match: Attribution, terms: Terms) -> Attempts:
    """Return the attempts that these versions make, with their penalties and the one that counts.

    A pupil none of whose versions holds any work has one attempt: the first version.
    """
    with_work = [version for version in versions if version.holds_work]
    every, is_ordered = _distinct(with_work or versions[:1])
    is_lateness_unclear = bool(match.lateness and terms.late_points and not is_ordered)
    if not match.is_excused:
        # A list's lateness is that of the latest. Where it costs nothing, any may be the latest.
        latest = every[-1:] if is_ordered else [] if is_lateness_unclear else every
        every = [_with_lateness(x, match.lateness if x in latest else "", terms) for x in every]
    counted = _best(every) if terms.keeps_the_best else _latest(every, is_ordered)
    kept = {attempt.graded for attempt in every}
    return Attempts(
        tuple(every),
        None if is_lateness_unclear else counted,
        is_ordered,
        is_lateness_unclear,
        set_aside=tuple(version.graded for version in versions if version.graded not in kept),
        pushes=match.pushes,
    )


def after_penalty(mark: float | None, penalty: float) -> float | None:
    """Return what a late penalty leaves of a mark, which is never less than 0."""
    return None if mark is None else max(0, round(mark - penalty, DECIMALS))


def _distinct(versions: list[Attempt]) -> tuple[list[Attempt], bool]:
    """Return the attempts, and whether they are in order. Work sent again unchanged is not one."""
    ordered = _in_order(versions)
    if ordered:
        changed = [new for old, new in pairwise(ordered) if _work(new) != _work(old)]
        return [ordered[0], *changed], True
    by_work: dict[object, Attempt] = {}
    for version in sorted(versions, key=lambda version: when(version.place).is_late):
        by_work.setdefault(_work(version), version)
    return list(by_work.values()), len(by_work) == 1


def _in_order(versions: list[Attempt]) -> list[Attempt] | None:
    """Order versions by their paths. The numbers inside a platform's report hold only in it."""
    sources: dict[str, list[Attempt]] = defaultdict(list)
    for version in versions:
        sources[version.graded.hand_in.report or version.place].append(version)
    paths = in_order(list(sources), str) or []
    each = [in_order(sources[path], lambda version: version.place) or [] for path in paths]
    return [version for some in each for version in some] if each and all(each) else None


def _work(version: Attempt) -> object:
    """Return a key that two versions share only if they are known to hold the same work."""
    return version.graded.digest or version


def _with_lateness(attempt: Attempt, listed_lateness: str, terms: Terms) -> Attempt:
    """Return the attempt with its penalty, if a list or its folder says that it is late."""
    lateness = listed_lateness or (LATE if when(attempt.place).is_late else "")
    if lateness and attempt.holds_work:
        return replace(attempt, lateness=lateness, penalty=terms.late_points)
    return attempt


def _latest(every: list[Attempt], is_ordered: bool) -> Attempt | None:
    """Return the latest attempt, if it is known. Where all earn the same, any of them will do."""
    marks = {attempt.mark for attempt in every}
    all_earn_the_same = len(marks) == 1 and None not in marks
    return every[-1] if is_ordered or all_earn_the_same else None


def _best(every: list[Attempt]) -> Attempt:
    """Return the latest of the best. One that has no mark yet may beat all but a perfect one."""
    unmarked = [attempt for attempt in every if attempt.standing is None]
    if unmarked and not any(attempt.is_perfect for attempt in every):
        return unmarked[-1]
    marks = {each: each.standing for each in reversed(every) if each.standing is not None}
    return max(marks, key=marks.__getitem__)
