"""Find the candidates that pass a whole bank, at the cost of a call or two for each of the others.

The worker only computes: it is sent arguments, and what it gives back is judged here.
"""

from __future__ import annotations

from typing import Any, Iterator, NamedTuple, Sequence, Tuple

from grader.judge.comparison import altered, succeeds
from grader.model.exercise import Exercise
from grader.model.outcome import Failure, Outcome
from grader.runner.executor.calling import pack_arguments
from grader.runner.protocol import Trials
from grader.runner.session import Runner

Candidate = Tuple[int, ...]  # the edits that are switched on
UNCHANGED: Candidate = ()

# In turns of a loop, which is what a budget counts.
_COST_OF_A_CALL = 30
_COST_OF_A_REQUEST = 3000
_COST_OF_A_STOP = 600_000

_MAX_FUEL = 600_000
_CHEAP = 3000  # fuel
_SURVEYED = 48
_FAILING_PROBES, _PASSING_PROBES = 5, 3
_CALLS_IN_A_REQUEST = 3000
_NOT_RUN = Outcome(failure=Failure("NotRun"))


class Budget:
    """Work left to do, counted so that every machine stops at the same point."""

    def __init__(self, turns: int) -> None:
        self.left = turns

    def spend(self, turns: int) -> bool:
        """Whether there was any left."""
        had_some = self.left > 0
        self.left -= turns
        return had_some


class Trial(NamedTuple):
    """What one candidate did on one case."""

    outcome: Outcome
    is_right: bool


class Cases:
    """A bank, ready to be sent again and again."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.calls = [pack_arguments(case.arguments) for case in exercise.cases]
        self.fuels = [_fuel_for([case.arguments, case.answers[:1]]) for case in exercise.cases]
        self.by_size = sorted(range(len(self.calls)), key=self.fuels.__getitem__)

    def judged(self, rank: int, outcome: Outcome) -> Trial:
        case = self.exercise.cases[rank]
        return Trial(outcome, succeeds(self.exercise, case, outcome) and not altered(case, outcome))


def _fuel_for(values: Any) -> int:
    """Enough for two loops in each other, and little enough that an endless one costs little."""
    items, largest, pending = 0, 0, [values]
    while pending:
        value = pending.pop()
        items += len(value) if isinstance(value, str) else 1
        if isinstance(value, (list, tuple, set, frozenset)):
            pending += value
        elif isinstance(value, dict):
            pending += value.items()
        elif isinstance(value, int):
            largest = max(largest, abs(value))
    return min(200 + 2 * items**2 + 4 * min(largest, 50_000), _MAX_FUEL)


class Sieve:
    """`trials` holds the program and its switches."""

    def __init__(self, runner: Runner, trials: Trials, cases: Cases, budget: Budget) -> None:
        self._runner = runner
        self._trials = trials
        self._cases = cases
        self._budget = budget
        self.probes: list[int] = []

    def choose_probes(self) -> bool:
        """A few small cases, most of which the unchanged code fails. False if it fails none."""
        small = self._cases.by_size[:_SURVEYED]
        [trials] = self.run([UNCHANGED], small)
        failing = [rank for rank, trial in zip(small, trials) if not trial.is_right]
        passing = _spread([rank for rank in small if rank not in failing], _PASSING_PROBES)
        failing = _spread(failing, _FAILING_PROBES) or self._a_failure_of(UNCHANGED)
        self.probes = [*failing, *passing]
        self.probes.sort(key=lambda rank: self._cases.fuels[rank] > _CHEAP)
        return bool(failing)

    def passing(self, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
        """In their order. The case that kills one is tried at once on those that are left."""
        for rank in self.probes:
            candidates = self._right_on(rank, candidates)
        while candidates:
            first, *candidates = candidates
            for killer in self._a_failure_of(first):
                candidates = self._right_on(killer, candidates)
                break
            else:
                yield first

    def _right_on(self, rank: int, candidates: Sequence[Candidate]) -> list[Candidate]:
        trials = self.run(candidates, [rank])
        return [candidate for candidate, [trial] in zip(candidates, trials) if trial.is_right]

    def _a_failure_of(self, candidate: Candidate) -> list[int]:
        """The smallest case that it fails, or none."""
        by_size = self._cases.by_size
        for ranks in (by_size[:_SURVEYED], by_size[_SURVEYED:]):
            [trials] = self.run([candidate], ranks, stops_at_an_error=True)
            failed = [rank for rank, trial in zip(ranks, trials) if not trial.is_right]
            if failed:
                return failed[:1]
        return []

    def run(
        self, candidates: Sequence[Candidate], ranks: Sequence[int], stops_at_an_error: bool = False
    ) -> list[list[Trial]]:
        """For each candidate, its trial on each of these cases."""
        request = self._trials._replace(
            calls=tuple(self._cases.calls[rank] for rank in ranks),
            fuels=tuple(self._cases.fuels[rank] for rank in ranks),
            stops_at_an_error=stops_at_an_error,
        )
        width = len(ranks)
        outcomes: list[Outcome] = []
        while len(outcomes) < len(candidates) * width:
            done = len(outcomes) // width
            some = tuple(candidates[done : done + 1 + _CALLS_IN_A_REQUEST // width])
            outcomes += self._outcomes(request._replace(candidates=some))
        known: dict[tuple[int, int], Trial] = {}
        table: list[list[Trial]] = [[] for _ in candidates]
        for position, outcome in enumerate(outcomes):
            row, column = divmod(position, width)
            key = (column, id(outcome))
            if key not in known:
                known[key] = self._cases.judged(ranks[column], outcome)
            table[row].append(known[key])
        return table

    def _outcomes(self, request: Trials) -> list[Outcome]:
        """Of whole candidates. If one has to be stopped, it is the last."""
        width = len(request.calls)
        count = len(request.candidates) * width
        if not self._budget.spend(_COST_OF_A_REQUEST):
            return [_NOT_RUN] * count
        outcomes, turns = self._runner.try_out(request._replace(budget=self._budget.left))
        self._budget.spend(_COST_OF_A_CALL * len(outcomes))
        self._budget.spend(_COST_OF_A_STOP if turns is None else turns)
        if len(outcomes) < count:
            outcomes += [_NOT_RUN] * (width - len(outcomes) % width)
        return outcomes


def _spread(ranks: list[int], count: int) -> list[int]:
    """Some from all over the list, starting with a middling one: tiny cases tell little apart."""
    picked = ranks[:: max(1, len(ranks) // count)][:count]
    middle = len(picked) // 2
    return picked[middle:] + picked[:middle]
