"""Find the candidates that pass a whole bank, at the cost of a call or two for each of the others.

The worker only computes: it is sent arguments, and what it gives back is judged here.
"""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property
from typing import Iterator, Sequence, Tuple

from grader.common.record import NamedTuple
from grader.execution.endless import extent_of
from grader.judge.comparison import is_faultless
from grader.judge.display import literal
from grader.model.case import Case
from grader.model.exercise import Exercise, once_per_bank
from grader.model.outcome import Failure, Outcome
from grader.repair.scope import Asked
from grader.runner.protocol import MeteredCall, Trials, packed
from grader.runner.workers import Workers
from grader.worker.trying import ENDLESS

Candidate = Tuple[int, ...]  # the edits that are switched on
UNCHANGED: Candidate = ()

# In turns of a loop, which is what a budget counts.
_COST_OF_A_CALL = 30
_COST_OF_A_REQUEST = 2000

# A call may take enough turns for two loops in each other, and so few that an endless one is cheap.
_TURNS_FOR_ANY_CALL = 200
_TURNS_FOR_A_PAIR = 2  # of its items
_TURNS_FOR_A_UNIT = 4  # of its largest number
_TURNS_FOR_SUPPLIED = 20  # for each line of the exercise's data, and each word of its code
_MAX_TURN_LIMIT = 2_000_000
_CHEAP = 3000  # turns
_FEWER_IF_ENDLESS = 4  # times fewer turns go to the candidates of code that never ends
_MORE_IF_SLOW = 20  # times more go to those of code that is slow, and ends
# The items that a call's result may have.
_ROOM_FOR_ANY_RESULT = 40
_ROOM_FOR_AN_ITEM = 3

_MAX_STOPS = 4
_SURVEYED = 40
_FAILING_PROBES, _PASSING_PROBES = 4, 2
_BARE_ANSWERS, _SHORT = 3, 8
_CALLS_IN_A_REQUEST = 3000
_NOT_RUN = Outcome(failure=Failure("NotRun"))


class Budget:
    """The work that is left to do, counted so that every machine stops at the same point.

    A candidate that passes every small case is nearly always right, and may be slow on the large
    ones: those calls draw on a reserve.
    """

    def __init__(self, turns: int, reserve: Budget | None = None) -> None:
        self.left = turns
        self.stops = 0  # how many workers were stopped, in code that counts no turns
        self.reserve = reserve or self

    def spend(self, turns: int) -> bool:
        """Take turns from the budget, and tell whether there were any left."""
        had_some = self.left > 0 and self.stops < _MAX_STOPS
        self.left -= turns
        return had_some


class JudgedCall(NamedTuple):
    """What one candidate did on one case."""

    outcome: Outcome
    is_right: bool


class MeteredCases:
    """A bank's cases, each with its limit of turns, ready to be sent again and again."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self.bare_answers = _bare_answers(exercise.cases)
        self.asked = Asked.by(exercise)

    @cached_property
    def calls(self) -> list[MeteredCall]:
        lines = sum(data.count(b"\n") for _, data in self._exercise.files)
        given = lines + len(re.findall(r"\w+", self._exercise.signature.supplied))
        return [_metered(case, given) for case in self._exercise.cases]

    @cached_property
    def by_size(self) -> tuple[list[int], list[int]]:
        """Return the ranks of the small cases, and those of the others."""
        ranks = sorted(range(len(self.calls)), key=lambda rank: self.calls[rank].turn_limit)
        return ranks[:_SURVEYED], ranks[_SURVEYED:]

    def is_right_by_accident(self, rank: int, outcome: Outcome) -> bool:
        """Tell whether a number stands for a boolean, as `1 == True` allows."""
        answers = self._exercise.cases[rank].answers
        return type(outcome.value) is int and bool in map(type, answers)

    def judged(self, rank: int, outcome: Outcome) -> JudgedCall:
        case = self._exercise.cases[rank]
        return JudgedCall(outcome, is_faultless(self._exercise, case, outcome))


cases_of = once_per_bank(MeteredCases)


def _bare_answers(cases: list[Case]) -> list[str]:
    """Return the commonest short answers to an empty input, which a base case might give."""
    bare = [case for case in cases if any(map(_is_empty_or_one, case.arguments))]
    answers = Counter(literal(answer) for case in bare for answer in case.answers[:1])
    return [text for text, _ in answers.most_common(_BARE_ANSWERS) if len(text) <= _SHORT]


def _is_empty_or_one(value: object) -> bool:
    return not value or (type(value) is int and value == 1)


def _metered(case: Case, given: int) -> MeteredCall:
    """Give a case its limits. `given` is the size of what comes with the exercise."""
    items, largest, largest_answer = extent_of(case)
    largest = max(largest, min(largest_answer, _CHEAP))  # few functions count up to their answer
    for_its_input = _TURNS_FOR_A_PAIR * items**2 + _TURNS_FOR_A_UNIT * largest
    turns = _TURNS_FOR_ANY_CALL + for_its_input + _TURNS_FOR_SUPPLIED * given
    turn_limit = min(turns, _MAX_TURN_LIMIT)
    room = _ROOM_FOR_ANY_RESULT + _ROOM_FOR_AN_ITEM * items if case.answers else turn_limit
    return MeteredCall(packed(case.given), turn_limit, room)


class CandidateFilter:
    """Tries the candidates of one program, which `trials` holds with its switches."""

    def __init__(
        self, workers: Workers, trials: Trials, cases: MeteredCases, budget: Budget
    ) -> None:
        self._workers = workers
        self._trials = trials
        self._cases = cases
        self._budget = budget
        self._is_endless = False  # then most of its candidates use up their turns too
        self._is_slow = False

    @cached_property
    def survey(self) -> list[JudgedCall]:
        """Return what the unchanged code does on the small cases."""
        small, _ = self._cases.by_size
        survey = self.run([UNCHANGED], small)[0]
        unfinished = [rank for rank, call in zip(small, survey) if _ran_out(call.outcome)]
        if unfinished and self._ends_with_more_turns(unfinished[0]):
            self._is_slow = True
            return self.run([UNCHANGED], small)[0]
        self._is_endless = 2 * len(unfinished) > len(survey)
        return survey

    def _ends_with_more_turns(self, rank: int) -> bool:
        calls = [_with_more_turns(self._cases.calls[rank])]
        request = self._trials._replace(calls=calls, candidates=(UNCHANGED,))
        return self._outcomes(request, self._budget.reserve)[0].failure is None

    @cached_property
    def probes(self) -> list[int]:
        """Return the ranks of a few small cases, most of which the unchanged code fails."""
        small, _ = self._cases.by_size
        failing = [rank for rank, call in zip(small, self.survey) if not call.is_right]
        passing = _spread([rank for rank in small if rank not in failing], _PASSING_PROBES)
        probes = _spread(failing, _FAILING_PROBES)
        large = None if failing else self._first_failure(UNCHANGED)[0]
        probes += passing if large is None else [large, *passing]
        return sorted(probes, key=lambda rank: self._cases.calls[rank].turn_limit > _CHEAP)

    def passing(self, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
        """Yield the candidates that pass every case, in their order.

        A case that one of them fails is tried at once on those that are left.
        """
        for rank in self.probes if len(candidates) > 1 else ():
            candidates = self._right_on(rank, candidates)
        while candidates:
            first, *candidates = candidates
            failed, outcome = self._first_failure(first)
            is_plausible = len(first) < 2 or self._is_slow  # several edits may make it slow
            if failed is None or (is_plausible and self._may_only_be_slow(failed, outcome)):
                yield first
            else:
                candidates = self._right_on(failed, candidates)

    def _may_only_be_slow(self, rank: int, outcome: Outcome) -> bool:
        """Tell whether it ran out of turns on a large case. A real run will say if it is right."""
        is_large = rank in self._cases.by_size[1] and rank not in self.probes
        return is_large and _ran_out(outcome)

    def _right_on(self, rank: int, candidates: Sequence[Candidate]) -> list[Candidate]:
        trials = self.run(candidates, [rank])
        return [candidate for candidate, [call] in zip(candidates, trials) if call.is_right]

    def _first_failure(self, candidate: Candidate) -> tuple[int | None, Outcome]:
        """Find the smallest case that a candidate fails, and what it gives there."""
        for ranks, paying in zip(self._cases.by_size, (self._budget, self._budget.reserve)):
            request = self._request(ranks)._replace(
                candidates=(candidate,), stops_at_an_error=not self._cases.asked.raises
            )
            for rank, outcome in zip(ranks, self._outcomes(request, paying)):
                if not self._is_right(rank, outcome):
                    return rank, outcome
        return None, _NOT_RUN

    def _is_right(self, rank: int, outcome: Outcome) -> bool:
        if self._cases.is_right_by_accident(rank, outcome) and not self._answers_in_numbers:
            return False
        return self._cases.judged(rank, outcome).is_right

    @cached_property
    def _answers_in_numbers(self) -> bool:
        return any(type(call.outcome.value) is int for call in self.survey)

    def run(self, candidates: Sequence[Candidate], ranks: Sequence[int]) -> list[list[JudgedCall]]:
        """Return, for each candidate, what it does on each of these cases."""
        request, width = self._request(ranks), len(ranks)
        if self._is_endless:
            shorter = [
                call._replace(turn_limit=call.turn_limit // _FEWER_IF_ENDLESS)
                for call in request.calls
            ]
            request = request._replace(calls=shorter)
        outcomes: list[Outcome] = []
        while len(outcomes) < len(candidates) * width:
            done = len(outcomes) // width
            some = tuple(candidates[done : done + 1 + _CALLS_IN_A_REQUEST // width])
            outcomes += self._outcomes(request._replace(candidates=some), self._budget)
        known: dict[tuple[int, int], JudgedCall] = {}
        table: list[list[JudgedCall]] = [[] for _ in candidates]
        for position, outcome in enumerate(outcomes):
            row, column = divmod(position, width)
            key = (column, id(outcome))
            if key not in known:
                known[key] = self._cases.judged(ranks[column], outcome)
            table[row].append(known[key])
        return table

    def _request(self, ranks: Sequence[int]) -> Trials:
        calls = [self._cases.calls[rank] for rank in ranks]
        if self._is_slow:
            calls = list(map(_with_more_turns, calls))
        return self._trials._replace(calls=calls)

    def _outcomes(self, request: Trials, budget: Budget) -> list[Outcome]:
        """Return the outcomes of whole candidates. If the worker is stopped, some are missing."""
        count = len(request.candidates) * len(request.calls)
        if not (count and self._budget.stops < _MAX_STOPS and budget.spend(_COST_OF_A_REQUEST)):
            return [_NOT_RUN] * count
        request = request._replace(budget=budget.left, is_careful=self._budget.stops > 0)
        outcomes, turns, stop = self._workers.try_out(request)
        budget.spend(_COST_OF_A_CALL * len(outcomes) + turns)
        if stop is None:
            return outcomes
        self._budget.stops += 1
        width = len(request.calls)
        whole = outcomes[: len(outcomes) - len(outcomes) % width]
        is_known = request.is_careful or len(request.candidates) == 1
        return (whole + [_NOT_RUN] * width)[:count] if is_known else whole


def _ran_out(outcome: Outcome) -> bool:
    return outcome.failure is not None and outcome.failure.kind == ENDLESS


def _with_more_turns(call: MeteredCall) -> MeteredCall:
    return call._replace(turn_limit=min(call.turn_limit * _MORE_IF_SLOW, _MAX_TURN_LIMIT))


def _spread(ranks: list[int], count: int) -> list[int]:
    """Pick ranks from all over the list, a middling one first: tiny cases tell little apart."""
    picked = ranks[:: max(1, len(ranks) // count)][:count]
    middle = len(picked) // 2
    return picked[middle:] + picked[:middle]
