"""Give one exercise its points. Only the pupil's own work counts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader.common.record import NamedTuple
from grader.judge.constraints import Breach
from grader.judge.techniques import share_of
from grader.marking.criteria import Checklist, all_failed, all_unchecked, share, unpaid
from grader.model.exercise import Exercise, Technique
from grader.model.mistakes import Rates
from grader.model.result import Criterion, Status

if TYPE_CHECKING:
    from grader.marking.credit import Credit, RepairReport

_BROKEN_BAN = Criterion("Sans ce que l'énoncé interdit", False, 0, 0)
_OMISSION = Criterion("Avec ce que l'énoncé exige", False, 0, 0)
_ANOTHER_WAY = Criterion("Avec la démarche que demande l'énoncé", False, 0, 0)


class Findings(NamedTuple):
    """What reading and running a pupil's function has shown."""

    exercise: Exercise
    checklist: Checklist | None = None  # None if the function could not be run
    is_missing: bool = False
    is_untouched: bool = False  # the function is still empty, or is still the starter's code
    has_a_blank: bool = False  # a part of the function is left to write
    is_only_costly: bool = False  # it is right on every case, and its cost has been measured
    breach: Breach | None = None  # what the statement forbids and it uses, or the reverse
    obstacle: str = ""  # why it cannot be marked, through no fault of the pupil's
    starter: Checklist | None = None  # what the starter meets, if the function has a blank
    missed: Technique | None = None  # it is right, but not in the way that the statement names

    @property
    def is_right(self) -> bool:
        return self.gives_right_results and not (self.breach or self.obstacle or self.missed)

    @property
    def gives_right_results(self) -> bool:
        return self.checklist is not None and self.checklist.passed

    @property
    def is_attempted(self) -> bool:
        """Tell whether the pupil has worked on the exercise. A right starter counts as work."""
        return self.gives_right_results or not (self.is_missing or self.is_untouched)

    @property
    def is_wrong(self) -> bool:
        """Tell whether the function is there, and is no good as a helper for the others."""
        if self.is_missing or self.is_right:
            return False
        return bool(self.breach) or not (self.is_only_costly or self.gives_right_results)

    @property
    def may_earn_credit(self) -> bool:
        """Tell whether a repair is worth looking for."""
        is_unpaid = self.breach or self.obstacle or self.is_untouched
        return self.is_wrong and not is_unpaid


class Score(NamedTuple):
    """What an exercise earns, in its own points."""

    status: Status
    criteria: list[Criterion]
    credit: Credit | None = None  # what a wrong function's points rest on


def mark(findings: Findings, repairs: RepairReport | None, rates: Rates) -> Score:
    """Score an exercise. There is a report of `repairs` whenever its function may earn credit."""
    criteria = _criteria(findings)
    credit = None
    if repairs is not None and findings.may_earn_credit:
        from grader.marking.credit import paid, partial_credit  # a right copy does without

        credit = partial_credit(repairs, rates)
        if findings.has_a_blank and credit.share <= share(criteria):
            credit = None
        else:
            criteria = paid(criteria, credit.share)
    return Score(_status(findings, criteria), criteria, credit)


def _criteria(findings: Findings) -> list[Criterion]:
    """Return the criteria, with the points that they earn before any credit."""
    if findings.obstacle:
        return all_unchecked(findings.exercise)
    if findings.checklist is None:
        return all_failed(findings.exercise)
    criteria = findings.checklist.criteria
    if findings.breach:
        return [*unpaid(criteria), _OMISSION if findings.breach.is_missing else _BROKEN_BAN]
    if findings.missed:
        kept = share_of(findings.missed)
        return [*(each._replace(points=each.points * kept) for each in criteria), _ANOTHER_WAY]
    if findings.is_right:
        return criteria
    if findings.is_untouched:
        return unpaid(criteria)
    if findings.has_a_blank:
        return _beyond_the_starter(criteria, findings.starter)
    return criteria


def _beyond_the_starter(criteria: list[Criterion], starter: Checklist | None) -> list[Criterion]:
    """Pay only the criteria that the starter fails.

    With no starter to compare with, none is paid: the code may all be a handout.
    """
    if starter is None:
        return unpaid(criteria)
    pairs = zip(criteria, starter.criteria)
    return [own._replace(points=0) if given.passed else own for own, given in pairs]


def _status(findings: Findings, criteria: list[Criterion]) -> Status:
    if findings.obstacle and findings.is_attempted:
        return Status.UNGRADED
    if findings.is_missing:
        return Status.ABSENT
    return status_of(share(criteria))


def status_of(earned: float, out_of: float = 1) -> Status:
    if earned == out_of:
        return Status.PASSED
    return Status.PARTIAL if earned else Status.FAILED
