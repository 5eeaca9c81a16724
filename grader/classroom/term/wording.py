"""Put a term's figures into French, in the same words for every output."""

from __future__ import annotations

from grader.classroom.adjustments.lines import signed
from grader.classroom.rows import STATE_LABELS, State
from grader.classroom.term.columns import SCALE, TermCell, TermRow, TermTable
from grader.classroom.term.report import Obstacle
from grader.common.text import counted, listed, number

# These are the four levels of a French school report, by the share of points where each starts.
LEVELS = {0: "insuffisante", 0.4: "fragile", 0.7: "satisfaisante", 0.9: "très bonne"}
_SMALLEST_TREND = 1.5  # points


def rounded(value: float | None) -> float | None:
    """Round to two decimals. Halves go up, as they do when a teacher rounds."""
    return None if value is None else round(value + 1e-9, 2)


def figure(value: float | None) -> str:
    """Return a rounded number as it is written in French, or "" if there is none."""
    return "" if value is None else number(rounded(value) or 0)


def label(cell: TermCell) -> str:
    """Return what stands in place of a mark, such as `Abs` or `Non rendu`, or ""."""
    code = cell.counted.code if cell.counted else ""
    return code or STATE_LABELS[cell.state or State.MARKED]


def notes(cell: TermCell) -> str:
    """Return what is written under a mark: the number of attempts, and whether it was late."""
    attempts = sum(max(1, line.attempts) for line in cell.lines if line.state is not State.MISSING)
    said = [f"{attempts} essais"] if attempts > 1 else []
    if cell.counted and cell.counted.is_late:
        said.append("en retard")
    return ", ".join(said)


def trend(row: TermRow) -> str:
    if row.trend is None:
        return ""
    if abs(row.trend) < _SMALLEST_TREND:
        return "stable"
    return f"{'en progrès' if row.trend > 0 else 'en baisse'} ({signed(round(row.trend, 1))})"


def level(share: float) -> int:
    """Return the rank of a share's level, from 1 to 4."""
    return sum(round(share, 2) >= start for start in LEVELS)


def mastery(share: float) -> str:
    """Return the name of a share's level."""
    return list(LEVELS.values())[level(share) - 1]


def percent(share: float) -> int:
    return round(100 * share)


def obstacle(found: Obstacle) -> str:
    return f"{percent(found.exercise.share)} % des points, dans {listed(found.assignments)}"


def summary(table: TermTable) -> str:
    sizes = f"{counted(len(table.rows), 'élève')}, {counted(len(table.columns), 'devoir')}"
    mean = "pas de moyenne" if table.mean is None else f"moyenne de {figure(table.mean)}/{SCALE}"
    return f"{table.name} : {sizes}, {mean}."
