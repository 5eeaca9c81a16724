"""A class's marks: pupils by assignments, with their means."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from grader.classroom.intake.chronology import in_order
from grader.classroom.rows import State
from grader.classroom.term.columns import Column
from grader.classroom.term.pupils import Pupil
from grader.classroom.term.records import Line
from grader.common.text import listed, number

SCALE = 20  # of the means


@dataclass(frozen=True)
class Cell:
    column: Column
    lines: list[Line]  # several, where the pupil is in several results of one assignment
    counted: Line | None  # None without a line, or if nothing says which counts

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
class Row:
    name: str
    cells: list[Cell]

    @cached_property
    def mean(self) -> float | None:
        """Of the marks alone, each brought to the same scale."""
        marked = [(x.share, x.column.coefficient) for x in self.cells if x.share is not None]
        weight = sum(coefficient for _, coefficient in marked)
        return SCALE * sum(share * each for share, each in marked) / weight if weight else None

    @property
    def trend(self) -> float | None:
        """From the first half of the marks to the second."""
        shares = [cell.share for cell in self.cells if cell.share is not None]
        half = len(shares) // 2
        return SCALE * (fmean(shares[-half:]) - fmean(shares[:half])) if half else None


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: list[Column]
    rows: list[Row]

    @property
    def mean(self) -> float | None:
        return mean_of(row.mean for row in self.rows)

    @property
    def column_means(self) -> list[float | None]:
        return [mean_of(row.cells[n].mark for row in self.rows) for n in range(len(self.columns))]


def mean_of(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def table_of(name: str, columns: list[Column], pupils: list[Pupil]) -> Table:
    rows = [Row(pupil.name, [_cell(pupil, column) for column in columns]) for pupil in pupils]
    return Table(name, columns, rows)


def _cell(pupil: Pupil, column: Column) -> Cell:
    lines = [line for line in pupil.lines if line.results in column.results]
    lines = _once_each(lines)
    return Cell(column, lines, _counted(lines) if lines else None)


def _once_each(lines: list[Line]) -> list[Line]:
    """One copy, in two downloads of its grading, is one attempt."""
    current = [line for line in lines if not any(_revises(other, line) for other in lines)]
    kept: list[Line] = []
    for line in current:
        if not any(line.has_the_work_of(x) and line.share == x.share for x in kept):
            kept.append(line)
    return kept or lines


def _revises(line: Line, other: Line) -> bool:
    """Where nothing says which results came last, the teacher's word comes after a computation."""
    if not line.has_the_work_of(other) or other.results.follows(line.results):
        return False
    return line.results.follows(other.results) or (line.is_adjusted and not other.is_adjusted)


def _counted(lines: list[Line]) -> Line | None:
    """As among the attempts of one folder."""
    settled = {line.results for line in lines if line.is_confirmed and line.share is not None}
    tries = [line for line in lines if line.state is not State.MISSING]
    tries = [line for line in tries if line.share is not None or line.results not in settled]
    marked = [line for line in tries if line.share is not None]
    if not tries:
        return max(lines, key=lambda line: bool(line.code))
    if len({None if x.share is None else round(x.share, 6) for x in tries}) == 1:
        return tries[0]
    if all(line.results.keeps_the_best for line in tries):
        return max(marked, key=lambda line: line.share or 0) if marked == tries else None
    ordered = in_order(tries, lambda line: f"{line.results.place}/{line.written}")
    if ordered:
        return ordered[-1]
    last = max(tries, key=lambda line: len(line.results.editions))
    return last if all(x is last or last.results.follows(x.results) for x in tries) else None


def remarks_on(table: Table) -> Iterator[str]:
    for rank, column in enumerate(table.columns):
        cells = {row.name: row.cells[rank] for row in table.rows}
        waiting = [name for name, x in cells.items() if x.counted and x.state is State.TO_CHECK]
        if waiting:
            yield f"{column.name} est encore à vérifier pour {listed(waiting)}, et ne compte pas."
        for name, cell in cells.items():
            if cell.lines and not cell.counted:
                yield (
                    f"{name} a plusieurs notes à {column.name} : {tries_of(cell)}. Aucune ne "
                    "compte, faute de savoir laquelle. Numérotez ces dossiers (v1, v2), ou ne "
                    "laissez sa note que dans l'un."
                )


def tries_of(cell: Cell) -> str:
    marks = ["à vérifier" if line.mark is None else number(line.mark) for line in cell.lines]
    tries = [(mark, x) for mark, x in zip(marks, cell.lines) if x.state is not State.MISSING]
    return listed(f"{mark} dans {line.results.place} (« {line.written} »)" for mark, line in tries)
