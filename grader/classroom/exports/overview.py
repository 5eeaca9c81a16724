"""What a class's results say as a whole: the spread of marks, the criteria, the mistakes."""

from __future__ import annotations

import statistics
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from grader.classroom.exports.mistakes import SharedMistake, shared_mistakes
from grader.classroom.gradebook import Gradebook
from grader.classroom.rows import Row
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
    class_means: dict[str, float]  # if there are several classes

    @property
    def mean(self) -> float:
        return _mean(self.marks)

    @property
    def median(self) -> float:
        return round(statistics.median(self.marks), 1)


def overview_of(book: Gradebook) -> Overview:
    marks = _marks(book.rows)
    classes = {name: own for name, rows in book.classes.items() if (own := _marks(rows))}
    means = {name: _mean(own) for name, own in classes.items()} if len(classes) > 1 else {}
    verdicts = [(row, each) for row in book.rows if row.computed for each in row.computed.verdicts]
    graded = [(row, each) for row, each in verdicts if each.status is not Status.UNGRADED]
    criteria = {
        item.name: _rates([verdict for _, verdict in graded if verdict.name == item.name])
        for item in book.assignment.items
    }
    return Overview(marks, _bars(marks, book.scale), criteria, shared_mistakes(graded), means)


def _marks(rows: Iterable[Row]) -> list[float]:
    """A copy that may be one of several pupils' counts once it is given to one of them."""
    return [row.mark for row in rows if row.mark is not None and not row.may_be_anothers]


def _mean(marks: list[float]) -> float:
    return round(statistics.mean(marks), 1)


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
