"""Hold the edits that are to be tried on a copy, and pick the pairs that are worth trying.

A candidate is a few of those edits, made together.
"""

from __future__ import annotations

import ast
import itertools
from typing import Iterator, Sequence

from grader.common.record import NamedTuple
from grader.marking.credit import Repair
from grader.repair.code import Edit
from grader.repair.filtering import (
    UNCHANGED,
    Budget,
    Candidate,
    CandidateFilter,
    JudgedCall,
    MeteredCases,
)
from grader.repair.patches import PatchedCopy
from grader.repair.switches import SwitchedCode, with_switches
from grader.repair.target import FunctionToMend
from grader.runner.protocol import Trials
from grader.submission.pieces import Kind, Piece

# In turns of a loop, which is what a budget counts.
_COST_OF_AN_EDIT = 200
_COST_OF_A_LINE = 100

_MAX_EDITS, _MAX_TEXT = 2000, 150_000
_MAX_REFUSALS = 4
_UNKNOWN_NAME = ("NameError", "UnboundLocalError", "AttributeError")

_MAX_RANKED = 600
_TWO_LIKELY_SLIPS = 3  # each may hide the other, so that mending one alone changes nothing
# How much likelier an edit becomes, for what it does alone. A share is one of the probes.
_GAIN_BY_SHARE_ANSWERED = 3
_GAIN_BY_SHARE_RIGHT = 2
_GAIN_IF_MORE_ARE_RIGHT = 2
_GAIN_IF_ONE_IS_MENDED = 0.5
_GAIN_IF_THE_ERROR_CHANGES = 1


class Progress(NamedTuple):
    """How many calls go how far. Two progresses compare by their fields, in this order."""

    right: int
    answered: int
    named: int  # they meet no unknown name

    @classmethod
    def of(cls, calls: Sequence[JudgedCall]) -> Progress:
        outcomes = [call.outcome for call in calls]
        return cls(
            sum(call.is_right for call in calls),
            sum(each.value is not None and not each.failure for each in outcomes),
            sum(not each.failure or each.failure.kind not in _UNKNOWN_NAME for each in outcomes),
        )


class CandidateSet(NamedTuple):
    """A patched copy that is ready to run, with further edits behind their switches."""

    target: FunctionToMend
    patched: PatchedCopy
    switched: SwitchedCode
    filter: CandidateFilter

    @property
    def singles(self) -> list[Candidate]:
        return [(rank,) for rank in range(len(self.switched.edits))]

    @property
    def progress(self) -> Progress:
        """Return the progress of the patched copy, with no further edit."""
        return Progress.of(self.filter.survey)

    @property
    def passes_the_small_cases(self) -> bool:
        return all(call.is_right for call in self.filter.survey)

    def applied(self, candidate: Candidate) -> PatchedCopy:
        return self.patched.with_edits([self.switched.edits[rank] for rank in candidate])

    def repair_among(self, candidates: Sequence[Candidate]) -> Repair | None:
        """Return the likeliest of these candidates that is accepted as a repair."""
        candidates = sorted(candidates, key=self.switched.unlikeliness)
        passing = itertools.islice(self.filter.passing(candidates), _MAX_REFUSALS)
        repairs = (self.target.as_a_repair(self.applied(candidate)) for candidate in passing)
        return next(filter(None, repairs), None)

    def repair_as_it_is(self) -> Repair | None:
        """Return the patched copy as a repair, if it needs no further edit."""
        return self.repair_among([UNCHANGED]) if self.passes_the_small_cases else None


def _keeps_state(piece: Piece) -> bool:
    """Tell whether it may keep something between calls: a global, a cache, a default value."""
    node = piece.node
    if isinstance(node, ast.FunctionDef):
        return bool(node.decorator_list or node.args.defaults)
    return piece.kind is not Kind.IMPORT


def set_up(
    target: FunctionToMend,
    patched: PatchedCopy,
    edits: Sequence[Edit],
    cases: MeteredCases,
    budget: Budget,
) -> CandidateSet | None:
    """Compile a patched copy with these edits, unless it cannot be or the budget is spent."""
    edits = _affordable(edits)
    is_paid = budget.spend(_COST_OF_AN_EDIT * len(edits))
    if not (is_paid and budget.reserve.spend(_COST_OF_A_LINE * patched.length)):
        return None
    linked = target.linked(patched)
    switched = linked and with_switches(linked, edits)
    if switched is None:
        return None
    linked = switched.linked
    reloads = any(map(_keeps_state, linked.pieces)) or bool(target.exercise.signature.supplied)
    trials = Trials(target.program(linked), tuple(switched.switches), reloads)
    candidate_filter = CandidateFilter(target.workers, trials, cases, budget)
    return CandidateSet(target, patched, switched, candidate_filter)


def _affordable(edits: Sequence[Edit]) -> Sequence[Edit]:
    """Return the first edits, as many as can be compiled in a moment."""
    sizes = (sum(len(change.text) for change in edit.changes) for edit in edits[:_MAX_EDITS])
    return edits[: sum(total <= _MAX_TEXT for total in itertools.accumulate(sizes))]


class PairRanking:
    """Ranks the pairs of edits, by what each edit does alone on a few cases."""

    def __init__(self, candidates: CandidateSet) -> None:
        self._switched = candidates.switched
        alone = [UNCHANGED, *candidates.singles[:_MAX_RANKED]]
        self._unchanged, *self._calls = candidates.filter.run(alone, candidates.filter.probes)
        self._before = Progress.of(self._unchanged)
        self._progress = list(map(Progress.of, self._calls))
        self._unlikeliness = [self._unlikeliness_of(rank) for rank in range(len(self._calls))]
        self._order = sorted(range(len(self._calls)), key=self._unlikeliness.__getitem__)

    def _unlikeliness_of(self, rank: int) -> float:
        """Return an edit's unlikeliness, less what it gains."""
        before, after, count = self._before, self._progress[rank], len(self._unchanged) or 1
        gain = _GAIN_BY_SHARE_ANSWERED * (after.answered - before.answered) / count
        calls = zip(self._unchanged, self._calls[rank])
        if after.right > before.right:
            gain += _GAIN_IF_MORE_ARE_RIGHT
            gain += _GAIN_BY_SHARE_RIGHT * (after.right - before.right) / count
        elif any(new.is_right and not old.is_right for old, new in calls):
            gain += _GAIN_IF_ONE_IS_MENDED
        elif not after.answered and self._changes_something(rank):
            gain += _GAIN_IF_THE_ERROR_CHANGES  # it may have got past one error, and met the next
        return self._switched.edits[rank].unlikeliness - gain

    def _changes_something(self, rank: int) -> bool:
        return self._calls[rank] != self._unchanged

    @property
    def best(self) -> int | None:
        """Return the likeliest edit that does better than the code as it is."""
        return next((rank for rank in self._order if self._progress[rank] > self._before), None)

    def pairs(self, count: int, max_unlikeliness: int) -> list[Candidate]:
        """Return the likeliest pairs, the best first."""
        unlikeliness = self._switched.unlikeliness
        pairs = [pair for pair in self._pairs(count) if unlikeliness(pair) <= max_unlikeliness]
        pairs.sort(key=lambda pair: self._unlikeliness[pair[0]] + self._unlikeliness[pair[1]])
        return pairs[:count]

    def _pairs(self, count: int) -> Iterator[Candidate]:
        """Yield pairs, giving more partners to the likelier edits."""
        changing = set(filter(self._changes_something, self._order))
        for position, first in enumerate(self._order):
            partners = count // (2 * position + 4)
            for second in self._order[position + 1 : position + 1 + partners]:
                is_telling = first in changing or second in changing
                is_telling |= self._switched.unlikeliness((first, second)) <= _TWO_LIKELY_SLIPS
                if is_telling and self._switched.go_together(first, second):
                    yield first, second
