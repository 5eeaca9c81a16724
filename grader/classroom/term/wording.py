"""A term's figures in French, the same in every output."""

from __future__ import annotations

from grader.classroom.adjustments.lines import signed
from grader.classroom.rows import STATE_LABELS, State
from grader.classroom.term.mastery import Obstacle
from grader.classroom.term.table import SCALE, Cell, Row, Table
from grader.common.text import counted, listed, number

# The four levels of a French school report, from the share of the points at which each starts.
LEVELS = {0: "insuffisante", 0.4: "fragile", 0.7: "satisfaisante", 0.9: "très bonne"}
_A_CHANGE = 1.5  # points


def rounded(value: float | None) -> float | None:
    """Halves go up, as a teacher's do."""
    return None if value is None else round(value + 1e-9, 2)


def figure(value: float | None) -> str:
    return "" if value is None else number(rounded(value) or 0)


def label(cell: Cell) -> str:
    """What stands in place of a mark."""
    code = cell.counted.code if cell.counted else ""
    return code or STATE_LABELS[cell.state or State.MARKED]


def notes(cell: Cell) -> str:
    tries = sum(max(1, line.attempts) for line in cell.lines if line.state is not State.MISSING)
    is_late = cell.counted is not None and cell.counted.is_late
    return ", ".join(
        filter(None, [f"{tries} essais" if tries > 1 else "", "en retard" if is_late else ""])
    )


def trend(row: Row) -> str:
    if row.trend is None:
        return ""
    if abs(row.trend) < _A_CHANGE:
        return "stable"
    return f"{'en progrès' if row.trend > 0 else 'en baisse'} ({signed(round(row.trend, 1))})"


def level(share: float) -> int:
    """From 1 to 4."""
    return sum(round(share, 2) >= start for start in LEVELS)


def mastery(share: float) -> str:
    return list(LEVELS.values())[level(share) - 1]


def percent(share: float) -> int:
    return round(100 * share)


def obstacle(found: Obstacle) -> str:
    return f"{percent(found.work.share)} % des points, dans {listed(found.assignments)}"


def summary(table: Table) -> str:
    sizes = f"{counted(len(table.rows), 'élève')}, {counted(len(table.columns), 'devoir')}"
    mean = "pas de moyenne" if table.mean is None else f"moyenne de {figure(table.mean)}/{SCALE}"
    return f"{table.name} : {sizes}, {mean}."
