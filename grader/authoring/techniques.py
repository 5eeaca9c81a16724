"""Enlarge one of the teacher's calls, to tell a dichotomy or a memoisation by its steps."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

from grader.authoring.drawing import DrawError
from grader.authoring.scripts import DrawnInput
from grader.authoring.solutions import Solutions
from grader.judge.display import length
from grader.judge.techniques import DICHOTOMY, MEMOISATION
from grader.model.case import Case, Origin
from grader.model.exercise import Cost, Technique, Workload

_Calls = Callable[[list[Any], int], list[list[Any]]]


def with_its_calls(technique: Technique, solutions: Solutions, cases: Sequence[Case]) -> Technique:
    """Return a technique with the calls that show it, if it is known by how its steps grow."""
    if technique.word not in _GROWTHS:
        return technique
    calls_like, sizes, steps = _GROWTHS[technique.word]
    models = [case for case in cases if case.origin.is_written and case.arguments] or cases
    model = max(models, key=length).arguments
    workloads = []
    for size in sizes:
        inputs = map(DrawnInput, calls_like(model, size) if model else [])
        made = [solutions.case(Origin.DRAWN, each) for each in inputs]
        if not (made and all(made)):
            cause = "elle ne peut pas être vérifiée, car la correction refuse de grandes entrées"
            raise DrawError(cause, "demarche", technique.word)
        workloads.append(Workload(size, steps(size), list(filter(None, made))))
    return technique._replace(cost=Cost("", "", 0, *workloads))


def _searches(model: list[Any], size: int) -> list[list[Any]]:
    """Look for values at the start, in the middle and at the end of a sorted list."""
    lengths = [len(each) for each in model if isinstance(each, list)]
    bounds = {0: 0, lengths[0] - 1: size - 1, lengths[0]: size} if lengths else {}
    numbers = [rank for rank, each in enumerate(model) if type(each) in (int, float)]
    sought = next((rank for rank in numbers if model[rank] not in bounds), next(iter(numbers), 0))

    def enlarged(rank: int, target: int) -> Any:
        if isinstance(model[rank], list):
            return list(range(size))
        if rank == sought:
            return target
        return bounds.get(model[rank], model[rank]) if rank in numbers else model[rank]

    targets = (2, size // 3, size - 2)
    return [[enlarged(rank, target) for rank in range(len(model))] for target in targets]


def _larger(value: Any, size: int) -> Any:
    """Return a number, a text or a list of that size. A 0 may be where a recursion starts."""
    if type(value) is int:
        return value and size
    if not isinstance(value, (list, str)):
        return value
    items = list(itertools.islice(itertools.cycle(value), size))
    if isinstance(value, str):
        return "".join(items)
    return [_larger(item, size) if isinstance(item, list) else item for item in items]


# For each technique: how to make its calls, their two sizes, and how its steps may grow at most.
_GROWTHS: dict[str, tuple[_Calls, tuple[int, int], Callable[[int], float]]] = {
    DICHOTOMY: (_searches, (32, 1024), math.log2),
    MEMOISATION: (lambda model, size: [[_larger(x, size) for x in model]], (6, 36), lambda n: n**3),
}
