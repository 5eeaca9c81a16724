"""Count a function's steps on small inputs and on large ones, to see how they grow."""

from __future__ import annotations

import math

from grader.common.record import NamedTuple
from grader.judge.comparison import succeeds
from grader.model.case import Case
from grader.model.exercise import Cost, Exercise, Workload
from grader.model.outcome import BY_A_CLOCK, Growth, Outcome
from grader.model.values import MAX_ITEMS
from grader.runner.protocol import MeteredCall, Program, Trials, packed
from grader.runner.workers import Workers

_MAX_STEPS = 3_000_000


class StepCount(NamedTuple):
    """The steps that some calls have taken, and what they gave."""

    steps: int
    outcomes: list[Outcome]  # fewer than the calls, if the worker had to be stopped
    timed_out: bool


def count(
    workers: Workers, program: Program, cases: list[Case], budget: int = _MAX_STEPS
) -> StepCount:
    """Run a program that counts its steps. Once the budget is spent, every call fails."""
    calls = [MeteredCall(packed(case.given), budget, MAX_ITEMS) for case in cases]
    tried = workers.try_out(Trials(program, (), False, [()], calls, budget, counts_results=False))
    return StepCount(tried.turns, tried.outcomes, tried.stop in BY_A_CLOCK)


def growth_of(workers: Workers, program: Program, exercise: Exercise, cost: Cost) -> Growth:
    """Count the steps at both sizes, and tell whether they grow slowly enough.

    They may outgrow the formula by the square root of how much the size grows. That is half-way,
    on a log scale, to the next power of n.
    """
    small, large = cost.small, cost.large
    first = count(workers, program, small.cases)
    usual = max(first.steps, small.steps * len(small.cases))  # it may be lucky on small inputs
    allowed = usual * large.steps / small.steps * math.sqrt(large.size / small.size)
    budget = min(math.ceil(allowed), _MAX_STEPS)
    second = count(workers, program, large.cases, budget)
    is_fast = second.steps < budget and len(second.outcomes) == len(large.cases)
    is_right = _is_right(exercise, small, first) and _is_right(exercise, large, second)
    calls = len(small.cases)
    means = round(first.steps / calls), round(second.steps / calls)
    return Growth(*means, is_fast, is_right, first.timed_out or second.timed_out)


def _is_right(exercise: Exercise, workload: Workload, counted: StepCount) -> bool:
    right = [succeeds(exercise, *call) for call in zip(workload.cases, counted.outcomes)]
    return len(right) == len(workload.cases) and all(right)
