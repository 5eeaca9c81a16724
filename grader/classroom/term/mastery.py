"""What a pupil can do, skill by skill, and what they are stuck on."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from itertools import takewhile
from statistics import fmean

from grader.classroom.rows import State
from grader.classroom.term.columns import Column
from grader.classroom.term.records import Work
from grader.classroom.term.table import Row, Table
from grader.common.text import fold
from grader.model.result import Status

_TOO_LITTLE = 0.5  # of an exercise's points
_IN_A_ROW = 2


@dataclass(frozen=True)
class Obstacle:
    """An exercise whose last try has failed."""

    work: Work
    assignments: list[str]  # where it has failed, since it last passed

    @property
    def blocks(self) -> bool:
        """One slip, once, is no cause for worry."""
        return self.work.share < _TOO_LITTLE or len(self.assignments) >= _IN_A_ROW


@dataclass(frozen=True)
class Profile:
    skills: dict[str, float]  # the share of the points, at the last try of each exercise
    obstacles: list[Obstacle]
    missing: list[str]  # the last assignments, if several in a row were not handed in

    @property
    def is_stuck(self) -> bool:
        return bool(self.missing) or any(each.blocks for each in self.obstacles)


def skills_of(table: Table) -> list[str]:
    """As they come in the term, and as they are first written."""
    names: dict[str, str] = {}
    for skill in (x for column in table.columns for own in column.skills.values() for x in own):
        names.setdefault(fold(skill), skill)
    return list(names.values())


def profile_of(row: Row, skills: list[str]) -> Profile:
    shares = defaultdict(list)
    obstacles = []
    for tries in _tries(row):
        column, last = tries[-1]
        for skill in set(map(fold, column.skills.get(last.id, ()))):
            shares[skill].append(last.share)
        failed = list(takewhile(lambda each: each[1].status is not Status.PASSED, reversed(tries)))
        if failed:
            obstacles.append(Obstacle(last, [column.name for column, _ in reversed(failed)]))
    mastered = {skill: fmean(shares[fold(skill)]) for skill in skills if fold(skill) in shares}
    return Profile(mastered, obstacles, _missing(row))


def _tries(row: Row) -> list[list[tuple[Column, Work]]]:
    """Exercise by exercise. Two packs may each have one of some name, for other skills."""
    tries = defaultdict(list)
    for cell in row.cells:
        for work in cell.counted.works if cell.counted and cell.share is not None else ():
            if work.status is not Status.UNGRADED:
                tries[work.id, tuple(cell.column.skills.get(work.id, ()))].append(
                    (cell.column, work)
                )
    return list(tries.values())


def _missing(row: Row) -> list[str]:
    """Of those that they were listed for, and not excused from."""
    due = [x for x in row.cells if x.counted and x.counted.code in ("", "N.Rdu", "N.Rdu*")]
    last = takewhile(
        lambda x: x.state is State.MISSING or bool(x.counted and x.counted.code), due[::-1]
    )
    names = [cell.column.name for cell in last][::-1]
    return names if len(names) >= _IN_A_ROW else []
