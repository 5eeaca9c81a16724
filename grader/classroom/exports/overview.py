"""What a class's results say as a whole: the spread of marks, the criteria, the mistakes."""

from __future__ import annotations

import statistics
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from grader.classroom.exports.mistakes import SharedMistake, shared_mistakes
from grader.classroom.gradebook import Gradebook
from grader.model.result import Status, Verdict

_BARS = 10


class Bar(NamedTuple):
    low: float
    high: float
    pupils: int


@dataclass(frozen=True)
class Overview:
    marks: list[float]
    bars: list[Bar]
    criteria: dict[str, dict[str, float]]  # by function and criterion, the share who meet it
    mistakes: list[SharedMistake]

    @property
    def mean(self) -> float:
        return round(statistics.mean(self.marks), 1)

    @property
    def median(self) -> float:
        return round(statistics.median(self.marks), 1)


def overview_of(book: Gradebook) -> Overview:
    marks = [row.mark for row in book.rows if row.mark is not None]
    verdicts = [(row, each) for row in book.rows if row.result for each in row.result.verdicts]
    graded = [(row, each) for row, each in verdicts if each.status is not Status.UNGRADED]
    criteria = {
        item.name: _rates([verdict for _, verdict in graded if verdict.name == item.name])
        for item in book.assignment.items
    }
    return Overview(marks, _bars(marks, book.scale), criteria, shared_mistakes(graded))


def _bars(marks: list[float], scale: float) -> list[Bar]:
    step = scale / _BARS
    ranks = [min(int(mark / step + 1e-9), _BARS - 1) for mark in marks]
    return [Bar(rank * step, (rank + 1) * step, ranks.count(rank)) for rank in range(_BARS)]


def _rates(verdicts: list[Verdict]) -> dict[str, float]:
    """Among the copies where the criterion could be checked. A ban is listed only when broken."""
    found = defaultdict(list)
    for criterion in (criterion for verdict in verdicts for criterion in verdict.criteria):
        found[criterion.name].append(criterion.passed)
    rates = {}
    for name, states in found.items():
        checked = len(verdicts) - states.count(None)
        if checked:
            rates[name] = 1 - states.count(False) / checked
    return rates
