"""Make the report of a term: each class's table, and each pupil's skills and obstacles."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from statistics import fmean

from grader.classroom.rows import State
from grader.classroom.term.classes import in_classes
from grader.classroom.term.columns import (
    Column,
    CurrentPack,
    TermCell,
    TermRow,
    TermTable,
    is_for,
    mean_of,
    remarks_on,
    table_of,
)
from grader.classroom.term.finding import results_under
from grader.classroom.term.pupils import doubts, identified, pupils_of
from grader.classroom.term.records import ExerciseResult
from grader.classroom.term.settings import CoefficientLine, TermSettings, read_settings
from grader.common.text import fold
from grader.model.result import Status

_TOO_LITTLE = 0.5  # of an exercise's points
_IN_A_ROW = 2  # failures, or assignments that were not handed in


@dataclass(frozen=True)
class Obstacle:
    """An exercise whose last attempt has failed."""

    exercise: ExerciseResult
    assignments: list[str]  # where it has failed, since it last passed

    @property
    def blocks(self) -> bool:
        """Tell whether it is a cause for worry, which one slip in one assignment is not."""
        return self.exercise.share < _TOO_LITTLE or len(self.assignments) >= _IN_A_ROW


@dataclass(frozen=True)
class Profile:
    """What a pupil can do, and what they are stuck on."""

    skills: dict[str, float]  # the share of the points, at the last attempt of each exercise
    obstacles: list[Obstacle]
    missing: list[str]  # the last assignments, if several in a row were not handed in

    @property
    def is_stuck(self) -> bool:
        return bool(self.missing) or any(each.blocks for each in self.obstacles)


@dataclass(frozen=True, eq=False)
class ClassReport:
    """All that the report shows of one class."""

    table: TermTable
    skills: list[str]
    profiles: dict[TermRow, Profile]

    @property
    def skill_means(self) -> list[float | None]:
        profiles = self.profiles.values()
        return [mean_of(each.skills.get(skill) for each in profiles) for skill in self.skills]

    @property
    def blocked(self) -> dict[str, list[tuple[TermRow, Obstacle]]]:
        """Return who is stuck on each function, from the one that blocks most pupils."""
        found = defaultdict(list)
        for row, profile in self.profiles.items():
            for obstacle in profile.obstacles:
                if obstacle.blocks:
                    found[obstacle.exercise.name].append((row, obstacle))
        return dict(sorted(found.items(), key=lambda item: -len(item[1])))


@dataclass(frozen=True)
class TermReport:
    """A whole term, from which every output is written."""

    classes: list[ClassReport]
    unread: list[str]  # a sentence for each file that could not be read
    warnings: list[str]
    settings: TermSettings


def report_on(folder: Path, current: CurrentPack) -> TermReport:
    """Read the results and the teacher's tables in a folder, and return their report."""
    found, settings = results_under(folder), read_settings(folder)
    lines = [line for results in found.results for line in results.lines]
    lines, of_identities = identified(lines, settings.identities)
    classes, of_classes = in_classes(lines)
    pupils = {each: pupils_of(each) for each in classes}
    warnings = [*found.warnings, *of_identities, *of_classes, *doubts(pupils)]
    tables = [table_of(each, pupils[each], current, settings.coefficients) for each in classes]
    for table in tables:
        if not table.columns:
            warnings.append(f"Personne n'a encore rien rendu en {table.name}.")
        warnings += remarks_on(table)
    warnings += [_unused(each) for each in settings.coefficients if _is_unused(each, tables)]
    reports = [_class_report(table) for table in tables if table.columns]
    return TermReport(reports, found.unread, warnings, settings)


def _is_unused(coefficient: CoefficientLine, tables: list[TermTable]) -> bool:
    columns = [x for table in tables if is_for(coefficient, table.name) for x in table.columns]
    is_known = any(column.is_called(coefficient.assignment) for column in columns)
    return coefficient.value is not None and not is_known


def _unused(coefficient: CoefficientLine) -> str:
    whose = f" de « {coefficient.group} »" if coefficient.group else ""
    return f"{coefficient.place} : aucun devoir{whose} ne s'appelle « {coefficient.assignment} »."


def _class_report(table: TermTable) -> ClassReport:
    skills = _skills_of(table)
    return ClassReport(table, skills, {row: _profile_of(row, skills) for row in table.rows})


def _skills_of(table: TermTable) -> list[str]:
    """Return the skills in the order of the term, each as it is first written."""
    names: dict[str, str] = {}
    for skill in (x for column in table.columns for own in column.skills.values() for x in own):
        names.setdefault(fold(skill), skill)
    return list(names.values())


def _profile_of(row: TermRow, skills: list[str]) -> Profile:
    shares = defaultdict(list)
    obstacles = []
    for attempts in _attempts_by_exercise(row):
        column, last = attempts[-1]
        for skill in set(map(fold, column.skills.get(last.id, ()))):
            shares[skill].append(last.share)
        failed = list(takewhile(lambda each: each[1].status is not Status.PASSED, attempts[::-1]))
        if failed:
            obstacles.append(Obstacle(last, [column.name for column, _ in reversed(failed)]))
    mastered = {skill: fmean(shares[fold(skill)]) for skill in skills if fold(skill) in shares}
    return Profile(mastered, obstacles, _missing(row))


def _attempts_by_exercise(row: TermRow) -> list[list[tuple[Column, ExerciseResult]]]:
    attempts = defaultdict(list)
    for cell in row.cells:
        for exercise in cell.counted.exercises if cell.counted and cell.share is not None else ():
            # Two packs may each have an exercise of one name, for different skills.
            key = exercise.id, tuple(cell.column.skills.get(exercise.id, ()))
            if exercise.status is not Status.UNGRADED:
                attempts[key].append((cell.column, exercise))
    return list(attempts.values())


def _missing(row: TermRow) -> list[str]:
    """Return the last assignments that were due and not handed in, if there are several."""
    due = [x for x in row.cells if x.counted and x.counted.code in ("", "N.Rdu", "N.Rdu*")]
    names = [cell.column.name for cell in takewhile(_is_missing, reversed(due))]
    return names[::-1] if len(names) >= _IN_A_ROW else []


def _is_missing(cell: TermCell) -> bool:
    return cell.state is State.MISSING or bool(cell.counted and cell.counted.code)
