"""What a class's results say as a whole: the spread of marks, the criteria, the mistakes to teach again."""

from __future__ import annotations

import statistics
from dataclasses import dataclass, field

from grader.classroom.gradebook import Gradebook, Row
from grader.result import Problem, Status, Verdict

_BARS = 10


@dataclass
class SharedMistake:
    function: str
    id: str | None  # None gathers the failures that nothing explains
    example: Problem
    rows: list[Row] = field(default_factory=list)


@dataclass(frozen=True)
class Overview:
    marks: list[float]
    bars: list[tuple[float, float, int]]  # from, to, how many
    criteria: dict[str, dict[str, list[bool]]]  # by function and criterion
    mistakes: list[SharedMistake]

    @property
    def mean(self) -> float:
        return round(statistics.mean(self.marks), 1)

    @property
    def median(self) -> float:
        return round(statistics.median(self.marks), 1)


def overview(book: Gradebook) -> Overview:
    marks = [row.mark for row in book.rows if row.mark is not None]
    step = book.scale / _BARS
    ranks = [min(int(mark / step + 1e-9), _BARS - 1) for mark in marks]
    verdicts = [
        (row, v) for row in book.rows if row.result for v in row.result.verdicts if v.status is not Status.UNGRADED
    ]
    criteria: dict[str, dict[str, list[bool]]] = {item.name: {} for item in book.assignment.items}
    for _, verdict in verdicts:
        for criterion in verdict.criteria:
            criteria[verdict.name].setdefault(criterion.name, []).append(criterion.passed)
    bars = [(rank * step, (rank + 1) * step, ranks.count(rank)) for rank in range(_BARS)]
    return Overview(marks, bars, criteria, _mistakes(verdicts))


def _mistakes(verdicts: list[tuple[Row, Verdict]]) -> list[SharedMistake]:
    found: dict[tuple[str, str | None], SharedMistake] = {}
    for row, verdict in verdicts:
        problem = verdict.problem
        if problem and verdict.attempted:
            shared = SharedMistake(verdict.name, problem.mistake, problem)
            shared = found.setdefault((verdict.name, problem.mistake), shared)
            shared.rows.append(row)
            shared.example = min(shared.example, problem, key=_length)
    return sorted(found.values(), key=lambda shared: (shared.id is None, -len(shared.rows)))


def _length(problem: Problem) -> int:
    return len(problem.counterexample.call) if problem.counterexample else 10**6
