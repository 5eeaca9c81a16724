"""Lay out a class's marks: a row for each pupil, a column for each assignment, and the means."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from grader.classroom.intake.chronology import in_order, when
from grader.classroom.results import Provenance
from grader.classroom.rows import State
from grader.classroom.term.classes import SchoolClass, are_one_class
from grader.classroom.term.pupils import TermPupil
from grader.classroom.term.records import Results, ResultsLine
from grader.classroom.term.settings import CoefficientLine
from grader.common.errors import GraderError
from grader.common.text import fold, listed, number
from grader.model.exercise import Assignment
from grader.pack.compiled import Pack

SCALE = 20  # of the means


@dataclass(frozen=True, eq=False)
class Column:
    """One assignment of a class, with all the results that are about it."""

    name: str
    title: str
    scale: float
    coefficient: float
    skills: Mapping[str, Sequence[str]]  # by exercise
    results: list[Results]

    def is_called(self, typed: str) -> bool:
        return fold(typed) in map(fold, (self.name, self.title, self.results[0].assignment))


@dataclass(frozen=True)
class TermCell:
    """What one pupil has for one assignment."""

    column: Column
    lines: list[ResultsLine]  # several if the pupil is in several results of the assignment
    counted: ResultsLine | None  # None without a line, or if nothing says which counts

    @property
    def share(self) -> float | None:
        return self.counted.share if self.counted else None

    @property
    def mark(self) -> float | None:
        return None if self.share is None else round(self.share * self.column.scale, 2)

    @property
    def state(self) -> State | None:
        if self.counted:
            return self.counted.state
        return State.TO_CHECK if self.lines else None


@dataclass(frozen=True, eq=False)
class TermRow:
    """One pupil's cells, in the order of the columns."""

    name: str
    cells: list[TermCell]

    @cached_property
    def mean(self) -> float | None:
        """Return the weighted mean of the cells that have a mark, each brought to `SCALE`."""
        marked = [(x.share, x.column.coefficient) for x in self.cells if x.share is not None]
        weight = sum(coefficient for _, coefficient in marked)
        return SCALE * sum(share * each for share, each in marked) / weight if weight else None

    @property
    def trend(self) -> float | None:
        """Return the points gained from the first half of the marks to the second."""
        shares = [cell.share for cell in self.cells if cell.share is not None]
        half = len(shares) // 2
        return SCALE * (fmean(shares[-half:]) - fmean(shares[:half])) if half else None


@dataclass(frozen=True, eq=False)
class TermTable:
    """All the marks of one class."""

    name: str
    columns: list[Column]
    rows: list[TermRow]

    @property
    def mean(self) -> float | None:
        return mean_of(row.mean for row in self.rows)

    @property
    def column_means(self) -> list[float | None]:
        return [mean_of(row.cells[n].mark for row in self.rows) for n in range(len(self.columns))]


@dataclass(frozen=True)
class CurrentPack:
    """The pack at hand, which knows what older results have not recorded."""

    pack: Pack | None  # the teacher's page may have none
    origin: Provenance

    @property
    def assignments(self) -> dict[str, Assignment]:
        return self.pack.assignments if self.pack else {}

    def skills_of(self, id: str) -> Sequence[str]:
        return self.pack.signatures[id].skills if self.pack else ()

    def assignment_of(self, results: Results) -> Assignment | None:
        """Return the pack's assignment that these results are about, if they come from it."""
        found = self.assignments.get(results.assignment)
        is_from_here = results.pack.place in ("", self.origin.place)
        if found and is_from_here and results.exercises <= {x.exercise for x in found.items}:
            return found
        return None


def table_of(
    school_class: SchoolClass,
    pupils: list[TermPupil],
    current: CurrentPack,
    coefficients: list[CoefficientLine],
) -> TermTable:
    by_assignment = _by_assignment(school_class.lines)
    counts = Counter(own[0].assignment for own in by_assignment)
    columns = [_column(own, current, counts[own[0].assignment] > 1) for own in by_assignment]
    applicable = [x for x in coefficients if is_for(x, school_class.name)]
    columns = [_weighted(x, applicable) for x in _ordered(columns, current, coefficients)]
    rows = [TermRow(pupil.name, [_cell(pupil, column) for column in columns]) for pupil in pupils]
    return TermTable(school_class.name, columns, rows)


def is_for(coefficient: CoefficientLine, class_name: str) -> bool:
    return not coefficient.group or are_one_class(coefficient.group, class_name)


def mean_of(values: Iterable[float | None]) -> float | None:
    """Return the mean of the values that are known, or None if there is none."""
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _by_assignment(lines: list[ResultsLine]) -> list[list[Results]]:
    """Gather a class's results by assignment, and leave out those that it did not take.

    A class is listed, with nothing handed in, when another was graded with their common roster.
    """
    gathered: list[list[Results]] = []
    for results in sorted({x.results for x in lines}, key=lambda x: (not x.exercises, x.place)):
        own = next((each for each in gathered if _are_one_assignment(each[0], results)), None)
        if own is None:
            gathered.append([results])
        else:
            own.append(results)
    taken = {line.results for line in lines if line.state is not State.MISSING or line.code}
    return [own for own in gathered if taken.intersection(own)]


def _are_one_assignment(first: Results, other: Results) -> bool:
    # The first release records no exercise if nobody has handed in.
    has_its_exercises = not other.exercises or other.exercises == first.exercises
    return first.assignment == other.assignment and has_its_exercises


def _column(own: list[Results], current: CurrentPack, has_a_namesake: bool) -> Column:
    first = own[0]
    name = f"{first.assignment} ({first.place})" if has_a_namesake else first.assignment
    known = current.assignment_of(first)
    if known is None:
        return Column(name, first.title or name, first.scale, first.coefficient, first.skills, own)
    skills = {x.exercise: current.skills_of(x.exercise) for x in known.items}
    return Column(name, known.title, first.scale, known.terms.coefficient, skills, own)


def _ordered(
    columns: list[Column], current: CurrentPack, coefficients: list[CoefficientLine]
) -> list[Column]:
    """Order the columns by their folders' dates, or else as in the pack.

    Those that the teacher's table lists then swap places, so as to follow its order.
    """
    dates = {column: when(column.results[0].place).date for column in columns}
    in_the_pack = {name: rank for rank, name in enumerate(current.assignments)}

    def order(column: Column) -> tuple[object, ...]:
        return (
            dates[column] if all(dates.values()) else (),
            in_the_pack.get(column.results[0].assignment, len(in_the_pack)),
            re.sub(r"\d+", lambda digits: digits[0].zfill(9), fold(column.name)),
        )

    usual = sorted(columns, key=order)
    typed = dict.fromkeys(x for line in coefficients for x in usual if x.is_called(line.assignment))
    in_their_order = iter(typed)
    return [next(in_their_order) if column in typed else column for column in usual]


def _weighted(column: Column, coefficients: list[CoefficientLine]) -> Column:
    """Give a column the teacher's coefficient. A line for one class prevails over one for all."""
    typed = [x for x in coefficients if column.is_called(x.assignment) and x.value is not None]
    decisive = [each for each in typed if each.group] or typed
    for other in decisive[1:]:
        if other.value != decisive[0].value:
            raise GraderError(
                f"{other.place} : {column.name} a déjà un autre coefficient ({decisive[0].place}). "
                "Rien n'a été modifié."
            )
    return replace(column, coefficient=decisive[0].value or 0) if decisive else column


def _cell(pupil: TermPupil, column: Column) -> TermCell:
    lines = _once_each([line for line in pupil.lines if line.results in column.results])
    return TermCell(column, lines, _counted(lines) if lines else None)


def _once_each(lines: list[ResultsLine]) -> list[ResultsLine]:
    """Keep one line for each copy: two downloads of its grading are one attempt."""
    latest = [line for line in lines if not any(_revises(other, line) for other in lines)]
    kept: list[ResultsLine] = []
    for line in latest:
        if not any(line.has_the_work_of(x) and line.share == x.share for x in kept):
            kept.append(line)
    return kept or lines


def _revises(line: ResultsLine, other: ResultsLine) -> bool:
    """Tell whether a line is a later grading of the other's copy.

    If nothing says which results came last, an adjusted mark comes after a computed one.
    """
    if not line.has_the_work_of(other) or other.results.follows(line.results):
        return False
    return line.results.follows(other.results) or (line.is_adjusted and not other.is_adjusted)


def _counted(lines: list[ResultsLine]) -> ResultsLine | None:
    """Return the line that counts, by the rules for the attempts of one folder, or None."""
    settled = {line.results for line in lines if line.is_confirmed and line.share is not None}
    attempts = [line for line in lines if line.state is not State.MISSING]
    attempts = [line for line in attempts if line.share is not None or line.results not in settled]
    marked = [line for line in attempts if line.share is not None]
    if not attempts:
        return max(lines, key=lambda line: bool(line.code))
    if len({None if x.share is None else round(x.share, 6) for x in attempts}) == 1:
        return attempts[0]
    if all(line.results.keeps_the_best for line in attempts):
        return max(marked, key=lambda line: line.share or 0) if marked == attempts else None
    ordered = in_order(attempts, lambda line: f"{line.results.place}/{line.written}")
    if ordered:
        return ordered[-1]
    last = max(attempts, key=lambda line: len(line.results.editions))
    return last if all(x is last or last.results.follows(x.results) for x in attempts) else None


def remarks_on(table: TermTable) -> Iterator[str]:
    """Yield what the teacher should know of the table's columns, then of its marks."""
    for column in table.columns:
        yield from _remarks_on_a_column(column, table.name)
    for rank, column in enumerate(table.columns):
        yield from _remarks_on_marks(column, {row.name: row.cells[rank] for row in table.rows})


def _remarks_on_a_column(column: Column, class_name: str) -> Iterator[str]:
    places = listed(each.place for each in column.results)
    if len({each.scale for each in column.results}) > 1:
        yield (
            f"{column.name} n'a pas le même barème dans {places} : pour {class_name}, "
            f"ses notes sont ramenées sur {number(column.scale)}."
        )
    if len({each.pack.place for each in column.results} - {""}) > 1:
        yield f"{column.name} a les mêmes exercices dans {places}, mais pas le même pack."
    if column.name != column.results[0].assignment:
        yield (
            f"{column.name} a sa propre colonne : un autre devoir de {class_name} porte ce "
            "nom, avec d'autres exercices."
        )


def _remarks_on_marks(column: Column, cells: Mapping[str, TermCell]) -> Iterator[str]:
    waiting = [name for name, x in cells.items() if x.counted and x.state is State.TO_CHECK]
    if waiting:
        yield f"{column.name} est encore à vérifier pour {listed(waiting)}, et ne compte pas."
    for name, cell in cells.items():
        if cell.counted and cell.counted.mark is not None and cell.counted.to_review:
            reasons = " ".join(cell.counted.to_review)
            yield f"La note de {name} à {column.name} compte, mais reste à relire. {reasons}"
        if cell.lines and not cell.counted:
            attempts = listed(_described(x) for x in cell.lines if x.state is not State.MISSING)
            yield (
                f"{name} a plusieurs notes à {column.name} : {attempts}. Aucune ne compte, faute "
                "de savoir laquelle. Numérotez ces dossiers (v1, v2), ou ne laissez sa note que "
                "dans l'un."
            )


def _described(line: ResultsLine) -> str:
    mark = "à vérifier" if line.mark is None else number(line.mark)
    return f"{mark} dans {line.results.place} (« {line.written} »)"
